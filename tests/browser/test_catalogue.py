"""An instructor sets a course's syllabus, and a student finds an exercise of it on a phone."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.course_support import Class
from webapp.views.practice import address

PHONE = {"viewport": {"width": 360, "height": 560}, "color_scheme": "dark"}


@pytest.mark.thorough
def test_from_a_courses_syllabus_to_a_students_search_and_back(new_desk, store):
    course = Class(store, 1)
    page = new_desk(course.teachers_token()).page
    page.goto(f"/courses/{course.id}/syllabus")
    page.get_by_label("Clustering", exact=True).uncheck()
    page.get_by_role("button", name="Save the topics").dblclick()
    expect(page.get_by_text("The topics are saved.")).to_be_visible()
    page.get_by_label("Textbook", exact=True).select_option("jm")
    page.get_by_role("button", name="Save the textbook").click()
    expect(page.get_by_text("The textbook is saved.")).to_be_visible()

    desk = new_desk(course.token(), **PHONE)
    page = desk.page
    page.goto("/")
    for each in (*page.locator(".shortcuts a").all(), page.get_by_role("searchbox")):
        expect(each).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("heading", name="Hierarchical clustering")).to_have_count(0)
    page.get_by_role("searchbox").fill("levenshtein")
    expect(page.locator("#catalogue h3")).to_have_text(["Edit distance"])
    expect(page.get_by_role("status")).to_contain_text("1 exercise matches")
    page.get_by_role("link", name="Start Edit distance").click()
    page.wait_for_url("**/practice/edit-distance/*")
    problem = address.decode(urlsplit(page.url).path.rpartition("/")[2])
    assert problem.conventions.substitution == 2
    desk.field("distance").fill("3")
    page.go_back()
    expect(page.locator("#catalogue h3")).to_have_text(["Edit distance"])
    expect(page.locator("#resume a")).to_have_text(["Edit distance"])
