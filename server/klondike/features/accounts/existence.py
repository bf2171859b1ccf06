"""A page whose token has stopped working asks whether its account is still there, so as to say what has happened."""

from msgspec import Struct

from klondike.runtime.ids import could_be_id
from klondike.store import Store
from klondike.store.queries import players


class Existence(Struct, tag="existence"):
    exists: bool


async def existence(store: Store, player: str) -> Existence:
    """An id cannot be guessed, so a stranger to a closed site learns nothing by asking."""
    profile = await store.read(players.by_id, player) if could_be_id(player) else None
    return Existence(profile is not None and profile.name is not None)
