"""Another try from the middle of an attempt. The new game stores the position, and which game it came from."""

from msgspec.structs import replace

from klondike.errors import BadRequest
from klondike.features.deals.access import Access
from klondike.features.history.outlines import Outlines
from klondike.features.play.games import Games
from klondike.game.attempts import CHECKPOINT_EVERY, Attempt, Outline
from klondike.game.decide import MAX_EVENTS
from klondike.game.events import Dealt, Practice, Source
from klondike.game.state import Game
from klondike.rules.cards import Cards


class Practising:
    def __init__(self, outlines: Outlines, access: Access, games: Games) -> None:
        self._outlines, self._access, self._games = outlines, access, games

    async def start(self, player: str, request: str, game_id: str, attempt: int, version: int) -> Game:
        """An unranked game from the position at one of the attempt's versions."""
        dealt, start = await self._position(player, game_id, attempt, version)
        return await self._games.new_game(player, request, dealt.deal, dealt.rules, practice=start)

    async def _position(self, player: str, game_id: str, attempt: int, version: int) -> tuple[Dealt, Practice]:
        async with self._outlines.of(game_id, CHECKPOINT_EVERY) as outline:
            ended = await self._access.ended(player, outline, attempt)
            if ended.first <= version <= ended.end.version:
                (then,) = await self._outlines.versions(outline, version, version)
                if not then.board.is_won:
                    return then.dealt, replace(_start_at(then), seen=_remembered(outline, ended, then))
        raise BadRequest("A practice game starts from a version of that attempt, before any win.")


def _remembered(outline: Outline, attempt: Attempt, then: Game) -> Cards:
    """The hidden cards that the player had seen when they left this position for good, as a review counts them."""
    moved_on = (turn.version - 1 for turn in attempt.end.line() if turn.version > then.version)
    return tuple(sorted(outline.seen(next(moved_on, attempt.end.version)) & then.board.hidden_cards()))


def _start_at(then: Game) -> Practice:
    earlier, steps = then.dealt.practice, len(then.steps())
    if earlier and earlier.source and not steps:
        return earlier  # This keeps a chain of sources from growing longer than its steps.
    depth = steps + (earlier.depth if earlier else 0)
    if depth > MAX_EVENTS:
        raise BadRequest("A practice game can start at most {most} moves into a deal.", most=MAX_EVENTS)
    return Practice(points=then.turn.points, board=then.board, source=Source(then.id, then.version, depth))
