"""Accounts, results, leaderboards, reviews and races."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("players", sa.Column("account_name", ID))
    op.add_column("players", sa.Column("password_hash", sa.Text))
    op.add_column("players", sa.Column("heir", ID))
    op.add_column("players", sa.Column("barred", sa.Boolean, nullable=False, server_default=sa.text("false")))
    op.create_index("players_by_account_name", "players", ["account_name"], unique=True)
    op.create_index("players_by_barred", "players", ["barred"])
    op.create_index("players_by_heir", "players", ["heir"])
    op.create_table(
        "results",
        sa.Column("player", ID, nullable=False),
        sa.Column("ended_at", sa.BigInteger, nullable=False),
        sa.Column("game", ID, nullable=False),
        sa.Column("attempt", sa.Integer, nullable=False),
        sa.Column("deal", ID, nullable=False),
        sa.Column("draw", sa.SmallInteger, nullable=False),
        sa.Column("scoring", sa.Text, nullable=False),
        sa.Column("passes", sa.SmallInteger, nullable=False),
        sa.Column("counts", sa.Boolean, nullable=False),
        sa.Column("raced", sa.Boolean, nullable=False),
        sa.Column("foundation_cards", sa.SmallInteger, nullable=False),
        sa.Column("elapsed_ms", sa.BigInteger, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("undos", sa.Integer, nullable=False),
        sa.Column("hints", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint(
            "player",
            "ended_at",
            "game",
            "attempt",
            postgresql_include=["counts", "draw", "scoring", "passes", "foundation_cards", "elapsed_ms"],
        ),
        sqlite_with_rowid=False,
    )
    op.create_index("results_by_game", "results", ["game", "attempt"], unique=True)
    op.create_index("results_by_time", "results", ["ended_at"])
    op.create_table(
        "entries",
        sa.Column("standing", ID, nullable=False),
        sa.Column("board", ID, nullable=False),
        sa.Column("player", ID, nullable=False),
        sa.Column("game", ID, nullable=False),
        sa.Column("attempt", sa.Integer, nullable=False),
        sa.Column("cards_left", sa.SmallInteger, nullable=False),
        sa.Column("elapsed_ms", sa.BigInteger, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("minus_score", sa.Integer, nullable=False),
        sa.Column("undos", sa.Integer, nullable=False),
        sa.Column("ended_at", sa.BigInteger, nullable=False),
        sa.Column("assisted", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("standing", "board"),
    )
    op.create_index("entries_by_moves", "entries", ["board", "cards_left", "moves", "elapsed_ms", "ended_at", "player"])
    op.create_index(
        "entries_by_score", "entries", ["board", "minus_score", "elapsed_ms", "moves", "ended_at", "player"]
    )
    op.create_index("entries_by_time", "entries", ["board", "cards_left", "elapsed_ms", "moves", "ended_at", "player"])
    op.create_table(
        "reviews",
        sa.Column("game", ID, nullable=False),
        sa.Column("attempt", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("game", "attempt"),
    )
    op.create_table(
        "races",
        sa.Column("id", ID, nullable=False),
        sa.Column("host", ID),
        sa.Column("draw", sa.SmallInteger, nullable=False),
        sa.Column("scoring", sa.Text, nullable=False),
        sa.Column("passes", sa.SmallInteger, nullable=False),
        sa.Column("limit_ms", sa.BigInteger, nullable=False),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("started", sa.Boolean, nullable=False),
        sa.Column("racers", sa.SmallInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("races_by_due", "races", ["due_at"])
    op.create_table(
        "racers",
        sa.Column("race", ID, nullable=False),
        sa.Column("player", ID, nullable=False),
        sa.Column("game", ID),
        sa.Column("place", sa.SmallInteger),
        sa.PrimaryKeyConstraint("race", "player"),
    )
    op.create_index("racers_by_player", "racers", ["player"])
    op.execute("UPDATE instance SET rebuild_due = true")
