"""Digests by which an assigned problem is known again, however it is typed in."""

import hashlib
from typing import Any

from webapp.engine.text import words
from webapp.exercises.exercise import Problem

_BODIES = ("documents", "examples")


def traces(problem: Problem) -> set[str]:
    """Names, case, punctuation, conventions and the exercise make no difference. A collection or
    a table of examples is known alone, in any order, and without the queries that went with it."""
    members = problem.given.model_dump(mode="json", exclude_defaults=True)
    bodies = [members[name] for name in _BODIES if isinstance(members.get(name), dict)]
    found = [sorted(map(_bag, body.values())) for body in bodies]
    # Beside numbers, a word such as chi-square's term changes no value, and may be left out.
    data = [name for name in members if name not in _BODIES and not isinstance(members[name], str)]
    found = found or [[_values(members[name]) for name in data]]
    return {hashlib.blake2s(repr(each).encode(), digest_size=8).hexdigest() for each in found}


def _bag(value: Any) -> list[str]:
    return sorted(words(" ".join(_values(value))))


def _values(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        members = value.values() if isinstance(value, dict) else value
        return [text for member in members for text in _values(member)]
    return [str(value).lower()]
