"""Solver processes, shared fairly. They run at low priority, so no move ever waits for one."""

import asyncio
import pickle
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from klondike.errors import RateLimited, Unavailable
from klondike.runtime.jobs import HINTS
from klondike.turns import Turns

T = TypeVar("T")

MAX_WAITING = 500
GRACE = 1.0  # Seconds that an abandoned job may go on for, before its process is killed.


class _Worker:
    """One process, started when it is first needed and again after it has died."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: asyncio.subprocess.Process | None = None

    async def run(self, job: tuple[Any, ...]) -> Any:
        try:
            if not self._process or self._process.returncode is not None:
                # The process ends when its standard input closes, so it never outlives the server.
                command = (sys.executable, "-P", "-m", "klondike.runtime.jobs", str(self._niceness))
                pipe = asyncio.subprocess.PIPE
                self._process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
            writer, reader = self._process.stdin, self._process.stdout
            assert writer
            assert reader
            writer.write(pickle.dumps(job))
            return pickle.loads(await reader.readexactly(int.from_bytes(await reader.readexactly(4))))
        except (OSError, EOFError, RuntimeError):
            await self.stop()
            raise Unavailable("The solver stopped unexpectedly. Try again.") from None
        except asyncio.CancelledError:
            await self.stop()
            raise

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


class Workers:
    def __init__(self, count: int, niceness: int, per_player: float) -> None:
        self._all = [_Worker(niceness) for _ in range(count)]
        self._turns = Turns(self._all)
        self._per_player = per_player
        self._running: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._turns)

    @property
    def has_room(self) -> bool:
        """Whether a job would start at once."""
        return not self._turns.all_taken

    async def run(self, player: str, job: Callable[..., T], *arguments: Any) -> T:
        """`job` is a function of `jobs`. Cancelling this call drops the work."""

        async def given() -> tuple[Any, ...]:
            return arguments

        return await self.load_and_run(player, job, given)

    async def load_and_run(
        self, player: str, job: Callable[..., T], arguments: Callable[[], Awaitable[tuple[Any, ...]]]
    ) -> T:
        """As `run`, for arguments too large to hold while waiting: they are loaded once a worker is free."""

        async def work() -> Any:
            return await worker.run((job.__name__, await arguments()))

        worker = await self._turn(player, job in HINTS)
        task = asyncio.create_task(work())
        self._running.add(task)
        task.add_done_callback(lambda _: self._finished(task, worker))
        try:
            answer: T = await asyncio.shield(task)
        except asyncio.CancelledError:
            asyncio.get_running_loop().call_later(GRACE, task.cancel)
            raise
        return answer

    async def stop(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        for worker in self._all:
            await worker.stop()

    async def _turn(self, player: str, urgent: bool) -> _Worker:
        if self._turns.all_taken:
            if self._turns.waiting(urgent, player) >= self._per_player:
                raise RateLimited("The solver is still busy with what you asked before.")
            if self._turns.waiting(urgent) >= MAX_WAITING:
                raise Unavailable("The solver is too busy just now.")
        return await self._turns.take(player, urgent)

    def _finished(self, task: asyncio.Task[Any], worker: _Worker) -> None:
        self._running.discard(task)
        if not task.cancelled():
            task.exception()  # This marks the error as seen, so that asyncio does not log an abandoned job's.
        self._turns.give_back(worker)
