"""Solver processes, shared fairly. They run at low priority, so no move ever waits for one."""

import asyncio
import pickle
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from klondike.errors import RateLimited, Unavailable

T = TypeVar("T")

MAX_WAITING = 500
GRACE = 1.0  # Seconds that a job which nobody waits for may take to end, before its process is ended instead.


class _Worker:
    """One process, started when it is first needed and again after it has died."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: asyncio.subprocess.Process | None = None

    async def run(self, job: tuple[Any, ...], progress: Callable[[float], None]) -> Any:
        try:
            if not self._process or self._process.returncode is not None:
                # It ends when its standard input does, and so with the server, however that ends.
                command = (sys.executable, "-P", "-m", "klondike.services.jobs", str(self._niceness))
                pipe = asyncio.subprocess.PIPE
                self._process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
            writer, reader = self._process.stdin, self._process.stdout
            assert writer
            assert reader
            writer.write(pickle.dumps(job))
            while True:
                done, value = pickle.loads(await reader.readexactly(int.from_bytes(await reader.readexactly(4))))
                if done:
                    return value
                progress(value)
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
        self._idle = list(self._all)
        self._per_player = per_player
        self._queues: dict[str, deque[asyncio.Future[_Worker]]] = {}  # By player, in the order of their turns.
        self._running: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        """How many jobs wait."""
        return sum(map(len, self._queues.values()))

    async def run(
        self, player: str, job: Callable[..., T], *arguments: Any, progress: Callable[[float], None] | None = None
    ) -> T:
        """`job` is a function of `jobs`. Cancelling this call drops the work."""
        worker = await self._turn(player)
        task = asyncio.create_task(worker.run((job.__name__, arguments), progress or (lambda fraction: None)))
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

    async def _turn(self, player: str) -> _Worker:
        if self._idle:
            return self._idle.pop()
        if len(self._queues.get(player, ())) >= self._per_player:
            raise RateLimited("The solver is still busy with what you asked before.")
        if len(self) >= MAX_WAITING:
            raise Unavailable("The solver is too busy just now.")
        turn: asyncio.Future[_Worker] = asyncio.get_running_loop().create_future()
        self._queues.setdefault(player, deque()).append(turn)
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._hand_on(turn.result())
            elif turn in (queue := self._queues.get(player, deque())):
                queue.remove(turn)
                if not queue:
                    del self._queues[player]
            raise

    def _finished(self, task: asyncio.Task[Any], worker: _Worker) -> None:
        self._running.discard(task)
        if not task.cancelled():
            task.exception()  # Whoever waited has seen it; if nobody did, it is of no interest.
        self._hand_on(worker)

    def _hand_on(self, worker: _Worker) -> None:
        while self._queues:
            player = next(iter(self._queues))
            queue = self._queues.pop(player)
            turn = queue.popleft()
            if queue:
                self._queues[player] = queue  # To the back of the line.
            if not turn.done():
                turn.set_result(worker)
                return
        self._idle.append(worker)
