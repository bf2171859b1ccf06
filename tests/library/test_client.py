import asyncio

import pytest

import klondike
from klondike.errors import Forbidden, Unavailable
from klondike.online.connection import Connection
from klondike.runtime.limits import Limits
from tests.support.moderators import PASSWORD, account
from tests.support.servers import free_port


async def test_a_move_whose_reply_is_lost_is_played_once(local, monkeypatch):
    received, losses = Connection.received, iter([True])

    def lose_a_reply(connection, frame):
        if '"version":2' in str(frame) and next(losses, False):
            connection.socket.transport.abort()
        else:
            received(connection, frame)

    monkeypatch.setattr(Connection, "received", lose_a_reply)
    async with klondike.connect(local.url) as client:
        game = await client.play(await client.ask("new_game", deal="13"), "draw")
        assert next(losses, "used") == "used"
        assert (game.version, (await client.ask("open_game", game=game.game)).moves) == (2, 1)


async def test_it_goes_on_after_the_server_is_killed(server):
    async with klondike.connect(server.url) as client:
        game = await client.play(await client.ask("new_game", deal="13"), "AH")
        await server.kill()
        game, _ = await asyncio.gather(client.ask("open_game", game=game.game), server.start())
        assert game.board.foundations[0] == "AH"


async def test_it_waits_out_a_rate_limit(start_local, monkeypatch):
    local, received, codes = await start_local(limits=Limits()), Connection.received, []
    monkeypatch.setattr(
        Connection, "received", lambda *given: (codes.append("rate_limited" in given[1]), received(*given))
    )
    async with klondike.connect(local.url) as client:
        game, moves = await client.ask("new_game", deal="13"), 0
        while not any(codes):
            game, moves = await client.play(game, "draw"), moves + 1
        assert game.moves == moves


async def test_it_hears_of_what_it_followed_after_reconnecting(local):
    other = await local.client()
    async with klondike.connect(local.url) as client:
        await client.ask("inbox")
        await client.close()
        await other.ask("challenge", player=client.player.id)
        inbox = await client.wait_for("inbox", lambda push: push.items)
        assert inbox.items[0].player.id == other.player


async def test_it_signs_in_and_raises_refusals(local):
    ann = await account(local, "Ann")
    async with klondike.connect(local.url, name="ann", password=PASSWORD) as client:
        assert client.player.id == ann.player
    with pytest.raises(Forbidden, match="do not match"):
        async with klondike.connect(local.url, name="ann", password="not her password"):
            pass


async def test_it_gives_up_when_its_patience_ends():
    with pytest.raises(Unavailable, match="No answer from ws://"):
        async with klondike.connect(f"127.0.0.1:{free_port()}", patience=0.2):
            pass
