"""The banks are read back by the importers' rules, and answered from what a student sees."""

import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from decimal import Decimal
from functools import cache
from itertools import permutations

import pytest

from tests.exam_support import exam_of
from tests.export.importers import Page, read_canvas, read_moodle
from tests.support import CASES, TIED_TABLE, each_exercise
from webapp.authoring import MERGING
from webapp.authoring.checks.students import HONEST, answers_of
from webapp.errors import BadInput
from webapp.exams.exam import Drop
from webapp.exercises.boolean_retrieval.answers import Order
from webapp.export.banks import bank
from webapp.marking.answer_types import Ordering, Ranking, Subset
from webapp.marking.cells import NumberCell
from webapp.marking.sheet import Feature, Work
from webapp.parallel import Workers
from webapp.problems.registry import EXERCISES
from webapp.problems.variants.vetting import LEVELS

FORMATS = ("moodle", "canvas")
# A quiz has no "results only", and asks for the product.
TAKERS = {
    name: replace(habits, results_only=False) for name, habits in HONEST.items() if not habits.scale
}


def exported(exam, to):
    with Workers() as workers:
        return bank(exam, to, workers)


def questions_of(exam, to):
    data = exported(exam, to).data
    if to == "moodle":
        return [question for pool in read_moodle(data).values() for question in pool]
    return [question for group in read_canvas(data)[1] for question in group.questions]


def losses_of(exam, to):
    return "\n".join(exported(exam, to).losses)


def problem_of(exam, question):
    number, index = map(int, re.fullmatch(r"(\d+).*, variant (\d+)", question.name).groups())
    papers = {json.dumps(paper.problems[number - 1]): paper for paper in exam.papers}
    return exam.task([*papers.values()][index - 1], number).problem


def fixed(case, **members):
    problem = CASES[case] if isinstance(case, str) else case
    wanted = {
        name: problem[name] for name in ("exercise", "given", "conventions") if name in problem
    }
    return exam_of(wanted | members)


def script(problem, habits=HONEST["rounds to 3"], seed=0):
    """A simulated student's answers, by the step, row and column that they would look for."""
    answers, found, turns = answers_of(problem, habits, seed), {}, Counter()
    for cell in problem.key.cells.values():
        if cell.place.step.layout is MERGING:
            continue  # after a tie, the student's rounds need not be the key's
        if cell.key in answers and type(cell.parts[0]) is not Feature:
            for place, text in _entries(cell, answers[cell.key]):
                # Headings repeat as the letters of a word do, so a student counts along.
                where = cell.place.step.title, *map(str, place)
                found[_nth(where, turns[where])] = text
                turns[where] += 1
    if "split" in problem.key.cells:
        found |= _below_the_root(problem)
    if "merge/1" in problem.key.cells:
        found |= _by_round(problem, answers)
    return found


class _NoNumber(str):
    """This is typed as it is, though it may look like a number, as bits do."""


def _nth(where, turn):
    return (*where, turn) if turn else where


def _entries(cell, text):
    if type(cell) is NumberCell:
        text = "0" if text in ("", "undefined") else text
        return [(place, text) for place in dict.fromkeys([(cell.label, ""), cell.position])]
    kind, answer = cell.answer_type, cell.answer_type.read(text)
    if isinstance(kind, Subset):
        return [((cell.label, name), "yes" if name in answer else "no") for name in kind.names]
    if isinstance(kind, Ranking):
        order = [name for group in answer for name in group]
    elif isinstance(kind, Order):
        order = answer
    elif isinstance(kind, Ordering):
        order = text.split(", ") + ["no more lines"] * (len(kind.claims) - len(answer))
    else:
        return [((cell.label, ""), _NoNumber(text))]
    return [((cell.label, f"place {n}"), name) for n, name in enumerate(order, 1)]


def _below_the_root(problem):
    """From the table itself: a branch is a leaf if it has one class, or no feature is left."""
    table, found = problem.given, {}
    for feature in table.features:
        for value in {example[feature] for example in table.examples.values()}:
            classes = {each["class"] for each in table.examples.values() if each[feature] == value}
            row = f"{feature} {value}" if value[0] in "<=>" else f"{feature} = {value}"
            found["Leaf or split", row, ""] = "split" if len(classes) > 1 else "leaf"
            found["Classes of the leaves", row, ""] = (
                min(classes) if len(classes) == 1 else "not a leaf"
            )
    return found


