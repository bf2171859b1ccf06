"""What moderators do, and telling a player what was done to them."""

from typing import Literal, TypeAlias

from msgspec import Struct

from klondike.store import Store
from klondike.store.queries import moderation
from klondike.store.queries.players import Profile

ActName: TypeAlias = Literal[
    "make_owner",
    "change_setting",
    "download_backup",
    "appoint",
    "dismiss",
    "rename",
    "bar",
    "unbar",
    "remove",
    "readmit",
    "reset_password",
    "strike",
    "invite",
    "revoke",
    "pin",
    "close_tournament",
    "unlist_tournament",
    "list_tournament",
    "remove_entrant",
    "reinstate_entrant",
]
TOLD: tuple[ActName, ...] = (
    "rename",
    "bar",
    "unbar",
    "reset_password",
    "strike",
    "remove_entrant",
    "reinstate_entrant",
)
NOTICES_AT_ONCE = 20


class Notice(Struct):
    """An act, as the player that it was done to is told of it. It does not name the moderator."""

    number: int
    at: int
    act: ActName
    target: str | None  # A game or a tournament.
    detail: str  # The name before, the attempt or the tournament's name.
    weekly: bool  # Whether that tournament is the server's own, whose name each page translates.
    reason: str


class Notices(Struct, tag="notices"):
    notices: list[Notice]


async def unseen_notices(store: Store, player: Profile) -> list[Notice]:
    """Oldest first."""
    if player.last_notice <= player.seen_notice:
        return []
    rows = await store.read(moderation.done_to, player.id, TOLD, player.seen_notice, NOTICES_AT_ONCE)
    return [Notice(row.number, row.at, row.act, row.target, row.detail, row.weekly, row.reason) for row in rows]
