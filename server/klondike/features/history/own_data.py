"""All that is kept about a player."""

from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Raw, Struct

from klondike.errors import Damaged, NotFound
from klondike.features.accounts.acts import ActName
from klondike.features.accounts.names import Named
from klondike.features.accounts.sessions import Sessions
from klondike.features.deals.access import Access
from klondike.features.history.outlines import Outlines
from klondike.features.history.own_coaching import OwnAssessment, assessments_of, tries_at
from klondike.features.history.saved_games import GameInfo, SavedGames, cursor_after
from klondike.features.social.circles import Circles, CircleView
from klondike.game.duellist import Duellist, DuelTally
from klondike.game.entrant import Entrant, Round, entrant_id
from klondike.game.puzzler import Puzzler, PuzzleTally
from klondike.game.rating import Outcome
from klondike.game.tournament import Tournament
from klondike.game.training import LESSONS, Try
from klondike.game.transcript import Act, acts
from klondike.store import Store
from klondike.store.budget import off_loop
from klondike.store.queries import duels, moderation, players, puzzles, settings, social, tournaments
from klondike.store.queries.games import Wanted

EVENTS_PER_PAGE = 10_000  # A page ends with the game that brings it to this many events.


class OwnDuel(Struct):
    outcome: Outcome
    rating_before: int
    rating: int


class OwnTry(Struct):
    solved: bool
    rating_before: int
    rating: int


class OwnGame(Struct):
    info: GameInfo
    actions: Annotated[Raw, list[Act] | None]
    duel: OwnDuel | None
    assessments: tuple[OwnAssessment, ...] = ()
    retries: tuple[Try, ...] = ()
    puzzle: OwnTry | None = None


class OwnTournament(Struct):
    tournament: str
    name: str
    organised: bool
    rounds: tuple[Round, ...]


class OwnAct(Struct):
    """An act of moderation. It names neither the moderator nor another player."""

    at: int
    act: ActName
    by_me: bool
    detail: str
    reason: str


class OwnChallenge(Struct):
    at: int
    sender: str
    receiver: str | None
    draw: int
    rated: bool
    closed: str | None


class MyData(Struct, tag="my_data"):
    player: Named
    seen_at: int
    barred: bool
    moderator: bool
    removed: bool
    invited: bool  # The code is not given, since it would let them in again as somebody new.
    settings: dict[str, bool | str]
    moderation: list[OwnAct]  # This, `ratings` and `tournaments` are filled on the first page only.
    ratings: dict[int, DuelTally]
    tournaments: list[OwnTournament]
    games: list[OwnGame]
    next: str | None
    circle: CircleView | None = None  # These are on the first page only.
    lessons: tuple[Try, ...] = ()
    challenges: tuple[OwnChallenge, ...] = ()
    puzzles: PuzzleTally | None = None


class OwnData:
    def __init__(
        self,
        store: Store,
        sessions: Sessions,
        access: Access,
        circles: Circles,
        outlines: Outlines,
        saved_games: SavedGames,
    ) -> None:
        self._store, self._access, self._circles = store, access, circles
        self._sessions, self._outlines, self._saved_games = sessions, outlines, saved_games

    async def page(self, player: str, after: str | None) -> MyData:
        """The page names no hidden card, so asking for it costs no first attempt."""
        profile = await self._sessions.profile(player)
        page = await self._saved_games.page(player, Wanted(puzzles=True), after)
        found, events, more = [], 0, page.next
        for saved in page.games:
            with suppress(Damaged, NotFound):
                found.append(own := await self._own_game(player, saved.game))
                events += own.info.version
            if events >= EVENTS_PER_PAGE and saved is not page.games[-1]:
                more = cursor_after(saved.played_at, saved.game)
                break
        ratings, entered = ({}, []) if after else (await self._ratings(player), await self._tournaments(player))
        flags = profile.barred, profile.moderator, profile.removed, bool(profile.invitation)
        chosen = settings.decoded(profile.settings)
        done = [] if after else await self._acts(player)
        data = MyData(Named.of(profile), profile.seen_at, *flags, chosen, done, ratings, entered, found, more)
        if not after:
            data.lessons = await tries_at(self._store, player, LESSONS)
            data.circle = await self._circles.show(player)
            data.puzzles = await self._puzzles(player)
            data.challenges = tuple(
                OwnChallenge(row.offered_at, row.sender, row.receiver, row.draw, row.rated, row.closed)
                for row in await self._store.read(social.challenges_of, player, None, None)
            )
        return data

    async def _puzzles(self, player: str) -> PuzzleTally | None:
        with suppress(Damaged):
            if puzzler := await self._store[Puzzler].fresh(player):
                return puzzler.tally
        return None

    async def _acts(self, player: str) -> list[OwnAct]:
        return [
            OwnAct(row.at, row.act, by_me, *(("", "") if by_me and row.player else (row.detail, row.reason)))
            for row in await self._store.read(moderation.concerning, player)
            for by_me in [row.moderator == player]
        ]

    async def _ratings(self, player: str) -> dict[int, DuelTally]:
        with suppress(Damaged):
            if duellist := await self._store[Duellist].fresh(player):
                return duellist.tallies
        return {}

    async def _tournaments(self, player: str) -> list[OwnTournament]:
        found, ids = [], await self._store.read(players.ids_of, player)
        for each in await self._store.read(tournaments.of_player, player, 0, None):
            with suppress(Damaged):
                if tournament := await self._store[Tournament].get(each):
                    entrant = await self._store[Entrant].fresh(entrant_id(player, each))
                    announced, rounds = tournament.announced, entrant.rounds if entrant else ()
                    found.append(OwnTournament(each, announced.name, announced.organiser in ids, rounds))
        return found

    async def _own_game(self, player: str, game_id: str) -> OwnGame:
        async with self._outlines.of(game_id, None) as outline:
            info = await self._saved_games.describe(player, game := outline.game)
            if info.closed:
                return OwnGame(info, Raw(b"null"), None)
            row = (await self._store.read(duels.by_ids, [game_id])).get(game_id) if info.contest else None
            duel = OwnDuel(row.outcome, row.rating_before, row.rating) if row else None
            row = await self._store.read(puzzles.try_in, game_id) if game.puzzle else None
            tried = OwnTry(row.solved, row.rating_before, row.rating) if row else None
            records = await self._outlines.records(game_id, game.version)
            actions = Raw(await off_loop(lambda: msgspec.json.encode([*acts(records)])))
        is_withheld = await self._access.closed_or_todays(player, [game.dealt.deal])
        assessed = () if is_withheld else tuple(await assessments_of(self._store, game_id))
        return OwnGame(info, actions, duel, assessed, await tries_at(self._store, player, game_id), tried)
