"""A platform is one LMS's registration of Stepmark: its issuer, client id and deployment."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from ipaddress import ip_address
from urllib.parse import urlsplit

from webapp.errors import BadInput

MOST_SITES = 20
_LONGEST_ADDRESS = 2_000
_LONGEST_ID = 255
# An origin goes into a header, so it may have nothing but a host and a port.
_ADDRESS = re.compile(
    r"(?P<origin>https?://(?:[a-z0-9-]+(?:\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(?::\d{1,5})?)"
    r"(?:[/?][!-\[\]-~]*)?",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class Platform:
    issuer: str
    client_id: str
    deployment: str  # empty until the first launch, if the registration did not say it
    auth_url: str
    token_url: str
    keyset_url: str
    audience: str = ""  # of a request for a token, if that is not the token's address
    sites: tuple[str, ...] = ()  # the origins of its pages, besides the issuer's
    id: int = 0

    @property
    def origins(self) -> list[str]:
        """List the origins whose pages may put Stepmark in a frame."""
        return [*dict.fromkeys(map(origin_of, (self.issuer, self.auth_url, *self.sites)))]

    @property
    def is_on_loopback(self) -> bool:
        return is_loopback(self.token_url)

    def checked(self) -> "Platform":
        """Return it with its sites as origins, or raise `BadInput` with the field at fault."""
        for name in ("issuer", "auth_url", "token_url", "keyset_url"):
            require_address(getattr(self, name), name)
        for site in self.sites:
            require_address(site, "site")
        if len(self.sites) > MOST_SITES:
            raise BadInput(f"A platform has at most {MOST_SITES} sites.", "site")
        if not self.client_id:
            raise BadInput("The client id is empty.", "client_id")
        for name in ("client_id", "deployment"):
            if len(text := getattr(self, name)) > _LONGEST_ID or not text.isprintable():
                raise BadInput(f"“{text[:40]}” is no id that an LMS gives.", name)
        return replace(self, sites=tuple(map(origin_of, self.sites)))

    def may_name(self, address: str) -> bool:
        """Only a platform on this machine may send Stepmark to this machine."""
        return is_safe(address) and (self.is_on_loopback or not is_loopback(address))

    def with_sites(self, addresses: Iterable[str]) -> "Platform":
        """All of Instructure's Canvas sites share one issuer, so a site's own address is known
        only from the addresses that it signs."""
        new = {origin_of(each) for each in addresses if self.may_name(each)} - {*self.origins}
        return replace(self, sites=(*self.sites, *sorted(new))[:MOST_SITES])


def require_address(address: str, field: str = "") -> None:
    if not is_safe(address):
        raise BadInput(
            f"“{address[:80]}” is no https address. Plain http is only for tests on this machine.",
            field,
        )


def is_safe(address: str) -> bool:
    if len(address) > _LONGEST_ADDRESS or not _ADDRESS.fullmatch(address):
        return False
    return address.lower().startswith("https:") or is_loopback(address)


def is_loopback(address: str) -> bool:
    with suppress(ValueError):
        host = urlsplit(address).hostname or ""
        return host == "localhost" or ip_address(host).is_loopback
    return False


def origin_of(address: str) -> str:
    found = _ADDRESS.match(address)
    return found["origin"].lower() if found else ""
