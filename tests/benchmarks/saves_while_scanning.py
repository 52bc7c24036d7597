"""How long an online exam's saves take on a default server, before and while it reads scans."""

import io
import os
import tempfile
import time
from pathlib import Path
from statistics import quantiles

import requests

from tests.benchmarks.scanning import QUESTIONS, sat
from tests.course_support import Class
from tests.exam_support import exam_of
from tests.scanning.composing import model_in, saved
from tests.server import Server
from webapp.scanning.vision.recogniser import FOLDER_VARIABLE
from webapp.store import accounts, scripts
from webapp.store.database import Database
from webapp.store.scans import overview, uploads
from webapp.views.access import COOKIE


def saves(session, url, sitting, goes_on):
    times = []
    while goes_on(len(times)):
        body, start = sitting.body({"tp": str(len(times))}), time.perf_counter()
        session.post(f"{url}{sitting.url}/save", json=body).raise_for_status()
        times.append(1000 * (time.perf_counter() - start))
        time.sleep(0.05)
    cuts = quantiles(times, n=100)
    return f"{len(times)}, median {cuts[49]:.1f} ms, 95% {cuts[94]:.1f}, most {max(times):.0f}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ[FOLDER_VARIABLE] = str(model_in(Path(folder)))
        course, exam = Class(database := Database(Path(folder))), exam_of(*QUESTIONS, count=8)
        exam_id = scripts.add_exam(database, course.owner, exam)
        pages = [page for index in range(8) for page in sat(exam, index)[1]]
        pile, sitting = io.BytesIO(saved(pages)), course.sitting(course.assign("evaluation"))
        with Server("--data", folder) as server, requests.Session() as session:
            session.trust_env, session.headers["Origin"] = False, server.url
            session.cookies[COOKIE] = accounts.sign_in(database, [course.students[0].account_id])
            place = session, server.url, sitting
            print("Before:", saves(*place, lambda count: count < 200))
            uploads.add(database, exam_id, "pile.pdf", pile, len(pages))

            def is_reading(count):
                return count % 50 or overview.of_exam(database, exam_id).is_reading

            print(f"While {len(pages)} pages are read:", saves(*place, is_reading))
