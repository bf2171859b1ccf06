"""How much of the log a node reads at once. It bounds the memory and the CPU that readers can take."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from klondike.turns import Turns

T = TypeVar("T")

SLICE = 500  # Events that are fetched and worked on at a time.
SHORT = 1000  # A read of more events than this is a long one.
SHORT_AT_ONCE, LONG_AT_ONCE = 4, 1

READER: ContextVar[str] = ContextVar("reader", default="")  # The player whom this task reads for, if any.

_thread = ThreadPoolExecutor(1, "log-reader")  # More threads would only slow the event loop.


class Budget:
    """Short reads have their own queue, so they run between the slices of a long read and never wait for its end."""

    def __init__(self) -> None:
        self._short, self._long = Turns(range(SHORT_AT_ONCE)), Turns(range(LONG_AT_ONCE))

    def __len__(self) -> int:
        return len(self._short) + len(self._long)

    @asynccontextmanager
    async def turn(self, events: int) -> AsyncIterator[None]:
        """Waits for a turn to read this many events. A task that holds a turn must not ask for another."""
        turns = self._long if events > SHORT else self._short
        place = await turns.take(READER.get())
        try:
            yield
        finally:
            turns.give_back(place)


async def off_loop(work: Callable[..., T], *arguments: Any) -> T:
    """Runs the work in the one reading thread, in the order of asking."""
    return await asyncio.get_running_loop().run_in_executor(_thread, work, *arguments)