def _by_round(problem, answers):
    """A quiz names no cluster, so a round's distances are listed from the smallest up."""
    rounds, found = defaultdict(list), {}
    for cell in MERGING.cells(problem.mark(Work(answers))):
        rounds[cell.place.step.title, f"Round {cell.parts[1]}"].append(cell)
    for (title, row), cells in rounds.items():
        first, texts = cells[0], [answers[cell.key] for cell in cells]
        if first.parts[0] == "merge":
            found |= {(title, row, name): text for (_, name), text in _entries(first, texts[0])}
        elif first.parts[0] == "height":
            found[title, row, ""] = texts[0]
        else:
            for n, text in enumerate(sorted(texts, key=Decimal), 1):
                found[title, row, f"value {n}"] = found[title, f"{row}, value {n}", ""] = text
    return found


def typing(question, answers):
    alike = defaultdict(list)
    for each in sorted(question.fields, key=lambda each: each.line):  # a wide table is cut up
        alike[each.heading, each.row, each.column].append(id(each))

    def answer(field):
        title = field.heading.rpartition(": ")[2]
        if field.options:
            text = answers[title, field.row, field.column]
            legend = re.search(rf"^(option \d+): {re.escape(text)}$", question.text, re.MULTILINE)
            return text if text in field.options else legend[1]
        if isinstance(text := answers.get((title, field.row, field.column)), _NoNumber):
            return text
        turn = alike[field.heading, field.row, field.column].index(id(field))
        names = field.row.split(" + ") if question.kind == "numerical_question" else [field.row]
        value = sum(Decimal(answers[_nth((title, name, field.column), turn)]) for name in names)
        section = question.text.rpartition(f"\n{field.heading}\n")[2].partition("\ue000")[0]
        power = re.search(r"Multiply .* by 10\^(\d+)", section)
        return f"{value.scaleb(int(power[1]) if power else 0):f}"

    return answer


def share(exam, question, **how):
    return question.share(typing(question, script(problem_of(exam, question), **how)))


def field_at(question, row, column=""):
    return next(each for each in question.fields if (each.row, each.column) == (row, column))


def right_options(field):
    return {option for option in field.options if field.mark(option)[0]}


@cache
def all_levels(name, count=2, seed=1):
    return exam_of(
        *({"exercise": name, "level": level} for level in LEVELS), count=count, seed=seed
    )


@cache
def three_questions():
    points = {"tfidf": 10, "multinomial-nb": 7.5, "chi-square": 2}
    return exam_of(*({"exercise": name, "points": n} for name, n in points.items()), count=8)


def misses(exam, takers=TAKERS):
    """The fields in which an honest student is marked wrong."""
    problems, scripts = {}, {}
    for to in FORMATS:
        for question in questions_of(exam, to):
            variant = re.sub(r"(?<=\d)\D.*(?=, variant)", "", question.name, count=1)
            if variant not in problems:
                problems[variant] = problem = problem_of(exam, question)
                scripts[variant] = {
                    name: script(problem, habits) for name, habits in takers.items()
                }
            for name, answers in scripts[variant].items():
                answer = typing(question, answers)
                for field in question.fields:
                    if field.mark(answer(field))[0] != 1:
                        yield to, name, question.name, field.row, field.column, answer(field)


@each_exercise("id3", "bernoulli-nb")
def test_honest_students_are_right_in_every_field_at_every_level(name):
    steady = {taker: habits for taker, habits in TAKERS.items() if len(habits.places) == 1}
    steady["gives further digits"] = replace(TAKERS["rounds to 3"], places=(4,), keeps=1)
    exam = all_levels(name)
    assert len(read_moodle(exported(exam, "moodle").data)) == len(LEVELS)
    assert [*misses(exam, steady)] == []


@pytest.mark.parametrize(
    "question",
    [
        {"exercise": "tfidf", "steps": ["cosines", "ranking"], "printed": ["weights", "norms"]},
        {"exercise": "chi-square", "steps": ["terms", "chi2", "mi"], "printed": ["expected"]},
        {
            "exercise": "id3",
            "steps": ["gains", "splits"],
        },
        {"exercise": "knn", "steps": ["idf", "classes", "other-k", "k-reason"]},
    ],
    ids=lambda question: question["exercise"],
)
def test_only_the_steps_of_a_question_are_asked(question):
    exam = exam_of(question, count=2)
    titles = {step.id: step.title for step in EXERCISES[question["exercise"]].steps}
    assert [*misses(exam, {"rounds": TAKERS["rounds to 3"]})] == []
    for to in FORMATS:
        read = questions_of(exam, to)
        asked = {field.heading for each in read for field in each.fields}
        assert asked == {titles[step] for step in question["steps"]}
        for step in question.get("printed", ()):
            assert all(f"{titles[step]} (given)" in each.text for each in read)


