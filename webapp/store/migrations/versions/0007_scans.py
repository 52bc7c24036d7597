"""This revision adds scanned scripts."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "scan_files",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("exam_id", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("pages", sa.Integer),
        sa.Column("done", sa.Integer, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("faults", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(
            ["exam_id"], ["exams.id"], name="fk_scan_files_exam_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_scan_files"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_scan_files_exam_id", "scan_files", ["exam_id"])
    op.create_table(
        "scan_chunks",
        sa.Column("file_id", sa.Integer, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.ForeignKeyConstraint(
            ["file_id"], ["scan_files.id"], name="fk_scan_chunks_file_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("file_id", "position", name="pk_scan_chunks"),
    )
    op.create_table(
        "scan_boxes",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("exam_id", sa.Integer, nullable=False),
        sa.Column("script_id", sa.Integer, nullable=False),
        sa.Column("question", sa.Integer, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("page", sa.Integer, nullable=False),
        sa.Column("places", sa.Text, nullable=False),
        sa.Column("look", sa.Text),
        sa.Column("reading", sa.Text, nullable=False),
        sa.Column("entry", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("lot", sa.Integer, nullable=False),
        sa.Column("audit", sa.Boolean),
        sa.Column("holder", sa.Text, nullable=False),
        sa.Column("held_until", sa.Double, nullable=False),
        sa.ForeignKeyConstraint(
            ["script_id"], ["scripts.id"], name="fk_scan_boxes_script_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_scan_boxes"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_scan_boxes_exam_id", "scan_boxes", ["exam_id", "status"])
    op.create_index("ix_scan_boxes_script_id", "scan_boxes", ["script_id"])
    op.create_table(
        "scan_pages",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("exam_id", sa.Integer, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("script_id", sa.Integer),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("is_straight", sa.Boolean, nullable=False),
        sa.Column("picture", sa.LargeBinary, nullable=False),
        sa.ForeignKeyConstraint(
            ["exam_id"], ["exams.id"], name="fk_scan_pages_exam_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["script_id"], ["scripts.id"], name="fk_scan_pages_script_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_scan_pages"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_scan_pages_digest", "scan_pages", ["digest"])
    op.create_index("ix_scan_pages_exam_id", "scan_pages", ["exam_id"])
    op.create_index("ix_scan_pages_script_id", "scan_pages", ["script_id"])
    op.create_table(
        "scanned_scripts",
        sa.Column("script_id", sa.Integer, nullable=False),
        sa.Column("pages", sa.Integer, nullable=False),
        sa.Column("names", sa.Text, nullable=False),
        sa.Column("written", sa.Text, nullable=False),
        sa.Column("is_stale", sa.Boolean, nullable=False),
        sa.ForeignKeyConstraint(
            ["script_id"], ["scripts.id"], name="fk_scanned_scripts_script_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("script_id", name="pk_scanned_scripts"),
    )
