"""Changing a setting, and bringing the change to every node and every open page."""

import asyncio

import msgspec
from msgspec import Struct

from klondike.errors import Forbidden
from klondike.features.accounts import Accounts
from klondike.features.accounts.moderators import Actor, Note
from klondike.runtime.context import Context
from klondike.runtime.settings import DEFAULTS, Setting, checked
from klondike.runtime.tasks import in_slices
from klondike.runtime.topics import SettingsChanged
from klondike.store.queries import moderation, site


class SettingView(Struct):
    value: str
    fixed: bool  # Whether an option of this node gives the value, so that the owner cannot change it.


class SiteChanged(Struct, tag="site_changed"):
    name: str
    welcome: str
    invite_only: bool
    time_zone: str


class SiteSettings:
    def __init__(self, context: Context, accounts: Accounts) -> None:
        self._context, self._store, self._settings = context, context.store, context.settings
        self._sessions, self._moderators = accounts.sessions, accounts.moderators
        self._reading = asyncio.Lock()  # Otherwise an earlier reading could end after a later one, and undo it.

    def views(self) -> dict[Setting, SettingView]:
        return {each: SettingView(self._settings[each], each in self._settings.given) for each in DEFAULTS}

    async def change(self, by: Actor, setting: Setting, typed: str) -> None:
        async def do(note: Note) -> None:
            await self._moderators.check_owner(by.player)
            if setting in self._settings.given:
                raise Forbidden("That is set by an option of the server, so it cannot be changed here.")
            value = await asyncio.to_thread(checked, setting, typed)
            if value != (await self._store.read(site.saved_settings)).get(setting, DEFAULTS[setting]):
                line = note("change_setting", None, setting, value)
                await self._store.write(moderation.noted, line, site.save_setting, setting, value)

        await self._moderators.act(by, do)
        self._context.bus.publish(SettingsChanged())
        await self.refresh()

    async def refresh(self) -> None:
        async with self._reading:
            before = self._news()
            self._settings.saved = await self._store.read(site.saved_settings)
        if self._news() != before:
            self._context.tasks.soon("site", self._tell)

    def _news(self) -> SiteChanged:
        settings = self._settings
        return SiteChanged(settings["name"], settings["welcome"], self._context.invite_only, settings["time_zone"])

    async def _tell(self) -> None:
        frame = msgspec.json.encode(self._news())
        async for some in in_slices([each for visitors in self._sessions.present.values() for each in visitors]):
            for visitor in some:
                visitor.channel.push(frame)
        await self._sessions.dismiss_revoked()  # A site that has closed has no place for those who were removed.
