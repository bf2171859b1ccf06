"""A full garbage collection stops every player, so ordinary use must not need one."""

import asyncio
import gc
import weakref
from types import SimpleNamespace

import pytest

from klondike.cli import tuning
from klondike.web.socket import Socket
from tests.simulation.world import VirtualTime
from tests.support.client import playing
from tests.support.servers import eventually, fetch


@pytest.fixture
def sockets(monkeypatch):
    """The server's sockets that are still in memory, while nothing collects garbage."""
    alive, made = weakref.WeakSet(), Socket.connection_made

    def note(socket, transport):
        alive.add(socket.protocol)
        alive.add(socket)
        made(socket, transport)

    monkeypatch.setattr(Socket, "connection_made", note)
    gc.disable()
    yield alive
    gc.enable()


@pytest.mark.parametrize("parting", ["close", "cut"])
async def test_a_player_who_has_gone_is_freed_at_once(local, sockets, parting):
    ann = await local.client()
    view = await ann.game(1, "draw")
    await ann.refused("illegal_action", "play", **playing(view, "redo"))
    await ann.refused("bad_request", "nonsense")
    await ann.ask("list_games")
    assert sockets
    await ann.close() if parting == "close" else ann.socket.transport.abort()
    await eventually(lambda: not sockets, seconds=10)


async def test_a_request_for_a_page_is_freed_at_once(local, sockets):
    assert (await fetch(local.port, "/")).status == 200
    await eventually(lambda: not sockets, seconds=10)


@pytest.mark.parametrize(("players", "blocks", "full"), [(0, 140_000, 0), (0, 160_000, 1), (5000, 2_500_000, 0)])
def test_only_unexplained_growth_brings_a_full_collection(monkeypatch, players, blocks, full):
    now, collections = {"players": 0, "blocks": 100_000}, []
    collector = SimpleNamespace(freeze=int, disable=int, collect=lambda generation=2: collections.append(generation))
    monkeypatch.setattr(tuning, "gc", collector)
    monkeypatch.setattr(tuning, "sys", SimpleNamespace(getallocatedblocks=lambda: now["blocks"]))

    async def a_minute():
        collecting = asyncio.create_task(tuning.collect_garbage(lambda: now["players"]))
        await asyncio.sleep(1)
        now.update(players=players, blocks=blocks)
        await asyncio.sleep(60)
        collecting.cancel()

    with asyncio.Runner(loop_factory=VirtualTime) as runner:
        runner.run(a_minute())
    assert collections.count(2) == full
    assert 0 in collections
