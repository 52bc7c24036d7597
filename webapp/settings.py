"""What an operator can set about the server."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Settings:
    database: str | None = None  # PostgreSQL's URL, in place of SQLite in the data folder
    url: str | None = None  # the site's address as its users type it
    proxies: int = 0  # how many stand before it, whose X-Forwarded headers are believed
    solver: Literal["anyone", "instructors"] = "anyone"  # who may have own problems solved
