"""A launch begins with a login, which ties it to the browser that asked for it.

The browser keeps a secret in a cookie. The state and the nonce are digests of that, so the server
stores nothing for a login, and a launch that is taken to another browser is of no use there.
"""

import hashlib
import json
from collections.abc import Mapping
from urllib.parse import urlencode

from webapp.lti.platform import Platform

PARAMETERS = ("iss", "client_id", "lti_deployment_id", "login_hint", "lti_message_hint")


def state_of(secret: str) -> str:
    return _digest("state", secret)


def nonce_of(secret: str, platform: Platform) -> str:
    return _digest("nonce", secret, platform.issuer, platform.client_id)


def authentication_url(
    platform: Platform, sent: Mapping[str, str], secret: str, launch_url: str
) -> str:
    hints = {name: sent[name] for name in ("login_hint", "lti_message_hint") if sent.get(name)}
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": launch_url,
        "state": state_of(secret),
        "nonce": nonce_of(secret, platform),
    }
    separator = "&" if "?" in platform.auth_url else "?"
    return platform.auth_url + separator + urlencode(query | hints)


def _digest(*parts: str) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
