"""Starting and ending a try. Each is one commit with its game's event, so neither is ever without the other."""

from contextlib import suppress

from klondike.errors import Damaged, Unauthorized
from klondike.features.play import Play
from klondike.features.puzzles.choosing import Choosing
from klondike.game.events import Dealt, Practice
from klondike.game.puzzle import Puzzle, tried
from klondike.game.puzzler import Puzzler, Started, Wish, ending
from klondike.game.state import Game
from klondike.rules.deals import PUZZLE
from klondike.rules.options import Rules
from klondike.runtime.context import Context
from klondike.runtime.ids import derived_id
from klondike.runtime.tasks import with_retries
from klondike.store.kinds import State
from klondike.store.queries import puzzles


class Trying:
    def __init__(self, context: Context, choosing: Choosing, play: Play) -> None:
        self._context, self._store, self._choosing = context, context.store, choosing
        self._playing = play.timed_games.playing

    async def start(self, player: str, request: str, wish: Wish) -> str:
        """The id of the player's open puzzle that meets the wish, or of a new one."""
        game_id = derived_id(self._store.secret, "try", player, request)

        async def attempt() -> str:
            if not (now := await self._context.player_now(player)):
                raise Unauthorized("This player is gone. Say hello again.")
            before = await self._store[Puzzler].fresh(now.id)
            if (resent := await self._store[Game].fresh(game_id)) and resent.puzzle:
                return resent.puzzle
            for started in [each.started for each in before.open if wish.is_met_by(each.started)] if before else []:
                assert before
                if await self._can_go_on(started):
                    return started.puzzle
                await self._store.log.append(before := self._context.after(before, ending(before, started, None)))
            if wish.puzzle and await self._store.read(puzzles.try_at, now.id, wish.puzzle) is not None:
                return wish.puzzle
            puzzle = await self._choosing.choose(now.id, before, wish)
            cut, is_saved = puzzle.cut, self._store[Puzzle].peek(puzzle.id) is not None
            dealt = Dealt(now.id, PUZZLE + puzzle.id, "", Rules(cut.draw), Practice(board=cut.board))
            started = Started(puzzle.id, game_id, wish.series, cut.draw, cut.themes, puzzle.rating)
            await self._store.log.append(
                self._context.evolve(Puzzler, now.id, before, started),
                self._context.evolve(Game, game_id, None, dealt, request),
                *([] if is_saved else [puzzle]),
            )
            return puzzle.id

        return await with_retries(attempt)

    async def ending(self, game: Game) -> list[State]:
        """What is to be committed with the event that has ended an attempt. Only the first finds its try open."""

        async def trying_it(player: str) -> Puzzler | None:
            found = await self._store[Puzzler].fresh(player)
            return found if found and any(each.started.game == game.id for each in found.open) else None

        puzzler = await self._playing(game, trying_it)
        if not puzzler or not (profile := await self._context.player_now(puzzler.id)):
            return []
        (started,) = (each.started for each in puzzler.open if each.started.game == game.id)
        ended = ending(puzzler, started, game)
        states: list[State] = [self._context.after(puzzler, ended)]
        if started.rated and not (profile.barred or profile.bot):
            with suppress(Damaged):
                puzzle = await self._store[Puzzle].fresh(started.puzzle)
                if puzzle and (event := tried(puzzle, puzzler.tally.rating, ended.solved)):
                    states.append(self._context.after(puzzle, event))
        return states

    async def _can_go_on(self, started: Started) -> bool:
        """One whose game or puzzle is lost would otherwise keep its player from all others."""
        with suppress(Damaged):
            game = await self._store[Game].fresh(started.game)
            return bool(game and not game.is_over and await self._store[Puzzle].get(started.puzzle))
        return False
