"""Prometheus metrics, on a port of their own. The library is imported only when they are switched on."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from klondike.node import Node
from klondike.runtime.requests import Request
from klondike.web.frames import Error

SECONDS = (0.001, 0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
SIZES = (1, 2, 5, 10, 25, 50, 100, 250, 500)


class Metrics:
    """Counts nothing. It stands in for `Prometheus` when metrics are off."""

    def answered(self, request: Request, message: Struct, seconds: float) -> None: ...

    def page(self) -> bytes:
        return b""


class Prometheus(Metrics):
    def __init__(self, node: Node, connections: Callable[[], int]) -> None:
        from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

        registry = self._registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._commands = Counter("klondike_commands", "Requests answered.", ["type", "outcome"], registry=registry)
        self._latency = Histogram(
            "klondike_command_seconds", "From a request to its reply.", ["type"], buckets=SECONDS, registry=registry
        )
        batches = Histogram("klondike_batch_size", "Changes per commit.", buckets=SIZES, registry=registry)
        node.store.log.on_batch = batches.observe
        Gauge("klondike_connections", "Open sockets.", registry=registry).set_function(connections)
        for name in node.registries():
            gauge = Gauge(f"klondike_{name}", f"Size of the registry of {name.replace('_', ' ')}.", registry=registry)
            gauge.set_function(partial(_size, node, name))

    def answered(self, request: Request, message: Struct, seconds: float) -> None:
        kind = request.__struct_config__.tag
        self._commands.labels(kind, message.code if isinstance(message, Error) else "ok").inc()
        self._latency.labels(kind).observe(seconds)

    def page(self) -> bytes:
        from prometheus_client import generate_latest

        return generate_latest(self._registry)


def _size(node: Node, registry: str) -> int:
    return node.registries()[registry]