@pytest.mark.parametrize("to", FORMATS)
def test_printed_values_are_shown_and_asked_ones_are_not(to):
    exam = exam_of({"exercise": "tfidf", "steps": ["cosines"], "printed": ["norms"]})
    for question in questions_of(exam, to):
        cells = problem_of(exam, question).key.cells.values()
        norms, cosines = ({c.shown for c in cells if c.parts[0] == n} for n in ("norm", "cos"))
        assert set(re.findall(r"^\d\.\d{3}$", question.text, re.MULTILINE)) == norms
        assert not any(shown in question.text for shown in cosines - norms - {"0", "0.429"})


@pytest.mark.parametrize("to", FORMATS)
def test_numbers_that_are_off_by_half_are_wrong(to):
    exam, tried = three_questions(), 0
    for question in questions_of(exam, to):
        answer = typing(question, script(problem_of(exam, question)))
        for field in question.fields:
            if not field.options and (right := float(answer(field))) >= 0.1:
                assert field.mark(f"{right * 1.5:f}")[0] == 0, field
                tried += 1
    assert tried > 100


def test_variants_are_worth_the_same_and_in_proportion_to_the_points():
    exam = three_questions()
    pools = read_moodle(exported(exam, "moodle").data).values()
    assert [{question.worth for question in pool} for pool in pools] == [{1000}, {750}, {200}]
    assert "question 2 has 750 for its 7.5 points" in losses_of(exam, "moodle")
    settings, groups = read_canvas(exported(exam, "canvas").data)
    points = [sum(g.points for g in groups if g.title.startswith(f"{n}.")) for n in (1, 2, 3)]
    assert points == pytest.approx([10, 7.5, 2]) and settings["points_possible"] == "19.5"
    assert {len(group.questions) for group in groups} == {8}


def test_both_banks_give_a_step_the_half_points_that_it_has_on_paper():
    exam = exam_of({"exercise": "zipf", "points": 10}, count=1)  # for 1, 2, 2 and 3 marks
    _, groups = read_canvas(exported(exam, "canvas").data)
    assert [group.points for group in groups] == [1, 2.5, 2.5, 4]
    [question], weights = questions_of(exam, "moodle"), Counter()
    for field in question.fields:
        weights[field.heading] += field.weight
    assert [10 * each / question.worth for each in weights.values()] == [1, 2.5, 2.5, 4]


def test_a_steps_marks_are_the_same_in_every_variant_and_zeros_earn_none():
    exam = three_questions()
    for question in questions_of(exam, "moodle")[:8]:
        weights = [field.weight for field in question.fields if field.heading == "Cosines"]
        # The cosines have 1.5 points. The vocabulary is given, and its 1 point goes to the rest.
        assert sum(weights) == pytest.approx(1000 * 1.5 / 9, abs=1)
        assert question.share(lambda field: "" if field.options else "0") == 0


def test_neither_the_fields_nor_their_widths_tell_the_zeros():
    exam = three_questions()
    question = questions_of(exam, "moodle")[0]
    cells = [c for c in problem_of(exam, question).key.cells.values() if type(c) is NumberCell]
    widths = [field.width for field in question.fields if not field.options]
    assert any(cell.value == 0 for cell in cells)
    assert len(widths) == len(cells) and len(set(widths)) == 1


def test_canvas_asks_for_a_whole_row_or_column_of_a_sparse_table():
    exam = three_questions()
    sums = [q for q in questions_of(exam, "canvas") if q.fields[0].row.startswith("w(")]
    assert len(sums) == 8
    for question in sums:
        cells = [c for c in problem_of(exam, question).key.cells.values() if c.parts[0] == "w"]
        lines = [
            [each.label for each in cells if each.position[way] == cell.position[way]]
            for cell in cells
            for way in (0, 1)
        ]
        assert question.fields[0].row.split(" + ") in lines


@pytest.mark.parametrize("to", FORMATS)
def test_what_is_asked_of_a_tree_does_not_tell_the_split(to):
    exam = all_levels("id3")
    for question in questions_of(exam, to):
        table = problem_of(exam, question).given
        branches = {f"{f} = {v}" for f in table.features for v in table.values(f)}
        for title in {field.heading for field in question.fields}:
            if title in ("Leaf or split", "Classes of the leaves"):
                assert {each.row for each in question.fields if each.heading == title} == branches
    assert "only the top of the tree" in losses_of(exam, to)


