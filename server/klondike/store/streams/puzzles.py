"""A puzzle: how it was cut, and then its rating after each try. It names no player."""

from sqlalchemy import Boolean, Column, Index, Integer, SmallInteger, Table

from klondike.game.puzzle import Puzzle, PuzzleEvent, evolve, is_daily
from klondike.game.themes import THEMES
from klondike.store.kinds import Kind, Rows, register
from klondike.store.tables import Id, required, schema

THEME_BITS = {theme: 1 << place for place, theme in enumerate(THEMES)}

puzzles = Table(
    "puzzles",
    schema,
    Column("id", Id, primary_key=True),
    *required(version=Integer, daily=Boolean, draw=SmallInteger, rating=Integer, themes=Integer),
    Index("puzzles_by_rating", "daily", "draw", "rating", "themes", "id"),
)


class Puzzles(Kind[Puzzle]):
    state = Puzzle
    prefix = "puzzle/"
    event_types = PuzzleEvent
    evolve = staticmethod(evolve)
    keys = (puzzles.c.id,)

    def rows(self, puzzle: Puzzle) -> Rows:
        row = {
            "id": puzzle.id,
            "version": puzzle.last.version,
            "daily": is_daily(puzzle.id),
            "draw": puzzle.cut.draw,
            "rating": puzzle.rating.points,
            "themes": sum(THEME_BITS[theme] for theme in puzzle.cut.themes),
        }
        return {puzzles: [row]}


PUZZLES = register(Puzzles())
