"""The schema. A change to it needs a migration, and a test compares the two.

Times are seconds since 1970, since SQLite would drop a time zone. JSON is kept as text, since the
order of its members decides ties. No id is used twice, so an old tab never reaches a new row.
"""

from typing import Any

import sqlalchemy
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    TypeDecorator,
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


def storable(text: str) -> str:
    """PostgreSQL refuses a NUL, and neither database takes half a surrogate pair."""
    return text.encode(errors="replace").decode().replace("\0", "\ufffd")


class Text(TypeDecorator[str]):
    impl, cache_ok = sqlalchemy.Text, True

    def process_bind_param(self, value: str | None, dialect: Any) -> str | None:
        return value and storable(value)


def _part_of(name: str, other: str, **more: Any) -> Column[Any]:
    return Column(name, ForeignKey(other, ondelete="CASCADE"), nullable=False, **more)


# A student has an account for each course, so that no instructor holds a way into another's.
accounts = Table(
    "accounts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("login", Text, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("kind", Text, nullable=False),  # student, assistant or instructor
    Column("password", Text),  # its hash; a personal link needs none
    sqlite_autoincrement=True,
)

sign_ins = Table(
    "sign_ins",
    metadata,
    Column("token", Text, primary_key=True),  # the cookie's hash
    _part_of("account_id", "accounts.id", primary_key=True, index=True),
    Column("expires", Double, nullable=False),
)

# One-time links: for a new instructor, or for a new password.
invitations = Table(
    "invitations",
    metadata,
    Column("token", Text, primary_key=True),
    Column("account_id", ForeignKey("accounts.id", ondelete="CASCADE")),
    Column("expires", Double, nullable=False),
)

# Recent tries at a password that failed, or are still being checked.
failures = Table(
    "failures",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("login", Text, nullable=False, index=True),
    Column("address", Text, nullable=False, index=True),
    Column("at", Double, nullable=False, index=True),
)

courses = Table(
    "courses",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("title", Text, nullable=False),
    Column("zone", Text, nullable=False),
    Column("code", Text, nullable=False, unique=True),
    Column("joining", Text, nullable=False),
    Column("roster", Text, nullable=False),
    Column("syllabus", Text, nullable=False, server_default="{}"),
    Column("scheme", Text, nullable=False, server_default="{}"),  # of its gradebook
    sqlite_autoincrement=True,
)

members = Table(
    "members",
    metadata,
    Column("id", Integer, primary_key=True),
    _part_of("course_id", "courses.id"),
    Column("role", Text, nullable=False),
    Column("student_id", Text),
    Column("name", Text, nullable=False),
    Column("active", Boolean, nullable=False),
    Column("link", Text, unique=True),  # a student's personal link, or an open invitation
    Column("account_id", ForeignKey("accounts.id", ondelete="SET NULL"), index=True),
    Column("claimed", Double),
    Column("claimed_by", Text),
    Column("claimed_from", Text),
    Column("extra_percent", Integer, nullable=False, server_default="0"),  # of time, in each exam
    UniqueConstraint("course_id", "student_id"),
    sqlite_autoincrement=True,
)

# A course's bank. An exam holds its own copy of a question, so nothing refers to these rows.
own_questions = Table(
    "own_questions",
    metadata,
    Column("id", Integer, primary_key=True),
    _part_of("course_id", "courses.id", index=True),
    Column("question", Text, nullable=False),
    Column("pictures", Text, nullable=False),  # apart, so that a list need not read them
    Column("in_practice", Boolean, nullable=False),
    Column("revision", Integer, nullable=False),  # rises with each edit
    Column("saved", Double, nullable=False),
    sqlite_autoincrement=True,
)

# What an instructor had typed into the editor when it could not be saved as a question.
question_drafts = Table(
    "question_drafts",
    metadata,
    _part_of("course_id", "courses.id", primary_key=True),
    _part_of("account_id", "accounts.id", primary_key=True),
    Column("key", Text, primary_key=True),  # new with each save
    Column("title", Text, nullable=False),
    Column("typed", Text, nullable=False),
    Column("saved", Double, nullable=False),
)

