"""People, courses, exams, answers and jobs."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _people()
    _exams()
    _online()


def _people() -> None:
    _table(
        "accounts",
        ["id"],
        *_needed(id=sa.Integer, login=sa.Text, name=sa.Text, kind=sa.Text),
        *_optional(password=sa.Text),
    )
    _table(
        "sign_ins",
        ["token", "account_id"],
        *_needed(token=sa.Text, account_id=sa.Integer, expires=sa.Double),
        _link("sign_ins", "account_id", "accounts"),
    )
    _table(
        "invitations",
        ["token"],
        *_needed(token=sa.Text, expires=sa.Double),
        *_optional(account_id=sa.Integer),
        _link("invitations", "account_id", "accounts"),
    )
    _table(
        "failures", ["id"], *_needed(id=sa.Integer, login=sa.Text, address=sa.Text, at=sa.Double)
    )
    _table(
        "courses",
        ["id"],
        *_needed(id=sa.Integer, title=sa.Text, zone=sa.Text, code=sa.Text),
        *_needed(joining=sa.Text, roster=sa.Text),
        _unique("courses", "code"),
    )
    _table(
        "members",
        ["id"],
        *_needed(id=sa.Integer, course_id=sa.Integer, role=sa.Text),
        *_needed(name=sa.Text, active=sa.Boolean),
        *_optional(student_id=sa.Text, link=sa.Text, account_id=sa.Integer),
        *_optional(claimed=sa.Double, claimed_by=sa.Text, claimed_from=sa.Text),
        _link("members", "course_id", "courses"),
        _link("members", "account_id", "accounts", "SET NULL"),
        _unique("members", "link"),
        _unique("members", "course_id", "student_id"),
    )
    _index("accounts", "login")
    _index("sign_ins", "account_id")
    _index("members", "account_id")
    for column in ("login", "address", "at"):
        _index("failures", column)


def _exams() -> None:
    _table(
        "exams",
        ["id"],
        *_needed(id=sa.Integer, title=sa.Text, created=sa.Double, revision=sa.Integer),
        *_needed(plan=sa.Text, roster=sa.Text, avoided=sa.Text),
        *_optional(owner_id=sa.Integer, course_id=sa.Integer),
        _link("exams", "owner_id", "accounts", "SET NULL"),
        _link("exams", "course_id", "courses", "SET NULL"),
    )
    _table(
        "papers",
        ["exam_id", "code"],
        *_needed(exam_id=sa.Integer, code=sa.Text, position=sa.Integer, withdrawn=sa.Boolean),
        *_optional(student_id=sa.Text, student_name=sa.Text),
        *_needed(problems=sa.Text),
        _link("papers", "exam_id", "exams"),
    )
    _table(
        "scripts",
        ["id"],
        *_needed(id=sa.Integer, exam_id=sa.Integer, code=sa.Text),
        *_optional(student_id=sa.Text, student_name=sa.Text),
        sa.ForeignKeyConstraint(
            ["exam_id", "code"],
            ["papers.exam_id", "papers.code"],
            name="fk_scripts_exam_id",
            ondelete="CASCADE",
        ),
        _unique("scripts", "exam_id", "student_id"),
    )
    _table(
        "entries",
        ["id"],
        *_needed(id=sa.BigInteger().with_variant(sa.Integer, "sqlite"), script_id=sa.Integer),
        *_needed(question=sa.Integer, key=sa.Text, saved=sa.Double),
        *_optional(stamp=sa.BigInteger, void=sa.Text, text=sa.Text),
        _link("entries", "script_id", "scripts"),
    )
    _table(
        "jobs",
        ["id"],
        *_needed(id=sa.Text, account_id=sa.Integer, updated=sa.Double, state=sa.Text),
        *_optional(exam_id=sa.Integer, result=sa.LargeBinary),
        _link("jobs", "account_id", "accounts"),
        _link("jobs", "exam_id", "exams"),
    )
    _index("papers", "student_id")
    _index("entries", "script_id", "key")
    few = sa.text("void IS NOT NULL")
    op.create_index("ix_entries_void", "entries", ["void"], sqlite_where=few, postgresql_where=few)


def _online() -> None:
    _table(
        "assignments",
        ["exam_id"],
        *_needed(exam_id=sa.Integer, questions=sa.Integer, rules=sa.Text, published=sa.Boolean),
        *_optional(released=sa.Double),
        _link("assignments", "exam_id", "exams"),
    )
    _table(
        "digests",
        ["exam_id", "digest"],
        *_needed(exam_id=sa.Integer, digest=sa.Text),
        _link("digests", "exam_id", "exams"),
    )
    _table(
        "allowances",
        ["exam_id", "member_id"],
        *_needed(exam_id=sa.Integer, member_id=sa.Integer, minutes=sa.Integer),
        *_optional(until=sa.Double),
        _link("allowances", "exam_id", "exams"),
        _link("allowances", "member_id", "members"),
    )
    _table(
        "attempts",
        ["id"],
        *_needed(id=sa.Integer, exam_id=sa.Integer, member_id=sa.Integer, started=sa.Double),
        *_optional(saved=sa.Double, submitted=sa.Double, reopened=sa.Double),
        *_needed(revision=sa.Integer, size=sa.Integer, tries=sa.Text),
        *_optional(terms=sa.Text, grade=sa.Text),
        _link("attempts", "id", "scripts"),
        _link("attempts", "exam_id", "exams"),
        _link("attempts", "member_id", "members"),
        _unique("attempts", "exam_id", "member_id"),
    )
    _table(
        "overrides",
        ["attempt_id", "question", "cell"],
        *_needed(attempt_id=sa.Integer, question=sa.Integer, cell=sa.Text, state=sa.Text),
        _link("overrides", "attempt_id", "attempts"),
    )
    _index("attempts", "member_id")


def _table(name: str, key: list[str], *members: Any) -> None:
    counted = name in ("accounts", "courses", "members", "exams", "scripts", "entries")
    primary = sa.PrimaryKeyConstraint(*key, name=f"pk_{name}")
    op.create_table(name, *members, primary, sqlite_autoincrement=counted)


def _needed(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def _optional(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name, kind in types.items()]


def _link(table: str, own: str, other: str, ondelete: str = "CASCADE") -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([own], [f"{other}.id"], f"fk_{table}_{own}", ondelete=ondelete)


def _unique(table: str, *columns: str) -> sa.UniqueConstraint:
    return sa.UniqueConstraint(*columns, name="_".join(("uq", table, *columns)))


def _index(table: str, *columns: str) -> None:
    op.create_index(f"ix_{table}_{columns[0]}", table, columns)
