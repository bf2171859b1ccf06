"""Dealing, playing and watching."""

from klondike.engine.grades import Grade
from klondike.errors import BadRequest
from klondike.features.play import Play
from klondike.features.play.attendance import Whereabouts
from klondike.features.play.games import Command, FoundGame
from klondike.game.actions import Action
from klondike.game.state import Game
from klondike.game.view import View, for_onlookers
from klondike.rules.options import Choices
from klondike.runtime.requests import Id, Ok, Request, storable
from klondike.runtime.visitor import Visitor


class NewGame(Request, tag="new_game"):
    deal: str | None = None
    rules: Choices | None = None
    winnable: bool = False
    grade: Grade | None = None
    ghost: Id | None = None  # The game whose link the player came by.
    cost = 5

    async def answer(self, play: Play, visitor: Visitor) -> View:
        if self.grade and self.deal is not None:
            raise BadRequest("Ask for a deal or for a grade, not both.")
        visitor.check_room(play.context.limits)
        rules = (self.rules or Choices()).rules()
        game = await play.games.new_game(
            visitor.player, self.key, self.deal, rules, self.winnable, grade=self.grade, ghost=self.ghost
        )
        return await play.viewers.open(visitor, game, fresh=game.version == 1)


class OpenGame(Request, tag="open_game"):
    game: str

    async def answer(self, play: Play, visitor: Visitor) -> View:
        return await play.viewers.open(visitor, await play.games.own_game(visitor.player, self.game))


class FindGame(Request, tag="find_game"):
    deal: str | None = None
    rules: Choices | None = None
    prefer: str | None = None

    async def answer(self, play: Play, visitor: Visitor) -> FoundGame:
        return await play.games.find(visitor.player, self.deal, (self.rules or Choices()).rules(), self.prefer)


class Attend(Request, tag="attend"):
    game: str
    player: Whereabouts = "present"

    async def answer(self, play: Play, visitor: Visitor) -> View:
        return await play.attendance.attend(visitor, self.game, self.player)


class CloseGame(Request, tag="close_game"):
    game: str
    cost = 1

    async def answer(self, play: Play, visitor: Visitor) -> Ok:
        play.viewers.unfollow(visitor, self.game)
        return Ok()


class PlayAction(Request, tag="play"):
    game: str
    version: int
    action: Action
    follows: Id | None = None
    cost = 1

    async def answer(self, play: Play, visitor: Visitor) -> View:
        follows = self.follows and storable(self.follows)
        command = Command(visitor.player, self.key, self.game, self.version, self.action, follows)
        return await play.viewers.answering(visitor, command.request, play.games.play(command))


class Watch(Request, tag="watch"):
    game: str

    async def answer(self, play: Play, visitor: Visitor) -> View:
        visitor.check_room(play.context.limits)
        game = await play.context.find(Game, self.game)
        await play.access.check_watch(visitor.player, game)
        if await play.access.owns(visitor.player, game):
            return await play.viewers.open(visitor, game)
        await play.showings.note(visitor.player, game.dealt.deal, "game")
        return for_onlookers(await play.viewers.open(visitor, game, watching=True))