def test_a_printed_tree_is_given_as_far_as_it_would_be_asked():
    question = {"exercise": "recap-sheet", "level": "easy", "steps": ["feature-reasons"]}
    exam = exam_of(question | {"printed": ["nodes", "splits"]}, count=1)
    [read] = questions_of(exam, "moodle")
    split = problem_of(exam, read).key.cells["split"].value
    assert f"\nFeature to split on\n{split}\n" in read.text
    assert re.search(rf"\n{split} .*\n(leaf|split)\n", read.text)


@pytest.mark.parametrize("to", FORMATS)
def test_either_side_of_a_tie_is_right(to):
    fields = [field for each in questions_of(fixed(TIED_TABLE), to) for field in each.fields]
    [split] = [field for field in fields if field.row == "Feature to split on"]
    assert right_options(split) == {"a", "b"}


def test_a_tie_for_the_last_neighbour_leaves_the_other_documents_decided():
    documents = {"A": "cat dog", "B": "cat hen", "C": "cat owl", "D": "elk fox"}
    given = {
        "documents": documents,
        "labels": dict(zip(documents, "xxyy", strict=True)),
        "tests": {"T": "cat dog"},
        "k": 2,
    }
    [question] = questions_of(fixed({"exercise": "knn", "given": given}), "moodle")
    found = [right_options(field_at(question, "Neighbours of T", name)) for name in documents]
    assert found == [{"yes"}, {"yes", "no"}, {"yes", "no"}, {"no"}]


def test_a_class_that_rounding_at_the_asked_digits_would_swap_is_right_too():
    documents = {
        "D1": "curve famous polygon student",
        "D2": "axiom student paradox",
        "D3": "curve curve curve famous",
        "D4": "axiom curve",
        "D5": "famous polygon",
    }
    given = {
        "documents": documents,
        "labels": dict(zip(documents, "xyxyx", strict=True)),
        "tests": {"T": "famous curve " * 4 + "axiom " * 5 + "polygon"},
    }
    exam = fixed({"exercise": "multinomial-nb", "given": given}, steps=["classes"])
    [question] = questions_of(exam, "moodle")
    problem = problem_of(exam, question)
    assert answers_of(problem)["class/T"] != problem.key.cells["class/T"].value
    assert share(exam, question) == 1


def test_neighbours_that_follow_from_the_printed_matrix_are_right_too():
    documents = {
        "D1": "helmet examine collector shield collector",
        "D2": "statue examine restore",
        "D3": "collector examine portrait",
        "D4": "helmet examine helmet restore",
        "D5": "examine statue collector restore",
    }
    given = {
        "documents": documents,
        "labels": dict(zip(documents, "xyyxy", strict=True)),
        "tests": {"T": "collector restore portrait restore helmet"},
        "k": 3,
    }
    exam = fixed({"exercise": "knn", "given": given}, steps=["neighbours", "classes"])
    [question] = questions_of(exam, "moodle")
    problem, cutting = problem_of(exam, question), HONEST["cuts at 2"]
    assert answers_of(problem, cutting)["neighbours/T"] != problem.key.cells["neighbours/T"].shown
    assert share(exam, question, habits=cutting) == 1


def test_a_proofs_line_is_right_just_where_some_valid_order_has_it():
    exam = all_levels("one-of")
    for question in questions_of(exam, "moodle"):
        cell = problem_of(exam, question).key.cells["proof"]
        orders = [o for o in permutations(cell.value) if cell.decision.accepts(o, *cell.inputs)]
        places = [field for field in question.fields if field.column.startswith("place")]
        valid = [{*map(cell.answer_type.letter, lines)} for lines in zip(*orders, strict=True)]
        spare = [{"no more lines"}] * (len(cell.answer_type.claims) - len(valid))
        assert [*map(right_options, places)] == valid + spare


