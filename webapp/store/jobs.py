"""The state and the result of long work."""

import secrets
import time

from pydantic import BaseModel
from sqlalchemy import delete, insert, select, update

from webapp.store.database import Database, Missing
from webapp.store.tables import jobs

_KEPT = 3_600  # seconds; a result can be made again
_SILENT = 60  # seconds without a sign of life, after which its process must have died


class Job(BaseModel):
    title: str
    exam_id: int | None = None
    back: str = ""  # the page to go on to, if it is not the exam's
    doing: str = "Starting"
    done: int = 0
    total: int = 0
    finished: bool = False
    error: str = ""
    notes: list[str] = []
    file: str = ""  # the result's name; with none, a result is HTML to show


def create(database: Database, account_id: int, job: Job) -> str:
    job_id, now = secrets.token_hex(12), time.time()
    with database.writing() as connection:
        connection.execute(delete(jobs).where(jobs.c.updated < now - _KEPT))
        values = {"id": job_id, "exam_id": job.exam_id, "state": job.model_dump_json()}
        connection.execute(insert(jobs).values(account_id=account_id, updated=now, **values))
    return job_id


def report(database: Database, job_id: str, job: Job, result: bytes | None = None) -> None:
    values = {"updated": time.time(), "state": job.model_dump_json(), "result": result}
    with database.writing() as connection:
        connection.execute(update(jobs).filter_by(id=job_id).values(values))


def load(database: Database, account_id: int, job_id: str) -> Job:
    own = select(jobs.c.state, jobs.c.updated).filter_by(id=job_id, account_id=account_id)
    with database.reading() as connection:
        row = connection.execute(own).first()
    if not row:
        raise Missing
    job = Job.model_validate_json(row.state)
    if not job.finished and time.time() - row.updated > _SILENT:
        job.finished, job.error = True, "The server stopped before this was done. Start it again."
    return job


def result(database: Database, job_id: str) -> bytes:
    with database.reading() as connection:
        return connection.scalar(select(jobs.c.result).filter_by(id=job_id)) or b""
