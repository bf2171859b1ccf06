"""Setting up the interpreter for thousands of connections."""

import asyncio
import gc
import sys
from contextlib import suppress

OPEN_FILES = 65_536


def tune() -> None:
    # A thread that folds a long log must hand the interpreter back to the event loop promptly.
    sys.setswitchinterval(0.001)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


async def collect_garbage() -> None:
    """Often and briefly, and in full only when memory has grown by half.

    Python collects when objects have grown in number. Here each move replaces some, so it would wait until all of
    them were young, and then stop 5,000 players for 130 ms every few seconds.
    """
    gc.freeze()
    gc.disable()
    blocks = sys.getallocatedblocks()
    while True:
        for _ in range(200):
            await asyncio.sleep(0.025)
            gc.collect(0)
        if (now := sys.getallocatedblocks()) > 1.5 * blocks:
            gc.collect()
            now = blocks = sys.getallocatedblocks()
        blocks = min(blocks, now)
