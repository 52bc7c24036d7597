"""How much of a pile of composed scripts is settled, and what reading it costs.

The digits are real handwriting that was held out, and the scripts are not real.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from io import BytesIO
from pathlib import Path

import pypdfium2
from PIL import Image

from tests.exam_support import exam_of
from tests.scanning.composing import SCANNERS, Hand, filled_in, key_texts, model_in, saved
from webapp.exams.grading.grades import mark
from webapp.scanning import files
from webapp.scanning.pages import Reader
from webapp.scanning.piles import Pile
from webapp.scanning.readings import Look, Reading
from webapp.scanning.settling import Status, settle
from webapp.scanning.survey import kinds_in
from webapp.scanning.vision.recogniser import FOLDER_VARIABLE, Recogniser

QUESTIONS = "tfidf", "evaluation", "multinomial-nb", "id3"
PAPERS = 25


def mistaken(text, draw):
    """One digit differs, which is the hardest case: one misreading would make it right."""
    places = [index for index, sign in enumerate(text) if sign.isdigit()]
    at = draw.choice(places[: 1 + len(places) // 2])  # a last digit may pass as rounding
    return text[:at] + draw.choice([d for d in "0123456789" if d != text[at]]) + text[at + 1 :]


def sat(exam, index):
    """Return what stands in the paper's boxes, and its scanned pages."""
    paper, hand = exam.papers[index], Hand(1_000 + index, is_held_out=True)
    texts = key_texts(exam, paper)
    for task in exam.tasks(paper):
        for label, kind in kinds_in(task).items():
            if (
                kind == "number"
                and texts.get(label, "")[-1:].isdigit()
                and hand.draw.random() < 0.1
            ):
                texts[label] = mistaken(texts[label], hand.draw)
    scanner = [*SCANNERS.values()][index % len(SCANNERS)]
    return texts, [scanner.scan(page, hand.draw) for page in filled_in(exam, paper, texts, hand)]


def tally(exam, paper, texts, pile):
    counts, right, questions = Counter(), key_texts(exam, paper), pile.settled(paper)
    for task, outcome in zip(exam.tasks(paper), questions, strict=True):
        kinds, readings = kinds_in(task), pile.readings_of(paper)
        clear = {k: Reading(Look.CLEAR, texts.get(k, "")) for k in kinds}
        # A changed digit may still be right, as rounding or as carried work. The marker says.
        losing, wrong = settle(task, clear, {}, {}).statuses, []
        for label, status in outcome.statuses.items():
            if texts.get(label):
                is_wrong = losing[label] is Status.OPEN and texts[label] != right[label]
                what = "word" if kinds[label] != "number" else "wrong" if is_wrong else "right"
                counts[what] += 1
                counts[f"{what} settled"] += status is Status.SETTLED
                wrong += [label] * (what == "wrong")
                counts["ink as blank"] += readings[label].look is Look.EMPTY
        # A person then enters what is truly in each box that is shown to them.
        entered = {}
        while left := {
            k: s for k, s in outcome.statuses.items() if s not in ("settled", "entered")
        }:
            first = min(left.values(), key=["open", "empty", "waiting"].index)
            entered |= {k: texts.get(k, "") for k, status in left.items() if status == first}
            outcome = settle(task, readings, entered, {})
        counts["unseen"] += sum(label not in entered for label in wrong)
        counts["shown"] += sum(bool(texts.get(label)) for label in entered)
        truth = settle(task, {}, {label: texts.get(label, "") for label in kinds}, {})
        ours, typed = (mark(exam, task, each.answers).points for each in (outcome, truth))
        counts["lost"] += ours < typed
        counts["gained"] += ours > typed
        if ours != typed:
            misread = (
                k for k in kinds if k not in entered and readings[k].text != texts.get(k, "")
            )
            print("Settled, and misread:", {k: (texts[k], readings[k].text) for k in misread})
    return counts


class Stopwatch:
    def __init__(self):
        self.seconds = 0

    def around(self, function):
        def timed(*arguments):
            start = time.process_time()
            result = function(*arguments)
            self.seconds += time.process_time() - start
            return result

        return timed


def rates(exam, scripts):
    pile, whole, bare = Pile(reader := Reader(exam, [])), Stopwatch(), Stopwatch()
    Recogniser.run = bare.around(Recogniser.run)
    for _, pages in scripts:
        pictures = files.pile_in(BytesIO(saved(pages)))
        for index in range(len(pictures)):
            picture = whole.around(bare.around(pictures.picture))(index)
            pile.add(whole.around(reader.read)(picture), "")
    by_scanner = defaultdict(Counter)
    for index, (paper, (texts, _)) in enumerate(zip(exam.papers, scripts, strict=False)):
        whole.around(pile.settled)(paper)
        counts = tally(exam, paper, texts, pile)
        for name in ([*SCANNERS][index % len(SCANNERS)], "all"):
            by_scanner[name] += counts
    print("| scanned as | right numbers settled | wrong ones that nobody saw | words settled |")
    print("| --- | --- | --- | --- |")
    for name in (*SCANNERS, "all"):
        c = by_scanner[name]
        right, words = (f"{c[f'{k} settled'] / c[k]:.1%} of {c[k]:,}" for k in ("right", "word"))
        print(f"| {name} | {right} | {c['unseen']} of {c['wrong']} | {words} |")
    count = sum(len(pages) for _, pages in scripts)
    print({k: c[k] for k in ("ink as blank", "shown", "lost", "gained")})
    print([*pile.notes()])
    ratio = whole.seconds / bare.seconds
    print(f"{count} pages, {1000 * whole.seconds / count:.0f} ms each, {ratio:.2f} times the bare")


def pile_of(exam, count, path):
    """Put so many pages, of different papers, into one PDF in no order. They are not degraded."""
    whole = pypdfium2.PdfDocument.new()
    for index, paper in enumerate(exam.papers):
        if len(whole) < count:
            pages = filled_in(exam, paper, key_texts(exam, paper), Hand(index))
            whole.import_pages(pypdfium2.PdfDocument(saved(map(Image.fromarray, pages))))
    for pages in (count // 10, count):
        part = pypdfium2.PdfDocument.new()
        part.import_pages(whole, random.Random(1).sample(range(pages), pages))
        part.save(path / f"{pages}.pdf")


def growth(folder, count):
    exam = exam_of(*QUESTIONS, count=count // 8)
    (folder / "exam.json").write_bytes(exam.as_json())
    pile_of(exam, count, folder)
    for pages in (count // 10, count):
        command = [sys.executable, "-m", "webapp", "exam", "scan", folder, folder / f"{pages}.pdf"]
        # A child's peak of memory starts at its parent's, so a small process stands between.
        subprocess.run(
            [sys.executable, "-c", _MEASURING, str(pages), *command, "--json"], check=True
        )


_MEASURING = """
import resource, subprocess, sys
subprocess.run(sys.argv[2:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(sys.argv[1], f"pages: {used.ru_utime + used.ru_stime:.0f} s, {used.ru_maxrss // 1000} MB")
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ[FOLDER_VARIABLE] = str(model_in(Path(scratch)))
        if "--growth" in sys.argv:
            growth(Path(scratch), 2_000)
        else:
            exam = exam_of(*QUESTIONS, count=PAPERS, seed=2)
            rates(exam, [sat(exam, index) for index in range(PAPERS)])
