"""New players. Anyone may become a guest, except on a closed site, where it takes an invitation."""

import asyncio

from klondike.errors import Forbidden
from klondike.features.accounts import names
from klondike.features.accounts.sessions import Sessions, Welcome, hashed, new_token
from klondike.names import Name, tidied
from klondike.runtime.context import Context
from klondike.runtime.ids import could_be_id, random_id
from klondike.runtime.limits import Throttle
from klondike.runtime.visitor import Visitor
from klondike.store.queries import accounts, invitations, players
from klondike.store.queries.players import Profile


class Guests:
    def __init__(self, context: Context, sessions: Sessions) -> None:
        self._context, self._store, self._sessions = context, context.store, sessions
        self._throttle = Throttle(
            context.limits.guests, "Too many new guests have come from this address. Wait a while."
        )

    async def welcome(self, visitor: Visitor, request: str, name: str | None, code: str | None) -> Welcome:
        if self._context.invite_only:
            return await self._invited(visitor, request, name, code)
        guest, token = await self._new(visitor, name), new_token()
        await self._store.write(players.add_guest, guest.id, guest.name or "", hashed(token), guest.seen_at)
        return await self._sessions.admit(visitor, guest, token)

    async def check_invitation(self, code: str) -> None:
        await self._store.read(invitations.check, code if could_be_id(code) else "", self._context.clock())

    async def _invited(self, visitor: Visitor, request: str, name: str | None, code: str | None) -> Welcome:
        if code is None:
            raise Forbidden("This site is for its members. Sign in, or open an invitation.")
        code = code if could_be_id(code) else ""

        async def redeem(token_hash: str) -> None:
            # This comes before the name's check, which would tell a stranger who is a member.
            await self.check_invitation(code)
            guest = await self._new(visitor, name)
            await self._store.write(invitations.redeem, code, guest.id, guest.name or "", token_hash, guest.seen_at)

        guest, token, _ = await self._sessions.spend(visitor, request, code, redeem)
        return await self._sessions.admit(visitor, guest, token)

    async def _new(self, visitor: Visitor, typed: str | None) -> Profile:
        name = names.guest_name() if typed is None else await self._free_name(typed)
        self._throttle.take(visitor.address)
        return Profile(random_id(), name, self._context.clock())

    async def _free_name(self, typed: str) -> str:
        name = await asyncio.to_thread(Name.of, tidied(typed))
        await self._store.read(accounts.check_name, name, None)
        return name.shown
