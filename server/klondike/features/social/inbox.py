"""A player's inbox. It stores nothing: it is read from what others have done, so it cannot disagree with that."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

import msgspec
from msgspec import Struct

from klondike.errors import Damaged
from klondike.features.accounts.acts import TOLD, Notice
from klondike.features.accounts.names import Named
from klondike.features.social import items
from klondike.features.social.circles import Circles
from klondike.features.social.items import Item
from klondike.game.challenge import LASTS_MS
from klondike.game.duellist import Opponent, Performance, outcome_of
from klondike.game.tournament import Tournament
from klondike.runtime.context import Context
from klondike.runtime.feed import Feed
from klondike.runtime.topics import Changed, TokenRevoked
from klondike.runtime.visitor import Visitor
from klondike.store.queries import moderation, players, social
from klondike.store.streams.games import rules_in

MOST_ITEMS, KEPT_MS = 50, 30 * 86_400_000
PAUSE = 0.5  # Seconds between two readings of one inbox, however fast its news comes.


class InboxView(Struct, tag="inbox"):
    items: list[Item]  # The latest first.
    read_until: int
    unread: int


class Inbox(Feed):
    subject = "inbox"

    def __init__(self, context: Context, circles: Circles) -> None:
        super().__init__(context)
        self._store, self._circles = context.store, circles
        # Each gives a player's items since a moment. An item's `player` needs only its id, since it is named here.
        self.sources: list[Callable[[str, int], AsyncIterator[Item]]] = [
            self._challenges,
            self._duels,
            self._links,
            self._tournaments,
            self._notices,
        ]
        context.bus.subscribe(TokenRevoked, lambda topic: self._heard(Changed(self.subject, topic.player)))
        context.bus.subscribe(Changed, self._tournament_started_or_ended)

    async def open(self, visitor: Visitor) -> InboxView:
        self.follow(visitor, visitor.player)
        return await self.show(visitor.player)

    async def show(self, player: str) -> InboxView:
        """It leaves out whatever comes from someone who is blocked, barred or deleted."""
        since, circle = self.context.clock() - KEPT_MS, await self._circles.of(player)
        found = [item for source in self.sources async for item in source(player, since)]
        blocked = [other for other, tie in circle.ties.items() if tie == "blocks"] if circle else []
        ids = {*blocked, *(item.player.id for item in found if item.player)}
        people = await self._store.read(players.now, ids) if ids else {}
        unwelcome = {people[each].id for each in blocked if each in people}
        shown = []
        for item in sorted(found, key=lambda item: -item.at):
            if item.player:
                other = people.get(item.player.id)
                if not other or other.deleted or other.barred or other.id in unwelcome:
                    continue
                item.player = Named.of(other)
            shown.append(item)
        shown, read_until = shown[:MOST_ITEMS], circle.read_until if circle else 0
        return InboxView(shown, read_until, sum(item.at > read_until and _is_news(item) for item in shown))

    async def push(self, id: str) -> None:
        if not (audience := self.audiences.get(id)):
            return
        changes = audience.changes
        if any(follower.version < changes for follower in audience.followers.values()):
            frame = msgspec.json.encode(await self.show(id))
            await self.tell(id, lambda _, follower: frame if follower.version < changes else None, changes)
            await asyncio.sleep(PAUSE)

    def _tournament_started_or_ended(self, topic: Changed) -> None:
        async def tell_entrants() -> None:
            readers, tournament = [*self.audiences], await self.context.find(Tournament, topic.id)
            if not self.context.invite_only:
                readers = await self._store.read(social.entrants_among, topic.id, readers)
            for player in {*readers, tournament.announced.organiser or ""}:
                self._heard(Changed(self.subject, player))
                await asyncio.sleep(0.02)  # Each reads an inbox, and there may be thousands.

        if topic.subject == "tournament_phase" and self.audiences:
            self.context.tasks.start(tell_entrants())

    async def _challenges(self, player: str, since: int) -> AsyncIterator[Item]:
        rows = await self._store.read(social.challenges_of, player, self.context.clock() - LASTS_MS, MOST_ITEMS)
        own = await self._store.read(players.ids_of, player) if rows else []
        for row in rows:
            if row.sender not in own:
                yield items.ChallengeItem(row.offered_at, _by_id(row.sender), row.id, row.draw, row.rated)
            elif row.receiver not in own:
                receiver = row.receiver and _by_id(row.receiver)
                yield items.SentChallengeItem(row.offered_at, receiver, row.id, row.draw, row.rated)

    async def _duels(self, player: str, since: int) -> AsyncIterator[Item]:
        for row in await self._store.read(social.duels_against, player, since, MOST_ITEMS):
            reader = msgspec.json.decode(row.opponent, type=Opponent)
            outcome = outcome_of(reader.performance, msgspec.json.decode(row.performance, type=Performance))
            duel = reader.game if row.live else row.id  # Each side of a live duel has an id of its own.
            yield items.DuelItem(row.ended_at, _by_id(row.player), duel, row.live, outcome)

    async def _links(self, player: str, since: int) -> AsyncIterator[Item]:
        rows = await self._store.read(social.results_on_links, player, since, MOST_ITEMS)
        for row in {(row.player, row.deal): row for row in rows}.values():  # Each person's first game on each deal.
            figures = row.foundation_cards, row.elapsed_ms
            yield items.LinkItem(row.ended_at, _by_id(row.player), row.game, row.deal, rules_in(row), *figures)

    async def _tournaments(self, player: str, since: int) -> AsyncIterator[Item]:
        """On a closed site, every member hears of a public tournament's start."""
        now, is_club = self.context.clock(), self.context.invite_only
        for row in await self._store.read(social.tournaments_of, player, is_club, since, now, MOST_ITEMS):
            with suppress(Damaged):
                if found := await self._store[Tournament].get(row.id):
                    named = row.id, found.announced.name, found.announced.organiser is None
                    if row.is_over:
                        yield items.TournamentEndedItem(row.closes_at, None, *named)
                    else:
                        yield items.TournamentStartedItem(row.starts_at, None, *named)

    async def _notices(self, player: str, since: int) -> AsyncIterator[Item]:
        for row in await self._store.read(moderation.done_to, player, TOLD, 0, MOST_ITEMS):
            if row.at > since:
                yield items.NoticeItem(row.at, None, Notice(*(getattr(row, name) for name in Notice.__struct_fields__)))


def _by_id(player: str) -> Named:
    return Named(player, None, False)


def _is_news(item: Item) -> bool:
    return not isinstance(item, items.SentChallengeItem)
