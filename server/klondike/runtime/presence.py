"""Counts the connections in each seat of a feed, on all nodes together."""

import time

from klondike.runtime.bus import Bus
from klondike.runtime.topics import Counted, NewsMissed, PresenceChanged

HEARTBEAT = 5.0
MEMORY = 3 * HEARTBEAT  # A node that has been silent for this long is taken to have died.


class Presence:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._here: dict[str, int] = {}
        self._elsewhere: dict[str, dict[str, tuple[int, float]]] = {}  # By key and node: a count and its time.
        self._serial = 0
        bus.subscribe(Counted, self._hear)
        bus.subscribe(NewsMissed, lambda _: self._tell_all())

    def __len__(self) -> int:
        return len(self._here) + len(self._elsewhere)

    def count(self, key: str) -> int:
        return self._here.get(key, 0) + sum(count for count, _ in self._elsewhere.get(key, {}).values())

    def change(self, key: str, by: int) -> None:
        if count := self._here.pop(key, 0) + by:
            self._here[key] = count
        self._tell(key, count)
        self._bus.publish(PresenceChanged(key))

    async def heartbeat(self) -> None:
        self._tell_all()
        oldest = time.monotonic() - MEMORY
        for key, nodes in list(self._elsewhere.items()):
            before = self.count(key)
            self._elsewhere[key] = {node: heard for node, heard in nodes.items() if heard[0] and heard[1] > oldest}
            if not self._elsewhere[key]:
                del self._elsewhere[key]
            if self.count(key) != before:
                self._bus.publish(PresenceChanged(key))

    def _hear(self, topic: Counted) -> None:
        if topic.node != self._bus.relay.node:
            before = self.count(topic.key)
            self._elsewhere.setdefault(topic.key, {})[topic.node] = (topic.count, time.monotonic())
            if self.count(topic.key) != before:
                self._bus.publish(PresenceChanged(topic.key))

    def _tell_all(self) -> None:
        if self._bus.relay.has_company():
            for key, count in self._here.items():
                self._tell(key, count)

    def _tell(self, key: str, count: int) -> None:
        self._serial = (self._serial + 1) % 1000
        self._bus.publish(Counted(self._bus.relay.node, self._serial, key, count))
