"""Challenging a player to a live duel. Nobody's clock starts without them: see `game/challenge.py`."""

import asyncio

import msgspec
from msgspec import Struct

from klondike.errors import BadRequest, Forbidden, IllegalAction, NotFound
from klondike.features.accounts.names import Named, names_of
from klondike.features.accounts.sessions import Sessions
from klondike.features.duels.duelling import Duelling
from klondike.features.duels.feed import DuelFeed
from klondike.features.duels.view import DuelView
from klondike.features.social.circles import Circles
from klondike.game.challenge import LASTS_MS, Challenge, Closed, Offered, State
from klondike.game.duellist import HOUSE_PLAYERS
from klondike.rules.options import DrawCount
from klondike.runtime.context import Context
from klondike.runtime.feed import Feed
from klondike.runtime.ids import derived_id
from klondike.runtime.limits import Throttle
from klondike.runtime.tasks import with_retries
from klondike.runtime.visitor import Visitor
from klondike.store.queries import players, social
from klondike.store.queries.players import Profile

GRACE_SECONDS = 0.5  # The news that a sender is waiting on another node may take a moment to arrive.


class ChallengeView(Struct, tag="challenge"):
    challenge: str
    state: State
    sender: Named
    receiver: Named | None  # None for whoever has the link.
    draw: int
    rated: bool
    duel: str | None  # The reader's own, once it has been accepted.


