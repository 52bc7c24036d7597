"""A platform learns Stepmark's addresses by dynamic registration, or from Canvas's JSON."""

from typing import Any
from urllib.parse import urlsplit

from webapp.errors import BadInput
from webapp.lti.calling import Caller, reading_replies
from webapp.lti.platform import Platform, is_loopback, origin_of, require_address
from webapp.lti.services import SCOPES

# These are the same for every Canvas that Instructure hosts.
HOSTED_CANVAS = {
    "issuer": "https://canvas.instructure.com",
    "auth_url": "https://sso.canvaslms.com/api/lti/authorize_redirect",
    "token_url": "https://sso.canvaslms.com/login/oauth2/token",
    "keyset_url": "https://sso.canvaslms.com/api/lti/security/jwks",
}

_DESCRIPTION = "Exercises in information retrieval and text classification, marked step by step."
_CUSTOM = {"zone": "$Person.address.timezone"}
_TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"


def register(site: str, configuration_url: str, token: str) -> Platform:
    """Register the Stepmark at `site` with the platform, which checks its own token."""
    require_address(configuration_url)
    with Caller(on_loopback=is_loopback(configuration_url)) as caller, reading_replies():
        offered = caller.get(configuration_url).json()
        names = "issuer", "authorization_endpoint", "token_endpoint", "jwks_uri"
        issuer, auth_url, token_url, keyset_url = addresses = [offered[name] for name in names]
        endpoint = offered["registration_endpoint"]
        is_own = origin_of(issuer) == origin_of(configuration_url)
    if not is_own:  # or one platform could register under another's name
        raise BadInput(
            f"The LMS at {origin_of(configuration_url)} calls itself “{issuer[:80]}”. Open this "
            "link in a window of its own, and register the LMS with the form there."
        )
    for each in addresses:
        require_address(each)
    with Caller(on_loopback=is_loopback(configuration_url)) as caller, reading_replies():
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        given = caller.post(endpoint, json=_tool_configuration(site), headers=headers).json()
        ids = str(given["client_id"]), str(given.get(_TOOL, {}).get("deployment_id") or "")
        audience = str(offered.get("authorization_server") or "")
    return Platform(issuer, *ids, auth_url, token_url, keyset_url, audience).checked()


def canvas_configuration(site: str) -> dict[str, Any]:
    def placement(name: str, message: str, **more: object) -> dict[str, object]:
        link = {"target_link_uri": f"{site}/lti/launch"}
        return {"placement": name, "message_type": message, **link, **more}

    size = {"selection_width": 1000, "selection_height": 700}
    placements = [
        placement("course_navigation", "LtiResourceLinkRequest"),
        placement("assignment_selection", "LtiDeepLinkingRequest", **size),
        placement("link_selection", "LtiDeepLinkingRequest", **size),
    ]
    extension = {
        "platform": "canvas.instructure.com",
        "domain": urlsplit(site).netloc,
        "tool_id": "stepmark",
        "privacy_level": "public",  # names, emails and SIS ids, to find students on a roster
        "settings": {"text": "Stepmark", "placements": placements},
    }
    return {
        "title": "Stepmark",
        "description": _DESCRIPTION,
        "oidc_initiation_url": f"{site}/lti/login",
        "target_link_uri": f"{site}/lti/launch",
        "public_jwk_url": f"{site}/lti/jwks",
        "scopes": [*SCOPES],
        "extensions": [extension],
        "custom_fields": _CUSTOM,
    }


def _tool_configuration(site: str) -> dict[str, Any]:
    launch_url = f"{site}/lti/launch"
    return {
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "client_name": "Stepmark",
        "initiate_login_uri": f"{site}/lti/login",
        "redirect_uris": [launch_url],
        "jwks_uri": f"{site}/lti/jwks",
        "scope": " ".join(SCOPES),
        _TOOL: {
            "domain": urlsplit(site).netloc,
            "target_link_uri": launch_url,
            "description": _DESCRIPTION,
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "custom_parameters": _CUSTOM,
            "messages": [{"type": "LtiDeepLinkingRequest", "target_link_uri": launch_url}],
        },
    }
