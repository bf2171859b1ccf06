"""Live duels, challenges, following and blocking, and who sent the link that a game came from."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("duels", sa.Column("rival", ID))
    op.add_column("duels", sa.Column("live", sa.Boolean, nullable=False, server_default=sa.text("false")))
    op.create_index("duels_by_rival", "duels", ["rival", "ended_at"])
    op.add_column("games", sa.Column("sharer", ID))
    shared = sa.text("sharer IS NOT NULL")
    op.create_index("games_by_sharer", "games", ["sharer"], sqlite_where=shared, postgresql_where=shared)
    op.create_table(
        "circles",
        sa.Column("player", ID, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
    )
    op.create_table(
        "ties",
        sa.Column("player", ID, primary_key=True),
        sa.Column("other", ID, primary_key=True),
        sa.Column("tie", sa.Text, nullable=False),
        sa.Index("ties_by_other", "other"),
    )
    op.create_table(
        "challenges",
        sa.Column("id", ID, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("sender", ID, nullable=False),
        sa.Column("draw", sa.SmallInteger, nullable=False),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.Column("offered_at", sa.BigInteger, nullable=False),
        sa.Column("receiver", ID),
        sa.Column("closed", sa.Text),
        sa.Index("challenges_by_sender", "sender", "offered_at"),
        sa.Index("challenges_by_receiver", "receiver", "offered_at"),
    )
    op.execute("UPDATE instance SET rebuild_due = true")
