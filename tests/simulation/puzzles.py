"""What must hold of puzzles once a simulation is calm."""

from collections import Counter

from sqlalchemy import select

from klondike.game.puzzler import Puzzler
from klondike.rules.deals import PUZZLE
from klondike.store.kinds import KINDS, read_stream
from tests.support import tables


def faults(connection):
    def rows(table):
        return connection.execute(select(table)).all()

    person = {row.id: row.merged_into or row.id for row in rows(tables.players)}
    games, tries = [row for row in rows(tables.games) if row.deal.startswith(PUZZLE)], rows(tables.puzzle_tries)
    if len({(row.player, row.deal) for row in games}) < len(games):
        yield "a player met a puzzle twice"
    # A guest's open try is dropped at a sign-in if the account has met that puzzle.
    met = Counter((person[row.player], row.deal) for row in games)
    ended = {row.id for row in games if row.attempt > 1 or row.status != "playing"}
    rated = {row.game for row in tries}
    if rated - ended or {row.id for row in games if met[person[row.player], row.deal] == 1} & ended - rated:
        yield "the tries disagree with their games"
    kind, counted = KINDS[Puzzler], Counter(person[row.player] for row in tries)
    for row in rows(tables.puzzlers):
        puzzler = kind.fold(row.player, read_stream(connection, kind.prefix + row.player))
        if puzzler.tally.score.tried != counted[row.player]:
            yield f"a try was not counted once, for its player: {row.player}"
