"""Looking for a person to duel, for a few seconds.

A node pairs its own seekers, and tells the other nodes of any that are left. Nothing is stored, so a node that dies
leaves nothing behind. Nobody can be paired twice, because a player's duels are one stream.
"""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from klondike.errors import Refusal
from klondike.features.accounts.names import Named
from klondike.features.accounts.sessions import Sessions
from klondike.features.duels.duelling import Contender, Duelling
from klondike.features.duels.view import DuelView, Views
from klondike.features.social.online import Online
from klondike.game.duellist import Duellist
from klondike.rules.options import DrawCount, Rules
from klondike.runtime.cancelling import forbid_cancelling
from klondike.runtime.context import Context
from klondike.runtime.topics import Changed, Seeking
from klondike.store.databases.base import Conflict
from klondike.store.queries import social

SEEK_SECONDS = 5.0
ROUND_SECONDS = 0.1  # Seekers gather for this long, so that those nearest in rating can be paired.
HEARD_MS = 600  # Another node's seeker is taken to have gone after this long without a word.


@dataclass(eq=False)
class Seeker:
    contender: Contender
    draw: DrawCount
    named: Named | None = None  # None for one on another node.
    is_taken: bool = False  # While their duel is being committed.
    # Their duel, or None if they should ask for it as one who was not paired does.
    outcome: asyncio.Future[DuelView | None] = field(default_factory=asyncio.Future)
    request: asyncio.Task[Any] | None = field(default_factory=asyncio.current_task)

    def take(self) -> None:
        """From here on a duel may be written for them, so it is too late to cancel."""
        self.is_taken = True
        forbid_cancelling(self.request)

    @property
    def pool(self) -> tuple[DrawCount, bool]:
        """People meet people, and bots meet bots."""
        return self.draw, self.contender.bot

    def finish(self, shown: DuelView | None) -> None:
        if not self.outcome.done():
            self.outcome.set_result(shown)


