"""Stepmark calls two of a platform's services: Names and Roles, and Assignments and Grades."""

import json
import time
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel
from pylti1p3.service_connector import ServiceConnector
from pylti1p3.utils import add_param_to_url

from webapp.assignments.gradebook.entries import Item
from webapp.exams.design.roster import MOST_STUDENTS
from webapp.lti.calling import Caller, PlatformFault, reading_replies
from webapp.lti.keys import KeyPair, signing_for
from webapp.lti.passback import Score
from webapp.lti.people import Person, name_in, role_of
from webapp.lti.platform import Platform, origin_of

_GRADES = "https://purl.imsglobal.org/spec/lti-ags/scope/"
ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
COLUMNS, RESULTS, SCORES = (_GRADES + each for each in ("lineitem", "result.readonly", "score"))
SCOPES = (ROSTER, COLUMNS, RESULTS, SCORES)

_MOST_PAGES = MOST_STUDENTS // 5
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
_CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"


class Services(BaseModel):
    """A launch says where a course's services are, and what Stepmark may do with its grades."""

    roster: str = ""
    columns: str = ""
    scopes: list[str] = []

    def updated(self, new: "Services") -> "Services":
        """Not every kind of launch names every service."""
        return self.model_copy(update={name: value for name, value in new if value})


def tag_of(item: Item) -> str:
    return f"stepmark-{item.origin}"


class Client(ServiceConnector):
    """A client serves one course of one platform, so its tokens reach no other."""

    def __init__(self, platform: Platform, pair: KeyPair, services: Services) -> None:
        self._caller = Caller(on_loopback=platform.is_on_loopback)
        super().__init__(signing_for(platform, pair), self._caller)
        self._services = services
        self._scopes = [each for each in SCOPES if each in services.scopes]
        self._tokens: dict[str, tuple[str, float]] = {}

    def close(self) -> None:
        self._caller.close()

    def roster(self) -> list[Person]:
        """Return all who are active in the course. If one page fails, there is no roster."""
        if not self._services.roster:
            raise PlatformFault(
                "The LMS does not share this course’s roster. Students are added as they come.", 403
            )
        kind = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
        with reading_replies():
            found = [
                m
                for page in self._pages([ROSTER], self._services.roster, kind)
                for m in page["members"]
            ]
            return [
                _person(each)
                for each in found
                if each.get("status", "Active") == "Active" and _TEST_USER not in each["roles"]
            ]

    def require_access(self) -> None:
        if SCORES not in self._scopes:
            raise PlatformFault(
                "The LMS does not let Stepmark send grades. Its administrator can allow that.", 403
            )
        with reading_replies():
            self.get_access_token(self._scopes)

    def column_for(self, item: Item) -> str:
        """Return the address of the item's column, which is made if the course has none."""
        if not (self._services.columns and COLUMNS in self._scopes):
            raise PlatformFault(
                "The LMS does not let Stepmark add a column of grades. Add a link to this "
                "assignment there, and open it once.",
                403,
            )
        kind = "application/vnd.ims.lis.v2.lineitem"
        with reading_replies():
            pages = self._pages(self._scopes, self._services.columns, f"{kind}container+json")
            own = [each for page in pages for each in page if each.get("tag") == tag_of(item)]
            if own:
                return str(max(own, key=lambda each: bool(each.get("resourceLinkId")))["id"])
            new = {"label": item.title, "scoreMaximum": item.out_of, "tag": tag_of(item)}
            return str(self._post(self._services.columns, new, f"{kind}+json")["id"])

    def share_in(self, column: str, user_id: str) -> float | None:
        """Return the share of the full points that the LMS holds, if it tells."""
        if RESULTS not in self._scopes:
            return None
        address = add_param_to_url(_below(column, "results"), "user_id", user_id)
        kind = "application/vnd.ims.lis.v2.resultcontainer+json"
        try:
            with reading_replies():
                for each in (
                    one for page in self._pages(self._scopes, address, kind) for one in page
                ):
                    if str(each.get("userId")) == user_id and each.get("resultScore") is not None:
                        return float(each["resultScore"]) / float(each.get("resultMaximum") or 1)
        except PlatformFault as fault:
            if fault.passes:
                raise
        return None

    def send(self, column: str, user_id: str, score: Score, sent: float) -> None:
        """It always has points, and is always fully graded. Moodle erases the grade otherwise."""
        body: dict[str, Any] = {
            "userId": user_id,
            "scoreGiven": score.points,
            "scoreMaximum": score.out_of,
            "activityProgress": "Completed" if score.is_final else "InProgress",
            "gradingProgress": "FullyGraded",
            "timestamp": _as_text(sent),
            _CANVAS_SUBMISSION: {"new_submission": score.is_new_submission},
        }
        # Canvas would take the time of the release for that of the work, and call it late.
        if score.saved:
            body["submission"] = {"submittedAt": _as_text(score.saved)}
            body[_CANVAS_SUBMISSION]["submitted_at"] = _as_text(score.saved)
        with reading_replies():
            self._post(_below(column, "scores"), body, "application/vnd.ims.lis.v1.score+json")

    def _post(self, address: str, body: dict[str, Any], kind: str) -> Any:
        return self.make_service_request(
            self._scopes,
            address,
            is_post=True,
            data=json.dumps(body),
            content_type=kind,
            accept=kind,
        )["body"]

    def _pages(self, scopes: Sequence[str], address: str, kind: str) -> Iterator[Any]:
        for count, page in enumerate(self.get_paginated_data(scopes, address, accept=kind), 1):
            following = page["next_page_url"]
            if following and (count >= _MOST_PAGES or origin_of(following) != origin_of(address)):
                raise PlatformFault("The LMS’s list does not end, or goes on at another site.", 502)
            yield page["body"]

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        token, expires = self._tokens.get(scope_key, ("", 0))
        return token if time.monotonic() < expires else None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self._tokens[scope_key] = access_token, time.monotonic() + float(expires_in or 600) / 2


def _person(member: dict[str, Any]) -> Person:
    return Person(
        user_id=member["user_id"],
        role=role_of(member["roles"]),
        name=name_in(member),
        number=member.get("lis_person_sourcedid", ""),
        email=member.get("email", ""),
        username=member.get("ext_user_username", ""),
        may_assist=member["roles"] == ["Learner"],
    )


def _below(column: str, name: str) -> str:
    """A column's address may have a query, which stays at the end."""
    parts = urlsplit(column)
    return parts._replace(path=f"{parts.path.rstrip('/')}/{name}").geturl()


def _as_text(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")