@pytest.mark.thorough
def test_a_variant_is_skipped_if_a_later_key_hangs_on_a_tie():
    steps = ["classes", "counts"]
    exam = exam_of({"exercise": "recap-sheet", "level": "tricky", "steps": steps}, count=4)

    def is_tied(problem):
        votes = [c for c in problem.key.cells.values() if c.parts[0] == "class"]
        marks = [
            problem.mark(Work({c.key: x})).cells[c.key]
            for c in votes
            for x in c.answer_type.options
            if x
        ]
        return sum(cell.mark.right for cell in marks) > len(votes)

    papers = [paper for paper in exam.papers if is_tied(exam.task(paper, 1).problem)]
    assert 0 < len(papers) < 4
    assert len(questions_of(exam, "moodle")) == 4 - len(papers)
    assert f"{len(papers)} of 4 variants skipped" in losses_of(exam, "moodle")
    groups = read_canvas(exported(exam, "canvas").data)[1]
    assert [len(group.questions) for group in groups] == [4, 4 - len(papers)]

    all_tied = exam.changed(papers=papers)
    for question in questions_of(all_tied, "moodle"):
        assert {field.heading for field in question.fields} == {"2. k-NN classification: Vote"}
    assert "left out of every variant" in losses_of(all_tied, "moodle")


def test_moodle_names_a_known_mistake_and_gives_it_nothing():
    given = {"documents": {"A": "cat", "B": "dog", "C": "hen"}, "queries": {"Q": "cat"}}
    [question] = questions_of(fixed({"exercise": "tfidf", "given": given}), "moodle")
    idf = field_at(question, "idf(cat)")
    assert [idf.mark(typed) for typed in ("0.477", "0.48", "0.47712", "0.9")] == [
        *[(1, "")] * 3,
        (0, ""),
    ]
    credit, said = idf.mark("1.099")
    assert credit == 0 and "base" in said
    assert "idf(cat): log₁₀ (3/1) = 0.477" in Page(question.feedback).text


def test_canvas_takes_no_mistake_for_right_and_works_out_what_the_value_rests_on():
    given = {"documents": {"A": "cat", "B": "dog", "C": "hen"}, "queries": {"Q": "cat"}}
    [question] = questions_of(fixed({"exercise": "tfidf", "given": given}, steps=["idf"]), "canvas")
    assert [question.fields[0].mark(typed)[0] for typed in ("0.477", "1.099")] == [1, 0]
    assert re.search(r"df\(\w+\): .* 1\n.*idf\(\w+\): .* 0.477", Page(question.feedback).text, re.S)


def test_a_logarithm_of_a_score_is_neither_invited_nor_called_a_mistake():
    exam = exam_of({"exercise": "multinomial-nb", "steps": ["scores"]}, count=1)
    [question] = questions_of(exam, "moodle")
    answer = typing(question, script(problem_of(exam, question)))
    assert "not its logarithm" in question.text and "base 10" not in question.text
    for field in question.fields:
        assert field.mark(f"{Decimal(answer(field)).log10():.3f}") == (0, "")


@pytest.mark.parametrize("to", FORMATS)
def test_a_tiny_score_is_scaled_so_that_zero_does_not_pass(to):
    given = {
        "documents": {"A": "cat dog hen owl", "B": "elk fox fox bee"},
        "labels": {"A": "x", "B": "y"},
        "tests": {"T": "cat elk " * 12},
    }
    exam = fixed({"exercise": "multinomial-nb", "given": given}, steps=["scores"])
    [question] = questions_of(exam, to)
    assert share(exam, question) == 1 and question.share(lambda field: "0") == 0
    assert "power of ten" in losses_of(exam, to)


@pytest.mark.parametrize("to", FORMATS)
def test_a_gain_of_zero_may_be_left_a_little_off_by_rounding(to):
    rows = zip("uuuvvv", "ppqppq", strict=True)
    examples = {f"E{n}": {"a": a, "class": c} for n, (a, c) in enumerate(rows)}
    exam = fixed({"exercise": "id3", "given": {"features": ["a"], "examples": examples}})
    fields = [field for each in questions_of(exam, to) for field in each.fields]
    [gain] = [field for field in fields if field.row == "gain(a)"]
    assert [gain.mark(typed)[0] for typed in ("0", "0.01", "0.1")] == [1, 1, 0]


AWKWARD = ["<b>x</b>", "a}b#c~d\\", "{1:NUMERICAL:=1}", "]]> [gap1] {#1}", "&amp; &", "%50%'\""]


@pytest.mark.parametrize("to", FORMATS)
def test_names_stay_text(to):
    examples = {
        f"{name}!": dict.fromkeys(AWKWARD, AWKWARD[n % 2]) | {name: "<7", "class": AWKWARD[n % 3]}
        for n, name in enumerate(AWKWARD)
    }
    exam = fixed({"exercise": "id3", "given": {"features": AWKWARD, "examples": examples}})
    for question in questions_of(exam, to):
        assert share(exam, question) == 1
        assert all(f"\n{name}\n" in question.text for name in AWKWARD)
        assert "b" not in question.tags | Page(question.feedback).tags


