"""One player's duels. They are one stream, so that a player has one running at most, and each moves the rating once."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from klondike.game.events import TimedOut, result_in
from klondike.game.rating import Outcome, Rating, rated
from klondike.game.records import Event, MergedOut, Record
from klondike.game.state import Game

CHART = 100  # How many duels a rating's chart shows.
REMEMBERED = 10  # How many of the latest opponents are remembered.
HOUSE_PLAYERS = {level: f"house{level}" for level in range(1, 6)}  # No player's id is so short.
HOUSE_NAMES = {1: "Pip", 2: "Clover", 3: "Biscuit", 4: "Ember", 5: "Sage"}  # Also in the page's `ui/players/names.js`.


# Why a duel is void: its player or their live opponent backed out before moving, or the server failed.
VoidBy: TypeAlias = Literal["giving_up", "opponent", "server"]


class Performance(Struct, frozen=True, gc=False):
    """One side of a duel."""

    home_at: tuple[int, ...] = ()  # The clock when one card was first home, when two were, and so on.
    moves: int = 0
    program: bool = False

    @classmethod
    def of(cls, game: Game) -> "Performance":
        """The performance in a game that its last event has just ended."""
        result = result_in(game.last.event)
        return cls(game.home_at, game.high.moves, bool(result and result.program))

    @property
    def foundation_cards(self) -> int:
        return len(self.home_at)

    @property
    def elapsed_ms(self) -> int:
        return self.home_at[-1] if self.home_at else 0

    @property
    def is_an_opponent(self) -> bool:
        """Whether this performance is worth recording as an opponent for others."""
        return self.foundation_cards > 0 and not self.program


class Opponent(Struct, frozen=True, gc=False):
    """A copy of all that a duel needs of its opponent, whose own game may be deleted."""

    player: str
    game: str
    rating: Rating
    performance: Performance
    house: int | None = None
    live: bool = False  # A live opponent's performance is empty until they have finished.
    finished: bool = False


class Started(Event, frozen=True):
    duel: str  # Also the id of the player's game.
    draw: int
    deal: str
    starts_at: int
    ends_at: int
    opponent: Opponent
    rated: bool = True
    bot: bool = False  # Whether the player is a bot. Its rated duels are against programs, so pace tells nothing.


class Ended(Event, frozen=True):
    performance: Performance
    outcome: Outcome
    rating: Rating
    void_by: VoidBy | None = None
    duel: str | None = None  # These two are for a live duel: its id, and what the opponent did.
    against: Performance | None = None


class Waiting(Event, frozen=True):
    """The player's game in a live duel has ended while the opponent plays on. They are free to start another."""

    duel: Started
    performance: Performance


class OpponentFinished(Event, frozen=True, tag="opponent_finished"):
    """The other side of `Waiting`. It also makes two games that end at the same moment conflict."""

    performance: Performance


class DuelTally(Struct, frozen=True, gc=False):
    """A player's duels in one draw."""

    rating: Rating = Rating()
    won: int = 0
    lost: int = 0
    drawn: int = 0
    streak: int = 0
    best_streak: int = 0
    best_rating: int | None = None  # Provisional ratings do not count.
    best_opponent: int | None = None  # The highest rating that they have beaten.
    best_ms: int | None = None  # The fastest time for all 52 cards.
    chart: tuple[tuple[int, int], ...] = ()  # When each of the last duels ended, and the rating after it.

    @property
    def duels(self) -> int:
        return self.won + self.lost + self.drawn


class MergedIn(Event, frozen=True, tag="merged_in"):
    """What a guest brought on signing in to this account."""

    tallies: dict[int, DuelTally]
    running: Started | None = None
    waiting: tuple[Waiting, ...] = ()


DuellistEvent: TypeAlias = Started | Waiting | OpponentFinished | Ended | MergedIn | MergedOut


class Duellist(Struct, frozen=True, gc=False):
    id: str  # The player's id.
    last: Record[DuellistEvent]
    tallies: dict[int, DuelTally]  # By draw.
    running: Started | None = None
    previous: tuple[Started, Rating] | None = None  # The duel that ended last, and the rating before it.
    met: tuple[str, ...] = ()  # The latest opponents.
    backed_out: bool = False  # Whether they made their last duel void by giving up.
    waiting: tuple[Waiting, ...] = ()

    @property
    def player(self) -> str:
        return self.id

    def tally(self, draw: int) -> DuelTally:
        return self.tallies.get(draw) or DuelTally()

    def open_duel(self, duel_id: str) -> Started | None:
        """One that has no outcome yet: it is running, or waits for its opponent."""
        duels = (self.running, *(each.duel for each in self.waiting))
        return next((duel for duel in duels if duel and duel.duel == duel_id), None)


def evolve(player: str, before: Duellist | None, record: Record[DuellistEvent]) -> Duellist:
    now = replace(before, last=record) if before else Duellist(player, record, {})
    match event := record.event:
        case Started() if not now.running:
            return replace(now, running=event, tallies={event.draw: DuelTally()} | now.tallies)
        case Waiting() if now.running:
            return replace(now, running=None, waiting=(*now.waiting, event))
        case OpponentFinished() if now.running:
            return replace(now, running=against(now.running, event.performance))
        case Ended() if duel := now.open_duel(event.duel) if event.duel else now.running:
            return _ended(now, against(duel, event.against) if event.against else duel, event)
        case MergedIn():
            tallies = now.tallies | {draw: _joined(now.tally(draw), each) for draw, each in event.tallies.items()}
            waiting = (*now.waiting, *event.waiting)
            return replace(now, tallies=tallies, running=now.running or event.running, waiting=waiting)
        case MergedOut():
            return Duellist(player, record, {})
    raise ValueError("a duel starts while another is running, or ends without having started")


