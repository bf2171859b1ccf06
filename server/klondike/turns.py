"""Sharing something scarce, so that whoever asks for much of it waits only behind themselves."""

import asyncio
from collections import deque
from collections.abc import Iterable
from typing import Generic, TypeVar

T = TypeVar("T")


class Turns(Generic[T]):
    """Lends a fixed set of places, to each waiting player in turn. Whatever is urgent goes before all the rest."""

    def __init__(self, places: Iterable[T]) -> None:
        self._free = list(places)
        # By urgency, and then by player in the order of their turns.
        self._queues: dict[bool, dict[str, deque[asyncio.Future[T]]]] = {True: {}, False: {}}

    def __len__(self) -> int:
        return self.waiting(True) + self.waiting(False)

    @property
    def all_taken(self) -> bool:
        return not self._free

    def waiting(self, urgent: bool, player: str | None = None) -> int:
        queues = self._queues[urgent]
        return sum(map(len, queues.values())) if player is None else len(queues.get(player, ()))

    async def take(self, player: str, urgent: bool = False) -> T:
        if self._free:
            return self._free.pop()
        queues, turn = self._queues[urgent], asyncio.Future[T]()
        queues.setdefault(player, deque()).append(turn)
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.give_back(turn.result())
            elif turn in (queue := queues.get(player, deque())):
                queue.remove(turn)
                if not queue:
                    del queues[player]
            raise

    def give_back(self, place: T) -> None:
        while queues := self._queues[True] or self._queues[False]:
            player = next(iter(queues))
            queue = queues.pop(player)
            turn = queue.popleft()
            if queue:
                queues[player] = queue  # To the back of the line.
            if not turn.done():
                turn.set_result(place)
                return
        self._free.append(place)
