"""A request that has begun to write cannot be cancelled, because `cancelled` promises that nothing changed."""

import asyncio
from typing import Any
from weakref import WeakSet

_writing: WeakSet[asyncio.Task[Any]] = WeakSet()


def forbid_cancelling(task: asyncio.Task[Any] | None = None) -> None:
    """A `Reading` calls this before it writes anything. One that writes for another request gives its `task`."""
    if task := task or asyncio.current_task():
        _writing.add(task)


def cancel(task: asyncio.Task[Any]) -> bool:
    """Returns whether this call cancelled the task."""
    return task not in _writing and not task.cancelling() and task.cancel()
