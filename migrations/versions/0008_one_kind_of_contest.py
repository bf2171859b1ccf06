"""A race is stored as a duel or a round is, two columns get plain names, and two leftovers of older releases go."""

import sqlalchemy as sa
from alembic import op

from klondike.names import Name

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.execute("UPDATE games SET contest = 'race', contest_id = race WHERE race IS NOT NULL")
    with op.batch_alter_table("games") as games:
        games.drop_column("race")
    op.add_column("races", sa.Column("version", sa.Integer, nullable=False, server_default="0"))

    op.drop_index("players_by_heir", "players")
    op.execute("ALTER TABLE players RENAME COLUMN heir TO merged_into")
    op.create_index("players_by_merged_into", "players", ["merged_into"])
    op.execute("ALTER TABLE entries RENAME COLUMN standing TO history")

    # These reviews lack the engine's part. They are only a cache, so each is made again when it is next asked for.
    op.execute("""DELETE FROM reviews WHERE body LIKE '%"timeline"%'""")
    fill_in_names()
    op.execute("UPDATE instance SET rebuild_due = true")


def fill_in_names() -> None:
    """The first release stored no likeness, and its rename could erase an account's name.

    Of accounts that look alike, the first gets the likeness. The others still sign in by their exact names.
    """
    connection = op.get_bind()
    lacking = "SELECT id, name FROM players WHERE password_hash IS NOT NULL AND likeness IS NULL ORDER BY id"
    for player, shown in connection.execute(sa.text(lacking)).all():
        for column in ("account_name", "likeness"):
            filling = f"""UPDATE players SET {column} = :value WHERE id = :id AND {column} IS NULL
                AND NOT EXISTS (SELECT 1 FROM players WHERE {column} = :value)"""
            connection.execute(sa.text(filling), {"id": player, "value": getattr(Name.of(shown), column)})
