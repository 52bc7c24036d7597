"""A form that is sent twice is acted on once, and both requests get the first one's reply.

Each page that is shown has a random id, which its forms send in a hidden field. A request repeats
another if it has the same id, address and content, and the page has done nothing else in between.
So the same words from a page that was loaded anew are a second action. A form that was refused,
or whose job failed, is tried again. A request with no id, such as an exam's save, is left alone.
"""

import hashlib
import hmac
import json
from contextlib import suppress
from functools import partial
from time import monotonic, sleep

from flask import abort, after_this_request, g, request
from werkzeug import Response
from werkzeug.datastructures import FileStorage

from webapp.store import accounts, jobs, sent_forms
from webapp.store.database import Missing, Unavailable
from webapp.store.sent_forms import SentForm
from webapp.views.kept_reply import KeptReply
from webapp.views.site import database

FIELD = "page_id"
# Doing one of these twice is the same as doing it once, so each is simply done again.
REPEATABLE = frozenset(
    {
        "accounts.by_code",
        "accounts.sign_in",
        "accounts.sign_out",
        "courses.people.preview",
        "courses.picking.choose",
        "courses.scheme.trial",
        "lti.launch",
        "lti.login",
        "own_questions.editor.picture",
        "own_questions.editor.preview",
        "paper_exams.designing.load",
        "paper_exams.designing.preview",
        "paper_exams.designing.questions",
        "paper_exams.designing.save",
        "paper_exams.downloads.file",
        "paper_exams.rosters.preview",
        "paper_exams.scan_queue.confirm_empty",
        "paper_exams.scan_queue.enter",
        "work.start",
    }
)
_PATIENCE = 10  # seconds that a repeat waits for the first request's reply
_NAP = 0.05


def name_page() -> None:
    """Templates write this id into each form."""
    g.page_id = accounts.new_token()


def note_job(account_id: int, job_id: str) -> None:
    g.started_job = account_id, job_id


def claim_or_recall() -> Response | None:
    """A repeat gets the earlier reply. Any other request gets none, and goes on to its view."""
    if not (form := _sent_form()):
        return None
    while not sent_forms.claim(database(), form):
        if reply := _standing_reply(form):
            return reply.as_response()
    after_this_request(partial(_remember, form))
    return None


def recall() -> Response | None:
    """This serves a request that the guard would refuse, since the first one may be the cause: it
    deleted the course, or changed the password. Such a visitor's uploads are not read."""
    is_plain = request.mimetype == "application/x-www-form-urlencoded"
    form = _sent_form() if is_plain else None
    reply = _standing_reply(form) if form else None
    return reply.as_response() if reply else None


def _sent_form() -> SentForm | None:
    if request.method != "POST" or request.endpoint in REPEATABLE:
        return None
    if not (page_id := request.form.get(FIELD)):
        return None
    files = [(name, _digest(file)) for name, file in request.files.items(multi=True)]
    content = json.dumps([request.full_path, [*request.form.items(multi=True)], files])
    digest = hmac.digest(page_id.encode(), content.encode(), "sha256")
    return SentForm(accounts.hashed(page_id), digest.hex())


def _digest(file: FileStorage) -> str:
    digest = hashlib.sha256()
    while block := file.read(1 << 20):
        digest.update(block)
    file.seek(0)
    return digest.hexdigest()


def _standing_reply(form: SentForm) -> KeptReply | None:
    """It is none if the first request came to nothing, so that the form may be tried again."""
    deadline = monotonic() + _PATIENCE
    try:
        while not (stored := sent_forms.reply_to(database(), form)):
            if monotonic() > deadline:
                abort(409, "This form was sent already. Reload the page to see what came of it.")
            sleep(_NAP)
    except Missing:
        return None
    reply = KeptReply.decrypted(stored, request.form[FIELD])
    if _has_failed(reply):
        sent_forms.release(database(), form, stored)
        return None
    return reply


def _has_failed(reply: KeptReply) -> bool:
    try:
        return bool(reply.job and jobs.load(database(), *reply.job).error)
    except Missing:
        return True


def _remember(form: SentForm, response: Response) -> Response:
    # What the view did stands, so its reply must reach the user even if the store has just gone.
    with suppress(Unavailable):
        if response.status_code >= 400 or response.direct_passthrough:  # a refusal, or a download
            sent_forms.release(database(), form)
        else:
            reply = KeptReply.of(response, g.get("started_job"))
            sent_forms.record(database(), form, reply.encrypted(request.form[FIELD]))
    return response
