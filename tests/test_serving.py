"""Real servers, killed and doubled."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from click.testing import CliRunner

from tests.course_support import Class, over_http
from tests.server import Server
from webapp.assignments.timing import Rules
from webapp.cli import main
from webapp.store import releases
from webapp.store.database import Database


@pytest.mark.thorough
def test_every_acknowledged_save_outlives_a_killed_server(database, place):
    course = Class(database, 6)
    exam_id = course.assign("evaluation")
    sittings = [course.sitting(exam_id, index) for index in range(6)]
    acknowledged, enough = [{} for _ in sittings], threading.Semaphore(0)

    def work(index):
        sitting, own, token = sittings[index], acknowledged[index], course.token(index)
        while True:
            answer = {f"cell{len(own)}": f"{index} says {len(own)}"}
            reply = over_http(server, f"{sitting.url}/save", token, sitting.body(answer))
            if reply[0] != 200:
                return reply
            own |= answer
            enough.release()

    server = Server(*place.options, "--workers", 2)
    for _ in range(3):
        with ThreadPoolExecutor(6) as threads, server:
            while enough.acquire(blocking=False):
                pass
            working = [threads.submit(work, index) for index in range(6)]
            has_saved = all(enough.acquire(timeout=60) for _ in range(60))
            assert not [each.result() for each in working if each.done()]
            assert has_saved  # and it dies in the middle of more saves
    with server:
        for index, sitting in enumerate(sittings):
            _, text = over_http(
                server, f"{sitting.url}/save", course.token(index), sitting.body({})
            )
            held = {name[2:]: text for _, name, text, _ in json.loads(text)["changes"]}
            assert acknowledged[index].items() <= held.items()


@pytest.mark.thorough
def test_two_servers_start_at_once_on_one_postgresql_and_serve_an_attempt_in_turn(cluster):
    url = cluster.new_database()
    servers = [Server("--database", url) for _ in range(2)]
    try:
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(Server.start, servers))
        assert len({re.search("/setup/(.+)", each.printed)[1] for each in servers}) == 1
        with closing(Database(None, url)) as database:
            course = Class(database)
            exam_id, token = (
                course.assign("chi-square", rules=Rules(kind="homework")),
                course.token(),
            )
            assert over_http(servers[0], f"/work/{exam_id}/start", token, {})[0] == 200
            sitting = course.sitting(exam_id)
            for turn, (key, text) in enumerate(sitting.right().items(), 1):
                body = sitting.body({key: text})
                reply = over_http(servers[turn % 2], f"{sitting.url}/save", token, body)
                assert len(json.loads(reply[1])["changes"]) == turn
            servers[0].kill()
            over_http(servers[1], f"{sitting.url}/save", token, sitting.body({}, hand_in=True))
            releases.release(database, exam_id, True)
            assert "10 of 10 points" in over_http(servers[1], f"{sitting.url}/result", token)[1]
    finally:
        for each in servers:
            each.kill()


def test_a_store_that_was_asked_for_and_cannot_be_opened_stops_the_start(tmp_path):
    (tmp_path / "file").write_text("")
    for options, said in (
        (["--data", tmp_path / "file" / "data"], "stepmark.sqlite cannot be made"),
        (["--database", "mysql://x"], "postgresql://USER"),
        (["--database", f"postgresql://u:hush@127.0.0.1:{Server().port}/x"], "refused"),
        (["--url", "https://example.org/path"], "with no path"),
    ):
        result = CliRunner().invoke(main, ["serve", "--port", Server().port, *map(str, options)])
        assert result.exit_code == 2 and said in result.output and "hush" not in result.output
