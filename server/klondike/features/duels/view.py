"""What is shown of a duel. It holds figures, never cards."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

import msgspec
from msgspec import Struct

from klondike.errors import Damaged
from klondike.features.accounts.names import Named, names_of
from klondike.features.deals.access import Access
from klondike.game.duellist import Duellist, Opponent, Performance, Started, VoidBy
from klondike.game.rating import Outcome, Rating
from klondike.game.state import Game
from klondike.runtime.context import Context
from klondike.store.databases.base import Row

AHEAD_MS = 10_000  # The opponent's progress is sent this far ahead of its time. More would spoil the end.

_decode = msgspec.json.Decoder(Performance).decode


class Side(Struct, kw_only=True):
    player: Named
    home_at: tuple[int, ...] = ()  # The clock when one card was first home, when two were, and so on.
    foundation_cards: int = 0
    elapsed_ms: int = 0
    moves: int | None = None  # `moves` and `game` are set once the duel is over.
    game: str | None = None
    program: bool = False
    finished: bool = False  # Whether their game has ended. A recorded or house opponent's has only once the duel has.


class Rival(Side, kw_only=True):
    house: bool
    level: int | None
    rating: int
    provisional: bool


class RatingChange(Struct):
    before: int
    after: int | None
    provisional: bool


class DuelView(Struct, tag="duel", kw_only=True):
    duel: str
    state: Literal["running", "over"]
    draw: int
    game: str
    minutes: float
    starts_in_ms: int | None = None  # Less than 0 once it has started.
    ends_in_ms: int | None = None
    ended_at: int | None = None
    own: Side
    opponent: Rival
    outcome: Outcome | None = None
    void_by: VoidBy | None = None
    may_back_out: bool = False  # Whether giving up before the first move would make it void.
    live: bool
    rated: bool
    rating: RatingChange


class Views:
    def __init__(self, context: Context, access: Access) -> None:
        self._clock, self._store, self._access = context.clock, context.store, access

    async def running(self, duellist: Duellist, duel: Started, names: dict[str, Named] | None = None) -> DuelView:
        names = names or await names_of(self._store, [duellist.player, duel.opponent.player])
        now, rating = self._clock(), duellist.tally(duel.draw).rating
        own = Side(player=names[duellist.player], finished=duel != duellist.running)
        other = Side(
            player=names[duel.opponent.player], home_at=await self._so_far(duel), finished=duel.opponent.finished
        )
        return DuelView(
            duel=duel.duel,
            state="running",
            draw=duel.draw,
            game=duel.duel,
            minutes=(duel.ends_at - duel.starts_at) / 60_000,
            starts_in_ms=duel.starts_at - now,
            ends_in_ms=duel.ends_at - now,
            own=own,
            opponent=_rival(duel.opponent, other),
            live=duel.opponent.live,
            may_back_out=not duellist.backed_out,
            rated=duel.rated,
            rating=RatingChange(rating.points, None, rating.provisional),
        )

    async def _so_far(self, duel: Started) -> tuple[int, ...]:
        """The opponent's progress: a live one's as it is, and a recording's a little ahead of its time."""
        opponent, elapsed_ms = duel.opponent, self._clock() - duel.starts_at
        if opponent.live and not opponent.finished and elapsed_ms > 0:
            with suppress(Damaged):
                return game.home_at if (game := await self._store[Game].fresh(opponent.game)) else ()
        return tuple(ms for ms in opponent.performance.home_at if ms <= elapsed_ms + AHEAD_MS)

    async def over(self, viewer: str, rows: Sequence[Row]) -> list[DuelView]:
        opponents = [msgspec.json.decode(row.opponent, type=Opponent) for row in rows]
        names = await names_of(self._store, {row.player for row in rows} | {each.player for each in opponents})
        closed = await self._access.closed_deals(viewer, [row.deal for row in rows])
        return [
            DuelView(
                duel=row.id,
                state="over",
                draw=row.draw,
                game=row.id,
                minutes=(row.ends_at - row.starts_at) / 60_000,
                ended_at=row.ended_at,
                own=_side(names[row.player], row.id, _decode(row.performance), row.deal in closed),
                opponent=_rival(
                    opponent, _side(names[opponent.player], opponent.game, opponent.performance, row.deal in closed)
                ),
                live=row.live,
                outcome=row.outcome,
                void_by=row.void_by,
                rated=row.rated and not row.void_by,
                rating=RatingChange(row.rating_before, row.rating, Rating(row.rating, row.deviation).provisional),
            )
            for row, opponent in zip(rows, opponents, strict=True)
        ]


def _side(player: Named, game: str, did: Performance, is_closed: bool) -> Side:
    """While the deal is closed, `home_at` would let an opponent recognise the recording that they are playing."""
    return Side(
        player=player,
        game=None if is_closed or player.name is None else game,  # A deleted player's game went with them.
        home_at=() if is_closed else did.home_at,
        foundation_cards=did.foundation_cards,
        elapsed_ms=did.elapsed_ms,
        moves=did.moves,
        program=did.program,
        finished=True,
    )


def _rival(opponent: Opponent, side: Side) -> Rival:
    rating, level = opponent.rating, opponent.house
    return Rival(
        house=bool(level),
        level=level,
        rating=rating.points,
        provisional=rating.provisional,
        **msgspec.structs.asdict(side),
    )
