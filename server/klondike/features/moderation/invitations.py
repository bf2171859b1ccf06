"""Making, listing and revoking invitations. `accounts` redeems them."""

from collections.abc import Sequence

from msgspec import Struct

from klondike.errors import NotFound
from klondike.features.accounts.moderators import Actor, Moderators, Note
from klondike.features.accounts.names import Named, names_of
from klondike.names import tidied
from klondike.runtime.context import Context
from klondike.runtime.ids import could_be_id
from klondike.store.databases.base import Row
from klondike.store.queries import invitations, moderation

LONGEST_LABEL = 60
SHORTEST_DAYS, USUAL_DAYS, LONGEST_DAYS = 0.001, 7, 3650


class Invitation(Struct):
    code: str
    state: invitations.State
    label: str
    maker: Named | None  # None for the operator.
    made_at: int
    expires_at: int | None
    uses: int | None
    used: int


class Invitations:
    def __init__(self, context: Context, moderators: Moderators) -> None:
        self._clock, self._store, self._moderators = context.clock, context.store, moderators

    async def make(self, by: Actor, label: str, uses: int | None, days: float | None) -> Invitation:
        code = self._moderators.derived(by, "invitation")

        async def do(note: Note) -> None:
            now, shown = self._clock(), tidied(label, LONGEST_LABEL) if label.strip() else ""
            expires_at = None if days is None else now + round(days * 86_400_000)
            terms = {"maker": by.player, "label": shown, "uses": uses, "expires_at": expires_at}
            await self._store.write(
                moderation.noted, note("invite", None, code, shown), invitations.add, code, now, **terms
            )

        await self._moderators.act(by, do)
        return await self._one(code)

    async def revoke(self, by: Actor, code: str) -> Invitation:
        """The players who have already used the invitation stay members."""

        async def do(note: Note) -> None:
            if (found := await self._one(code)).state != "revoked":
                line = note("revoke", None, code, found.label)
                await self._store.write(moderation.noted, line, invitations.revoke, code)

        await self._moderators.act(by, do)
        return await self._one(code)

    async def listed(self, limit: int | None) -> list[Invitation]:
        return await self._shown(await self._store.read(invitations.listed, self._clock(), limit))

    async def find(self, code: str | None) -> Invitation | None:
        row = await self._store.read(invitations.find, code) if code and could_be_id(code) else None
        return (await self._shown([row]))[0] if row else None

    async def _one(self, code: str) -> Invitation:
        if found := await self.find(code):
            return found
        raise NotFound("There is no such invitation.")

    async def _shown(self, rows: Sequence[Row]) -> list[Invitation]:
        makers, now = await names_of(self._store, {row.maker for row in rows if row.maker}), self._clock()
        return [
            Invitation(
                code=row.code,
                state=invitations.state_of(row, now),
                label=row.label,
                maker=makers.get(row.maker),
                made_at=row.made_at,
                expires_at=row.expires_at,
                uses=row.uses,
                used=row.used,
            )
            for row in rows
        ]
