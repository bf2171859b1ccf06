"""One player's tries at puzzles, and the rating that they fold into."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Boolean, Column, Connection, Index, Integer, Table, delete, select

from klondike.game.puzzler import Ended, Puzzler, PuzzlerEvent, evolve, merging
from klondike.game.records import MergedOut
from klondike.game.state import Game
from klondike.store import kinds
from klondike.store.databases.bulk import Values
from klondike.store.kinds import Kind, Loss, Merge, Rows, Summary, among, register
from klondike.store.streams.games import GAMES, check_dealers
from klondike.store.streams.puzzles import PUZZLES
from klondike.store.tables import Id, Time, players, required, schema

puzzlers = Table(
    "puzzlers",
    schema,
    Column("player", Id, primary_key=True),
    *required(version=Integer, rating=Integer),
)

# The tries that have ended. `rating` is the player's afterwards, and `streak` the length that it gave or ended.
puzzle_tries = Table(
    "puzzle_tries",
    schema,
    Column("game", Id, primary_key=True),
    *required(player=Id, puzzle=Id, started_at=Time, ended_at=Time, solved=Boolean, moves=Integer),
    *required(rating_before=Integer, rating=Integer, puzzle_rating=Integer),
    Column("streak", Integer),
    Index("puzzle_tries_by_player", "player", "puzzle"),
)


class Puzzlers(Kind[Puzzler]):
    state = Puzzler
    prefix = "puzzler/"
    event_types = PuzzlerEvent
    evolve = staticmethod(evolve)
    keys = (puzzlers.c.player,)
    lasting_keys = (puzzle_tries.c.player,)
    personal = True
    after_sign_in = MergedOut, Ended
    witness = Game

    def rows(self, puzzler: Puzzler) -> Rows:
        row = {"player": puzzler.id, "version": puzzler.last.version, "rating": puzzler.tally.rating.points}
        return {puzzlers: [row]}

    def lasting_rows(self, puzzler: Puzzler) -> Rows:
        return {puzzle_tries: _try_rows(puzzler)}

    def merge(self, connection: Connection, guest: Puzzler, account: Puzzler | None) -> Merge | None:
        if not (guest.open or guest.tally.score.tried):
            return None
        own = account.id if account else ""
        ids = select(players.c.id).where((players.c.id == own) | (players.c.merged_into == own))
        ended = select(puzzle_tries.c.puzzle).where(puzzle_tries.c.player.in_(ids))
        met = among(connection, ended, puzzle_tries.c.puzzle, (each.started.puzzle for each in guest.open))
        return Merge(merging(guest, account, {row.puzzle for row in met}))

    def erase(self, connection: Connection, player: str) -> list[str] | None:
        """There may be thousands of tries, so they go first, a few at a time."""
        some = select(puzzle_tries.c.game).filter_by(player=player).limit(kinds.ERASED_STREAMS)
        if connection.execute(delete(puzzle_tries).where(puzzle_tries.c.game.in_(some))).rowcount:
            return []
        return super().erase(connection, player)

    def summary(self, states: Sequence[Puzzler]) -> Summary[Puzzler]:
        begun = {each.started for state in states for each in state.open}
        names = {GAMES.prefix + each.game for each in begun} | {PUZZLES.prefix + each.puzzle for each in begun}
        return Summary(states[-1], names)

    def check_witnesses(self, connection: Connection, some: Sequence[Summary[Game]]) -> Iterator[Loss]:
        """A player's log is long, so it is replayed only for a game that has no row to vouch for it."""
        tried, key = [each.last for each in some if each.last.puzzle], puzzle_tries.c.game
        ended = {row.game for row in among(connection, select(key), key, (game.id for game in tried))}
        return check_dealers(connection, self, [(game, game.dealt.player) for game in tried if game.id not in ended])


register(Puzzlers())


def _try_rows(puzzler: Puzzler) -> list[Values]:
    if not (isinstance(ended := puzzler.last.event, Ended) and puzzler.previous):
        return []
    tried, before = puzzler.previous
    return [
        {
            "game": tried.started.game,
            "player": puzzler.id,
            "puzzle": ended.puzzle,
            "started_at": tried.at,
            "ended_at": puzzler.last.at,
            "solved": ended.solved,
            "moves": ended.moves,
            "rating_before": before.rating.points,
            "rating": ended.rating.points,
            "puzzle_rating": tried.started.against.points,
            "streak": before.streak + ended.solved if tried.started.series == "streak" else None,
        }
    ]