def against(duel: Started, performance: Performance) -> Started:
    """A live duel whose opponent has finished."""
    return replace(duel, opponent=replace(duel.opponent, performance=performance, finished=True))


def outcome_of(own: Performance, other: Performance) -> Outcome:
    """More cards home wins. Time decides only between two wins, since reaching a dead end sooner is no merit."""
    if not own.foundation_cards:
        return "lost"
    lead = own.foundation_cards - other.foundation_cards
    if own.foundation_cards == other.foundation_cards == 52:
        lead = other.elapsed_ms - own.elapsed_ms
    return "won" if lead > 0 else "lost" if lead < 0 else "drawn"


def why_void(game: Game | None, duellist: Duellist | None) -> VoidBy | None:
    """`game` is over, or None if it is damaged or gone. In a live duel, never turning up is backing out too."""
    if not game or (isinstance(game.last.event, TimedOut) and game.last.event.void):
        return "server"
    backs_out = not game.moves and (game.status == "resigned" or game.dealt.rival)
    return "giving_up" if backs_out and not (duellist and duellist.backed_out) else None


def decided(duellist: Duellist, duel: Started, own: Performance, void_by: VoidBy | None = None) -> Ended:
    opponent, rating = duel.opponent, duellist.tally(duel.draw).rating
    outcome = "void" if void_by else outcome_of(own, opponent.performance)
    # A program gains nothing, and nobody loses anything to one.
    by_program = own.program if outcome != "lost" else opponent.live and opponent.performance.program
    if duel.rated and not void_by and (duel.bot or not by_program):
        # Many meetings with one person tell less and less, and they may be the player's own second identity.
        meetings = 0 if opponent.house else duellist.met.count(opponent.player)
        after = rated(rating, opponent.rating, outcome, 1 / (1 + meetings))
        # A newcomer costs nothing to make, so beating newcomers never settles a rating.
        rating = Rating(after.points, rating.deviation) if opponent.rating.provisional else after
    ended = Ended(own, outcome, rating, void_by)
    return replace(ended, duel=duel.duel, against=opponent.performance) if opponent.live else ended


def is_rated_against(own: Rating, opponent: Rating) -> bool:
    """A settled rating is not moved by a provisional one, which could be the same person's second identity."""
    return own.provisional or not opponent.provisional


def merging(guest: Duellist, account: Duellist | None) -> MergedIn:
    """A guest's open duels do not touch a rating of the account's own, or one would sign in only when ahead."""

    def brought(duel: Started) -> Started:
        return replace(duel, rated=False) if account and account.tally(duel.draw).duels else duel

    waiting = tuple(replace(each, duel=brought(each.duel)) for each in guest.waiting)
    return MergedIn(guest.tallies, guest.running and brought(guest.running), waiting)


def _ended(now: Duellist, duel: Started, ended: Ended) -> Duellist:
    tally = now.tally(duel.draw)
    running = now.running if now.running and now.running.duel != duel.duel else None
    waiting = tuple(each for each in now.waiting if each.duel.duel != duel.duel)
    now = replace(now, running=running, waiting=waiting, previous=(duel, tally.rating))
    if ended.void_by:
        return replace(now, backed_out=now.backed_out or ended.void_by == "giving_up")
    tallies = now.tallies | {duel.draw: _counted(tally, duel, ended, now.last.at)}
    return replace(now, tallies=tallies, met=(*now.met, duel.opponent.player)[-REMEMBERED:], backed_out=False)


def _counted(tally: DuelTally, duel: Started, ended: Ended, at: int) -> DuelTally:
    own, rating = ended.performance, ended.rating
    tally = replace(
        tally,
        rating=rating,
        chart=(*tally.chart, (at, rating.points))[-CHART:],
        **{ended.outcome: getattr(tally, ended.outcome) + 1},
    )
    if own.program:  # A program sets no record.
        return replace(tally, streak=0)
    won = ended.outcome == "won"
    streak = (tally.streak + 1) * won
    return _joined(
        replace(tally, streak=streak),
        DuelTally(
            best_streak=streak,
            best_rating=None if rating.provisional else rating.points,
            best_opponent=duel.opponent.rating.points if won else None,
            best_ms=own.elapsed_ms if own.foundation_cards == 52 else None,
        ),
    )


def _joined(own: DuelTally, other: DuelTally) -> DuelTally:
    """Counts add up, and the better record stands. The other's rating is taken only where there is none yet."""
    return replace(
        own if own.duels else other,
        won=own.won + other.won,
        lost=own.lost + other.lost,
        drawn=own.drawn + other.drawn,
        best_streak=max(own.best_streak, other.best_streak),
        best_rating=max(filter(None, (own.best_rating, other.best_rating)), default=None),
        best_opponent=max(filter(None, (own.best_opponent, other.best_opponent)), default=None),
        best_ms=min(filter(None, (own.best_ms, other.best_ms)), default=None),
    )
