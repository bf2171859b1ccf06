"""Publish and subscribe, by the type of the topic, within a node and between nodes."""

import operator
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import Any, TypeVar

import msgspec

from klondike.runtime.topics import NewsMissed, Shared, Topic
from klondike.store.databases.relay import Relay

T = TypeVar("T", bound=Topic)

_decode = msgspec.json.Decoder(reduce(operator.or_, Shared.__subclasses__())).decode


class Bus:
    def __init__(self, relay: Relay) -> None:
        self.relay = relay
        self._listeners: dict[type[Topic], list[Callable[[Any], object]]] = defaultdict(list)
        relay.on_topic = self._hear
        relay.on_gap = lambda: self.publish(NewsMissed())

    def subscribe(self, kind: type[T], listener: Callable[[T], object]) -> None:
        """A listener must not wait: it starts a task for whatever takes time."""
        self._listeners[kind].append(listener)

    def publish(self, topic: Topic) -> None:
        self._deliver(topic)
        if isinstance(topic, Shared) and self.relay.has_company():
            self.relay.send(msgspec.json.encode(topic).decode())

    def _hear(self, text: str) -> None:
        with suppress(msgspec.DecodeError):  # A node of another release may send a topic that this one lacks.
            self._deliver(_decode(text))

    def _deliver(self, topic: Topic) -> None:
        for listener in self._listeners[type(topic)]:
            listener(topic)
