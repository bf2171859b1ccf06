"""Changing who a player is. Each change is one write, is decided again if another came between, and is made once."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias, TypeVar

from msgspec import Struct

from klondike import names
from klondike.errors import BadRequest, Forbidden, Unauthorized
from klondike.features.accounts.cleanup import Cleanup
from klondike.features.accounts.names import Named
from klondike.features.accounts.passwords import Passwords
from klondike.features.accounts.sessions import Sessions, Welcome, hashed, new_token
from klondike.features.accounts.settings import Changes, PlayerSettings
from klondike.names import Name
from klondike.runtime.context import Context
from klondike.runtime.tasks import with_retries
from klondike.runtime.visitor import Visitor
from klondike.store.databases.base import Query
from klondike.store.queries import accounts, moderation, players, settings
from klondike.store.queries.players import Profile

T = TypeVar("T")
Save: TypeAlias = Callable[..., Awaitable[Any]]  # Like `Store.write`, but also stores the request's receipt.

RECEIPT_MS = 86_400_000  # For this long, a resend is recognised.
REVOKED_MS = 90 * 86_400_000  # How long a device that comes back is told why it was signed out.


class You(Struct, tag="player"):
    player: Named


class AccountChanges:
    def __init__(self, context: Context, sessions: Sessions, cleanup: Cleanup, passwords: Passwords) -> None:
        self._context, self._store, self._sessions, self._cleanup = context, context.store, sessions, cleanup
        self._passwords = passwords

    async def rename(self, visitor: Visitor, request: str, typed: str) -> You:
        player, name = visitor.player, await asyncio.to_thread(Name.of, names.tidied(typed))

        async def change(write: Save) -> None:
            _check_may_take(profile := await self._sessions.profile(player), name)
            await write(accounts.rename, profile.id, name, profile.name != name.shown)

        await self._once(visitor, f"rename {request} {name.shown}", change)
        visitor.name = name.shown
        return You(Named.of((await self._sessions.profile(player))._replace(name=name.shown)))

    async def register(self, visitor: Visitor, request: str, typed: str, password: str) -> You:
        player, name = visitor.player, await asyncio.to_thread(Name.of, names.tidied(typed))

        async def change(write: Save) -> None:
            profile = await self._sessions.profile(player)
            if not profile.password_hash:
                _check_may_take(profile, name)
                await self._store.read(accounts.check_name, name, player)  # The write checks again after the slow hash.
                await write(accounts.register, player, name, await self._passwords.hash(password, visitor.address))
            elif profile.name != name.shown or not await self._passwords.match(profile, password, visitor):
                raise BadRequest("You have an account already.")

        await self._once(visitor, f"register {request} {name.shown}", change)
        visitor.name = name.shown
        return You(Named(player, name.shown, True))

    async def sign_in(self, visitor: Visitor, request: str, name: str, password: str, bring_games: bool) -> Welcome:
        """Tokens are stored only as hashes, so a resend gets the same token only on the same connection."""
        guest, token = visitor.player if bring_games else "", new_token()

        async def attempt() -> tuple[Profile, bool]:
            account = await self.account_named(name)
            if not await self._passwords.match(account, password, visitor) or not account:
                raise Forbidden("That name and password do not match.")
            await self._sessions.check_member(account)
            if (last := visitor.sign_in) and last[0] == request and visitor.player == account.id:
                return account, False
            brought = await self._store.write(accounts.sign_in, account, hashed(token), guest)
            visitor.sign_in = request, token
            return await self._sessions.profile(account.id), brought  # The guest may have brought settings.

        account, brought = await with_retries(attempt)
        assert visitor.sign_in
        return await self.signed_in(visitor, account, visitor.sign_in[1], guest if brought else None)

    async def account_named(self, name: str) -> Profile | None:
        """A player whom a moderator has renamed signs in by the old name, since they learn the new one only then."""
        sought = await asyncio.to_thread(names.Sought.of, name)
        account = await self._store.read(players.account_named, sought)
        return account or await self._store.read(moderation.renamed_from, sought.spelling)

    async def signed_in(self, visitor: Visitor, account: Profile, token: str, brought: str | None) -> Welcome:
        """Finishes a sign-in that has been committed. `brought` is the guest who has joined the account."""
        welcome = await self._sessions.admit(visitor, account, token)
        if brought:
            await self._cleanup.finish(brought)
            self._sessions.revoked(brought)
            self._sessions.revoked(account.id)
        return welcome

    async def change_settings(self, player: str, changes: Changes) -> PlayerSettings:
        """A resend sets the same values again, so it needs no receipt."""
        kept = await self._store.write(settings.change, player, changes)
        self._sessions.revoked(player)  # Every node then reads the player again, and pushes what has changed.
        return PlayerSettings(kept)

    async def sign_out(self, visitor: Visitor, request: str) -> None:
        async def change(write: Save) -> None:
            await write(accounts.sign_out, visitor.token_hash)

        await self._once(visitor, f"sign_out {request}", change)
        self._sign_off(visitor)

    async def change_password(self, visitor: Visitor, request: str, old: str, new: str) -> None:
        async def change(write: Save) -> None:
            if not (profile := await self.confirmed(visitor, old)).password_hash:
                raise BadRequest("A guest has no password. Make an account first.")
            password_hash = await self._passwords.hash(new, visitor.address)
            await write(accounts.set_password, profile, password_hash, self._context.clock(), visitor.token_hash)

        await self._once(visitor, f"change_password {request}", change)
        self._sessions.revoked(visitor.player)

    async def delete(self, visitor: Visitor, request: str, password: str) -> None:
        async def change(write: Save) -> Any:
            return await write(accounts.close, await self.confirmed(visitor, password), self._context.clock())

        closed = await self._once(visitor, f"delete_me {request}", change)
        self._sign_off(visitor)
        await self._cleanup.finish(*closed or ())

    async def prune(self) -> None:
        await self._store.write(accounts.forget_revoked, self._context.clock() - REVOKED_MS)
        while await self._store.write(accounts.drop_receipts, self._context.clock() - RECEIPT_MS, 1000):
            pass

    async def _once(self, visitor: Visitor, request: str, change: Callable[[Save], Awaitable[T]]) -> T | None:
        """Makes the change, or returns None for a resend, even if the change itself has revoked the request's token."""
        receipt = hashlib.sha256(f"{visitor.last_token_hash} {request}".encode()).hexdigest()

        def write(query: Query[..., Any], *arguments: Any) -> Awaitable[Any]:
            return self._store.write(accounts.once, receipt, self._context.clock(), query, *arguments)

        async def attempt() -> T | None:
            if await self._store.read(accounts.has_receipt, receipt):
                return None
            if not visitor.player:
                raise Unauthorized("Say hello first.")
            try:
                return await change(write)
            except (Forbidden, Unauthorized):
                # A copy of this request may have landed meanwhile, and changed the password that it gave.
                if await self._store.read(accounts.has_receipt, receipt):
                    return None
                raise

        return await with_retries(attempt)

    async def confirmed(self, visitor: Visitor, password: str) -> Profile:
        """A change that cannot be undone needs the account's password as well as a token. A guest has no password."""
        profile = await self._sessions.profile(visitor.player)
        if profile.password_hash and not await self._passwords.match(profile, password, visitor):
            raise Forbidden("That is not your password.")
        return profile

    def _sign_off(self, visitor: Visitor) -> None:
        if player := visitor.player:
            self._sessions.leave(visitor)
            self._sessions.revoked(player)


def _check_may_take(profile: Profile, name: Name) -> None:
    if profile.barred and name.shown != profile.name:
        raise Forbidden("You cannot change your name while you are barred.")
