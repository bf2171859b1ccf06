"""Puzzles for tests: the same ones each time, and ways to end them."""

import random
from functools import cache

import msgspec

from klondike.engine.puzzles.cutting import cut_from, engine_game
from klondike.engine.puzzles.lines import line_of, plays
from klondike.game.puzzle import Puzzle
from klondike.game.ways import has_way
from klondike.runtime.ids import random_id


@cache
def cut(draw, number=0):
    chance = random.Random(f"{draw}/{number}")
    while not (found := cut_from(engine_game(draw, chance), draw, chance)):
        pass
    return found


@cache
def with_a_wrong_move(draw):
    """A puzzle, and the actions of a first move that leaves no way."""
    for number in range(100):
        for play in plays((found := cut(draw, number)).board, draw):
            if not has_way(play.after, draw):
                return found, msgspec.to_builtins(line_of((play,)))
    raise AssertionError("no puzzle has a wrong first move")


async def store(server, *cuts):
    """Puts them in a `LocalServer`, and returns their ids."""
    made = [server.node.context.evolve(Puzzle, random_id(), None, each) for each in cuts]
    await server.store.log.append(*made)
    return [each.id for each in made]


def seeded(*ratings, draw=1, **fields):
    return [msgspec.structs.replace(cut(draw), seed=rating, **fields) for rating in ratings]


async def solution(server, puzzle):
    return msgspec.to_builtins((await server.store[Puzzle].get(puzzle["puzzle"])).cut.solution)


async def finish(client, puzzle, *actions):
    """The puzzle as it is shown after these actions."""
    await client.play(await client.ask("open_game", game=puzzle["game"]), *actions)
    return await client.ask("puzzle_open", puzzle=puzzle["puzzle"])


async def solve(server, client, puzzle):
    return await finish(client, puzzle, *await solution(server, puzzle))
