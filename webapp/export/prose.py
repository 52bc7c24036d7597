"""A statement's HTML as the paragraphs and tables that the Typst templates set."""

import re
from html.parser import HTMLParser
from itertools import takewhile
from typing import Any

_STYLES = {"strong": "strong", "b": "strong", "em": "emph", "sub": "sub", "sup": "super"}

Run = tuple[str, str]  # a style, and text


def prose(html: str) -> list[dict[str, Any]]:
    parser = _Parser()
    parser.feed(html)
    return parser.items


def _is_heading(row: list[dict[str, Any]]) -> bool:
    """Such rows stand again at the top of each page that a table runs on to."""
    return all(cell["head"] for cell in row[1:]) and (row[0]["head"] or not row[0]["text"])


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.items: list[dict[str, Any]] = []
        self._runs: list[Run] | None = None
        self._styles = [""]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        classes = given.get("class", "").split()
        if tag in _STYLES or tag == "span":
            style = "hidden" if "unseen" in classes else "emph" if "tag" in classes else ""
            self._styles.append(_STYLES.get(tag, style))
        elif tag in ("p", "li"):
            self.items.append({"text": self._open()})
        elif tag == "table":
            self.items.append(
                {
                    "caption": [],
                    "rows": [],
                    "columns": 0,
                    "headings": 0,
                    "numbers": "numbers" in classes,
                }
            )
        elif tag == "caption":
            self.items[-1]["caption"] = self._open()
        elif tag == "tr":
            self.items[-1]["rows"].append([])
        elif tag in ("th", "td"):
            table = self.items[-1]
            row = table["rows"][-1]
            row.append(
                {"text": self._open(), "head": tag == "th", "span": int(given.get("colspan", 1))}
            )
            table["columns"] = max(table["columns"], sum(cell["span"] for cell in row))

    def handle_endtag(self, tag: str) -> None:
        if tag in _STYLES or tag == "span":
            self._styles.pop()
        elif tag in ("p", "li", "caption", "th", "td"):
            self._runs = None
        elif tag == "table":
            table = self.items[-1]
            table["headings"] = len([*takewhile(_is_heading, table["rows"][:-1])])

    def handle_data(self, data: str) -> None:
        if self._runs is not None and self._styles[-1] != "hidden":
            text = re.sub(r"[ \t\r\n]+", " ", data)
            if text := text if self._runs else text.lstrip():
                self._runs.append((self._styles[-1], text))

    def _open(self) -> list[Run]:
        self._runs = []
        return self._runs
