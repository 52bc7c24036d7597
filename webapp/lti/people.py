"""A platform describes a person in the same words in a launch and on a roster."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field

from webapp.exams.design.records import LONGEST_LINE

Role = Literal["student", "assistant", "instructor"]

_IN_A_COURSE = "http://purl.imsglobal.org/vocab/lis/v2/membership"


def _as_text(value: Any) -> str:
    """Canvas sends a variable that has no value as its name, such as “$Person.sourcedId”."""
    text = str(value) if isinstance(value, str | int | float) else ""
    line = " ".join("".join(each if each.isprintable() else " " for each in text[:2_000]).split())
    return "" if line.startswith("$") else line[:LONGEST_LINE].strip()


def _as_id(value: Any) -> Any:
    return str(value) if isinstance(value, int) else value


Said = Annotated[str, BeforeValidator(_as_text)]
Id = Annotated[
    str, Field(min_length=1, max_length=255, pattern=r"^[^\x00-\x1f]+$"), BeforeValidator(_as_id)
]


class Person(BaseModel):
    user_id: Id
    role: Role | None = None
    name: Said = ""
    number: Said = ""  # the university's id for them
    email: Said = ""
    username: Said = ""
    may_assist: bool = False  # Moodle's roster calls a non-editing teacher a learner too

    @property
    def is_staff(self) -> bool:
        return self.role in ("assistant", "instructor")


def name_in(claims: dict[str, Any]) -> str:
    parts = (_as_text(claims.get(each)) for each in ("given_name", "family_name"))
    return _as_text(claims.get("name")) or " ".join(filter(None, parts))


def role_of(roles: Iterable[str]) -> Role | None:
    """Only a role in the course counts. Canvas also lists those that somebody has elsewhere."""
    own = set()
    for role in roles:
        if role.startswith(_IN_A_COURSE):
            own.add(role.removeprefix(_IN_A_COURSE).lstrip("/#"))
        elif ":" not in role:  # Moodle's roster has the short names
            own.add(role)
    # An assistant has the role of an instructor too.
    if any(each.endswith("TeachingAssistant") for each in own if not each.startswith("Learner")):
        return "assistant"
    if "Instructor" in own:
        return "instructor"
    if any(each.startswith(("Instructor#", "TeachingAssistant#")) for each in own):
        return "assistant"
    return "student" if any(each.partition("#")[0] == "Learner" for each in own) else None
