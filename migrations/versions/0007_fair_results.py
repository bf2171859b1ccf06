"""Downtime, void duels, recordings that are dealt once, removed members, and telling a player what moderators did."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
TIME, FALSE = sa.BigInteger, sa.text("false")


def upgrade() -> None:
    add_downtimes()
    change_duels()
    change_tournaments()
    change_members()
    if op.get_bind().dialect.name == "postgresql":
        op.execute(
            "ALTER TABLE results DROP CONSTRAINT results_pkey, ADD PRIMARY KEY (player, ended_at, game, attempt)"
            " INCLUDE (counts, draw, scoring, passes, foundation_cards, elapsed_ms, hints, score, program, raced)"
        )
    op.execute("UPDATE instance SET rebuild_due = true")


def add_downtimes() -> None:
    op.create_table(
        "downtimes",
        sa.Column("began_at", TIME, primary_key=True, autoincrement=False),
        sa.Column("ended_at", TIME, nullable=False),
    )
    op.add_column("instance", sa.Column("served_at", TIME, nullable=False, server_default="0"))
    # The latest move is the last sign that the older release served, so this upgrade counts as downtime too.
    op.execute("UPDATE instance SET served_at = (SELECT coalesce(max(played_at), 0) FROM games)")


def change_duels() -> None:
    """The older recordings are not offered again: any number of players may have met their deals."""
    with op.batch_alter_table("deals") as deals:
        deals.drop_column("closed_until")
        deals.add_column(sa.Column("offered_until", TIME))
    op.create_index("deals_by_offer", "deals", ["offered_until"])

    op.drop_index("duels_by_offer", "duels")
    with op.batch_alter_table("duels") as duels:
        duels.drop_column("offered_until")
        duels.add_column(sa.Column("void_by", sa.Text))
        duels.add_column(sa.Column("recorded", sa.Boolean, nullable=False, server_default=FALSE))
    op.create_index("duels_by_deal", "duels", ["deal"])

    # The house's games in the duels of deleted players, which nothing refers to.
    orphans = """
        SELECT id FROM games WHERE contest = 'duel' AND NOT counts AND NOT EXISTS (
            SELECT 1 FROM games AS other WHERE other.deal = games.deal AND other.contest = 'duel' AND other.counts
        )"""
    op.execute(f"DELETE FROM events WHERE stream IN (SELECT 'game/' || id FROM ({orphans}) AS orphans)")
    op.execute(f"DELETE FROM results WHERE game IN ({orphans})")
    op.execute(
        f"DELETE FROM deals WHERE id IN (SELECT deal FROM games WHERE id IN ({orphans}))"
        " AND (SELECT count(*) FROM games WHERE games.deal = deals.id) = 1"
    )
    op.execute(f"DELETE FROM games WHERE id IN ({orphans})")


def change_tournaments() -> None:
    op.drop_index("entrants_by_rank", "entrants")
    with op.batch_alter_table("entrants") as entrants:
        entrants.drop_column("program")
    op.add_column("entrants", sa.Column("program", sa.SmallInteger, nullable=False, server_default="0"))
    op.add_column("entrants", sa.Column("removed_by", sa.Text))
    order = "program", "minus_cards", "elapsed_ms", "joined_at", "player"
    op.create_index("entrants_by_rank", "entrants", ["tournament", "removed_by", *order])


def change_members() -> None:
    op.add_column("players", sa.Column("removed", sa.Boolean, nullable=False, server_default=FALSE))
    for name in ("last_notice", "seen_notice"):
        op.add_column("players", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    op.add_column("moderation", sa.Column("reason", sa.Text, nullable=False, server_default=""))
    op.create_table(
        "revoked_tokens",
        sa.Column("hash", ID, primary_key=True),
        sa.Column("cause", sa.Text, nullable=False),
        sa.Column("at", TIME, nullable=False),
    )
    op.execute(
        "UPDATE players SET barred = heir IN (SELECT id FROM players AS accounts WHERE accounts.barred)"
        " WHERE heir IS NOT NULL"
    )
    op.execute(
        "UPDATE invitations SET revoked = true"
        " WHERE maker IS NOT NULL AND maker NOT IN (SELECT id FROM players WHERE moderator AND NOT barred)"
    )
