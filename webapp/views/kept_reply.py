"""The reply to a form is kept, so that a repeat of the form can be given the same.

It may name students or set a sign-in's cookie. So it is stored encrypted by its page's id, which
only the browser has: a copy of the store shows no name in it, and signs nobody in.
"""

import hashlib
import secrets

from flask import render_template, request
from pydantic import BaseModel
from werkzeug import Response

_SALT = 16  # bytes


class KeptReply(BaseModel):
    status: int
    headers: list[tuple[str, str]]
    body: str
    job: tuple[int, str] | None  # the account that started it, and its id

    @classmethod
    def of(cls, response: Response, job: tuple[int, str] | None) -> "KeptReply":
        # A browser that sends a form again drops the first reply, and the cookie that came with it.
        headers = [
            (name, value)
            for name, value in response.headers
            if name in ("Content-Type", "Location", "Set-Cookie") or name.startswith("HX-")
        ]
        body = response.get_data(as_text=True)
        return cls(status=response.status_code, headers=headers, body=body, job=job)

    def as_response(self) -> Response:
        """Where the page stays, it says that nothing more was done."""
        is_steered = any(name.startswith("HX-") for name, _ in self.headers)
        is_beside_form = "HX-Request" in request.headers and not is_steered
        notice = render_template("repeated.html") if is_beside_form else ""
        return Response(notice + self.body, self.status, self.headers)

    def encrypted(self, page_id: str) -> str:
        salt = secrets.token_bytes(_SALT)
        return (salt + _masked(self.model_dump_json().encode(), salt, page_id)).hex()

    @classmethod
    def decrypted(cls, stored: str, page_id: str) -> "KeptReply":
        data = bytes.fromhex(stored)
        return cls.model_validate_json(_masked(data[_SALT:], data[:_SALT], page_id))


def _masked(data: bytes, salt: bytes, page_id: str) -> bytes:
    """SHAKE-256 gives the key stream, and masking twice gives the data back."""
    stream = hashlib.shake_256(salt + page_id.encode()).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, stream, strict=True))
