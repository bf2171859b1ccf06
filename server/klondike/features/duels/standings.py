"""The ladder, and one player's ratings and duels."""

from msgspec import Struct

from klondike.errors import NotFound
from klondike.features.accounts.names import Named
from klondike.features.duels.view import DuelView, Views
from klondike.game.duellist import HOUSE_PLAYERS, Duellist, DuelTally
from klondike.game.rating import HOUSE_RATINGS, Rating
from klondike.runtime.context import Context
from klondike.store.databases.base import Row
from klondike.store.queries import duels, ranked, social
from klondike.store.streams.duellists import LADDER_ORDER

RUNGS_PER_PAGE, RECENT_DUELS = 50, 20
_LEVELS = {player: level for level, player in HOUSE_PLAYERS.items()}


class Rung(Struct):
    rank: int
    player: Named
    rating: int
    provisional: bool
    duels: int
    won: int


class Ladder(Struct, tag="ladder"):
    draw: int
    total: int
    entries: list[Rung]
    own: Rung | None
    house: dict[int, int]  # Ratings, by level.
    next: str | None


class RatingView(Struct):
    """A player's rating and record in draw 1 or in draw 3."""

    rating: int
    provisional: bool
    duels: int
    won: int
    lost: int
    drawn: int
    streak: int
    best_streak: int
    best_rating: int | None
    best_opponent: int | None
    best_ms: int | None
    chart: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, tally: DuelTally) -> "RatingView":
        rest = (getattr(tally, name) for name in cls.__struct_fields__[2:])
        return cls(tally.rating.points, tally.rating.provisional, *rest)


class HeadToHead(Struct):
    """The reader's duels against this player, live or recorded."""

    won: int
    lost: int
    drawn: int


class ProfileView(Struct, tag="profile"):
    player: Named
    level: int | None  # Set only for a house player.
    ratings: dict[int, RatingView]
    duels: list[DuelView]
    running: str | None  # The running duel, which only its own player is told of.
    head_to_head: HeadToHead | None = None  # These three are between the reader and another person.
    following: bool = False
    blocked: bool = False


class Standings:
    def __init__(self, context: Context, views: Views) -> None:
        self._context, self._store, self._views = context, context.store, views

    async def ladder(self, player: str, draw: int, following: bool, bots: bool, after: str | None) -> Ladder:
        """Provisional ratings come after all the others."""
        start = ranked.cursor(after, len(LADDER_ORDER))
        listing = duels.ladder(draw, bots).followed_by(player) if following else duels.ladder(draw, bots)
        page = await self._store.read(ranked.page, listing, start, RUNGS_PER_PAGE, player)
        rungs, own = [_rung(*each, bots) for each in page.rows], page.own and _rung(*page.own, bots)
        return Ladder(draw, page.total, rungs, own, HOUSE_RATINGS[draw], page.next)

    async def profile(self, viewer: str, player: str) -> ProfileView:
        if not (found := await self._context.player_now(player)):
            raise NotFound("There is no such player.")
        if level := _LEVELS.get(found.id):
            fixed = {draw: RatingView.of(DuelTally(Rating(points[level], 0))) for draw, points in HOUSE_RATINGS.items()}
            return ProfileView(Named.of(found), level, fixed, [], None)
        duellist = await self._store[Duellist].fresh(found.id)
        ratings = {draw: RatingView.of(duellist.tally(draw) if duellist else DuelTally()) for draw in HOUSE_RATINGS}
        recent = await self._views.over(viewer, await self._store.read(duels.of_player, found.id, RECENT_DUELS))
        running = duellist.running.duel if duellist and duellist.running and found.id == viewer else None
        shown = ProfileView(Named.of(found), None, ratings, recent, running)
        if found.id != viewer:
            shown.head_to_head = HeadToHead(*await self._store.read(social.head_to_head, viewer, found.id))
            shown.following = (viewer, found.id) in await self._store.read(social.tied, [viewer], "follows")
            shown.blocked = (viewer, found.id) in await self._store.read(social.tied, [viewer], "blocks")
        return shown


def _rung(rank: int, row: Row, bot: bool) -> Rung:
    return Rung(rank, Named.in_row(row.player, row, bot), -row.minus_rating, bool(row.provisional), row.duels, row.won)