class Challenges(Feed):
    """A connection that follows its player's own challenge is waiting for it. Its seat is that player's id."""

    subject = "challenge"

    def __init__(
        self, context: Context, sessions: Sessions, circles: Circles, duelling: Duelling, duels: DuelFeed
    ) -> None:
        super().__init__(context)
        self._store, self._sessions, self._circles = context.store, sessions, circles
        self._duelling, self._duels = duelling, duels
        self._throttle = Throttle(context.limits.challenges, "You have sent too many challenges. Wait a while.")

    async def offer(
        self, visitor: Visitor, request: str, other: str | None, draw: DrawCount, rated: bool
    ) -> ChallengeView:
        """Two players have one open challenge at most. If it is the other's, on the same terms, this accepts it."""
        player, challenge_id = visitor.player, derived_id(self._store.secret, "challenge", visitor.player, request)
        found = None if other is None else await self._receiver(player, other)
        receiver, is_bot = found and found.id, (await self._sessions.profile(player)).bot
        if is_bot and not (found and found.bot):
            raise Forbidden("A bot can challenge only another bot.")
        rated = rated and is_bot == bool(found and found.bot)

        async def attempt() -> Challenge:
            if resent := await self._store[Challenge].fresh(challenge_id):
                return resent
            await self._sessions.check_may_duel(player)
            earlier = await self._open_between(player, receiver)
            if earlier and (earlier.offer.draw, earlier.offer.rated) == (draw, rated):
                is_own = await self._sessions.stands_for(player, earlier.offer.sender)
                return earlier if is_own else await self._accept(player, request, earlier.id)
            self._throttle.take(player)
            offered = self.context.evolve(Challenge, challenge_id, None, Offered(player, receiver, draw, rated))
            replaced = [self.context.after(earlier, Closed("cancelled"))] if earlier else []
            locks = [players.locking_unbarred(player), players.locking_live([receiver] if receiver else [])]
            await self._store.log.append(offered, *replaced, also=locks)
            return offered

        return await self.open(visitor, (await with_retries(attempt)).id)

    async def open(self, visitor: Visitor, challenge_id: str) -> ChallengeView:
        shown = await self._show(visitor.player, await self.context.find(Challenge, challenge_id))
        if shown.receiver and visitor.player not in (shown.sender.id, shown.receiver.id):
            raise Forbidden("This challenge is between two other players.")
        if shown.state == "open":
            self.follow(visitor, challenge_id)
            self.seat(visitor, challenge_id, visitor.player)
            self.refresh(challenge_id)  # It may have changed since it was read.
        return shown

    async def accept(self, visitor: Visitor, request: str, challenge_id: str) -> DuelView | ChallengeView:
        """The duel, or else the challenge turned around, for which this connection now waits."""
        challenge = await with_retries(lambda: self._accept(visitor.player, request, challenge_id))
        if duel := (await self._show(visitor.player, challenge)).duel:
            self.unfollow(visitor, challenge_id)
            return self._duels.opened(visitor, await self._duelling.show(visitor.player, duel))
        return await self.open(visitor, challenge_id)

    async def refuse(self, player: str, challenge_id: str) -> ChallengeView:
        """Its receiver declines it, and its sender cancels it."""

        async def attempt() -> ChallengeView:
            shown = await self._show(player, challenge := await self.context.find(Challenge, challenge_id))
            if player not in (shown.sender.id, shown.receiver and shown.receiver.id):
                raise Forbidden("This challenge is between two other players.")
            if shown.state == "open":
                closed = Closed("cancelled" if player == shown.sender.id else "declined")
                await self._store.log.append(self.context.after(challenge, closed))
                shown.state = closed.state
            return shown

        return await with_retries(attempt)

    async def push(self, id: str) -> None:
        if not (challenge := await self._store[Challenge].fresh(id)):
            return
        for visitor, follower in list(self.followers(id).items()):
            if follower.version >= challenge.last.version or challenge.last.version == 1:
                continue
            shown = await self._show(visitor.player, challenge)
            duel = await self._duelling.show(visitor.player, shown.duel) if shown.duel else None
            if visitor in self.followers(id) and visitor.channel.push(msgspec.json.encode(shown)):
                follower.version = challenge.last.version
                if shown.state != "open":
                    self.unfollow(visitor, id)
                if duel:
                    visitor.channel.push(msgspec.json.encode(self._duels.opened(visitor, duel)))

    async def _accept(self, player: str, request: str, challenge_id: str) -> Challenge:
        challenge = await self.context.find(Challenge, challenge_id)
        shown, offer = await self._show(player, challenge), challenge.offer
        if challenge.last.request == request and (shown.duel or shown.sender.id == player):  # A resend.
            return challenge
        sender = shown.sender.id
        is_theirs = shown.receiver.id == player if shown.receiver else True
        if sender == player or not is_theirs:
            raise Forbidden("Only the player who was challenged can accept.")
        if shown.duel:  # Another of their tabs has accepted it.
            return challenge
        is_bot = (await self._sessions.check_may_duel(player)).bot
        if is_bot and not shown.receiver:
            raise Forbidden("A bot can accept only a challenge that names it.")
        known = await self.context.player_now(sender)
        if shown.state != "open" or not known or known.barred or await self._circles.blocks(sender, player):
            raise IllegalAction("This challenge is no longer open.")
        own = await self._duelling.contender(player, challenge_id, is_bot)
        other = await self._duelling.contender(sender, challenge_id, known.bot)
        if own.before and own.before.running:
            raise IllegalAction("Finish your duel first.")
        if (other.before and other.before.running) or not await self._is_waiting(challenge_id, sender):
            after = self.context.after(challenge, Offered(player, sender, offer.draw, offer.rated), request)
            await self._store.log.append(after, also=[players.locking_unbarred(player), players.locking_live([sender])])
            return after
        after = self.context.after(challenge, Closed("accepted", {player: own.duel, sender: other.duel}), request)
        await self._duelling.start_live(own, other, offer.draw, offer.rated, after)
        return after

    async def _is_waiting(self, challenge_id: str, sender: str) -> bool:
        if not self.count(challenge_id, sender) and self._store.relay.has_company():
            await asyncio.sleep(GRACE_SECONDS)
        return self.count(challenge_id, sender) > 0

    async def _receiver(self, player: str, other: str) -> Profile:
        """One who has blocked this player can be challenged like any other, and is never shown it."""
        if other in HOUSE_PLAYERS.values() or not (found := await self.context.player_now(other)) or found.barred:
            raise NotFound("There is no such player.")
        if found.id == player:
            raise BadRequest("You cannot challenge yourself.")
        return found

    async def _open_between(self, player: str, receiver: str | None) -> Challenge | None:
        if receiver is None:
            return None
        theirs = await self._store.read(players.ids_of, receiver)
        for row in await self._store.read(social.challenges_of, player, self.context.clock() - LASTS_MS, None):
            if row.receiver in theirs or (row.receiver and row.sender in theirs):
                found = await self._store[Challenge].fresh(row.id)
                return found if found and not found.closed else None
        return None

    async def _show(self, player: str, challenge: Challenge) -> ChallengeView:
        offer, duels = challenge.offer, challenge.closed.duels if challenge.closed else {}
        names = await names_of(self._store, {offer.sender, *filter(None, [offer.receiver]), *duels})
        own = next((duel for each, duel in duels.items() if names[each].id == player), None)
        state, receiver = challenge.state(self.context.clock()), names.get(offer.receiver or "")
        return ChallengeView(challenge.id, state, names[offer.sender], receiver, offer.draw, offer.rated, own)
