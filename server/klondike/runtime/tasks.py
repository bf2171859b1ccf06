"""Work that goes on beside the requests. A failure is logged, and ends nothing else."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from klondike.errors import Damaged, Refusal, Unavailable
from klondike.store import damage
from klondike.store.databases.base import Conflict, Outage

T = TypeVar("T")
TRIES = 20
CANCEL_SECONDS = 2.0  # How long a task has to clean up before it is cancelled again.

logger = logging.getLogger(__name__)


async def with_retries(attempt: Callable[[], Awaitable[T]]) -> T:
    """Runs an attempt that reads, decides and appends, and repeats it whenever another writer got there first."""
    for _ in range(TRIES):
        try:
            return await attempt()
        except Conflict:
            continue
    raise Unavailable("Too much is changing at once. Try again.")


async def in_slices(everything: list[T], size: int = 100) -> AsyncIterator[list[T]]:
    """Yields a long list in slices with a pause between them, so that working through it delays no move."""
    for start in range(0, len(everything), size):
        await asyncio.sleep(0.03 if start else 0)
        yield everything[start : start + size]


class Tasks:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._again: dict[str, bool] = {}
        self._stopped = False

    def __len__(self) -> int:
        return len(self._again)

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(_logged(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def every(self, seconds: float, task: Callable[[], Awaitable[object]]) -> None:
        async def repeat() -> None:
            while True:
                await asyncio.sleep(seconds)
                await _logged(task())

        self.start(repeat())

    def soon(self, key: str, task: Callable[[], Awaitable[object]]) -> None:
        """Runs the task now. If one with this key is running, that one runs once more after it ends instead."""

        async def run() -> None:
            try:
                while self._again[key]:
                    self._again[key] = False
                    await _logged(task())
            finally:
                del self._again[key]

        running = key in self._again
        self._again[key] = True
        if not running:
            self.start(run())

    async def stop(self) -> None:
        self._stopped = True
        await asyncio.sleep(0)  # A task that is cancelled before it begins would skip its own clean-up.
        # A library may swallow a cancellation, or turn it into another error. A task that repeats would then go on.
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=CANCEL_SECONDS)


async def _logged(work: Awaitable[object]) -> None:
    try:
        await work
    except Outage as outage:
        outage.report()
    except Damaged as found:
        damage.report(found)
    except (Refusal, Conflict) as refusal:
        logger.debug("A task is left for its next turn: %r", refusal)
    except Exception:
        logger.exception("A task failed.")
