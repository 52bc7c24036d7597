import re
import shutil
from pathlib import Path

import pypdfium2
import pytest

from tests.exam_support import exam_of, long_rows, long_table, pages_of, right_answers
from tests.support import variant
from webapp.authoring.checks.students import answers_of
from webapp.errors import BadInput
from webapp.exams.answer_entry.transcribing import read_scripts
from webapp.exams.design import building
from webapp.exams.design.roster import Student
from webapp.export import typesetting
from webapp.export.plain_math import plain, plain_working
from webapp.export.printing import Press
from webapp.marking.cells import NumberCell
from webapp.marking.parsing.typed import read_number
from webapp.parallel import Workers
from webapp.problems.generating import classic
from webapp.problems.registry import EXERCISES

WORKERS = Workers()
HOSTILE = ["=1+1", "<b>x</b>", "#panic()", "$x$ *a* _b_ \\ @c // `d`", "Ωμέγα Ёлкин Nguyễn"]


def fixed(name):
    data = classic(EXERCISES[name]).data()
    return {key: value for key, value in data.items() if key != "format"}


def key_text(exam):
    return " ".join(pages_of(Press.of(exam, []).keys(exam.versions[:1], WORKERS)))


@pytest.mark.parametrize(("room", "length"), [(0, 1), (20, 2)])
def test_each_paper_starts_a_fresh_sheet_and_counts_its_own_pages(room, length):
    exam = exam_of({"exercise": "zipf", "room": room, "level": "easy"}, count=11)
    pages = pages_of(Press.of(exam, []).papers(exam.papers, WORKERS))
    assert len(pages) == 22
    for index, paper in enumerate(exam.papers):
        own = pages[2 * index : 2 * index + 2]
        footer = f"{paper.student.name} · {paper.student.id} Paper {paper.code} Page %d of {length}"
        assert all(footer % (n + 1) in page for n, page in enumerate(own[:length]))
        assert own[length:] in ([], [""])


def test_a_paper_has_no_answer_in_its_text_or_its_metadata():
    exam = exam_of("tfidf", "id3", "multinomial-nb", "chi-square", paper="letter")
    pdf = Press.of(exam, []).papers(exam.papers[:1], WORKERS)
    text = " ".join(pages_of(pdf))
    assert text.count("one digit fewer") == 1 < text.count("Round to 3 decimals")
    assert "Logarithms are to base 10" in text
    for task in exam.tasks(exam.papers[0]):
        for cell in task.problem.key.cells.values():
            if type(cell) is NumberCell and len(cell.shown) > 4:
                assert cell.shown not in text
    with pypdfium2.PdfDocument(pdf) as document:
        assert document.get_page_size(0) == (612, 792)
        assert set(document.get_metadata_dict(skip_empty=True)) <= {
            "Creator",
            "Producer",
            "CreationDate",
        }
        assert (document.count_attachments(), [*document.get_toc()]) == (0, [])


def test_a_choice_prints_its_options():
    exam = exam_of("bag-of-words", "multinomial-nb")
    text = " ".join(pages_of(Press.of(exam, []).papers(exam.papers[:1], WORKERS)))
    assert "Write yes or no." in text
    assert f"({' / '.join(sorted(exam.task(exam.papers[0], 2).problem.given.classes))})" in text


def test_a_paper_says_what_its_boxes_names_mean_and_where_a_sheets_parts_begin():
    exam = exam_of("text-features", {"exercise": "recap-sheet", "steps": ["test-norms", "f1"]})
    text = " ".join(pages_of(Press.of(exam, []).papers(exam.papers[:1], WORKERS)))
    prompt = exam.task(exam.papers[0], 1).problem.key.cells["threshold/t1"].place.panel.prompt
    assert prompt and prompt in text
    assert "2. k-NN classification 2a" in text and "3. Evaluation 2b" in text


def test_users_text_stays_text_in_every_pdf():
    people = [Student(id=f"#{n}", name=name) for n, name in enumerate(HOSTILE)]
    given = {"gold": {"#panic()": "$a", "<b>": "*b"}, "predicted": {"#panic()": "$a", "<b>": None}}
    question = {"exercise": "evaluation", "given": given, "conventions": {"counting": "per-class"}}
    exam = exam_of(
        question, people=people, title="#panic()", instructions="#sys.version", cover=["<i>"]
    )
    exam = building.with_adjustment(exam, "#0", "1", "#panic(1)", "$")
    press = Press.of(exam, [])
    rows = [[(paper.code, "", 1, "tp/$a", "#panic(2)")] for paper in exam.papers]
    scripts, _ = read_scripts(exam, long_table(*rows), WORKERS)
    feedback = [" ".join(pages_of(pdf)) for pdf in press.each_feedback(exam, scripts, WORKERS)]
    papers = " ".join(pages_of(press.papers(exam.papers, WORKERS)))
    keys = " ".join(pages_of(press.keys([[paper] for paper in exam.papers], WORKERS)))
    handout = " ".join(pages_of(press.handout([(each.id, each.name, "X", "1") for each in people])))
    for text in (papers, keys, handout, " ".join(feedback)):
        assert all(name in text for name in HOSTILE)
    assert "#sys.version" in papers and "<b> *b ⊥" in papers
    assert "+1 by $: #panic(1)" in feedback[0] and "#panic(2)" in feedback[0]


