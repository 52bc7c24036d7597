"""Every request to a platform is limited in its address, its time and the size of its reply."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import requests
from pylti1p3.exception import LtiException, LtiServiceException
from urllib3.exceptions import HTTPError

from webapp.errors import BadInput
from webapp.lti.platform import is_loopback, is_safe, origin_of

PATIENCE = 15  # seconds for one request
_LARGEST_REPLY = 20_000_000  # bytes; Moodle sends a roster of 5,000 as one page of 2 MB


class PlatformFault(BadInput):
    """A platform did not do what it was asked. Without a `status`, it did not answer."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status

    @property
    def passes(self) -> bool:
        """Say whether the same request may well succeed later."""
        return self.is_outage or self.status == 401 or (self.status or 0) >= 500

    @property
    def is_outage(self) -> bool:
        return self.status in (None, 408, 429, 502, 503, 504)


class Caller(requests.Session):
    """It follows no redirect, since one could lead the platform's token anywhere."""

    def __init__(self, *, on_loopback: bool) -> None:
        super().__init__()
        self._on_loopback, self.trust_env = on_loopback, not on_loopback  # no proxy reaches that
        self.headers["User-Agent"] = "Stepmark"  # Canvas refuses a request without one

    def request(self, method: Any, url: Any, *args: Any, **options: Any) -> requests.Response:
        if not is_safe(url) or (is_loopback(url) and not self._on_loopback):
            raise PlatformFault(f"The LMS names “{url[:80]}”, which is no https address.", 400)
        deadline = time.monotonic() + PATIENCE
        options |= {"timeout": PATIENCE, "allow_redirects": False, "stream": True}
        try:
            with super().request(method, url, *args, **options) as response:
                response._content = _body(response, deadline)
        except requests.exceptions.SSLError:
            raise PlatformFault(f"The certificate of {origin_of(url)} is not trusted.") from None
        except (requests.RequestException, HTTPError, TimeoutError):
            raise PlatformFault(f"The LMS at {origin_of(url)} did not answer.") from None
        if response.status_code >= 300:
            raise PlatformFault(_refusal(response), response.status_code)
        return response

    def resolve_redirects(self, *_: Any, **__: Any) -> Any:
        return iter(())  # or it would read a redirect's body, whatever its size


@contextmanager
def reading_replies() -> Iterator[None]:
    """A platform that is down for maintenance may answer anything with a page of HTML."""
    try:
        yield
    except PlatformFault:
        raise
    except (LtiException, LtiServiceException, ValueError, LookupError, TypeError, AttributeError):
        raise PlatformFault("The LMS sent a reply that is not one of LTI.", 502) from None


def _body(response: requests.Response, deadline: float) -> bytes:
    body = bytearray()
    while part := response.raw.read1(1 << 16, decode_content=True):
        body += part
        if time.monotonic() > deadline:
            raise TimeoutError
        if len(body) > _LARGEST_REPLY:
            raise PlatformFault("The LMS sent a reply that is too large.", 502)
    return bytes(body)


def _refusal(response: requests.Response) -> str:
    is_page = "html" in response.headers.get("Content-Type", "")
    said = " ".join(((not is_page and response.text[:400]) or response.reason or "").split())
    return f"The LMS answered {response.status_code}: {said[:200]}"
