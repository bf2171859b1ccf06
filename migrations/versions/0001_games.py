"""The log, guests, deals and the list of games."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "events",
        sa.Column("stream", ID, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("format", sa.SmallInteger, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("request", sa.Text),
        sa.PrimaryKeyConstraint("stream", "version"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "instance",
        sa.Column("id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("secret", sa.LargeBinary, nullable=False),
        sa.Column("founded_at", sa.BigInteger, nullable=False),
        sa.Column("probed_at", sa.BigInteger, nullable=False),
        sa.Column("rebuild_due", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "players",
        sa.Column("id", ID, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("seen_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "tokens",
        sa.Column("hash", ID, nullable=False),
        sa.Column("player", ID, sa.ForeignKey("players.id"), nullable=False),
        sa.PrimaryKeyConstraint("hash"),
    )
    op.create_index("tokens_by_player", "tokens", ["player"])
    op.create_table(
        "deals",
        sa.Column("id", ID, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("cards", sa.Text, nullable=False),
        sa.Column("race", ID),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "games",
        sa.Column("id", ID, nullable=False),
        sa.Column("player", ID, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("deal", ID, nullable=False),
        sa.Column("draw", sa.SmallInteger, nullable=False),
        sa.Column("scoring", sa.Text, nullable=False),
        sa.Column("passes", sa.SmallInteger, nullable=False),
        sa.Column("counts", sa.Boolean, nullable=False),
        sa.Column("race", ID),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("attempt", sa.Integer, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("elapsed_ms", sa.BigInteger, nullable=False),
        sa.Column("foundation_cards", sa.SmallInteger, nullable=False),
        sa.Column("down", sa.SmallInteger, nullable=False),
        sa.Column("played_at", sa.BigInteger, nullable=False),
        sa.Column("board", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("games_by_player", "games", ["player", "played_at", "id", "status"])
