"""A launch is believed once it has passed the checks of the 1EdTech Security Framework, 5.1.3."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import jwt
from pydantic import BaseModel, ValidationError
from pylti1p3.exception import LtiException
from pylti1p3.message_validators.deep_link import DeepLinkMessageValidator
from pylti1p3.message_validators.resource_message import ResourceMessageValidator

from webapp.lti.calling import Caller, reading_replies
from webapp.lti.login import nonce_of
from webapp.lti.people import Id, Person, Said, name_in, role_of
from webapp.lti.platform import Platform
from webapp.lti.services import Services

OLDEST = 600  # seconds since it was issued, whatever expiry the platform gave it
_LEEWAY = 30  # seconds after its expiry; Moodle's launch lives for 60
_MOST_AHEAD = 300  # seconds by which a platform's clock may be fast
_KEYS_KEPT = 600  # seconds

_CORE = "https://purl.imsglobal.org/spec/lti/claim/"
_GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
_DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"

AGAIN = "Go back to your course in the LMS, reload that page, and click the link again."
_NOT_VALID = f"This launch is not valid. {AGAIN} If that fails too, tell the LMS’s administrator."
_STALE = (
    f"This launch is too old. {AGAIN} If that fails too, tell the LMS’s administrator that its "
    "clock and Stepmark’s may differ."
)

_key_sets: dict[str, tuple[float, jwt.PyJWKSet]] = {}  # by address, with when they came


class Refused(Exception):
    """A launch is turned away. The message tells its user what to do."""

    def __init__(self, message: str, status: int = 401) -> None:
        super().__init__(message)
        self.status = status


class Context(BaseModel):
    """This is the course in the LMS."""

    id: Id
    title: Said = ""
    label: Said = ""


class Custom(BaseModel):
    """Stepmark has asked the platform to send these back. A teacher there can edit them."""

    assignment: Said = ""
    practice: Said = ""
    zone: Said = ""


class PickSettings(BaseModel):
    deep_link_return_url: str
    data: Any = None
    accept_lineitem: bool = True


@dataclass(frozen=True)
class Launch:
    platform: Platform
    deployment: str
    nonce: str
    person: Person
    context: Context
    services: Services
    column: str  # the address of the link's own column of grades, if it has one
    custom: Custom
    pick: PickSettings | None  # if the platform asks what a link shall open

    @property
    def addresses(self) -> list[str]:
        back = self.pick.deep_link_return_url if self.pick else ""
        return [*filter(None, (back, self.services.roster, self.services.columns))]


def read_launch(token: str, secret: str, registered: Callable[[str], Sequence[Platform]]) -> Launch:
    """`registered` lists an issuer's platforms. The caller refuses a nonce's second use."""
    try:
        platform = _platform(jwt.decode(token, options={"verify_signature": False}), registered)
        claims = _verified(token, platform)
        if claims["nonce"] != nonce_of(secret, platform):
            raise Refused(_NOT_VALID)
        if not _is_current(claims):
            raise Refused(_STALE)
        return _launch(claims, platform)
    except jwt.ExpiredSignatureError:
        raise Refused(_STALE) from None
    except jwt.PyJWTError:
        raise Refused(_NOT_VALID) from None
    except (LtiException, ValidationError, TypeError, AttributeError):
        raise Refused(
            "The LMS did not say who you are, or in which course. Sign in to the LMS, and open "
            "Stepmark from a link in your course. If you did, tell the LMS’s administrator.",
            400,
        ) from None


def not_registered(issuer: object, client_id: object, deployment: object) -> Refused:
    return Refused(
        "This LMS is not registered with this Stepmark server. Ask the LMS’s administrator to "
        f"connect it, and give them this: issuer “{str(issuer or '')[:100]}”, client id "
        f"“{str(client_id or '')[:100]}”, deployment “{str(deployment or '')[:100]}”.",
        403,
    )


def _platform(claims: dict[str, Any], registered: Callable[[str], Sequence[Platform]]) -> Platform:
    """Stepmark trusts no audience but itself."""
    issuer, audience, deployment = map(claims.get, ("iss", "aud", f"{_CORE}deployment_id"))
    audiences = audience if isinstance(audience, list) else [audience]
    if len(audiences) != 1 or claims.get("azp", audiences[0]) != audiences[0]:
        raise Refused(_NOT_VALID)
    own = [each for each in registered(str(issuer)) if each.client_id == audiences[0]]
    for wanted in (deployment, ""):
        if deployment and (found := [each for each in own if each.deployment == wanted]):
            return found[0]
    raise not_registered(issuer, audiences[0], deployment)


def _verified(token: str, platform: Platform) -> dict[str, Any]:
    key = _public_key(platform, jwt.get_unverified_header(token).get("kid"))
    return jwt.decode(
        token,
        key.key,
        ["RS256"],
        options={"require": ["exp", "iat", "nonce"], "verify_iat": False, "verify_nbf": False},
        audience=platform.client_id,
        issuer=platform.issuer,
        leeway=_LEEWAY,
    )


def _is_current(claims: dict[str, Any]) -> bool:
    now, issued = time.time(), claims["iat"]
    return bool(now - OLDEST < issued and max(issued, claims.get("nbf", 0)) < now + _MOST_AHEAD)


def _public_key(platform: Platform, key_id: str | None) -> jwt.PyJWK:
    """A platform may change its keys at any time, so one that is not known is looked for anew."""
    fetched, known = _key_sets.get(platform.keyset_url, (0, None))
    if not known or fetched < time.time() - _KEYS_KEPT or not _named(known, key_id):
        with Caller(on_loopback=platform.is_on_loopback) as caller, reading_replies():
            known = jwt.PyJWKSet.from_dict(caller.get(platform.keyset_url).json())
        _key_sets[platform.keyset_url] = time.time(), known
    if not (found := _named(known, key_id)):
        raise Refused(_NOT_VALID)
    return found


def _named(keys: jwt.PyJWKSet, key_id: str | None) -> jwt.PyJWK | None:
    return next((k for k in keys.keys if k.key_type == "RSA" and k.key_id == key_id), None)


def _launch(claims: dict[str, Any], platform: Platform) -> Launch:
    is_pick = DeepLinkMessageValidator().can_validate(claims)
    validator = DeepLinkMessageValidator() if is_pick else ResourceMessageValidator()
    if not validator.can_validate(claims):
        raise Refused("Stepmark does not take this kind of launch. Open it from a course.", 400)
    validator.validate(claims)
    person = Person(
        user_id=claims.get("sub", ""),
        role=role_of(claims[f"{_CORE}roles"]),
        name=name_in(claims),
        number=(claims.get(f"{_CORE}lis") or {}).get("person_sourcedid", ""),
        email=claims.get("email", ""),
        username=(claims.get(f"{_CORE}ext") or {}).get("user_username", ""),
    )
    grades, roster = claims.get(_GRADES) or {}, claims.get(_ROSTER) or {}
    services = Services(
        roster=roster.get("context_memberships_url") or "",
        columns=grades.get("lineitems") or "",
        scopes=grades.get("scope") or [],
    )
    pick = PickSettings.model_validate(claims[_DEEP_LINKING]) if is_pick else None
    if pick and not platform.may_name(pick.deep_link_return_url):
        raise Refused("The LMS wants its answer at an address that is not https.", 400)
    column = grades.get("lineitem") or ""
    return Launch(
        platform,
        claims[f"{_CORE}deployment_id"],
        claims["nonce"],
        person,
        Context.model_validate(claims.get(f"{_CORE}context")),
        services,
        column if platform.may_name(column) else "",
        Custom.model_validate(claims.get(f"{_CORE}custom") or {}),
        pick,
    )
