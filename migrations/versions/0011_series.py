"""Tournaments with a start time, and series of them."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("tournaments", sa.Column("starts_at", sa.BigInteger))
    op.add_column("tournaments", sa.Column("due_at", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("tournaments", sa.Column("series", ID))
    op.add_column("tournaments", sa.Column("number", sa.Integer, nullable=False, server_default="0"))
    op.create_index("tournaments_by_series", "tournaments", ["series", "number"])
    op.execute("UPDATE tournaments SET due_at = closes_at")
    op.create_table(
        "series",
        sa.Column("id", ID, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("due_at", sa.BigInteger),
        sa.Index("series_by_due", "due_at"),
    )
