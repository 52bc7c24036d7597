"""This revision adds the table of forms that were sent."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "sent_forms",
        sa.Column("page", sa.Text, nullable=False),
        sa.Column("content", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("reply", sa.Text),
        sa.PrimaryKeyConstraint("page", "content", name="pk_sent_forms"),
    )
