"""Who is who: guests and accounts, their names, passwords and tokens."""

from klondike.features.accounts.acts import Notices
from klondike.features.accounts.changes import AccountChanges
from klondike.features.accounts.cleanup import Cleanup
from klondike.features.accounts.codes import Codes
from klondike.features.accounts.guests import Guests
from klondike.features.accounts.moderators import Moderators
from klondike.features.accounts.passwords import Passwords
from klondike.features.accounts.sessions import Renamed, Sessions
from klondike.features.accounts.settings import PlayerSettings
from klondike.phrases import phrase
from klondike.runtime.context import Context
from klondike.runtime.feature import PRUNE_SECONDS, Feature, Preview
from klondike.runtime.topics import NewsMissed, TokenRevoked, VisitorLeft

RECHECK_SECONDS = 30  # All connections are checked this often, in case news of a revoked token or a bar was lost.


class Accounts(Feature):
    pushes = (Renamed, Notices, PlayerSettings)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        sessions = self.sessions = Sessions(context)
        self.cleanup = Cleanup(context, sessions)
        self.guests = Guests(context, sessions)
        self.moderators = Moderators(context, sessions)
        self.passwords = Passwords(context.limits)
        self.changes = AccountChanges(context, sessions, self.cleanup, self.passwords)
        self.codes = Codes(context, sessions, self.changes, self.passwords)
        bus, tasks = context.bus, context.tasks
        bus.subscribe(VisitorLeft, lambda topic: sessions.forget(topic.visitor))
        bus.subscribe(TokenRevoked, lambda topic: tasks.start(sessions.dismiss_revoked(topic.player)))
        bus.subscribe(NewsMissed, lambda _: tasks.soon("revoked", sessions.dismiss_revoked))

    def start(self) -> None:
        tasks = self.context.tasks
        tasks.every(1, self.moderators.notice_commands)
        tasks.every(10, self.cleanup.sweep)
        tasks.every(RECHECK_SECONDS, self.sessions.dismiss_revoked)
        for prune in (self.changes.prune, self.codes.prune, self.cleanup.prune_guests):
            tasks.every(PRUNE_SECONDS, prune)

    async def preview(self, path: list[str]) -> Preview | None:
        match path:
            case ["join", _]:
                return Preview(phrase("An invitation to play solitaire"))
        return None

    def sizes(self) -> dict[str, int]:
        return {"players": len(self.sessions.present)}
