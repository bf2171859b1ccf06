"""Setting up the interpreter for thousands of connections."""

import asyncio
import gc
import sys
from collections.abc import Callable
from contextlib import suppress

OPEN_FILES = 65_536
BLOCKS_PER_PLAYER = 500  # Of the interpreter's memory, in mid-game.


def tune() -> None:
    # A thread that folds a long log must hand the interpreter back to the event loop promptly.
    sys.setswitchinterval(0.001)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


async def collect_garbage(connections: Callable[[], int] = lambda: 0) -> None:
    """Often and briefly, and in full only when memory has grown by half more than new connections account for.

    Python collects when objects have grown in number. Here each move replaces some, so it would wait until all of
    them were young, and then stop 5,000 players for 130 ms every few seconds. A full collection stops them for longer.
    """
    gc.freeze()
    gc.disable()
    blocks, crowd = sys.getallocatedblocks(), connections()
    while True:
        for _ in range(100):
            await asyncio.sleep(0.05)
            gc.collect(0)
        if sys.getallocatedblocks() > 1.5 * (blocks + BLOCKS_PER_PLAYER * max(0, connections() - crowd)):
            gc.collect()
            blocks, crowd = sys.getallocatedblocks(), connections()
