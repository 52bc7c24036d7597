"""Long work runs beside the request, and its page shows how far it has got."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from flask import Blueprint, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from webapp.errors import BadInput
from webapp.parallel import Workers
from webapp.store import jobs
from webapp.store.database import Database, Missing, Unavailable
from webapp.store.jobs import Job
from webapp.views import repeats
from webapp.views.access import open_to, seat, visitor
from webapp.views.exchange import download, go_to
from webapp.views.lms.changes import note_change
from webapp.views.site import database

blueprint = Blueprint("jobs", __name__)

_BRIEF = 1.0  # seconds: work that is done by then needs no progress bar
_BEAT = 0.4


@dataclass(frozen=True)
class Outcome:
    """A job leaves a file with its name, or HTML with none, or only a change to an exam."""

    data: bytes = b""
    file: str = ""
    notes: Sequence[str] = ()
    exam_id: int | None = None  # of a new one


Work = Callable[[Workers], Outcome]


def start(title: str, exam_id: int | None, work: Work, back: str = "") -> str:
    """Return the new job's id. `work` runs outside the request, so it cannot use Flask."""
    store, job = database(), Job(title=title, exam_id=exam_id, back=back)
    job_id = jobs.create(store, seat().account_id, job)
    repeats.note_job(seat().account_id, job_id)
    arguments = store, job_id, job, work, seat().course_id
    thread = threading.Thread(target=_run, args=arguments, daemon=True)
    thread.start()
    thread.join(_BRIEF)
    return job_id


def run(title: str, exam_id: int | None, work: Work, back: str = "") -> Response | str:
    """Answer a form with a job. Its progress shows beside the form, so a fault loses no input."""
    job_id = start(title, exam_id, work, back)
    return (
        progress(job_id)
        if "HX-Request" in request.headers
        else go_to(url_for("paper_exams.jobs.progress", job_id=job_id))
    )


def tell(notes: Sequence[str], exam_id: int | None, back: str) -> Response:
    """Answer a form whose change is made already: go to the page `back`, and show these notes."""
    job = Job(title="Done", exam_id=exam_id, back=back, finished=True, notes=[*notes])
    try:
        return _done(jobs.create(database(), seat().account_id, job), job)
    except Unavailable:  # a refusal would invite the user to make the change a second time
        return go_to(back)


@blueprint.app_template_global()
def notes_of_change() -> Sequence[str]:
    """Return the notes of the job that has just led to this page."""
    if (job_id := request.args.get("done", "")).isalnum() and visitor():
        with suppress(Missing):
            return jobs.load(database(), seat().account_id, job_id).notes
    return ()


@blueprint.get("/jobs/<job_id>")
@open_to("assistant")
def progress(job_id: str) -> Response | str:
    job = jobs.load(database(), seat().account_id, job_id)
    html = jobs.result(database(), job_id).decode() if job.finished and not job.file else ""
    if job.exam_id and not job.back:
        job.back = url_for("paper_exams.overview.exam", exam_id=job.exam_id)
    if job.finished and not (job.error or job.file or html):
        return _done(job_id, job)
    template = (
        "paper_exams/job.html" if "HX-Request" in request.headers else "paper_exams/job_page.html"
    )
    return render_template(template, job=job, job_id=job_id, html=Markup(html))


@blueprint.get("/jobs/<job_id>/file")
@open_to("assistant")
def file(job_id: str) -> Response:
    if not (name := jobs.load(database(), seat().account_id, job_id).file):
        raise Missing
    return download(name, jobs.result(database(), job_id))


def _done(job_id: str, job: Job) -> Response:
    """The page is loaded again after every change, so that none of its panels is out of date."""
    if not job.notes:
        return go_to(job.back)
    return go_to(f"{job.back}{'&' if '?' in job.back else '?'}done={job_id}")


def _run(store: Database, job_id: str, job: Job, work: Work, course_id: int | None) -> None:
    def show(doing: str, done: int, total: int) -> None:
        job.doing, job.done, job.total = doing, done, total

    def beat() -> None:
        while not over.wait(_BEAT):
            with suppress(Unavailable):
                jobs.report(store, job_id, job)

    over, outcome = threading.Event(), Outcome()
    (reporter := threading.Thread(target=beat, daemon=True)).start()
    try:
        with Workers(show, gives_way=True) as workers:
            outcome = work(workers)
    except (BadInput, Unavailable) as error:
        job.error = str(error)
    except Missing:
        job.error = "This exam has been deleted."
    except Exception:
        logging.getLogger(__name__).exception("%s failed", job.title)
        job.error = "An error occurred in Stepmark. The server’s log has the details."
    note_change(store, course_id)
    over.set()
    reporter.join()
    job.finished, job.file, job.notes = True, outcome.file, [*outcome.notes]
    job.exam_id = outcome.exam_id or job.exam_id
    jobs.report(store, job_id, job, outcome.data)
