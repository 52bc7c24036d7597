"""This revision adds a term's gradebook, timed releases, and the connection to an LMS."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "chores",
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("subject", sa.Integer, autoincrement=False, nullable=False),
        sa.Column("due", sa.Double),
        sa.Column("holder", sa.Text),
        sa.Column("held_until", sa.Double, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("error", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("kind", "subject", name="pk_chores"),
    )
    op.create_table(
        "lti_invitations",
        sa.Column("token", sa.Text, nullable=False),
        sa.Column("expires", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("token", name="pk_lti_invitations"),
    )
    op.create_table(
        "lti_keys",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("private", sa.Text, nullable=False),
        sa.Column("public", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_lti_keys"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "lti_nonces",
        sa.Column("nonce", sa.Text, nullable=False),
        sa.Column("expires", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("nonce", name="pk_lti_nonces"),
    )
    op.create_index("ix_lti_nonces_expires", "lti_nonces", ["expires"])
    op.create_table(
        "lti_platforms",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("issuer", sa.Text, nullable=False),
        sa.Column("client_id", sa.Text, nullable=False),
        sa.Column("deployment", sa.Text, nullable=False),
        sa.Column("auth_url", sa.Text, nullable=False),
        sa.Column("token_url", sa.Text, nullable=False),
        sa.Column("keyset_url", sa.Text, nullable=False),
        sa.Column("audience", sa.Text, nullable=False),
        sa.Column("sites", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_lti_platforms"),
        sa.UniqueConstraint(
            "issuer", "client_id", "deployment", name="uq_lti_platforms_issuer_client_id_deployment"
        ),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "lms_accounts",
        sa.Column("platform_id", sa.Integer, nullable=False),
        sa.Column("user_id", sa.Text, nullable=False),
        sa.Column("account_id", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name="fk_lms_accounts_account_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["platform_id"],
            ["lti_platforms.id"],
            name="fk_lms_accounts_platform_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("platform_id", "user_id", name="pk_lms_accounts"),
    )
    op.create_index("ix_lms_accounts_account_id", "lms_accounts", ["account_id"])
    op.create_table(
        "lms_courses",
        sa.Column("course_id", sa.Integer, nullable=False),
        sa.Column("platform_id", sa.Integer, nullable=False),
        sa.Column("context_id", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("services", sa.Text, nullable=False),
        sa.Column("synced", sa.Double),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name="fk_lms_courses_course_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["platform_id"],
            ["lti_platforms.id"],
            name="fk_lms_courses_platform_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("course_id", name="pk_lms_courses"),
        sa.UniqueConstraint(
            "platform_id", "context_id", name="uq_lms_courses_platform_id_context_id"
        ),
    )
    op.create_table(
        "lti_picks",
        sa.Column("token", sa.Text, nullable=False),
        sa.Column("course_id", sa.Integer, nullable=False),
        sa.Column("account_id", sa.Integer, nullable=False),
        sa.Column("settings", sa.Text, nullable=False),
        sa.Column("expires", sa.Double, nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name="fk_lti_picks_account_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name="fk_lti_picks_course_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("token", name="pk_lti_picks"),
    )
    op.create_table(
        "deliveries",
        sa.Column("course_id", sa.Integer, nullable=False),
        sa.Column("exam_id", sa.Integer, nullable=False),
        sa.Column("member_id", sa.Integer, nullable=False),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("points", sa.Double, nullable=False),
        sa.Column("out_of", sa.Double, nullable=False),
        sa.Column("is_final", sa.Boolean, nullable=False),
        sa.Column("sent", sa.Double, nullable=False),
        sa.Column("times_sent", sa.Integer, nullable=False),
        sa.Column("outcome", sa.Text, nullable=False),
        sa.Column("said", sa.Text, nullable=False),
        sa.Column("arrived_share", sa.Double),
        sa.ForeignKeyConstraint(
            ["course_id"],
            ["lms_courses.course_id"],
            name="fk_deliveries_course_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["exam_id"], ["exams.id"], name="fk_deliveries_exam_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name="fk_deliveries_member_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("course_id", "exam_id", "member_id", name="pk_deliveries"),
    )
    op.create_index("ix_deliveries_member_id", "deliveries", ["member_id"])
    op.create_table(
        "excusals",
        sa.Column("exam_id", sa.Integer, nullable=False),
        sa.Column("member_id", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(
            ["exam_id"], ["exams.id"], name="fk_excusals_exam_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name="fk_excusals_member_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("exam_id", "member_id", name="pk_excusals"),
    )
    op.create_table(
        "lms_columns",
        sa.Column("course_id", sa.Integer, nullable=False),
        sa.Column("exam_id", sa.Integer, nullable=False),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("has_link", sa.Boolean, nullable=False),
        sa.ForeignKeyConstraint(
            ["course_id"],
            ["lms_courses.course_id"],
            name="fk_lms_columns_course_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["exam_id"], ["exams.id"], name="fk_lms_columns_exam_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("course_id", "exam_id", name="pk_lms_columns"),
    )
    op.create_table(
        "lms_people",
        sa.Column("course_id", sa.Integer, nullable=False),
        sa.Column("user_id", sa.Text, nullable=False),
        sa.Column("is_staff", sa.Boolean, nullable=False),
        sa.Column("member_id", sa.Integer, nullable=False),
        sa.Column("is_confirmed", sa.Boolean, nullable=False),
        sa.Column("is_listed", sa.Boolean, nullable=False),
        sa.Column("launched", sa.Double),
        sa.Column("person", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(
            ["course_id"],
            ["lms_courses.course_id"],
            name="fk_lms_people_course_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name="fk_lms_people_member_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("course_id", "user_id", "is_staff", name="pk_lms_people"),
    )
    op.create_index("ix_lms_people_member_id", "lms_people", ["member_id"])
    op.create_index("ix_lms_people_user_id", "lms_people", ["user_id"])
    op.create_table(
        "paper_releases",
        sa.Column("exam_id", sa.Integer, nullable=False),
        sa.Column("released", sa.Double, nullable=False),
        sa.ForeignKeyConstraint(
            ["exam_id"], ["exams.id"], name="fk_paper_releases_exam_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("exam_id", name="pk_paper_releases"),
    )
    op.create_table(
        "planned_releases",
        sa.Column("exam_id", sa.Integer, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("waits", sa.Boolean, nullable=False),
        sa.ForeignKeyConstraint(
            ["exam_id"], ["exams.id"], name="fk_planned_releases_exam_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("exam_id", name="pk_planned_releases"),
    )
    op.create_table(
        "totals",
        sa.Column("script_id", sa.Integer, nullable=False),
        sa.Column("basis", sa.Text, nullable=False),
        sa.Column("points", sa.Double),
        sa.Column("unmarked", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(
            ["script_id"], ["scripts.id"], name="fk_totals_script_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("script_id", name="pk_totals"),
    )
    op.add_column("courses", sa.Column("scheme", sa.Text, server_default="{}", nullable=False))
    op.add_column("exams", sa.Column("origin", sa.Integer))
    op.add_column(
        "members", sa.Column("extra_percent", sa.Integer, server_default="0", nullable=False)
    )
