"""What all requests share, and the two that concern only the connection."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from klondike.runtime.feature import Feature
from klondike.runtime.visitor import Visitor

Id = Annotated[str, Meta(max_length=64)]
Name = Annotated[str, Meta(max_length=256)]
Secret = Annotated[str, Meta(max_length=1024)]
Cursor = Annotated[str, Meta(max_length=128)]
Count = Annotated[int, Meta(ge=0, le=10**9)]


class Ok(Struct, tag="ok"): ...


class Pong(Struct, tag="ok"):
    now: int  # The server's clock.


class Request(Struct, kw_only=True):
    id: Id

    cost: ClassVar[int] = 3  # What the request takes from the connection's allowance.
    aside: ClassVar[bool] = False  # If so, later requests may overtake this one, and it can be cancelled.
    anonymous: ClassVar[bool] = False  # Whether it works before `hello`.

    @property
    def key(self) -> str:
        return storable(self.id)

    async def answer(self, feature: Any, visitor: Visitor) -> Struct:
        """The annotations of a subclass's method say which feature it is given, and which reply it returns."""
        raise NotImplementedError


class Reading(Request):
    cost = 5
    aside = True


class Ping(Request, tag="ping"):
    cost = 1
    anonymous = True

    async def answer(self, feature: Feature, visitor: Visitor) -> Pong:
        return Pong(feature.context.clock())


class Cancel(Request, tag="cancel"):
    """The connection has done the cancelling before this request is answered."""

    request: Id
    cost = 1

    async def answer(self, _: Feature, visitor: Visitor) -> Ok:
        return Ok()


def storable(request_id: str) -> str:
    """Replaces NUL, which PostgreSQL cannot store in text."""
    return request_id.replace("\0", "\ufffd")
