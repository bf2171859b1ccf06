"""Who owns the site. The first owner claims it, by a link that the server prints."""

import asyncio

from klondike.errors import BadRequest, Forbidden, NotFound
from klondike.features.accounts import Accounts
from klondike.features.accounts.moderators import Actor, Note, check_fit
from klondike.features.accounts.sessions import Welcome, hashed
from klondike.names import Name, tidied
from klondike.runtime.context import Context
from klondike.runtime.ids import random_id
from klondike.runtime.visitor import Visitor
from klondike.store.queries import codes, moderation, site

CLAIM_MS = 7 * 86_400_000


class Ownership:
    def __init__(self, context: Context, accounts: Accounts) -> None:
        self._context, self._store, self._clock = context, context.store, context.clock
        self._sessions, self._moderators, self._passwords = accounts.sessions, accounts.moderators, accounts.passwords

    async def offer(self) -> str | None:
        """Makes a code to claim the site, unless it has an owner. Each node makes its own, and any of them works."""
        if await self._store.read(site.owner):
            return None
        code = random_id() + random_id()
        await self._store.write(codes.add, hashed(code), "claim", None, self._clock() + CLAIM_MS)
        return code

    async def check(self, code: str) -> None:
        if await self._store.read(site.owner):
            raise Forbidden("This site has an owner already.")
        if not await self._store.read(codes.find, hashed(code), self._clock(), "claim"):
            raise Forbidden("This link does not work. Restart the server, and it prints a new one.")

    async def claim(self, visitor: Visitor, request: str, code: str, name: str, password: str) -> Welcome:
        """An account becomes the owner as it is. A guest or a stranger gets this name and password first."""

        async def become_owner(token_hash: str) -> None:
            async def do(note: Note) -> None:
                await self.check(code)
                known = await self._sessions.signed_in(visitor) if visitor.player else None
                if known and (known.barred or known.removed):
                    raise Forbidden("A player who is barred or removed cannot own the site.")
                account = None
                if not (known and known.password_hash):
                    chosen = await asyncio.to_thread(Name.of, tidied(name))
                    account = chosen, await self._passwords.hash(password, visitor.address)
                player = known.id if known else random_id()
                terms = hashed(code), player, account, token_hash, self._clock()
                await self._store.write(moderation.noted, note("make_owner", player), site.claim, *terms)

            await self._moderators.act(Actor.operator(), do)

        owner, token, _ = await self._sessions.spend(visitor, request, code, become_owner)
        welcome = await self._sessions.admit(visitor, owner, token)
        self._sessions.revoked(owner.id)
        return welcome

    async def hand_over(self, by: Actor, player: str, visitor: Visitor | None = None, password: str = "") -> None:
        """The owner gives their password for this. The operator needs none."""
        changed = set[str]()

        async def do(note: Note) -> None:
            await self._moderators.check_owner(by.player)
            former = await self._store.read(site.owner)
            if visitor and not await self._passwords.match(former, password, visitor):
                raise Forbidden("That is not your password.")
            if not (heir := await self._context.player_now(player)):
                raise NotFound("There is no such player.")
            if heir.owns:
                raise BadRequest("That player owns the site already.")
            check_fit(heir)
            await self._store.write(moderation.noted, note("make_owner", heir.id), site.set_owner, heir.id)
            changed.update(each.id for each in (former, heir) if each)

        await self._moderators.act(by, do)
        for each in changed:
            self._sessions.revoked(each)
