"""A one-page key has each version's points, answers and ranges."""

import pytest

from tests.course_support import browser_of, fetched, instructor
from tests.exam_support import exam_of, pages_of, run
from tests.exams.own_samples import CHOICE, WORDS, own, pool, sums
from webapp import create_app
from webapp.exams.design.blueprint import READY, read_blueprint
from webapp.export.exam_folder import open_exam
from webapp.export.printing import Press
from webapp.export.short_keys import short_key_data
from webapp.parallel import Workers
from webapp.problems.registry import EXERCISES
from webapp.store import scripts
from webapp.store.database import Database


def pages(exam):
    with Workers() as workers:
        return pages_of(Press.of(exam, []).short_keys(exam.versions, workers))


def test_a_step_has_its_label_points_and_answer_with_its_range():
    # 4000 × (30 × 1970 − 10 × 1990)² / (40 × 3960 × 2020 × 1980) is 9.702.
    given = {"n11": 30, "n10": 10, "n01": 1990, "n00": 1970}
    exam = exam_of({"exercise": "chi-square", "given": given, "points": 5}, count=2)
    data = short_key_data(exam.plan, exam.papers)
    assert [data["code"], *data["others"]] == [paper.code for paper in exam.papers]
    block = data["questions"][0]["blocks"][3]
    [(label, _, points)], [(_, value, accepted)] = block["parts"], block["listed"]
    low, high = map(float, accepted.split(" to "))
    assert (label, points, value) == ("1d", "0.5 points", "9.70")
    assert low < 9.70 < high


@pytest.mark.thorough
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("name", READY)
def test_a_ready_blueprint_has_one_page_for_each_version(name, paper):
    questions = read_blueprint(READY[name].read_bytes()).questions
    exam = exam_of(*(each.as_table() for each in questions), count=3, paper=paper)
    for page, [each] in zip(pages(exam), exam.versions, strict=True):
        assert each.code in page
        assert all(part.label in page for parts in exam.parts for part in parts)


@pytest.mark.thorough
@pytest.mark.parametrize("exercise", EXERCISES)
def test_every_answer_is_on_the_page(exercise):
    exam = exam_of({"exercise": exercise, "level": "tricky"}, count=1)
    [page], [task] = pages(exam), exam.tasks(exam.papers[0])
    assert all(cell.shown in page for cell in task.problem.key.numbers if cell.place.asked)


@pytest.mark.thorough
def test_own_questions_and_pools_are_printed_and_a_large_exam_runs_over():
    exam = exam_of(pool(own(sums()), own(CHOICE), points=6), own(WORDS), "by-hand", count=2)
    assert ["Question 3" in page for page in pages(exam)] == [True, True]
    large = pages(exam_of(*["recap-sheet"] * 4, count=1))
    assert len(large) > 1 and "Question 4" in " ".join(large)


@pytest.mark.thorough
def test_the_command_writes_them_on_request_and_then_keeps_them_up_to_date(tmp_path):
    (design := tmp_path / "quiz.toml").write_text('[[questions]]\nexercise = "zipf"')
    run("build", design, "--count", 1, "--out", folder := tmp_path / "quiz")
    assert not (file := folder / "short-keys.pdf").exists()
    run("print", folder, "--short-keys")
    assert len(pages_of(file.read_bytes())) == 1
    run("add", folder, "--spares", 1)
    assert open_exam(folder).papers[1].code in pages_of(file.read_bytes())[1]


@pytest.mark.thorough
def test_the_exams_page_offers_them(tmp_path):
    owner = instructor(store := Database(tmp_path))
    browser = browser_of(create_app(data=tmp_path), store, owner)
    exam_id = scripts.add_exam(store, owner, exam_of("zipf", count=4, versions=2))
    assert "One-page keys" in browser.get(f"/exams/{exam_id}", follow_redirects=True).text
    assert len(pages_of(fetched(browser, "short-keys.pdf", exam_id).data)) == 2
