"""Bot accounts, and the tokens that are made for them."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("players", sa.Column("bot", sa.Boolean, nullable=False, server_default=sa.text("false")))
    op.create_index("players_by_bot", "players", ["bot"])
    op.add_column("tokens", sa.Column("label", sa.Text))
    op.add_column("tokens", sa.Column("made_at", sa.BigInteger))
