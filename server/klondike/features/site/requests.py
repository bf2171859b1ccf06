"""Claiming the site, and the owner's requests, which are `forbidden` to anyone else."""

from typing import Annotated

from msgspec import Meta, Struct

from klondike.features.accounts.moderators import Actor
from klondike.features.accounts.names import Named
from klondike.features.accounts.sessions import Welcome
from klondike.features.site import Site
from klondike.features.site.backups import Ticket
from klondike.features.site.health import HealthView
from klondike.features.site.settings import SettingView
from klondike.runtime.requests import Id, Name, Ok, Reading, Request, Secret
from klondike.runtime.settings import Setting
from klondike.runtime.visitor import Visitor
from klondike.store.queries import moderation


class SiteView(Struct, tag="site"):
    settings: dict[Setting, SettingView]
    moderators: list[Named]  # Besides the owner.
    health: HealthView


class CheckClaim(Request, tag="check_claim"):
    code: Secret

    cost = 10
    anonymous = True

    async def answer(self, site: Site, visitor: Visitor) -> Ok:
        await site.ownership.check(self.code)
        return Ok()


class Claim(Request, tag="claim"):
    code: Secret
    name: Name = ""
    password: Secret = ""

    cost = 10
    anonymous = True  # A closed site that is new has no member.

    async def answer(self, site: Site, visitor: Visitor) -> Welcome:
        return await site.ownership.claim(visitor, self.key, self.code, self.name, self.password)


class ShowSite(Reading, tag="owner_site"):
    async def answer(self, site: Site, visitor: Visitor) -> SiteView:
        await site.moderators.check_owner(visitor.player)
        moderators = [Named.of(each) for each in await site.context.store.read(moderation.moderators) if not each.owner]
        return SiteView(site.settings.views(), moderators, await site.health.view())


class ChangeSetting(Request, tag="owner_set"):
    setting: Setting
    value: Annotated[str, Meta(max_length=1024)]
    cost = 10

    async def answer(self, site: Site, visitor: Visitor) -> Ok:
        await site.settings.change(Actor(visitor.player, self.key), self.setting, self.value)
        return Ok()


class HandOver(Request, tag="owner_hand_over"):
    player: Id
    password: Secret

    async def answer(self, site: Site, visitor: Visitor) -> Ok:
        await site.ownership.hand_over(Actor(visitor.player, self.key), self.player, visitor, self.password)
        return Ok()


class BackUp(Request, tag="owner_back_up"):
    async def answer(self, site: Site, visitor: Visitor) -> Ok:
        await site.moderators.check_owner(visitor.player)
        site.backups.begin()
        return Ok()


class DownloadBackup(Request, tag="owner_download"):
    password: Secret
    backup: Name | None = None  # By default, the latest.

    async def answer(self, site: Site, visitor: Visitor) -> Ticket:
        return await site.backups.ticket(visitor, Actor(visitor.player, self.key), self.backup, self.password)
