"""Stepmark has a pair of RSA keys, and platforms fetch the public one."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from pylti1p3.dynamic_registration import generate_key_pair
from pylti1p3.registration import Registration

from webapp.lti.platform import Platform


class KeyPair(NamedTuple):
    private: str
    public: str


def new_pair() -> KeyPair:
    return KeyPair(*generate_key_pair(2048))


def key_set(pairs: Iterable[KeyPair]) -> dict[str, Any]:
    return {"keys": [Registration.get_jwk(each.public) for each in pairs]}


def signing_for(platform: Platform, pair: KeyPair) -> Registration:
    """Return what the library needs to sign a message to this platform."""
    return (
        Registration()
        .set_issuer(platform.issuer)
        .set_client_id(platform.client_id)
        .set_auth_token_url(platform.token_url)
        .set_auth_audience(platform.audience)
        .set_tool_private_key(pair.private)
        .set_tool_public_key(pair.public)
    )
