"""One server process: the one place that wires the features together, and hands each request to its own."""

import pkgutil
from collections.abc import Awaitable
from importlib import import_module
from typing import NamedTuple, TypeVar, get_type_hints

from msgspec import Struct

from klondike import features
from klondike.features.accounts import Accounts
from klondike.features.boards import Boards
from klondike.features.bots import Bots
from klondike.features.club import Club
from klondike.features.coach import Coach
from klondike.features.deals import Deals
from klondike.features.duels import Duels
from klondike.features.history import History
from klondike.features.moderation import Moderation
from klondike.features.offline import Offline
from klondike.features.play import Play
from klondike.features.puzzles import Puzzles
from klondike.features.races import Races
from klondike.features.site import Site
from klondike.features.social import Social
from klondike.features.tournaments import Tournaments
from klondike.runtime import requests
from klondike.runtime.clocks import watch_clock
from klondike.runtime.context import Context
from klondike.runtime.feature import Download, Feature, Preview
from klondike.runtime.presence import HEARTBEAT
from klondike.runtime.requests import Request
from klondike.runtime.topics import NewsMissed
from klondike.runtime.visitor import Visitor

F = TypeVar("F", bound=Feature)

CATCH_UP_SECONDS, EXPIRE_SECONDS = 10, 30


class Handler(NamedTuple):
    request: type[Request]
    feature: type[Feature]
    reply: type[Struct]

    @classmethod
    def of(cls, request: type[Request]) -> "Handler":
        """From the annotations of its `answer`."""
        feature, _, reply = get_type_hints(request.answer).values()
        return cls(request, feature, reply)


# A request is any class that gives itself a tag, in the runtime's `requests` or a feature's.
_FEATURES = pkgutil.iter_modules(features.__path__, f"{features.__name__}.")
HANDLERS = {
    str(each.__struct_config__.tag): Handler.of(each)
    for module in (requests, *(import_module(f"{feature.name}.requests") for feature in _FEATURES))
    for each in vars(module).values()
    if isinstance(each, type) and issubclass(each, Request) and each.__struct_config__.tag
}
PUSHES = tuple(dict.fromkeys(push for handler in HANDLERS.values() for push in handler.feature.pushes))


class Node:
    def __init__(self, context: Context) -> None:
        self.context, self.store = context, context.store
        self._features: dict[type[Feature], Feature] = {Feature: Feature(context)}
        self.accounts = self._add(Accounts(context))
        self.site = self._add(Site(context, self.accounts))
        self.social = self._add(Social(context, self.accounts))
        self.deals = self._add(Deals(context, self.accounts))
        self.history = self._add(History(context, self.accounts, self.social, self.deals))
        self.boards = self._add(Boards(context, self.deals))
        self.play = self._add(Play(context, self.deals))
        self.coach = self._add(Coach(context, self.deals, self.history, self.play))
        self.offline = self._add(Offline(context, self.deals, self.history))
        self.puzzles = self._add(Puzzles(context, self.play))
        self.races = self._add(Races(context, self.accounts, self.social, self.deals, self.play))
        self.duels = self._add(Duels(context, self.accounts, self.social, self.deals, self.play))
        self.tournaments = self._add(Tournaments(context, self.accounts, self.deals, self.play))
        self.club = self._add(Club(context, self.accounts, self.tournaments))
        self.bots = self._add(Bots(context, self.accounts))
        self.moderation = self._add(Moderation(context, self.accounts, self.play, self.races, self.tournaments))
        self._answering = {each.request: self._features[each.feature] for each in HANDLERS.values()}

    def answer(self, request: Request, visitor: Visitor) -> Awaitable[Struct]:
        return request.answer(self._answering[type(request)], visitor)

    async def preview(self, path: list[str]) -> Preview | None:
        for feature in self._features.values():
            if preview := await feature.preview(path):
                return preview
        return None

    async def download(self, ticket: str) -> Download | None:
        for feature in self._features.values():
            if download := await feature.download(ticket):
                return download
        return None

    def start(self) -> None:
        context, tasks = self.context, self.context.tasks
        context.bus.subscribe(NewsMissed, lambda _: tasks.soon("missed", self._catch_up))
        tasks.start(self.store.relay.run())
        tasks.start(watch_clock(self.store, context.clock))
        tasks.every(HEARTBEAT, context.presence.heartbeat)
        tasks.every(CATCH_UP_SECONDS, self._catch_up)
        tasks.every(EXPIRE_SECONDS, self._expire)
        for feature in self._features.values():
            feature.start()

    async def stop(self) -> None:
        await self.context.close()

    def registries(self) -> dict[str, int]:
        """The size of everything that grows with use. Each returns to 0 once all have left and the caches expire."""
        sizes = [self.context.sizes(), *(feature.sizes() for feature in self._features.values())]
        return {name: size for some in sizes for name, size in some.items()}

    async def _expire(self) -> None:
        """A cache drops old entries only when it is used, so an idle node would keep them."""
        for cache in self.context.all_caches():
            cache.expire()

    async def _catch_up(self) -> None:
        for feature in self._features.values():
            for feed in feature.feeds.values():
                await feed.catch_up()

    def _add(self, feature: F) -> F:
        self._features[type(feature)] = feature
        return feature
