"""What a moderator looks through: players, their results, and the log."""

from msgspec import Struct

from klondike.features.accounts.acts import ActName
from klondike.features.accounts.names import Named, names_of
from klondike.features.deals.ids import is_public
from klondike.names import tidied
from klondike.store import Store
from klondike.store.queries import moderation
from klondike.store.queries.players import Profile

PER_PAGE = 50


class Member(Struct):
    player: Named
    seen_at: int
    barred: bool
    moderator: bool
    removed: bool
    owner: bool

    @classmethod
    def of(cls, profile: Profile) -> "Member":
        return cls(
            Named.of(profile), profile.seen_at, profile.barred, profile.moderator, profile.removed, profile.owner
        )


class Members(Struct, tag="members"):
    members: list[Member]
    more: bool  # Whether more players match than are listed.


class RankedResult(Struct):
    game: str
    attempt: int
    deal: str | None  # A secret deal is not named, since it may still be closed.
    foundation_cards: int
    elapsed_ms: int
    moves: int
    ended_at: int


class RankedResults(Struct, tag="ranked_results"):
    results: list[RankedResult]
    next: int | None


class LoggedAct(Struct):
    at: int
    act: ActName
    moderator: Named | None  # None for the operator.
    player: Named | None
    target: str | None  # A game, a tournament or an invitation.
    detail: str  # The name before, the attempt, the tournament's name or the invitation's label.
    weekly: bool  # Whether that tournament is the server's own, whose name each page translates.
    reason: str


class ModerationLog(Struct, tag="moderation_log"):
    acts: list[LoggedAct]
    next: int | None


class Listings:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def members(self, search: str, barred_only: bool) -> Members:
        text = tidied(search) if search.strip() else ""
        found = await self._store.read(moderation.search, text, barred_only, PER_PAGE + 1)
        return Members([*map(Member.of, found[:PER_PAGE])], len(found) > PER_PAGE)

    async def results(self, player: str, skip: int) -> RankedResults:
        rows = await self._store.read(moderation.ranked_results, player, skip, PER_PAGE + 1)
        results = [
            RankedResult(
                row.game,
                row.attempt,
                _public(row.history),
                52 - row.cards_left,
                row.elapsed_ms,
                row.moves,
                row.ended_at,
            )
            for row in rows[:PER_PAGE]
        ]
        return RankedResults(results, skip + PER_PAGE if rows[PER_PAGE:] else None)

    async def log(self, after: int | None, limit: int = PER_PAGE) -> ModerationLog:
        rows = await self._store.read(moderation.acts, after, limit)
        names = await names_of(self._store, {each for row in rows for each in (row.moderator, row.player) if each})
        acts = [
            LoggedAct(
                row.at,
                row.act,
                names.get(row.moderator),
                names.get(row.player),
                row.target,
                row.detail,
                row.weekly,
                row.reason,
            )
            for row in rows
        ]
        return ModerationLog(acts, rows[-1].number if rows and rows[-1].number > 1 else None)


def _public(history_id: str) -> str | None:
    deal = history_id.partition("/")[2]
    return deal if is_public(deal) else None
