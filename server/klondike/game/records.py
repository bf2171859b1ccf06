"""An event as it stands in the log."""

from typing import Generic, TypeVar

from msgspec import Struct

E_co = TypeVar("E_co", covariant=True)


class Event(Struct, frozen=True, gc=False, omit_defaults=True, tag=str.lower):
    """A fact. Stored events are never rewritten, so a field may be added (with a default) but never changed."""


class Record(Struct, Generic[E_co], frozen=True, gc=False):
    version: int
    at: int  # Milliseconds since 1970, never less than those of the record before.
    event: E_co
    request: str | None = None  # The id of the request that caused it, by which a resend is known.


class MergedOut(Event, frozen=True, tag="merged_out"):
    """A guest has signed in, and this stream of theirs has joined the account's. Nothing in it counts any more."""
