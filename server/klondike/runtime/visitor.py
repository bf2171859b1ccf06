"""One connection, as the features see it."""

from dataclasses import dataclass, field
from typing import Protocol

from klondike.errors import RateLimited
from klondike.runtime.limits import Limits


class Channel(Protocol):
    def push(self, frame: bytes) -> bool:
        """False if the peer is behind with its reading. It is offered the latest news once it has caught up."""

    def dismiss(self) -> None:
        """The token has stopped being valid, or the player's rights have changed."""


class Gone:
    """Takes a closed connection's place, which then is freed without waiting for a full garbage collection."""

    def push(self, frame: bytes) -> bool:
        return False

    def dismiss(self) -> None: ...


@dataclass(eq=False, slots=True)
class Visitor:
    channel: Channel
    address: str = ""
    cookie: str | None = None  # The token that its browser has kept.
    player: str = ""  # Empty until `hello`.
    token_hash: str = ""
    last_token_hash: str = ""  # It outlasts the token, whose last request may be sent again.
    rights: tuple[bool, ...] = ()  # Whether its player was barred, a moderator and removed, at its `welcome`.
    last_notice: int = 0  # The latest that it has been sent.
    name: str | None = None  # As it was last told.
    salt: str = ""  # Tells its requests from another stranger's with the same ids.
    sign_in: tuple[str, str] | None = None  # The last that worked: its request, and the token that it gave.
    following: set[tuple[str, str]] = field(default_factory=set)  # Each a feed's subject and an id.
    playing: str | None = None  # The id of the `play` under way: its reply makes a push needless.

    def check_room(self, limits: Limits) -> None:
        if len(self.following) >= limits.subscriptions:
            raise RateLimited("This connection has too many games and races open. Close some first.")
