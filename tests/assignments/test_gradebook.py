"""A term's arithmetic. Each expected value is worked out by hand beside its test."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from webapp.assignments.gradebook import reports
from webapp.assignments.gradebook.entries import Entry, Item, Status
from webapp.assignments.gradebook.scheme import Group, Scheme, as_lines, read_boundaries
from webapp.assignments.gradebook.table import Gradebook, Row
from webapp.errors import BadInput
from webapp.exams.design.roster import Student

MISSED, EXCUSED, OPEN = Status.MISSED, Status.EXCUSED, Status.WORKING


def book_of(homework, exams=(), weights=(None, None), unreleased=(), boundaries="", **rules):
    """A result is points or a status, and then what it is out of."""
    results = [("homework", *each) for each in homework] + [("exam", *each) for each in exams]
    items, entries = [], {}
    for n, (kind, got, out_of) in enumerate(results):
        items.append(Item(n, n, f"Item {n}", kind, out_of, n not in unreleased))
        entries[n] = Entry(got) if isinstance(got, Status) else Entry(Status.GRADED, got)
    groups = [
        Group(id="homework", name="Homework", weight=weights[0], **rules),
        Group(id="exams", name="Exams", weight=weights[1]),
    ]
    scheme = Scheme(groups=groups, boundaries=read_boundaries(boundaries))
    return Gradebook(scheme, items, [Row(1, Student(id="1", name="Sample"), entries)])


@pytest.mark.parametrize(
    ("book", "percent"),
    [
        (book_of([(8, 10), (10, 20)], [(35, 70)]), 53),  # 53 of 100
        (book_of([(8, 10), (10, 20)], [(35, 70)], (40, 60)), 54),  # 0.4 × 60 + 0.6 × 50
        (book_of([(8, 10), (MISSED, 10)]), 40),
        (book_of([(8, 10), (EXCUSED, 10), (OPEN, 10)]), 80),
        (book_of([(4, 5), (10, 20), (9, 10)], dropped=1), 86.67),  # 50% goes, and not 4 points
        (book_of([(5, 10), (10, 20), (10, 10)], dropped=1), 75),  # of two 50%, the larger goes
        (book_of([(10, 10), (2, 10), (12, 40)], dropped=1), 60),  # 30% goes, since 20% leaves 44
        (book_of([(2, 10), (EXCUSED, 10), (6, 10), (8, 10)], dropped=1), 70),
        (book_of([(2, 10), (6, 10)], dropped=5), 60),
        (book_of([(EXCUSED, 10)], [(7, 10)], (40, 60)), 70),
        (book_of([(9, 10)], [(OPEN, 10)], (0, 100)), None),
        (book_of([(11, 10)]), 110),
    ],
)
def test_the_total(book, percent):
    assert book.standings[0].percent == percent


@pytest.mark.parametrize(
    ("homework", "state"),
    [
        ([(3.333333, 6.666667)], "met"),
        ([(4.99, 10)], "not met"),
        ([(10, 10), (OPEN, 10)], "met"),
        ([(9, 10), (OPEN, 10)], "still open"),
        ([(0, 10), (MISSED, 10), (OPEN, 10)], "not met"),
        ([(EXCUSED, 10)], "still open"),
    ],
)
def test_a_threshold_is_decided_once_nothing_that_is_open_could_change_it(homework, state):
    assert book_of(homework, threshold=50).standings[0].groups[0].threshold == state


def test_a_boundary_goes_by_the_total_that_is_shown():
    grades = "pass 50\nfail 0"
    assert book_of([(49.996, 100)], boundaries=grades).standings[0].grade == "pass"
    book = book_of([(49.99, 100)], boundaries=grades)
    assert book.standings[0].grade == "fail"
    counts = reports.grade_counts(book.scheme, reports.totals(book))
    assert [each[1:] for each in counts] == [(0, 1), (1, 0)]
    assert dict(reports.histogram([0, 4.99, 5, 100, 110]))[95] == 2


def test_what_a_student_sees_is_the_same_whatever_their_unreleased_grades_are():
    def seen(secret):
        homework = [(6, 10), (8, 10), (secret, 10)]
        book = book_of(homework, unreleased=[2], dropped=1, threshold=75, boundaries="A 0")
        return book.as_released().standings[0]

    assert seen(0) == seen(10) == seen(MISSED) == seen(Status.UNMARKED)
    assert (seen(0).percent, seen(0).grade, seen(0).is_final) == (80, "", False)


@pytest.mark.parametrize(
    "text",
    [
        "B+ 82.5\nF 0",
        "F\t0\r\n\r\nB+\t82,5 %",
        "B+,82.5\nF,0",
        "B+; 82,5\nF; 0",
        "B+: ≥ 82.5%\nF = 0",
    ],
)
def test_boundaries_are_read_as_people_type_them(text):
    assert as_lines(read_boundaries(text)) == "B+ 82.5\nF 0"


def test_a_grade_may_be_a_number_or_several_words():
    lines = "1,0 95\n1.3 90\nvery good 2 80\n5 0"
    assert as_lines(read_boundaries(lines)) == lines


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A 90\nB 50", "below 50%"),
        ("A 90\nA 0", "twice"),
        ("A 0\nB 0", "same percentage"),
        ("A 120\nF 0", "from 0 to 100"),
        ("A 90-100\nF 0", "A 90-100"),
        ("1,90", "1,90"),
        ("\n".join(f"G{n} {n}" for n in range(41)), "at most 40"),
    ],
)
def test_boundaries_that_make_no_sense_are_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_boundaries(text)


def test_what_is_dropped_leaves_the_best_of_all_choices():
    draw = random.Random(1)
    for _ in range(200):
        results = [(draw.randint(0, most), most) for most in draw.choices([5, 10, 40, 100], k=6)]
        dropped = draw.randint(1, 4)
        sums = (map(sum, zip(*kept, strict=True)) for kept in combinations(results, 6 - dropped))
        best = max(100 * points / out_of for points, out_of in sums)
        [standing] = book_of(results, dropped=dropped).standings
        assert standing.percent == pytest.approx(best, abs=0.0051)


def test_no_total_is_final_while_a_draft_or_an_empty_group_will_count():
    book = book_of([(10, 10)], threshold=50)
    assert book.standings[0].is_final and book.standings[0].groups[0].threshold == "met"
    book = replace(book, drafts=[Item(9, 9, "Next", "homework", 20, False)]).as_released()
    assert not book.standings[0].is_final and book.standings[0].groups[0].threshold == "still open"
    assert [item.title for item, _ in reports.warnings(book)] == ["Next"]
    assert not book_of([(10, 10)], weights=(20, 80)).standings[0].is_final
