"""Which of a player's games to go on with."""

from sqlalchemy import Connection, or_, select

from klondike.rules.options import Rules
from klondike.store.databases.base import Row
from klondike.store.queries.games import AGAINST_OTHERS, UNFINISHED
from klondike.store.queries.players import ids_of
from klondike.store.streams.games import games


def game_to_resume(
    connection: Connection, player: str, on: tuple[str, Rules] | None, prefer: str | None, now: int
) -> Row | None:
    """The game of a running race, duel or round comes first, since its clock does not wait.

    Next is the game that the player prefers, then the last played of those under way, then of those only dealt. It is
    never a practice or imported game. Nor is it an offline one, since opening that here would void the moves that its
    own device has yet to send.
    """
    begun = or_(games.c.moves > 0, AGAINST_OTHERS).label("begun")
    # Automatic play sends the opening Aces home as soon as a deal is opened.
    past_opening = or_(games.c.moves > games.c.foundation_cards, AGAINST_OTHERS)
    query = select(games.c.id, begun).where(
        games.c.player.in_(ids_of(connection, player)),
        UNFINISHED,
        games.c.counts,
        games.c.id != games.c.deal,
        or_(~AGAINST_OTHERS, games.c.played_at <= now),
    )
    if on:
        deal, rules = on
        query = query.filter_by(deal=deal, draw=rules.draw, scoring=rules.scoring, passes=rules.passes or 0)
    order = (
        AGAINST_OTHERS,
        games.c.id == (prefer if prefer and prefer.isalnum() else ""),
        past_opening,
        begun,
        games.c.played_at,
        games.c.id,
    )
    return connection.execute(query.order_by(*(each.desc() for each in order)).limit(1)).first()
