"""The site's owner and settings, and codes that work once."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("players", sa.Column("owner", sa.Boolean, nullable=False, server_default=sa.text("false")))
    op.add_column("instance", sa.Column("dumped_at", sa.BigInteger))
    op.create_table("settings", sa.Column("name", ID, primary_key=True), sa.Column("value", sa.Text, nullable=False))
    op.create_table(
        "codes",
        sa.Column("hash", ID, primary_key=True),
        sa.Column("purpose", sa.Text, nullable=False),
        sa.Column("player", ID),
        sa.Column("expires_at", sa.BigInteger),
    )
    op.create_index("codes_by_player", "codes", ["player"])
