"""One's saved games, and any game's figures."""

import re
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from klondike.errors import BadRequest
from klondike.features.accounts.names import Named
from klondike.features.deals import Deals
from klondike.features.history.outcomes import Outcomes, PlayedFor
from klondike.game.events import Contest
from klondike.game.state import Game, HighPoint, Status
from klondike.game.view import BoardView
from klondike.rules.deals import OFFLINE
from klondike.rules.options import Rules
from klondike.runtime.context import Context
from klondike.store.queries import games, players
from klondike.store.queries.games import Wanted
from klondike.store.streams.games import rules_in

GAMES_PER_PAGE = 30
_AS_STORED = "deal", "status", "attempt", "moves", "score", "elapsed_ms", "foundation_cards", "played_at", "counts"


class Ended(Struct):
    attempt: int
    won: bool
    foundation_cards: int
    elapsed_ms: int
    moves: int
    score: int
    undos: int
    hints: int
    pauses: int
    program: bool
    ended_at: int


class SavedGame(Struct):
    game: str
    deal: str
    rules: Rules
    status: Status
    attempt: int
    moves: int
    score: int
    elapsed_ms: int
    foundation_cards: int
    played_at: int
    counts: bool
    offline: bool
    race: str | None
    contest: Literal["duel", "tournament"] | None
    contest_id: str | None
    place: int | None
    board: Annotated[Raw, BoardView | None]
    high: HighPoint
    best: Ended | None
    wins: int
    closed: bool
    played_for: PlayedFor | None


class GameList(Struct, tag="games"):
    games: list[SavedGame]
    next: str | None


class GameInfo(Struct, tag="game_info"):
    game: str
    deal: str | None  # Null while the deal is closed to the reader, unless the game is their own.
    rules: Rules
    player: Named
    status: Status
    version: int
    attempt: int
    moves: int
    score: int
    elapsed_ms: int
    foundation_cards: int
    played_at: int
    practice: bool
    imported: bool
    offline: bool
    race: str | None
    contest: Contest | None
    house: int | None
    results: list[Ended]
    own: bool
    closed: str | None
    costs_first_attempt: bool
    marks_assisted: bool
    guarded: bool  # Whether a peek and an export would be refused.
    played_for: PlayedFor | None


class SavedGames:
    def __init__(self, context: Context, deals: Deals, outcomes: Outcomes) -> None:
        self._context, self._store, self._outcomes = context, context.store, outcomes
        self._access, self._showings = deals.access, deals.showings

    async def page(self, player: str, wanted: Wanted, after: str | None) -> GameList:
        now = self._context.clock()
        rows = await self._store.read(games.of_player, player, wanted, _cursor(after), now, GAMES_PER_PAGE + 1)
        page = rows[:GAMES_PER_PAGE]
        outcomes = await self._outcomes.of(page)
        bests = await self._store.read(games.best_results, [row.id for row in page])
        more = cursor_after(page[-1].played_at, page[-1].id) if rows[GAMES_PER_PAGE:] else None
        closed = await self._access.closed_deals(player, {row.deal for row in page})
        listed = [_saved_game(row, outcomes.get(row.id), bests.get(row.id), row.deal in closed) for row in page]
        return GameList(listed, more)

    async def info(self, player: str, game_id: str) -> GameInfo:
        return await self.describe(player, await self._context.find(Game, game_id))

    async def describe(self, player: str, game: Game) -> GameInfo:
        dealt = game.dealt
        owner = (await self._store.read(players.now, [dealt.player])).get(dealt.player)
        own, history = bool(owner and owner.id == player), await self._showings.history(player, dealt.deal)
        rows = await self._store.read(games.by_ids, [game.id]) if dealt.contest else {}
        played_for = (await self._outcomes.of([*rows.values()], None if own else player)).get(game.id)
        named = played_for.id if played_for else None
        is_at_stake = not own and not dealt.deal.startswith(OFFLINE)
        return GameInfo(
            game=game.id,
            deal=dealt.deal if own or not await self._access.why_closed(player, dealt.deal) else None,
            rules=game.rules,
            player=Named.of(owner) if owner else Named(dealt.player, None, False),
            status=game.status,
            version=game.version,
            attempt=game.attempt,
            moves=game.moves,
            score=game.score,
            elapsed_ms=game.elapsed_ms,
            foundation_cards=game.board.foundation_cards,
            played_at=game.last.at,
            practice=dealt.practice is not None,
            imported=dealt.imported,
            offline=game.id == dealt.deal,
            race=game.race and named,
            contest=replace(dealt.contest, id=named) if dealt.contest and not game.race else None,
            house=dealt.house,
            results=[*map(_ended, await self._store.read(games.results_of, game.id))],
            own=own,
            closed=await self._access.why_not_watch(player, game),
            costs_first_attempt=is_at_stake and (not history or history.first_is_open),
            marks_assisted=is_at_stake and not (history and history.was_shown),
            guarded=await self._access.is_guarded(player, dealt.deal),
            played_for=played_for,
        )


def cursor_after(played_at: int, game_id: str) -> str:
    return f"{played_at}.{game_id}"


def _cursor(after: str | None) -> tuple[int, str] | None:
    if after is None:
        return None
    if not (match := re.fullmatch(r"([0-9]{1,15})\.([A-Za-z0-9]{1,32})", after)):
        raise BadRequest("`after` must be the `next` of an earlier page.")
    return int(match[1]), match[2]


def _saved_game(row: Any, played_for: PlayedFor | None, best: Any, closed: bool) -> SavedGame:
    raced = row.contest == "race"
    return SavedGame(
        game=row.id,
        rules=rules_in(row),
        offline=row.id == row.deal,  # An offline game has the id of its deal.
        race=row.contest_id if raced else None,
        contest=None if raced else row.contest,
        contest_id=None if raced else row.contest_id,
        place=played_for.place if played_for else None,
        played_for=played_for,
        board=Raw(row.board),
        high=msgspec.json.decode(row.high, type=HighPoint),
        best=_ended(best) if best else None,
        wins=best.wins if best else 0,
        closed=closed,
        **{name: getattr(row, name) for name in _AS_STORED},
    )


def _ended(row: Any) -> Ended:
    figures = {name: getattr(row, name) for name in Ended.__struct_fields__ if name != "won"}
    return Ended(won=row.foundation_cards == 52, **figures)
