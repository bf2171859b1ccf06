"""First attempts that people have won on daily deals."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from sqlalchemy import Connection, func, select, union_all

from klondike.game.deal_history import history_id
from klondike.rules.deals import DAILY
from klondike.rules.options import Rules
from klondike.store.queries.ranked import UNRANKED
from klondike.store.streams.deal_histories import board_id, entries

_WON = entries.c.cards_left == 0, ~entries.c.program


class Total(NamedTuple):
    """Totals sort with the best first."""

    minus_days: int
    elapsed_ms: int
    player: str


def totals(
    connection: Connection, deadlines: Mapping[str, int], draw: Literal[1, 3], player: str | None = None
) -> list[Total]:
    """Everyone's wins on these deals, or one player's, before each deal's deadline. Bots and the barred have none."""
    days = [
        select(entries.c.player, entries.c.elapsed_ms).where(
            entries.c.board == _first_board(deal, draw),
            entries.c.ended_at < deadline,
            *_WON,
            *([entries.c.history == history_id(player, deal)] if player else []),
        )
        for deal, deadline in deadlines.items()
    ]
    wins = union_all(*days).subquery()
    figures = -func.count(), func.sum(wins.c.elapsed_ms), wins.c.player
    query = select(*figures).group_by(wins.c.player).having(wins.c.player.not_in(UNRANKED)).order_by(*figures)
    return [Total(days, int(elapsed_ms), id) for days, elapsed_ms, id in connection.execute(query)]


def first_wins(connection: Connection, player: str) -> list[tuple[str, int]]:
    """Each such deal, with the moment of the player's win."""
    start = history_id(player, DAILY)
    dailies = entries.c.history > start, entries.c.history < start + "~"
    theirs = select(entries.c.board, entries.c.ended_at).where(*dailies, *_WON)
    found = ((board.partition("/")[0], board, ended_at) for board, ended_at in connection.execute(theirs))
    return [(deal, at) for deal, board, at in found if board in (_first_board(deal, 1), _first_board(deal, 3))]


def _first_board(deal: str, draw: Literal[1, 3]) -> str:
    return board_id(deal, "first", Rules(draw), "time")
