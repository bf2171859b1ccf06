"""Puzzles, and players' tries at them."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

Id = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def required(**types: object) -> list[sa.Column[object]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]  # type: ignore[arg-type]


def upgrade() -> None:
    op.create_table(
        "puzzles",
        sa.Column("id", Id, primary_key=True),
        *required(version=sa.Integer, daily=sa.Boolean, draw=sa.SmallInteger, rating=sa.Integer, themes=sa.Integer),
    )
    op.create_index("puzzles_by_rating", "puzzles", ["daily", "draw", "rating", "themes", "id"])
    op.create_table(
        "puzzlers", sa.Column("player", Id, primary_key=True), *required(version=sa.Integer, rating=sa.Integer)
    )
    op.create_table(
        "puzzle_tries",
        sa.Column("game", Id, primary_key=True),
        *required(player=Id, puzzle=Id, started_at=sa.BigInteger, ended_at=sa.BigInteger, solved=sa.Boolean),
        *required(moves=sa.Integer, rating_before=sa.Integer, rating=sa.Integer, puzzle_rating=sa.Integer),
        sa.Column("streak", sa.Integer),
    )
    op.create_index("puzzle_tries_by_player", "puzzle_tries", ["player", "puzzle"])
