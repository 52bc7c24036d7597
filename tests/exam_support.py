"""Exams for tests. Every name in them is made up."""

from webapp.exams.blueprint import blueprint_from
from webapp.exams.building import Order, build
from webapp.exams.roster import Roster, Student, listing
from webapp.parallel import Workers


def students(count):
    return [Student(id=f"{n:04}", name=f"Sample Student {n}") for n in range(1, count + 1)]


def exam_of(*questions, count=3, seed=1, spares=0, versions=None, avoid=(), people=None, **members):
    """A question is an exercise's id, or its members."""
    tables = [{"exercise": each} if isinstance(each, str) else each for each in questions]
    people = people or students(count)
    order = Order([*people, *[None] * spares], listing(people, Roster()), versions, avoid, seed)
    with Workers() as workers:
        return build(blueprint_from({"questions": tables, **members}), order, workers, None)
