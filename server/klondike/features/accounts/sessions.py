"""Who is who: tokens, and the connections that speak for them."""

import hashlib
import secrets
from collections.abc import Awaitable, Callable
from typing import TypeVar

import msgspec
from msgspec import Struct

from klondike.errors import Forbidden, Revoked, RevokedBy, Unauthorized
from klondike.features.accounts.acts import Notice, Notices, unseen_notices
from klondike.features.accounts.names import Named
from klondike.features.accounts.settings import PlayerSettings
from klondike.phrases import translatable
from klondike.runtime.context import Context
from klondike.runtime.ids import derived_id, random_id
from klondike.runtime.tasks import in_slices, with_retries
from klondike.runtime.topics import TokenRevoked, VisitorBehind, VisitorLeft
from klondike.runtime.visitor import Visitor
from klondike.store.queries import moderation, players, settings
from klondike.store.queries.players import Profile

T = TypeVar("T")

DAY_MS = 86_400_000
UNIQUE_ID = 16  # A request's id of fewer characters may well be the same as another stranger's.
_REVOKED: dict[RevokedBy, str] = {
    "password_changed": translatable("This account's password was changed on another device. Sign in again to go on."),
    "password_reset": translatable("A moderator has reset this account's password. Ask them how to get back in."),
    "deleted": translatable("This account has been deleted, with its games and results."),
}


class Welcome(Struct, tag="welcome"):
    player: Named
    token: str
    public_url: str | None
    now: int
    invite_only: bool
    barred: bool
    moderator: bool
    notices: list[Notice]
    settings: dict[str, bool | str]
    owner: bool
    protocol: int = 1


class Renamed(Struct, tag="renamed"):
    player: Named


