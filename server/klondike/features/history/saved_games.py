"""One's saved games, and any game's figures."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Raw, Struct

from klondike.errors import BadRequest
from klondike.features.accounts.names import Named
from klondike.features.deals.access import Access
from klondike.features.history.closed_games import closed_among
from klondike.game.deal_history import Shown
from klondike.game.events import Contest
from klondike.game.state import Game, HighPoint, Status
from klondike.game.view import BoardView
from klondike.rules.options import Rules
from klondike.runtime.context import Context
from klondike.store.projections import rules_in
from klondike.store.queries import games, players, races
from klondike.store.queries.games import Wanted

GAMES_PER_PAGE = 30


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
    race: str | None
    contest: Literal["duel", "tournament"] | None
    contest_id: str | None
    place: int | None
    board: Annotated[Raw, BoardView | None]
    high: HighPoint
    best: Ended | None
    wins: int
    closed: bool


class GameList(Struct, tag="games"):
    games: list[SavedGame]
    next: str | None


class GameInfo(Struct, tag="game_info"):
    game: str
    deal: str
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
    race: str | None
    contest: Contest | None
    house: int | None
    results: list[Ended]
    own: bool
    closed: str | None
    costs_first_attempt: bool
    marks_assisted: bool


class SavedGames:
    def __init__(self, context: Context, access: Access) -> None:
        self._context, self._store, self._access = context, context.store, access

    async def page(self, player: str, wanted: Wanted, after: str | None) -> GameList:
        now = self._context.clock()
        rows = await self._store.read(games.of_player, player, wanted, _cursor(after), now, GAMES_PER_PAGE + 1)
        page, raced = rows[:GAMES_PER_PAGE], {row.race for row in rows if row.race}
        places = await self._store.read(races.places, player, raced) if raced else {}
        bests = await self._store.read(games.best_results, [row.id for row in page])
        more = cursor_after(page[-1].played_at, page[-1].id) if rows[GAMES_PER_PAGE:] else None
        closed = await closed_among(self._context, player, page)
        listed = [_saved_game(row, places.get(row.race), bests.get(row.id), row.id in closed) for row in page]
        return GameList(listed, more)

    async def info(self, player: str, game_id: str) -> GameInfo:
        return await self.describe(player, await self._context.game(game_id))

    async def describe(self, player: str, game: Game) -> GameInfo:
        dealt = game.dealt
        owner = (await self._store.read(players.behind, [dealt.player])).get(dealt.player)
        own, history = bool(owner and owner.id == player), await self._access.history(player, dealt.deal)
        return GameInfo(
            game=game.id,
            deal=dealt.deal,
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
            race=game.race,
            contest=dealt.contest,
            house=dealt.house,
            results=[*map(_ended, await self._store.read(games.results_of, game.id))],
            own=own,
            closed=await self._access.obstacle(player, game),
            costs_first_attempt=not own and (not history or history.first_is_open),
            marks_assisted=not own and not (history and history.has(Shown)),
        )


def cursor_after(played_at: int, game_id: str) -> str:
    return f"{played_at}.{game_id}"


def _cursor(after: str | None) -> tuple[int, str] | None:
    if after is None:
        return None
    if not (match := re.fullmatch(r"([0-9]{1,15})\.([A-Za-z0-9]{1,32})", after)):
        raise BadRequest("`after` must be the `next` of an earlier page.")
    return int(match[1]), match[2]


def _figures(row: Any, shape: type[Struct], besides: Sequence[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in shape.__struct_fields__ if name not in besides}


def _saved_game(row: Any, place: int | None, best: Any, closed: bool) -> SavedGame:
    return SavedGame(
        game=row.id,
        rules=rules_in(row),
        place=place,
        board=Raw(row.board),
        high=msgspec.json.decode(row.high, type=HighPoint),
        best=_ended(best) if best else None,
        wins=best.wins if best else 0,
        closed=closed,
        **_figures(row, SavedGame, besides=("game", "rules", "place", "board", "high", "best", "wins", "closed")),
    )


def _ended(row: Any) -> Ended:
    return Ended(won=row.foundation_cards == 52, **_figures(row, Ended, besides=("won",)))
