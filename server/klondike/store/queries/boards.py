"""Leaderboards, and the deals that are played most."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, select

from klondike.game.deal_history import history_id
from klondike.game.ranking import Order
from klondike.rules.deals import OFFLINE
from klondike.store.databases.base import Row
from klondike.store.kinds import starts_with
from klondike.store.queries.ranked import Listing
from klondike.store.streams.deal_histories import ORDERS, entries
from klondike.store.streams.games import results
from klondike.store.tables import id_now

RECENT_RESULTS = 5000


def listing(deal: str, board: str, order: Order, programs: bool) -> Listing:
    return Listing(
        [entries.c[name] for name in ORDERS[order]],
        [entries.c.board == board, *([] if programs else [~entries.c.program])],
        lambda ids: entries.c.history.in_([history_id(each, deal) for each in ids]),
    )


def most_played(connection: Connection) -> Sequence[Row]:
    """Ranks deals by their number of players in the latest results. Races are left out, as they may be running."""
    person = id_now(results.c.player).label("person")
    latest = select(results, person).order_by(results.c.ended_at.desc()).limit(RECENT_RESULTS).subquery()
    options = latest.c.deal, latest.c.draw, latest.c.passes
    crowd = func.count(latest.c.person.distinct()).label("players")
    won = (latest.c.foundation_cards == 52) & ~latest.c.program
    winners = func.count(latest.c.person.distinct()).filter(won).label("winners")
    query = select(*options, crowd, winners).where(latest.c.counts, ~latest.c.raced, latest.c.hints == 0)
    query = query.where(~starts_with(latest.c.deal, OFFLINE))
    ranked = query.group_by(*options).order_by(crowd.desc(), func.max(latest.c.ended_at).desc())
    return connection.execute(ranked).all()