@pytest.mark.parametrize("to", FORMATS)
def test_documents_stay_text_and_lose_only_their_control_characters(to):
    documents = {"A": " ".join(AWKWARD), "B": "bell\x07 null\x00 end\uffff"}
    exam = fixed({"exercise": "tfidf", "given": {"documents": documents, "queries": {"Q": "x"}}})
    for question in questions_of(exam, to):
        assert documents["A"] in question.text and "bell  null  end" in question.text
        assert share(exam, question) == 1


def test_titles_stay_titles():
    exam = exam_of({"exercise": "heaps", "title": '/a/b <i> & ]]>\x07 "c"/'}, title="IR/ML/")
    [path] = read_moodle(exported(exam, "moodle").data)
    assert path == ("$course$", "IR/ML/", '1. /a/b ‹i› & ]]›  "c"/')
    settings, groups = read_canvas(exported(exam, "canvas").data)
    assert settings["title"] == "IR/ML/" and groups[0].title.startswith('1. /a/b <i> & ]]>  "c"/')


@pytest.mark.parametrize("to", FORMATS)
def test_a_bank_is_the_same_whoever_sits_the_exam(to):
    exam = all_levels("heaps")
    papers = [
        p.model_copy(update={"student": None, "code": f"AAAA{n}"})
        for n, p in enumerate(exam.papers)
    ]
    assert exported(exam, to) == exported(exam.changed(papers=papers), to)


def test_a_problem_that_papers_share_is_exported_once():
    exam = exam_of("heaps", TIED_TABLE, count=6, versions=2)
    assert [*map(len, read_moodle(exported(exam, "moodle").data).values())] == [2, 1]


@pytest.mark.parametrize("to", FORMATS)
def test_a_dropped_step_stays_out_with_its_points(to):
    exam = exam_of({"exercise": "chi-square", "points": 10}, count=1)
    exam = exam.changed(dropped=[Drop(question=1, step="expected", reason="misprint", who="me")])
    asked = {field.heading for question in questions_of(exam, to) for field in question.fields}
    assert len(asked) == 5 and exam.part("1b").step.title not in asked
    assert re.search(r"Step 1b .*dropped for everyone", losses_of(exam, to))
    if to == "canvas":
        assert read_canvas(exported(exam, to).data)[0]["points_possible"] == "7"
    else:
        assert "for its 7 points" in losses_of(exam, to)


@pytest.mark.parametrize("to", FORMATS)
def test_the_losses_are_those_of_this_exam(to):
    said, plain = losses_of(all_levels("bernoulli-nb"), to), losses_of(all_levels("chi-square"), to)
    for loss in ("the vocabulary is given", "free text is left out", "such as a logarithm"):
        assert loss in said and loss not in plain
    assert "not carried forward" in plain
    assert ("Known mistakes are not named" in plain) == (to == "canvas")


@pytest.mark.parametrize("to", FORMATS)
def test_a_question_with_nothing_to_ask_is_left_out_and_an_exam_of_such_is_refused(to):
    essay = {"exercise": "heaps", "steps": ["essay"]}
    assert "Question 1 is left out" in losses_of(exam_of(essay, "heaps", count=1), to)
    with pytest.raises(BadInput, match=r"(?s)Nothing in this exam.*vocabulary is given"):
        exported(exam_of(essay, {"exercise": "tfidf", "steps": ["vocabulary"]}, count=1), to)


def test_a_text_that_canvas_would_discard_is_not_exported():
    documents = {f"D{n}": f"w{'abcdefghi'[n]} " + "word " * 390 for n in range(9)}
    exam = fixed({"exercise": "tfidf", "given": {"documents": documents, "queries": {"Q": "wa"}}})
    with pytest.raises(BadInput, match="longer than Canvas takes"):
        exported(exam, "canvas")


def test_exporting_loads_no_heavy_library():
    code = "import sys, webapp.export.banks; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "webapp.export.banks" in loaded.split()
    assert not {"openpyxl", "typst", "sqlalchemy", "flask"} & {*loaded.split()}


if __name__ == "__main__":  # the rates in docs/question-banks.md
    exams = [all_levels(name, 15, 7) for name in EXERCISES]
    missed = Counter(m[:2] for exam in exams for m in {each[:3] for each in misses(exam)})
    for to in FORMATS:
        total = sum(len(questions_of(exam, to)) for exam in exams)
        print(
            to, total, "questions, missed by", {n: missed[to, n] for n in TAKERS if missed[to, n]}
        )
