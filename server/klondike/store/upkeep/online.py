"""Backing up a SQLite database that is being served, without holding up its moves.

A thread copies the file in small steps. Then a process of the lowest priority, which is this module, checks the copy.
"""

import asyncio
import os
import signal
import sys
import threading
from pathlib import Path

import msgspec

from klondike.errors import Damaged, Refusal, Unavailable
from klondike.store.upkeep import files, migrate
from klondike.store.upkeep.audit import Report
from klondike.store.upkeep.shelf import Backup, Shelf

LOWEST_PRIORITY = 19


async def back_up(shelf: Shelf, now: int) -> Backup:
    """A copy with faults is kept: a single damaged game must not leave all the others without a backup."""
    try:
        async with shelf.database.checkpoints_put_off():
            await _copy(shelf)
        if (report := await _check(shelf.partial)).corrupt:
            raise Damaged(report.faults[0])
        return await asyncio.to_thread(shelf.keep, now, "daily", migrate.revisions()[-1], not report.faults)
    finally:
        await asyncio.to_thread(shelf.partial.unlink, missing_ok=True)


async def _copy(shelf: Shelf) -> None:
    stopping = threading.Event()

    def go_on() -> None:
        if stopping.is_set():
            raise Unavailable("The server is stopping.")

    copying = asyncio.ensure_future(asyncio.to_thread(shelf.copy, go_on))
    try:
        await asyncio.shield(copying)
    finally:
        stopping.set()  # A thread cannot be cancelled, so it is asked to stop, and waited for.
        await asyncio.gather(copying, return_exceptions=True)


async def _check(copy: Path) -> Report:
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(sys.executable, "-P", "-m", __name__, copy, stdin=pipe, stdout=pipe)
    assert process.stdin
    assert process.stdout
    try:
        answer = await process.stdout.read()
    finally:
        process.stdin.close()
        await process.wait()
    try:
        report: Report | str = msgspec.json.decode(answer, type=Report | str)
    except msgspec.DecodeError:
        raise Unavailable("The check of the copy stopped unexpectedly.") from None
    if isinstance(report, str):
        raise Unavailable(report)
    return report


def _end_with_the_server() -> None:
    """Standard input closes when the server no longer wants the answer, or has died."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _answer(copy: Path) -> Report | str:
    try:
        report = files.check(copy, lambda done, total: None)
    except Refusal as refusal:
        return str(getattr(refusal, "cause", refusal))
    del report.faults[1:]  # The server needs only the first, and there may be millions.
    return report


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is meant for the server.
    os.nice(LOWEST_PRIORITY)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    sys.stdout.buffer.write(msgspec.json.encode(_answer(Path(sys.argv[1]))))