exams = Table(
    "exams",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("owner_id", ForeignKey("accounts.id", ondelete="SET NULL")),
    Column("course_id", ForeignKey("courses.id", ondelete="SET NULL")),
    Column("title", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("plan", Text, nullable=False),  # what marking one paper needs
    Column("roster", Text, nullable=False),
    Column("avoided", Text, nullable=False),
    Column("origin", Integer),  # in a copied course: the id of the first exam of its line
    sqlite_autoincrement=True,
)

papers = Table(
    "papers",
    metadata,
    _part_of("exam_id", "exams.id", primary_key=True),
    Column("code", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("withdrawn", Boolean, nullable=False),
    Column("student_id", Text, index=True),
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

_IS_VOID = sqlalchemy.text("void IS NOT NULL")

# Rows are only added. The last for a cell that is not void is its answer, and one with no text
# takes it back.
entries = Table(
    "entries",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    _part_of("script_id", "scripts.id"),
    Column("question", Integer, nullable=False),
    Column("key", Text, nullable=False),
    Column("text", Text),
    Column("saved", Double, nullable=False),
    Column("stamp", BigInteger),  # online: when it was typed, in milliseconds, by the device
    Column("void", Text),  # why it does not count
    Index("ix_entries_script_id", "script_id", "key"),
    Index("ix_entries_void", "void", sqlite_where=_IS_VOID, postgresql_where=_IS_VOID),
    sqlite_autoincrement=True,
)

# An exam that is sat online.
assignments = Table(
    "assignments",
    metadata,
    _part_of("exam_id", "exams.id", primary_key=True),
    Column("questions", Integer, nullable=False),  # so that a save need not read the plan
    Column("rules", Text, nullable=False),
    Column("published", Boolean, nullable=False),
    Column("released", Double),
)

# Of the problems and numbers that an assignment has given out.
digests = Table(
    "digests",
    metadata,
    _part_of("exam_id", "exams.id", primary_key=True),
    Column("digest", Text, primary_key=True),
)

allowances = Table(
    "allowances",
    metadata,
    _part_of("exam_id", "exams.id", primary_key=True),
    _part_of("member_id", "members.id", primary_key=True),
    Column("minutes", Integer, nullable=False),
    Column("until", Double),
)

# A script that is written online. One of the staff's is a preview.
attempts = Table(
    "attempts",
    metadata,
    _part_of("id", "scripts.id", primary_key=True),
    _part_of("exam_id", "exams.id"),
    _part_of("member_id", "members.id", index=True),
    Column("started", Double, nullable=False),
    Column("saved", Double),
    Column("submitted", Double),
    Column("reopened", Double),
    Column("revision", Integer, nullable=False),  # rises with whatever its grade rests on
    Column("size", Integer, nullable=False),  # of all its saves
    Column("tries", Text, nullable=False),
    Column("terms", Text),
    Column("grade", Text),
    UniqueConstraint("exam_id", "member_id"),
)

overrides = Table(
    "overrides",
    metadata,
    _part_of("attempt_id", "attempts.id", primary_key=True),
    Column("question", Integer, primary_key=True),
    Column("cell", Text, primary_key=True),
    Column("state", Text, nullable=False),
)

# A paper exam has a row here once its course's students may see their totals.
paper_releases = Table(
    "paper_releases",
    metadata,
    _part_of("exam_id", "exams.id", primary_key=True),
    Column("released", Double, nullable=False),
)

planned_releases = Table(
    "planned_releases",
    metadata,
    _part_of("exam_id", "exams.id", primary_key=True),
    Column("at", Double, nullable=False),
    Column("waits", Boolean, nullable=False),  # for the last student's deadline
)

excusals = Table(
    "excusals",
    metadata,
    _part_of("exam_id", "exams.id", primary_key=True),
    _part_of("member_id", "members.id", primary_key=True),
)

# A script's points before adjustments, so that a gradebook need not mark it again.
totals = Table(
    "totals",
    metadata,
    _part_of("script_id", "scripts.id", primary_key=True),
    Column("basis", Text, nullable=False),  # it holds while the script still has this one
    Column("points", Double),  # none if the script is empty
    Column("unmarked", Integer, nullable=False),  # steps
)

# Of practice. A student who has accounts in several courses has the same rows in each.
first_tries = Table(
    "first_tries",
    metadata,
    _part_of("account_id", "accounts.id", primary_key=True),
    Column("id", Text, primary_key=True),
    Column("exercise", Text, nullable=False),
    Column("step", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("mistakes", Text, nullable=False),  # their ids, with spaces between them
    Column("at", BigInteger, nullable=False),  # in milliseconds, by the device
)

# In the database, since the next request may reach another process.
jobs = Table(
    "jobs",
    metadata,
    Column("id", Text, primary_key=True),
    _part_of("account_id", "accounts.id"),
    Column("exam_id", ForeignKey("exams.id", ondelete="CASCADE")),
    Column("updated", Double, nullable=False),
    Column("state", Text, nullable=False),
    Column("result", LargeBinary),
)

# Forms that were sent within the last hour, so that any server can tell one that is sent again.
sent_forms = Table(
    "sent_forms",
    metadata,
    Column("page", Text, primary_key=True),  # the hash of the page's id
    Column("content", Text, primary_key=True),  # a digest, keyed by that id
    Column("at", Double, nullable=False),
    Column("reply", Text),  # encrypted; none while the form is being handled
)

# Work that any server does by itself when it is due, and tries again until it is done.
chores = Table(
    "chores",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("subject", Integer, primary_key=True, autoincrement=False),  # a course's or an exam's id
    Column("due", Double),  # none while nobody has asked for it again
    Column("holder", Text),
    Column("held_until", Double, nullable=False),  # by its holder, or as a pause after its last run
    Column("failures", Integer, nullable=False),  # in a row
    Column("error", Text, nullable=False),
)

# Stepmark signs what it sends to a platform with the newest of these.
lti_keys = Table(
    "lti_keys",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("private", Text, nullable=False),
    Column("public", Text, nullable=False),
    sqlite_autoincrement=True,
)

lti_platforms = Table(
    "lti_platforms",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("issuer", Text, nullable=False),
    Column("client_id", Text, nullable=False),
    Column("deployment", Text, nullable=False),
    Column("auth_url", Text, nullable=False),
    Column("token_url", Text, nullable=False),
    Column("keyset_url", Text, nullable=False),
    Column("audience", Text, nullable=False),
    Column("sites", Text, nullable=False),  # with spaces between them
    UniqueConstraint("issuer", "client_id", "deployment"),
    sqlite_autoincrement=True,
)

# One-time links, each of which registers a platform.
lti_invitations = Table(
    "lti_invitations",
    metadata,
    Column("token", Text, primary_key=True),  # its hash
    Column("expires", Double, nullable=False),
)

# Of the launches that were accepted, until they would be too old anyway.
lti_nonces = Table(
    "lti_nonces",
    metadata,
    Column("nonce", Text, primary_key=True),
    Column("expires", Double, nullable=False, index=True),
)

# A platform waits for an instructor to choose what one of its links shall open.
lti_picks = Table(
    "lti_picks",
    metadata,
    Column("token", Text, primary_key=True),
    _part_of("course_id", "courses.id"),
    _part_of("account_id", "accounts.id"),
    Column("settings", Text, nullable=False),
    Column("expires", Double, nullable=False),
)

# One of a platform's staff has one account for all their courses.
lms_accounts = Table(
    "lms_accounts",
    metadata,
    _part_of("platform_id", "lti_platforms.id", primary_key=True),
    Column("user_id", Text, primary_key=True),
    _part_of("account_id", "accounts.id", index=True),
)

lms_courses = Table(
    "lms_courses",
    metadata,
    _part_of("course_id", "courses.id", primary_key=True),
    _part_of("platform_id", "lti_platforms.id"),
    Column("context_id", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("services", Text, nullable=False),
    Column("synced", Double),  # when its roster last came
    UniqueConstraint("platform_id", "context_id"),
)

# A teacher who takes a student's view in the LMS has a row of each kind.
lms_people = Table(
    "lms_people",
    metadata,
    _part_of("course_id", "lms_courses.course_id", primary_key=True),
    Column("user_id", Text, primary_key=True, index=True),
    Column("is_staff", Boolean, primary_key=True),
    _part_of("member_id", "members.id", index=True),
    Column("is_confirmed", Boolean, nullable=False),  # or the member is only a guess
    Column("is_listed", Boolean, nullable=False),  # on the platform's latest roster, as this kind
    Column("launched", Double),
    Column("person", Text, nullable=False),
)

# The column of the LMS's gradebook that an exam's grades go to.
lms_columns = Table(
    "lms_columns",
    metadata,
    _part_of("course_id", "lms_courses.course_id", primary_key=True),
    _part_of("exam_id", "exams.id", primary_key=True),
    Column("url", Text, nullable=False),
    Column("has_link", Boolean, nullable=False),
)

# The last grade that was sent for a student, and what came of it.
deliveries = Table(
    "deliveries",
    metadata,
    _part_of("course_id", "lms_courses.course_id", primary_key=True),
    _part_of("exam_id", "exams.id", primary_key=True),
    _part_of("member_id", "members.id", primary_key=True, index=True),
    Column("url", Text, nullable=False),
    Column("points", Double, nullable=False),
    Column("out_of", Double, nullable=False),
    Column("is_final", Boolean, nullable=False),
    Column("sent", Double, nullable=False),
    Column("times_sent", Integer, nullable=False),  # with this grade
    Column("outcome", Text, nullable=False),
    Column("said", Text, nullable=False),
    Column("arrived_share", Double),  # of the last grade that is known to have arrived
)

# A file of scans stays until it is read. Then only its faults do, until somebody has seen them.
scan_files = Table(
    "scan_files",
    metadata,
    Column("id", Integer, primary_key=True),
    _part_of("exam_id", "exams.id", index=True),
    Column("name", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("pages", Integer),  # none until all of it is stored
    Column("done", Integer, nullable=False),
    Column("tries", Integer, nullable=False),  # at its next page
    Column("faults", Text, nullable=False),  # a line each
    sqlite_autoincrement=True,
)

scan_chunks = Table(
    "scan_chunks",
    metadata,
    _part_of("file_id", "scan_files.id", primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

scanned_scripts = Table(
    "scanned_scripts",
    metadata,
    _part_of("script_id", "scripts.id", primary_key=True),
    Column("pages", Integer, nullable=False),  # that its paper has
    Column("names", Text, nullable=False),  # where its first page says whose it is
    Column("written", Text, nullable=False),  # the entries that came from its boxes
    Column("is_stale", Boolean, nullable=False),  # a page has come since they were settled
)

scan_pages = Table(
    "scan_pages",
    metadata,
    Column("id", Integer, primary_key=True),
    _part_of("exam_id", "exams.id", index=True),
    Column("origin", Text, nullable=False),  # its file, and its place there
    Column("digest", Text, nullable=False, index=True),
    Column("state", Text, nullable=False),
    Column("script_id", ForeignKey("scripts.id", ondelete="CASCADE"), index=True),
    Column("code", Text, nullable=False),
    Column("number", Integer, nullable=False),
    Column("is_straight", Boolean, nullable=False),
    Column("picture", LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)

# A scanned script has a row for every box of its paper, whether or not its page has come.
scan_boxes = Table(
    "scan_boxes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("exam_id", Integer, nullable=False),
    _part_of("script_id", "scripts.id", index=True),
    Column("question", Integer, nullable=False),
    Column("label", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("page", Integer, nullable=False),
    Column("places", Text, nullable=False),
    Column("look", Text),  # none while its page is missing
    Column("reading", Text, nullable=False),
    Column("entry", Text),  # a person's
    Column("status", Text, nullable=False),
    Column("lot", Integer, nullable=False),  # its random place in the audit
    Column("audit", Boolean),  # whether an auditor agreed with the reading
    Column("holder", Text, nullable=False),  # the queue's tab that last showed its question
    Column("held_until", Double, nullable=False),
    Index("ix_scan_boxes_exam_id", "exam_id", "status"),
    sqlite_autoincrement=True,
)