class Seekers:
    def __init__(self, context: Context, sessions: Sessions, online: Online, duelling: Duelling, views: Views) -> None:
        self._context, self._store, self._sessions = context, context.store, sessions
        self._online, self._duelling, self._views = online, duelling, views
        self._here: dict[str, Seeker] = {}
        self._elsewhere: dict[str, tuple[Seeking, int]] = {}  # By player, with when it was heard.
        context.bus.subscribe(Seeking, self._heard_of_seeker)
        context.bus.subscribe(Changed, self._heard_of_duel)

    def __len__(self) -> int:
        return len(self._here) + len(self._heard_lately())

    def waiting(self) -> Iterator[tuple[str, int]]:
        """Each person who is seeking on any node, with their draw."""
        yield from ((player, seeker.draw) for player, seeker in self._here.items() if not seeker.contender.bot)
        yield from ((topic.player, topic.draw) for topic in self._heard_lately() if not topic.bot)

    async def seek(self, player: str, address: str, request: str, draw: DrawCount) -> DuelView:
        if len(self._online.bots if player in self._online.bots else self._online.players) > 1:
            profile = await self._sessions.check_may_duel(player)
            own = await self._duelling.contender(player, request, profile.bot)
            if not _has_a_duel(own):
                self._duelling.throttle.take(address)
                if shown := await self._wait(self._here.setdefault(player, Seeker(own, draw, Named.of(profile)))):
                    return shown
                self._duelling.throttle.give_back(address)
        forbid_cancelling()
        return await self._duelling.start(player, address, request, Rules(draw))

    async def _wait(self, seeker: Seeker) -> DuelView | None:
        self._context.tasks.soon("pair seekers", self._pair)
        self._online.hurry()
        try:
            await asyncio.wait([seeker.outcome], timeout=SEEK_SECONDS)
            return seeker.outcome.result() if seeker.outcome.done() else None
        finally:
            if self._here.get(seeker.contender.player) is seeker:
                del self._here[seeker.contender.player]

    async def _pair(self) -> None:
        while self._here:
            await asyncio.sleep(ROUND_SECONDS)
            free = [each for each in self._here.values() if not each.is_taken and not each.outcome.done()]
            # Of two nodes that each have a seeker, the one with the lower name pairs them.
            others = [topic for topic in self._heard_lately() if topic.node > self._store.relay.node]
            ids = {each.contender.player for each in free} | {topic.player for topic in others}
            blocks = await self._store.read(social.tied, ids, "blocks") if len(ids) > 1 else set()
            for seeker in self._pair_here([each for each in free if each.contender.player in self._here], blocks):
                player = seeker.contender.player
                if fit := [
                    each
                    for each in others
                    if (each.draw, each.bot) == seeker.pool and _may_meet(player, each.player, blocks)
                ]:
                    others.remove(fit[0])
                    seeker.take()
                    self._context.tasks.start(self._start_across(seeker, fit[0]))
                else:
                    self._context.bus.publish(
                        Seeking(self._store.relay.node, player, seeker.contender.duel, *seeker.pool)
                    )

    def _pair_here(self, free: list[Seeker], blocks: set[tuple[str, str]]) -> list[Seeker]:
        """Pairs neighbours in rating, and returns those who are left."""
        left: list[Seeker] = []
        for seeker in sorted(free, key=lambda each: each.contender.rating(each.draw).points):
            player = seeker.contender.player
            if fit := [
                each for each in left if each.pool == seeker.pool and _may_meet(player, each.contender.player, blocks)
            ]:
                left.remove(fit[-1])
                seeker.take()
                fit[-1].take()
                self._context.tasks.start(self._start(fit[-1], seeker))
            else:
                left.append(seeker)
        return left

    async def _start_across(self, seeker: Seeker, topic: Seeking) -> None:
        self._elsewhere.pop(topic.player, None)
        try:
            other = Contender(topic.player, topic.duel, await self._store[Duellist].fresh(topic.player), topic.bot)
            await self._start(seeker, Seeker(other, topic.draw))
        finally:
            seeker.is_taken = False

    async def _start(self, *pair: Seeker) -> None:
        try:
            begun = await self._duelling.start_live(pair[0].contender, pair[1].contender, pair[0].draw, rated=True)
        except (Conflict, Refusal):
            await asyncio.gather(*(self._read_again(each) for each in pair if each.named))
            return
        names = {each.named.id: each.named for each in pair if each.named}
        for seeker, duellist in zip(pair, begun, strict=True):
            if seeker.named and duellist.running:
                seeker.finish(await self._views.running(duellist, duellist.running, names if len(names) == 2 else None))

    async def _read_again(self, seeker: Seeker) -> None:
        """Their duel did not start. Whoever is still free goes on seeking, and the other is answered."""
        player = seeker.contender.player
        with suppress(Refusal):
            await self._sessions.check_may_duel(player)
            seeker.contender = seeker.contender._replace(before=await self._store[Duellist].fresh(player))
            if not _has_a_duel(seeker.contender):
                seeker.is_taken = False
                return
        seeker.finish(None)

    def _heard_lately(self) -> list[Seeking]:
        since = self._context.clock() - HEARD_MS
        self._elsewhere = {player: heard for player, heard in self._elsewhere.items() if heard[1] > since}
        return [topic for topic, _ in self._elsewhere.values()]

    def _heard_of_seeker(self, topic: Seeking) -> None:
        if topic.node != self._store.relay.node:
            if topic.player not in (each.player for each in self._heard_lately()):
                self._online.hurry()
            self._elsewhere[topic.player] = topic, self._context.clock()

    def _heard_of_duel(self, topic: Changed) -> None:
        """Another node, or a challenge, may have given one of this node's seekers a duel."""
        if topic.subject == "seeker":
            self._elsewhere.pop(topic.id, None)
            if (seeker := self._here.get(topic.id)) and not seeker.is_taken:
                seeker.finish(None)


def _has_a_duel(own: Contender) -> bool:
    """Whether one is running, or this very request has been answered before."""
    if not (before := own.before):
        return False
    return bool(
        before.running or before.open_duel(own.duel) or (before.previous and before.previous[0].duel == own.duel)
    )


def _may_meet(one: str, other: str, blocks: set[tuple[str, str]]) -> bool:
    return one != other and (one, other) not in blocks and (other, one) not in blocks
