"""A paper is made to be sat and to be scanned."""

import hashlib
from itertools import combinations

import numpy as np
import pypdfium2
import pytest

from tests.exam_support import exam_of
from tests.support import each_exercise
from webapp.exams.design.roster import Student
from webapp.exams.papers.stamps import LAYOUT, MARKS, MM, Stamp, page_size
from webapp.export.printing import Press
from webapp.parallel import Workers
from webapp.problems.registry import EXERCISES
from webapp.scanning.survey import kinds_in, survey_of
from webapp.scanning.vision import aligning
from webapp.scanning.vision.ink import ink_in


@each_exercise("tfidf")
def test_each_box_is_where_the_survey_says_and_is_empty_and_large(name):
    """The paper is the second of its file, so this also shows that the first does not move it."""
    size = "letter" if len(name) % 2 else "a4"
    exam = exam_of(name, count=2, paper=size)
    press, paper = Press.of(exam, []), exam.papers[1]
    survey, pages = survey_of(press, paper), {}
    for printed in (document := pypdfium2.PdfDocument(press.papers(exam.papers, Workers()))):
        picture = printed.render(scale=2.2, grayscale=True).to_numpy().squeeze()
        if (page := aligning.straightened(picture, page_size(size))) is not None:
            pages[aligning.stamp_on(page, page_size(size))] = page
    own = [Stamp.of(paper, number) for number in range(1, survey.pages + 1)]
    assert [each for each in pages if each.code == paper.code] == own
    assert [box.label for box in survey.boxes] == [*kinds_in(exam.task(paper, 1))]
    for box in (each for each in survey.boxes if not each.ticks):
        rect = box.places[0].rect
        assert rect.height > 9.9 * MM and rect.width > 14 * MM, box
        assert ink_in(pages[own[box.page - 1]], rect).blots == [], box
    document.close()


@each_exercise("id3", thorough=[each for each in EXERCISES if each != "recap-sheet"])
def test_a_questions_data_is_on_each_page_of_its_boxes_or_faces_it(name):
    """The recap sheet's data fills a page, and its boxes do not fit on the one that faces it."""
    exam = exam_of("evaluation", name, count=1)
    press = Press.of(exam, [])
    document = pypdfium2.PdfDocument(press.papers(exam.papers, Workers()))
    texts = (page.get_textpage().get_text_range() for page in document)
    stated = {number for number, text in enumerate(texts, 1) if "Question 2." in text}
    facing = {number + 1 for number in stated if number % 2 == 0}
    boxes = survey_of(press, exam.papers[0]).boxes
    assert {box.page for box in boxes if box.question == 2} <= stated | facing


def test_correcting_a_name_moves_no_box():
    exam = exam_of("evaluation", count=1)
    long = Student(id="sample." * 9 + "@example.org", name="Sample Student " * 9)
    renamed = exam.papers[0].model_copy(update={"student": long})
    press = Press.of(exam, [])
    assert survey_of(press, renamed).boxes == survey_of(press, exam.papers[0]).boxes


@pytest.mark.thorough
def test_a_change_that_moves_a_box_has_a_new_layout():
    """Papers that are printed already would otherwise be read by the new places."""
    exam = exam_of("tfidf", "id3", "knn", "heaps", "hac", "boolean-retrieval", count=1)
    boxes = survey_of(Press.of(exam, []), exam.papers[0]).boxes
    places = [(b.label, b.page, [*map(round, b.places[0].rect)]) for b in boxes]
    assert (LAYOUT, hashlib.sha256(repr(places).encode()).hexdigest()[:12]) == ("1", "afcc92ec5f69")


def test_no_corner_mark_is_like_another_or_like_itself_turned():
    turned = [np.rot90([[*row] for row in mark], turns) for mark in MARKS for turns in range(4)]
    assert min((one != other).sum() for one, other in combinations(turned, 2)) >= 6
