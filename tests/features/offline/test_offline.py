import asyncio

import pytest

from klondike.features.offline import handouts
from klondike.rules.board import Board
from klondike.rules.deals import unpack
from klondike.rules.options import Rules
from klondike.runtime.limits import Limits, Rate
from klondike.solver import solve
from tests.support.lines import winning_line
from tests.support.offline import hand_out_known_deals

DRAW, PASSWORD = {"do": "draw"}, "a long password"


@pytest.fixture
def _known_deals(monkeypatch):
    hand_out_known_deals(monkeypatch)


known_deals = pytest.mark.usefixtures("_known_deals")


async def handed_to(player):
    return (await player.ask("offline_deals"))["deals"][0]


def upload(deal, actions, version=1):
    """The fields for a game that was dealt an hour ago, and had an action every two seconds."""
    acts = [" ".join([str(2000 * number), *action.values()]) for number, action in enumerate(actions, start=version)]
    return deal | {"acts": acts, "version": version, "age_ms": 3_600_000}


async def test_the_deals_are_winnable_and_limited(start_local, monkeypatch):
    monkeypatch.setattr(handouts, "MOST_DEALS", 3)
    monkeypatch.setattr(handouts, "SEARCH_SECONDS", 600)
    ann = await (await start_local(limits=Limits(offline_deals=Rate(4, 0)))).client()
    deals = (await ann.ask("offline_deals", draw=3, count=50))["deals"]
    assert len({each["deal"] for each in deals}) == 3
    assert {solve(Board.dealt(unpack(each["cards"])), Rules(3), 50).verdict for each in deals} == {"winnable"}
    await ann.refused("rate_limited", "offline_deals", count=2)


@known_deals
async def test_a_win_counts_for_its_player_and_on_no_board_even_for_a_stranger(either):
    ann, stranger, line = await either.client(), await either.client(), winning_line(80)
    deal = await handed_to(ann)
    game = (await ann.ask("upload_game", **upload(deal, line)))["game"]
    (saved,) = (await ann.ask("list_games"))["games"]
    assert (saved["offline"], saved["status"], saved["elapsed_ms"]) == (True, "won", 2000 * (len(line) - 1))
    assert saved["played_at"] < either.now() - 3_000_000
    (tally,) = (await ann.ask("stats"))["options"]
    assert (tally["games"], tally["unaided"]["wins"]) == (1, 1)
    (own,) = (await ann.ask("my_data"))["games"]
    assert (own["info"]["game"], own["info"]["offline"], len(own["actions"])) == (game, True, len(line))

    either.pace_ms = 2000
    assert not (await stranger.game(deal["deal"], *line))["ranked"]
    assert not (await stranger.ask("list_games"))["games"][0]["offline"]
    for board in ("first", "best"):
        assert (await ann.ask("leaderboard", deal=deal["deal"], board=board))["entries"] == []
    assert (await ann.ask("popular_deals"))["deals"] == []


@known_deals
async def test_each_action_is_stored_once_however_it_is_sent(either):
    ann, line = await either.client(), winning_line(80)[:9]
    tab, deal = await either.client(ann.token), await handed_to(ann)
    assert (await ann.ask("upload_game", **upload(deal, line[4:], 5)))["version"] == 0
    await asyncio.gather(*(each.ask("upload_game", **upload(deal, line[:size])) for each, size in [(ann, 4), (tab, 6)]))
    for fields, version in [
        (upload(deal, line[8:], 9), 7),
        (upload(deal, line[:2]), 7),
        (upload(deal, line[4:], 5), 10),
    ]:
        assert (await tab.ask("upload_game", **fields))["version"] == version
    steps = await ann.pages("replay", "steps", game=deal["deal"])
    assert [step["action"] for step in steps[1:]] == line
    assert (await ann.ask("find_game"))["game"] is None


@known_deals
async def test_the_rules_judge_again_and_a_refusal_stores_nothing(start_local):
    server = await start_local(limits=Limits(offline_actions=Rate(100, 0)))
    ann, bob = await server.client(), await server.client()
    deal, other = await handed_to(ann), await handed_to(ann)
    illegal = await ann.refused("illegal_action", "upload_game", **upload(deal, [DRAW, {"do": "redo"}]))
    assert illegal["message"] == "Action 2: There is nothing to redo."
    await ann.refused("forbidden", "upload_game", **upload(deal | {"cards": other["cards"]}, [DRAW]))
    for act in ("1 hint", "1 move", "1 move 1X t1", "1 draw AS f1", "-1 draw", "draw", ""):
        await ann.refused("bad_request", "upload_game", **upload(deal, []) | {"acts": [act]})
    await ann.refused("bad_request", "upload_game", **upload(deal, [DRAW] * 501))
    await ann.refused("rate_limited", "upload_game", **upload(deal, [DRAW] * 101))
    assert (await ann.ask("list_games"))["games"] == []

    await ann.ask("upload_game", **upload(deal, [DRAW]))
    await bob.refused("forbidden", "upload_game", **upload(deal, [DRAW, DRAW]))
    await ann.refused("forbidden", "upload_game", **upload(deal, [DRAW, DRAW]), rules={"draw": 3})
    await ann.play(await ann.ask("open_game", game=deal["deal"]), "undo")
    await ann.refused("forbidden", "upload_game", **upload(deal, [DRAW], 2))


@known_deals
async def test_a_full_upload_is_not_dated_in_the_future_and_keeps_a_pause_for_leaving(local):
    ann = await local.client()
    await ann.ask("upload_game", **upload(await handed_to(ann), [DRAW] * 499 + [{"do": "away"}]) | {"age_ms": 0})
    (saved,) = (await ann.ask("list_games"))["games"]
    assert saved["played_at"] <= local.now()
    assert (await ann.ask("open_game", game=saved["game"]))["away"]


@known_deals
async def test_a_game_follows_a_guest_who_signs_in_and_goes_with_a_deleted_player(either):
    guest, account, bob = [await either.client() for _ in range(3)]
    await account.ask("register", name="Ann", password=PASSWORD)
    deal = await handed_to(guest)
    await guest.ask("upload_game", **upload(deal, [DRAW]))
    await guest.sign_in("Ann", PASSWORD)
    assert (await account.ask("upload_game", **upload(deal, [{"do": "resign"}], 2)))["version"] == 3
    assert (await account.ask("stats"))["options"][0]["games"] == 1
    assert await either.faults() == []
    await account.ask("delete_me", password=PASSWORD)
    await bob.refused("not_found", "game_info", game=deal["deal"])
    await bob.refused("not_found", "deal_info", deal=deal["deal"])
