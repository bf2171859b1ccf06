"""One connection, as the features see it."""

from dataclasses import dataclass, field
from typing import Protocol

from klondike.errors import RateLimited
from klondike.runtime.limits import Limits


class Channel(Protocol):
    def push(self, frame: bytes) -> bool:
        """Returns False and sends nothing if the peer reads too slowly. It gets the latest news once it catches up."""

    def dismiss(self) -> None:
        """Closes the connection, because its token is no longer valid or its player's rights have changed."""


class Gone:
    """Replaces a closed connection, so that its memory is freed without waiting for a full garbage collection."""

    def push(self, frame: bytes) -> bool:
        return False

    def dismiss(self) -> None: ...


@dataclass(eq=False, slots=True)
class Visitor:
    channel: Channel
    address: str = ""
    cookie: str | None = None  # The token in the browser's cookie.
    player: str = ""  # Empty until `hello`.
    token_hash: str = ""
    last_token_hash: str = ""  # Kept after signing out, so that a resend of the last request is still recognised.
    rights: tuple[bool, ...] = ()  # Whether the player was barred, a moderator, removed and a bot, as of `welcome`.
    bot: bool = False
    last_notice: int = 0  # The number of the latest moderator's notice that this connection was sent.
    name: str | None = None  # The player's name, as this connection was last told it.
    settings: str | None = None  # The same for the player's settings.
    salt: str = ""  # Keeps apart two strangers who give their requests the same id.
    sign_in: tuple[str, str] | None = None  # The id of the last successful `sign_in`, and the token that it gave.
    following: set[tuple[str, str]] = field(default_factory=set)  # Pairs of a feed's subject and an id.
    playing: str | None = None  # The id of the `play` under way: its reply makes a push needless.

    def check_room(self, limits: Limits) -> None:
        if len(self.following) >= limits.subscriptions:
            raise RateLimited("This connection has too many games and races open. Close some first.")
