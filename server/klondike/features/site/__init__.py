"""The site and its owner: claiming it, its settings, its health and its backups."""

from klondike.features.accounts import Accounts
from klondike.features.site.backups import Backups
from klondike.features.site.health import Health
from klondike.features.site.ownership import Ownership
from klondike.features.site.settings import SiteChanged, SiteSettings
from klondike.runtime.context import Context
from klondike.runtime.feature import Download, Feature
from klondike.runtime.topics import NewsMissed, SettingsChanged

RECHECK_SECONDS = 10  # The settings are read this often, in case news of a change was lost.


class Site(Feature):
    pushes = (SiteChanged,)

    def __init__(self, context: Context, accounts: Accounts) -> None:
        super().__init__(context)
        self.moderators = accounts.moderators
        self.ownership = Ownership(context, accounts)
        self.settings = SiteSettings(context, accounts)
        self.backups = Backups(context, accounts)
        self.health = Health(context, self.backups)
        for topic in (SettingsChanged, NewsMissed):
            context.bus.subscribe(topic, lambda _: context.tasks.soon("settings", self.settings.refresh))

    def start(self) -> None:
        self.context.tasks.every(RECHECK_SECONDS, self.settings.refresh)
        self.backups.start()

    async def download(self, ticket: str) -> Download | None:
        return await self.backups.download(ticket)
