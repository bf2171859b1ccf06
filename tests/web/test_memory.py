"""A full garbage collection stops every player, so ordinary use must not need one."""

import gc
import weakref

import pytest

from klondike.web.socket import Socket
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