def test_a_key_has_working_ranges_marks_and_mistakes():
    text = key_text(exam_of(fixed("tfidf") | {"points": 13}))
    assert "1d Inverse document frequencies" in text and "1 point, 0.1 for each of 10" in text
    assert re.search(r"log₁₀ \(3/2\) = 0\.176 0\.169 to 0\.183 a\) 0\.585, 0\.405", text)
    assert "a) Wrong base of the logarithm." in text
    assert "undefined or 0" in text and "a tie: any way" in text


def test_a_key_gives_a_score_in_logarithms_as_right_and_not_as_a_mistake():
    text = key_text(exam_of(fixed("multinomial-nb")))
    assert (
        "is also right as a logarithm to base 10, e or 2, if every class has the same: -3.52"
        in text
    )
    assert "Scales mixed" not in text


def test_versions_share_a_key_that_names_their_codes():
    exam = exam_of("heaps", count=5, versions=2)
    pages = [page for page in pages_of(Press.of(exam, []).keys(exam.versions, WORKERS)) if page]
    assert [[p.code for p in exam.papers if p.code in page] for page in pages] == [
        [p.code for p in exam.papers[first::2]] for first in (0, 1)
    ]


def test_feedback_names_the_mistake_and_shows_every_change_to_the_points():
    exam = exam_of(fixed("tfidf") | {"points": 13}, {"exercise": "heaps", "points": 9})
    exam = building.with_adjustment(exam, "0001", "-0.5", "Used notes", "The invigilator")
    exam = building.with_drop(exam, "2a", "Misprinted", "The lecturer")
    paper = exam.papers[0]
    answers = right_answers(exam, paper)
    answers[0] = answers_of(exam.task(paper, 1).problem, slips={"idf/argument": "0.405"})
    scripts, _ = read_scripts(exam, long_table(long_rows(paper, answers)), WORKERS)
    [pdf] = Press.of(exam, []).each_feedback(exam, scripts, WORKERS)
    text = " ".join(pages_of(pdf))
    for said in (
        "17.4 of 20 points This total is not final. Not marked yet: 2e.",
        "Adjusted -0.5 by The invigilator: Used notes",
        "Dropped for everyone by The lecturer: Misprinted",
        "wrong argument 0.405 Wrong base of the logarithm.",
        "Key: log₁₀ (3/2) = 0.176",
        "argument 0.405 carried (key 0.176)",
        "not marked yet",
    ):
        assert said in text


def test_a_missing_font_is_named_with_the_way_to_give_it(monkeypatch):
    """As on a machine with no fonts of its own."""
    without = typesetting.Fonts
    monkeypatch.setattr(typesetting, "Fonts", lambda folders=(), system=False: without(folders))
    names = ["Sample", "Zoë", "试卷 样本", "Ёлкин"]
    exam = exam_of("heaps", people=[Student(id=str(n), name=name) for n, name in enumerate(names)])
    with pytest.raises(BadInput, match=r"“试” \(U\+8BD5.*“试卷 样本”.*Noto Sans CJK.*--fonts"):
        Press.of(exam, [])


def test_a_font_in_a_given_folder_prints_the_name(tmp_path, monkeypatch):
    font = next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"), None) or pytest.skip(
        "needs DejaVu Sans"
    )
    without = typesetting.Fonts
    monkeypatch.setattr(typesetting, "Fonts", lambda folders=(), system=False: without(folders))
    exam = exam_of("heaps", people=[Student(id="1", name="ⵜⴰⵎⴰ")])
    with pytest.raises(BadInput, match="Noto Sans Tifinagh"):
        Press.of(exam, [tmp_path])
    (tmp_path / "fonts").mkdir()
    shutil.copy(font, tmp_path / "fonts")
    assert "ⵜⴰⵎⴰ" in pages_of(Press.of(exam, [tmp_path / "fonts"]).papers(exam.papers, WORKERS))[0]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("frac(1 + 2, 3 dot 4)", "(1 + 2)/(3 · 4)"),
        ("log_2 frac(frac(1, 2), 3)", "log₂ ((1/2)/3)"),
        ("sqrt(0.3^2) - 4 times 10^(-5)", "√(0.3²) − 4×10⁻⁵"),
    ],
)
def test_a_substitution_as_plain_text(source, text):
    assert plain(source) == text


@pytest.mark.parametrize("name", EXERCISES)
def test_a_keys_working_comes_to_its_value_when_it_is_typed_in(name):
    for cell in variant(name, 0).key.cells.values():
        if type(cell) is NumberCell and cell.value and not cell.quantity.explain:
            for stage in filter(None, plain_working(cell).split(" = ")):
                if len(stage) < 150:
                    assert read_number(stage)[0].value == pytest.approx(
                        cell.value, rel=0.02, abs=0.001
                    ), stage
