"""A course's roster is fetched from its platform."""

from contextlib import closing

from webapp.lti.services import Client
from webapp.parallel import Workers
from webapp.problems.variants.themes import Themes
from webapp.store import assignments
from webapp.store.database import Database
from webapp.store.lms import connections, platforms, rosters


def fetch_roster(
    database: Database, course_id: int, workers: Workers, themes: Themes | None
) -> rosters.Taken:
    known = connections.load(database, course_id)
    with closing(Client(known.platform, platforms.keys(database)[0], known.services)) as client:
        people = client.roster()
    taken = rosters.take(database, course_id, people)
    if taken.added:
        assignments.give_course_papers(database, course_id, workers, themes)
    return taken
