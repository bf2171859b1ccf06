"""Who may moderate, and the log in which each of their acts commits."""

import unicodedata
from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol

from klondike.errors import BadRequest, Forbidden
from klondike.features.accounts.acts import TOLD, ActName
from klondike.features.accounts.sessions import Sessions
from klondike.runtime.context import Context
from klondike.runtime.ids import derived_id, random_id
from klondike.runtime.requests import Name, Request
from klondike.runtime.tasks import with_retries
from klondike.runtime.topics import NewsMissed
from klondike.runtime.visitor import Visitor
from klondike.store.databases.bulk import Write, inserting, updating
from klondike.store.queries import moderation
from klondike.store.queries.players import Profile
from klondike.store.tables import moderation as log
from klondike.store.tables import players

LONGEST_REASON = 200


class Actor(NamedTuple):
    player: str | None  # None for the operator, at the command line.
    request: str
    reason: str = ""  # Shown to the player that the act concerns.

    @classmethod
    def operator(cls, reason: str = "") -> "Actor":
        return cls(None, random_id(), reason)


class Act(Request, kw_only=True):
    """A request that goes into the moderators' log."""

    reason: Name = ""

    def by(self, visitor: Visitor) -> Actor:
        return Actor(visitor.player, self.key, self.reason)


class Note(Protocol):
    def __call__(
        self, act: ActName, player: str | None = None, target: str | None = None, detail: str = ""
    ) -> list[Write]:
        """The line in the log, to be committed with the act."""


def unlogged(act: ActName, player: str | None = None, target: str | None = None, detail: str = "") -> list[Write]:
    """A `Note` that logs nothing, for an act that needs no moderator's rights."""
    return []


def check_fit(player: Profile) -> None:
    """Refuses a player who cannot be made a moderator, or the owner."""
    if not player.password_hash:
        raise BadRequest("That player is a guest. A moderator must first add a password, under Account.")
    if player.barred:
        raise BadRequest("That player is barred. Lift the bar first.")
    if player.removed:
        raise BadRequest("That player is removed. Readmit them first.")


class Moderators:
    def __init__(self, context: Context, sessions: Sessions) -> None:
        self._context, self._store, self._sessions = context, context.store, sessions
        self._last_commands = 0, 0  # The number of the latest command-line act, at each of the last two looks.

    async def include(self, player: str) -> bool:
        return (await self._sessions.profile(player)).moderates

    async def check(self, player: str | None) -> None:
        if player is not None and not await self.include(player):
            raise Forbidden("Only a moderator can do that.")

    async def check_owner(self, player: str | None) -> None:
        if player is not None and not (await self._sessions.profile(player)).owns:
            raise Forbidden("Only the site's owner can do that.")

    async def act(self, by: Actor, do: Callable[[Note], Awaitable[None]]) -> None:
        """Checks the actor's rights, and runs `do` once for each request.

        An act takes the log's next number, so it commits only if no other came after it began to decide. Appointments
        and bars are acts too: who is a moderator cannot change between the check and the commit.
        """
        receipt, reason, told = self.derived(by, "act"), " ".join(by.reason.split()), set[str]()
        if len(reason) > LONGEST_REASON or any(unicodedata.category(each) in ("Cc", "Cs") for each in reason):
            raise BadRequest("A reason is one line of at most {most} characters.", most=LONGEST_REASON)

        async def attempt() -> None:
            number = await self._store.read(moderation.last_number) + 1
            await self.check(by.player)

            def note(
                act: ActName, player: str | None = None, target: str | None = None, detail: str = ""
            ) -> list[Write]:
                done = {"number": number, "receipt": receipt, "at": self._context.clock(), "moderator": by.player}
                what = {"act": act, "player": player, "target": target, "detail": detail, "reason": reason}
                if not (player and act in TOLD):
                    return [inserting(log, [done | what])]
                told.add(player)
                return [inserting(log, [done | what]), updating(players, [{"id": player, "last_notice": number}])]

            if not await self._store.read(moderation.has_receipt, receipt):
                await do(note)

        await with_retries(attempt)
        for player in told:
            self._sessions.revoked(player)

    def derived(self, by: Actor, purpose: str) -> str:
        """A secret that is derived from the request, so a resend gets the same one."""
        return derived_id(self._store.secret, purpose, by.player or "", by.request)

    async def notice_commands(self) -> None:
        """Polls for acts from the command line. Each is announced twice, since a bar ends games after it is logged."""
        before, latest = self._last_commands
        self._last_commands = latest, await self._store.read(moderation.last_command)
        if self._last_commands[1] != before:
            self._context.bus.publish(NewsMissed())
