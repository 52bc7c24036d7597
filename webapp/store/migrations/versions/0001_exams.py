"""Exams, their papers and scripts, and jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "exams",
        sa.Column("id", sa.Integer),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("plan", sa.Text, nullable=False),
        sa.Column("roster", sa.Text, nullable=False),
        sa.Column("avoided", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_exams"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "papers",
        sa.Column("exam_id", sa.Integer),
        sa.Column("code", sa.Text),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("withdrawn", sa.Boolean, nullable=False),
        sa.Column("student_id", sa.Text),
        sa.Column("student_name", sa.Text),
        sa.Column("problems", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("exam_id", "code", name="pk_papers"),
        _part_of("papers", ["exam_id"], ["exams.id"]),
    )
    op.create_table(
        "scripts",
        sa.Column("id", sa.Integer),
        sa.Column("exam_id", sa.Integer, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("student_id", sa.Text),
        sa.Column("student_name", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_scripts"),
        _part_of("scripts", ["exam_id", "code"], ["papers.exam_id", "papers.code"]),
        sa.UniqueConstraint("exam_id", "student_id", name="uq_scripts_exam_id_student_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "entries",
        sa.Column("id", sa.Integer),
        sa.Column("script_id", sa.Integer, nullable=False),
        sa.Column("question", sa.Integer, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("text", sa.Text),
        sa.Column("saved", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_entries"),
        _part_of("entries", ["script_id"], ["scripts.id"]),
    )
    op.create_index("ix_entries_script_id", "entries", ["script_id"])
    op.create_table(
        "jobs",
        sa.Column("id", sa.Text),
        sa.Column("exam_id", sa.Integer),
        sa.Column("updated", sa.Double, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("result", sa.LargeBinary),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
        _part_of("jobs", ["exam_id"], ["exams.id"]),
    )


def _part_of(table: str, own: list[str], other: list[str]) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(own, other, name=f"fk_{table}_{own[0]}", ondelete="CASCADE")
