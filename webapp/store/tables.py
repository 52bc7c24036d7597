"""The schema. A change to it needs a migration, and a test compares the two."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

# SQLite can change a constraint only if it has a name.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

# Times are seconds since 1970, since SQLite would drop a time zone. JSON is kept as text, since
# the order of its members decides ties.
exams = Table(
    "exams",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("title", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("plan", Text, nullable=False),  # what marking one paper needs
    Column("roster", Text, nullable=False),
    Column("avoided", Text, nullable=False),
    sqlite_autoincrement=True,  # an old tab must never reach a new exam
)

papers = Table(
    "papers",
    metadata,
    Column("exam_id", ForeignKey("exams.id", ondelete="CASCADE"), primary_key=True),
    Column("code", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("withdrawn", Boolean, nullable=False),
    Column("student_id", Text),
    Column("student_name", Text),
    Column("problems", Text, nullable=False),
)

# A paper with somebody's answers, however they came.
scripts = Table(
    "scripts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("exam_id", Integer, nullable=False),
    Column("code", Text, nullable=False),
    Column("student_id", Text),
    Column("student_name", Text),
    ForeignKeyConstraint(
        ["exam_id", "code"], ["papers.exam_id", "papers.code"], ondelete="CASCADE"
    ),
    UniqueConstraint("exam_id", "student_id"),
    sqlite_autoincrement=True,
)

# Rows are only added. The last for a cell is its answer, and one with no text takes it back.
entries = Table(
    "entries",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("script_id", ForeignKey("scripts.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("question", Integer, nullable=False),
    Column("key", Text, nullable=False),
    Column("text", Text),
    Column("saved", Double, nullable=False),
)

# In the database, since the next request may reach another process.
jobs = Table(
    "jobs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("exam_id", ForeignKey("exams.id", ondelete="CASCADE")),
    Column("updated", Double, nullable=False),
    Column("state", Text, nullable=False),
    Column("result", LargeBinary),
)
