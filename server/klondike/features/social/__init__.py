"""Finding each other: following and blocking, who is online, and the inbox."""

from klondike.features.accounts import Accounts
from klondike.features.social.circles import Circles
from klondike.features.social.inbox import Inbox, InboxView
from klondike.features.social.online import Online, PresenceView
from klondike.runtime.context import Context
from klondike.runtime.feature import Feature


class Social(Feature):
    pushes = (InboxView, PresenceView)

    def __init__(self, context: Context, accounts: Accounts) -> None:
        super().__init__(context)
        self.circles = Circles(context, accounts.sessions)
        self.inbox = self.feeds["followed_inboxes"] = Inbox(context, self.circles)
        self.online = self.feeds["followed_presence"] = Online(context)
