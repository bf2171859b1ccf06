"""A site's finished games, for analysis. Nothing in them names a player, a game, or a deal that is not public."""

from collections.abc import AsyncIterator
from datetime import date

import msgspec
from msgspec import Struct

from klondike.errors import Damaged
from klondike.features.deals.ids import day_of, is_public, is_todays
from klondike.game.events import Result, result_in
from klondike.game.transcript import Act, acts
from klondike.rules.cards import Cards
from klondike.rules.deals import unpack
from klondike.rules.options import Rules
from klondike.runtime.context import Context
from klondike.store import damage
from klondike.store.kinds import read_stream
from klondike.store.queries import dataset
from klondike.store.streams.games import GAMES

AT_ONCE = 500


class FinishedGame(Struct):
    deal: str | None  # A number or a past daily deal. Null for the deal of a public race or tournament.
    cards: Cards
    rules: Rules
    day: date  # When it was dealt, in UTC.
    contest: str | None
    program: bool  # Whether a bot played it, or any attempt is marked as a program's.
    won: bool
    results: list[Result]  # One for each attempt.
    actions: list[Act]


async def finished_games(context: Context) -> AsyncIterator[bytes]:
    """A line for each. Only one game is in memory at a time, and a damaged one is logged and left out."""
    after, now = "", context.clock()
    while rows := await context.store.read(dataset.finished, after, AT_ONCE):
        after = rows[-1].id
        for row in rows:
            if not (row.was_public or is_public(row.deal)) or is_todays(row.deal, now):
                continue
            stored = await context.store.read(read_stream, GAMES.prefix + row.id)
            try:
                game = GAMES.fold(row.id, stored)
            except Damaged as found:
                damage.report(found)
                continue
            records = [*map(GAMES.record, stored)]
            if game and (results := [*filter(None, (result_in(record.event) for record in records))]):
                finished = FinishedGame(
                    deal=row.deal if is_public(row.deal) else None,
                    cards=unpack(game.dealt.cards),
                    rules=game.rules,
                    day=day_of(game.dealt_at),
                    contest=game.contest_kind,
                    program=row.bot or any(result.program for result in results),
                    won=any(result.won for result in results),
                    results=results,
                    actions=[*acts(records)],
                )
                yield msgspec.json.encode(finished) + b"\n"