class Sessions:
    def __init__(self, context: Context) -> None:
        self._context, self._store = context, context.store
        self.present: dict[str, dict[Visitor, None]] = {}  # Each player's connections, oldest first.

    async def hello(self, visitor: Visitor, token: str) -> Welcome:
        now = self._context.clock()
        if not (profile := await self._store.read(players.by_token, hashed(token))):
            visitor.last_token_hash = visitor.token_hash or hashed(token)
            if by := await self._store.read(players.revoked_by, hashed(token)):
                raise Revoked(_REVOKED[by], by)
            raise Unauthorized("This token is not known here. It may have been signed out.")
        if profile.seen_at < now - DAY_MS:
            self._context.tasks.start(self._store.write(players.change, profile.id, seen_at=now))
        return await self.admit(visitor, profile, token)

    async def knows(self, token: str) -> bool:
        return await self.holder(hashed(token)) is not None

    async def holder(self, token_hash: str) -> Profile | None:
        return await self._store.read(players.by_token, token_hash)

    async def signed_in(self, visitor: Visitor) -> Profile:
        """The connection's player. This asks the database, since news of a revoked token takes a moment to arrive."""
        if profile := await self.holder(visitor.token_hash):
            return profile
        raise Unauthorized("This token is not known here. It may have been signed out.")

    async def spend(
        self, visitor: Visitor, request: str, code: str, use: Callable[[str], Awaitable[T]]
    ) -> tuple[Profile, str, T | None]:
        """Lets someone in by a code. `use` spends the code, and stores the hash of the token that it is given.

        The token is derived from the request, so a resend finds the same player and does not use the code twice.
        Returns the player, the token, and what `use` returned, which is None for a resend.
        """
        visitor.salt = visitor.salt or random_id()
        sender = code, request, "" if len(request) >= UNIQUE_ID else visitor.salt
        token = "".join(derived_id(self._store.secret, f"token {part}", *sender) for part in range(4))

        async def attempt() -> T | None:
            try:
                return None if await self.knows(token) else await use(hashed(token))
            except Forbidden:
                if await self.knows(token):  # A copy of this request has just taken the last use.
                    return None
                raise

        result = await with_retries(attempt)
        if not (profile := await self.holder(hashed(token))):
            raise Unauthorized("This player is gone. Say hello again.")
        return profile, token, result

    def leave(self, visitor: Visitor) -> None:
        """Detaches the connection from its player, and from everything that it follows."""
        self._context.bus.publish(VisitorLeft(visitor))

    def forget(self, visitor: Visitor) -> None:
        if visitors := self.present.get(visitor.player):
            visitors.pop(visitor, None)
            if not visitors:
                del self.present[visitor.player]
                self._context.presence.change(_presence_of(visitor), -1)
        visitor.player = visitor.token_hash = ""

    async def profile(self, player: str) -> Profile:
        profile = await self._store.read(players.by_id, player)
        if not profile or profile.deleted or profile.merged_into:
            raise Unauthorized("This player is gone. Say hello again.")
        return profile

    async def check_may_compete(self, player: str) -> Profile:
        if (profile := await self.check_may_duel(player)).bot:
            raise Forbidden("A bot can duel, but cannot join a race or a tournament.")
        return profile

    async def check_may_duel(self, player: str) -> Profile:
        if (profile := await self.profile(player)).barred:
            raise Forbidden("You are barred from competing on this server.")
        return profile

    async def check_member(self, profile: Profile) -> None:
        if self._is_shut_out(profile):
            if reason := await self._store.read(moderation.reason_for_removal, profile.id):
                raise Forbidden("A moderator has removed you from this site. Reason: {reason}", reason=reason)
            raise Forbidden("A moderator has removed you from this site.")

    def _is_shut_out(self, profile: Profile) -> bool:
        return profile.removed and self._context.invite_only

    async def stands_for(self, player: str, logged_id: str) -> bool:
        """Whether an id in the log is this player's, or that of a guest who signed in as them."""
        return logged_id == player or logged_id in await self._store.read(players.ids_of, player)

    def revoked(self, player: str) -> None:
        self._context.bus.publish(TokenRevoked(player))

    async def dismiss_revoked(self, player: str | None = None) -> None:
        """Closes the connections whose token or rights have changed, and pushes the rest their player's news.

        Without a player, it looks at every connection.
        """
        groups = self.present.values() if player is None else [self.present.get(player, {})]
        async for some in in_slices([visitor for visitors in groups for visitor in visitors]):
            held = [(visitor, visitor.token_hash, visitor.name) for visitor in some if visitor.token_hash]
            live = await self._store.read(players.by_tokens, [token for _, token, _ in held])
            for visitor, token, name in held:
                if visitor.token_hash != token:
                    continue
                if not (profile := live.get(token)) or _rights(profile) != visitor.rights or self._is_shut_out(profile):
                    visitor.channel.dismiss()
                    continue
                if profile.name != name == visitor.name:  # The connection did not rename its player during the read.
                    self._tell_name(visitor, profile)
                if profile.settings != visitor.settings:
                    self._tell_settings(visitor, profile)
                if profile.last_notice > visitor.last_notice:
                    await self._tell_notices(visitor, profile)

    async def _tell_notices(self, visitor: Visitor, profile: Profile) -> None:
        notices = await unseen_notices(self._store, profile)
        if visitor.player != profile.id or visitor.last_notice >= profile.last_notice:
            return
        if not notices or visitor.channel.push(msgspec.json.encode(Notices(notices))):
            visitor.last_notice = profile.last_notice

    def _tell_name(self, visitor: Visitor, profile: Profile) -> None:
        if visitor.channel.push(msgspec.json.encode(Renamed(Named.of(profile)))):
            visitor.name = profile.name
            self._context.bus.publish(VisitorBehind(visitor))  # A race shows the new name.

    def _tell_settings(self, visitor: Visitor, profile: Profile) -> None:
        if visitor.channel.push(msgspec.json.encode(PlayerSettings(settings.decoded(profile.settings)))):
            visitor.settings = profile.settings

    async def admit(self, visitor: Visitor, profile: Profile, token: str) -> Welcome:
        await self.check_member(profile)
        notices = await unseen_notices(self._store, profile)
        self.leave(visitor)
        visitor.last_notice, visitor.settings = profile.last_notice, profile.settings
        visitor.player, visitor.name, visitor.rights = profile.id, profile.name, _rights(profile)
        visitor.token_hash = visitor.last_token_hash = hashed(token)
        # All of a player's connections count as one, so they keep the kind of the first until all have closed.
        visitor.bot = next((other.bot for other in self.present.get(profile.id, {})), profile.bot)
        if profile.id not in self.present:
            self._context.presence.change(_presence_of(visitor), +1)
        self.present.setdefault(profile.id, {})[visitor] = None
        site = self._context.public_url, self._context.clock(), self._context.invite_only
        chosen = settings.decoded(profile.settings)
        return Welcome(
            Named.of(profile), token, *site, profile.barred, profile.moderates, notices, chosen, profile.owns
        )


def _rights(profile: Profile) -> tuple[bool, ...]:
    return profile.barred, profile.moderator, profile.removed, profile.owner, profile.bot


def _presence_of(visitor: Visitor) -> str:
    return f"{'bot' if visitor.bot else 'player'}/{visitor.player}/online"


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hashed(token: str) -> str:
    """A token is 256 random bits, so a fast hash is as good as a slow one."""
    return hashlib.sha256(token.encode()).hexdigest()
