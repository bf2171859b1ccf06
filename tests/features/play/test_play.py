import asyncio
import json
import random
import re

from klondike.game.state import Game
from klondike.rules.board import Board
from klondike.rules.deals import unpack
from tests.support.boards import any_legal
from tests.support.client import playing
from tests.support.lines import winning_line
from tests.support.servers import eventually


async def test_a_game_is_played_to_a_win(either):
    view = await (await either.client()).game(80, *winning_line(80))
    assert (view["status"], view["board"]["stock"], view["legal"]["actions"]) == ("won", 0, ["restart"])


async def test_a_new_game_sent_again_is_the_same_game_for_that_player_only(either):
    ann, bob = await either.client(), await either.client()
    tab = await either.client(ann.token)
    first, second, other = await asyncio.gather(*(each.ask("new_game", id="same") for each in (ann, tab, bob)))
    assert first == second
    assert other["game"] != first["game"]
    assert re.search("[a-zA-Z]", first["deal"])
    assert (await bob.game(first["deal"]))["board"] == first["board"]


async def test_a_resend_is_applied_once_and_keeps_its_hint(either):
    ann = await either.client()
    start = await ann.game("007")
    hinted = await ann.ask("play", id="a\0b", **playing(start, "hint"))
    latest = await ann.play(hinted, "draw", "draw")
    again = await (await either.client(ann.token)).ask("play", id="a\0b", **playing(start, "hint"))
    assert (again["deal"], again["version"], again["hint"]) == ("7", latest["version"], hinted["hint"])
    assert (await ann.refused("stale", "play", id="a\0b", **playing(start, "draw")))["game"]["version"] == 4


async def test_pipelined_plays_take_effect_in_order_unless_they_follow_another(local):
    ann = await local.client()
    view, ids = await ann.game(1), [None]
    for version in range(1, 31):
        ids.append(await ann.send("play", follows=ids[-1], **playing(view | {"version": version}, "draw")))
    assert [(await ann.reply(id))["version"] for id in ids[1:]] == list(range(2, 32))
    await ann.refused("stale", "play", follows="another", **playing(view | {"version": 31}, "draw"))
    assert ann.pushes == []


async def test_of_two_tabs_on_one_version_one_wins_and_the_other_gets_the_true_board(either):
    ann = await either.client()
    tab, view = await either.client(ann.token), await ann.game(1)
    for _ in range(20):
        replies = await asyncio.gather(*(each.answer("play", **playing(view, "draw")) for each in (ann, tab)))
        stale, view = sorted(replies, key=lambda reply: reply["type"])
        assert (stale["code"], stale["game"]["board"]) == ("stale", view["board"])
    assert view["version"] == 21


async def test_a_node_that_is_behind_catches_up_before_it_refuses(start_local, database_url):
    one, two = await start_local(database_url), await start_local(database_url)
    ann = await one.client()
    tab, view = await two.client(ann.token), await ann.game(1)
    await ann.ask("close_game", game=view["game"])
    for turn in range(6):
        view = await (ann, tab)[turn % 2].play(view, "draw")
    await ann.refused("stale", "play", **playing(view | {"version": view["version"] - 1}, "redo"))


async def test_a_new_game_sent_again_is_answered_as_it_stands_now(start_local):
    ann = await (await start_local()).client()
    view = await ann.ask("new_game", id="again")
    await (await (await start_local()).client(ann.token)).play(view, "draw")
    assert (await ann.ask("new_game", id="again"))["version"] == 2


async def test_other_tabs_are_pushed_the_games_that_they_have_open_and_no_others(local):
    ann = await local.client()
    tab, kept, closed = await local.client(ann.token), await ann.game(1), await ann.game(2)
    for view in (kept, closed):
        await tab.ask("open_game", game=view["game"])
    await tab.ask("close_game", game=closed["game"])
    await ann.play(closed, "draw")
    await ann.game(3, "draw")
    await ann.play(kept, "draw")
    await tab.push("game")
    assert [(push["game"], push["version"]) for push in tab.pushes] == [(kept["game"], 2)]


async def test_someone_elses_game_cannot_be_opened_or_played(local):
    view, bob = await (await local.client()).game(1), await local.client()
    await bob.refused("forbidden", "open_game", game=view["game"])
    await bob.refused("forbidden", "play", **playing(view, "draw"))


async def test_no_frame_names_a_card_that_has_not_been_face_up(local):
    ann, bob, chance = await local.client(), await local.client(), random.Random(1)
    view = await ann.ask("new_game", rules={"draw": 3, "passes": 1})
    await bob.ask("watch", game=view["game"])
    board = Board.dealt(unpack(local.store[Game].peek(view["game"]).dealt.cards))
    never_seen = {*board.talon, *(card for pile in board.down for card in pile)}
    for name in ["hint", None, None, "draw", "undo", None, "hint", None, None, None]:
        if name or view["status"] != "playing":
            reply = await ann.answer("play", **playing(view, name or "restart"))
            view = reply if reply["type"] == "game" else view
        else:
            view = await ann.play(view, any_legal(view, chance))
        board = local.store[Game].peek(view["game"]).board
        never_seen -= {*board.waste, *board.cards_on_foundations(), *(card for pile in board.up for card in pile)}
    for kind in ("replay", "game_info", "progress"):
        await bob.ask(kind, game=view["game"])
    for kind in ("list_games", "my_data", "stats"):
        await ann.ask(kind)
    await ann.refused("stale", "play", **playing(view | {"version": 1}, "redo"))
    assert len(never_seen) > 10
    assert not never_seen & set(re.findall(r'"(\w\w)"', json.dumps([json.loads(f) for f in ann.frames + bob.frames])))


async def test_every_registry_drains_when_everyone_has_gone(local):
    crowd = [await local.client() for _ in range(30)]
    view, race = await crowd[0].game(1, "draw", "hint"), await crowd[0].ask("race_create")
    for each in crowd[1:]:
        await each.ask("watch", game=view["game"])
        await each.ask("race_open", race=race["race"])
        await each.game(2, "draw")
    assert local.node.registries()["open_games"] == 30
    for each in crowd:
        await each.close()  # Without a goodbye, as a phone goes.

    async def drained():
        local.forget()
        return not any(local.node.registries().values())

    await eventually(drained)
