"""The server's front: it takes a request in whole, notes the time, and hands it to its lane.

It is an ASGI application, so a request that is still on its way holds no thread.
"""

import asyncio
import io
import time
from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any, Literal
from urllib.parse import unquote_to_bytes

from flask import Flask
from werkzeug.exceptions import HTTPException, RequestTimeout, ServiceUnavailable
from werkzeug.http import parse_cookie

from webapp import clock
from webapp.lanes import (
    Environ,
    Factory,
    Lane,
    ProcessLane,
    Reply,
    ThreadLane,
    Unanswered,
    largest_body,
    loaded,
    reply_to,
)
from webapp.views.access import COOKIES, PUBLIC
from webapp.views.site import ARRIVED, REFUSAL

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
LaneName = Literal["saves", "entrance", "accounts", "launches", "students", "staff", "visitors"]

LONGEST_SILENCE = 120  # seconds in the middle of a body
_IN_MEMORY = 256_000  # bytes of a body; a larger one waits on disk
_SAVING_THREADS = 8
# These need no store and next to no time, and the way to an exam leads through them.
_ENTRANCE = ("api.health", "practice.home", "accounts.sign_in")
# These need a sign-in, but are practice, which must not hold an exam up.
_PRACTICE = (
    "skills.page",
    "own_questions.practice.start",
    "own_questions.practice.page",
    "own_questions.practice.solution",
)


class _Gone(Exception):
    """The client has closed the connection."""


def lane_for(app: Flask, environ: Environ) -> LaneName:
    """Choose the lane by the route, and by whom the guard lets in there."""
    try:
        endpoint, _ = app.url_map.bind_to_environ(environ).match()
    except HTTPException:
        return "visitors"
    area = endpoint.partition(".")[0]
    audience = getattr(app.view_functions[endpoint], "open_to", "instructor")
    if endpoint == "work.save" and environ.get("CONTENT_TYPE", "").startswith("application/json"):
        return "saves"
    if endpoint == "practice.home" and any(map(parse_cookie(environ).get, COOKIES)):
        return "students"  # it asks the store for their courses, and is their way to an exam
    if endpoint in _ENTRANCE and environ["REQUEST_METHOD"] != "POST":
        return "entrance"
    if area in PUBLIC or endpoint in _PRACTICE:
        return "visitors"
    if area in ("lti", "registering"):
        return "launches"  # they may wait for an LMS
    if area == "accounts" or audience == "anyone":
        return "accounts"
    return "students" if audience == "student" else "staff"


class Dispatcher:
    def __init__(self, factory: Factory, processes: int) -> None:
        """Each lane that has processes may start up to that many."""
        self._app = loaded(factory)
        visitors = ProcessLane(processes, factory, is_anonymous=True)
        visitors.warm_up()
        self._lanes: dict[LaneName, Lane] = {
            "saves": ThreadLane(_SAVING_THREADS, self._app),
            "entrance": ThreadLane(1, self._app),
            "accounts": ProcessLane(processes, factory),
            "launches": ProcessLane(processes, factory),
            "students": ProcessLane(processes, factory),
            "staff": ProcessLane(2 * processes, factory),  # their requests often wait for a job
            "visitors": visitors,
        }
        clock.start(self._app, factory)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        try:
            reply = await self._answer(environ, receive)
        except _Gone:
            reply = Reply(400, [], b"")
        except TimeoutError:
            reply = await self._refuse(environ, RequestTimeout("The upload stopped. Try again."))
        except Unanswered as error:
            reply = await self._refuse(environ, ServiceUnavailable(str(error)))
        headers = [(name.encode(), value.encode("latin-1")) for name, value in reply.headers]
        await send({"type": "http.response.start", "status": reply.status, "headers": headers})
        await send({"type": "http.response.body", "body": reply.body})

    async def _answer(self, environ: Environ, receive: Receive) -> Reply:
        lane = self._lanes[lane_for(self._app, environ)]
        with SpooledTemporaryFile(_IN_MEMORY) as body:
            is_whole = await _read(receive, body, self._app.config["MAX_CONTENT_LENGTH"])
            if not is_whole:  # staff may send more, and nobody else may fill the disk
                question = environ | {"CONTENT_LENGTH": "0", ARRIVED: time.time()}
                limit = await asyncio.wrap_future(lane.submit(largest_body, question, io.BytesIO()))
                is_whole = await _read(receive, body, limit)
            # A body that was cut off must never pass for a whole one.
            length = body.tell() if is_whole else 2**62
            environ |= {"CONTENT_LENGTH": str(length), ARRIVED: time.time()}
            body.seek(0)
            return await asyncio.wrap_future(lane.submit(reply_to, environ, body))

    async def _refuse(self, environ: Environ, error: HTTPException) -> Reply:
        """The application words the refusal, as a page or as JSON."""
        refused = environ | {REFUSAL: error}
        answer = self._lanes["entrance"].submit(reply_to, refused, io.BytesIO())
        return await asyncio.wrap_future(answer)


async def _read(receive: Receive, body: IO[bytes], limit: int) -> bool:
    """Add to the body until it is whole or past the limit, and return whether it is whole."""
    while body.tell() <= limit:
        async with asyncio.timeout(LONGEST_SILENCE):
            message = await receive()
        if message["type"] != "http.request":
            raise _Gone
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            return True
    return False


def _environ(scope: Message) -> Environ:
    """Translate ASGI's description of a request into WSGI's."""
    environ: Environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
    }
    for raw_name, raw_value in scope["headers"]:
        name, value = raw_name.decode("latin-1").upper(), raw_value.decode("latin-1")
        # The body is handed on whole. An underscore would let a header pass for the proxy's.
        if name in ("CONTENT-LENGTH", "TRANSFER-ENCODING") or "_" in name:
            continue
        key = "CONTENT_TYPE" if name == "CONTENT-TYPE" else f"HTTP_{name.replace('-', '_')}"
        separator = "; " if name == "COOKIE" else ","
        environ[key] = environ[key] + separator + value if key in environ else value
    return environ
