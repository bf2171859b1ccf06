"""A player as others see them."""

import secrets
from collections.abc import Collection
from typing import Any

from msgspec import Struct

from klondike.game.duellist import HOUSE_NAMES, HOUSE_PLAYERS
from klondike.phrases import Phrase, phrase
from klondike.store import Store
from klondike.store.queries import players
from klondike.store.queries.players import Profile

_MOODS = (
    "Bold Brisk Calm Clever Dapper Eager Gentle Jolly Keen Lucky Merry Nimble Patient Plucky Quiet Steady Sunny Swift"
)
_ANIMALS = "Badger Beaver Bison Caribou Crane Falcon Fox Hare Heron Husky Lynx Marten Moose Otter Owl Puffin Raven Wolf"


class Named(Struct, frozen=True, gc=False, omit_defaults=True):
    """`name` is null for one who has been deleted."""

    id: str
    name: str | None
    account: bool
    bot: bool = False

    @classmethod
    def of(cls, profile: Profile) -> "Named":
        return cls(profile.id, profile.name, profile.account_name is not None, profile.bot)

    @classmethod
    def in_row(cls, player: str, row: Any, bot: bool = False) -> "Named":
        return cls(player, row.name, row.account_name is not None, bot)


async def names_of(store: Store, ids: Collection[str]) -> dict[str, Named]:
    """Who each id in the log stands for today."""
    found = await store.read(players.now, ids) if ids else {}
    return {each: Named.of(found[each]) if each in found else Named(each, None, False) for each in ids}


async def name_of(store: Store, player: str) -> Phrase | str:
    """As the page shows it. In the protocol a house player is "House player N", which programs may rely on."""
    if level := next((level for level, id in HOUSE_PLAYERS.items() if id == player), None):
        return phrase("{name} (program)", name=HOUSE_NAMES[level])
    return (await names_of(store, [player]))[player].name or phrase("A deleted player")


def guest_name() -> str:
    return f"{secrets.choice(_MOODS.split())} {secrets.choice(_ANIMALS.split())} {secrets.randbelow(90) + 10}"
