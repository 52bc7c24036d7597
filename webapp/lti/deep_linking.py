"""Stepmark tells a platform, in a signed message, what one of its links shall open."""

import secrets
from typing import Any

from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.lineitem import LineItem

from webapp.assignments.gradebook.entries import Item
from webapp.lti.keys import KeyPair, signing_for
from webapp.lti.launch import PickSettings
from webapp.lti.platform import Platform
from webapp.lti.services import tag_of


def link_to(title: str, launch_url: str, **custom: str) -> DeepLinkResource:
    return DeepLinkResource().set_title(title).set_url(launch_url).set_custom_params(custom)


def graded_link(item: Item, launch_url: str, settings: PickSettings) -> DeepLinkResource:
    link = link_to(item.title, launch_url, assignment=str(item.origin))
    if not settings.accept_lineitem:
        return link
    # Moodle's form takes only a whole maximum. A score is scaled to whichever it has.
    most = int(item.out_of) if item.out_of.is_integer() and item.out_of <= 100 else 100
    column = LineItem().set_label(item.title).set_score_maximum(most).set_tag(tag_of(item))
    return link.set_lineitem(column)


def response(
    platform: Platform, pair: KeyPair, settings: PickSettings, links: list[DeepLinkResource]
) -> str:
    sent: Any = settings.model_dump()
    deep_link = DeepLink(signing_for(platform, pair), platform.deployment, sent)
    message = deep_link.get_message_jwt(links)
    # The library's own nonce has the address of this machine's network card in it.
    message["nonce"] = secrets.token_urlsafe()
    claims = {name: value for name, value in message.items() if value is not None}
    return str(deep_link.encode_jwt(claims))  # type: ignore[no-untyped-call]
