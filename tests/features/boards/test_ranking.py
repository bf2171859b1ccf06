import pytest

from klondike.features.boards import leaderboards
from klondike.game.deal_history import DealHistory
from klondike.store.queries import players
from klondike.store.upkeep import audit
from tests.support.lines import winning_line

ACE = {"do": "move", "card": "AH", "to": "f"}


async def board(client, name="first", **fields):
    return await client.pages("leaderboard", "entries", **{"deal": "1", "board": name} | fields)


async def test_the_order_is_cards_then_time_then_moves_and_can_be_changed(either):
    slow, quick, short = clients = [await either.client() for _ in range(3)]
    view = await slow.game(1, "draw")
    either.ahead_ms += 60_000
    await slow.play(view, "auto_move", "resign")
    await quick.game(1, "draw", "undo", "draw", "auto_move", "resign")
    await short.game(1, ACE, "resign")

    async def order(sort):
        return [
            [each.player for each in clients].index(entry["player"]["id"]) for entry in await board(slow, sort=sort)
        ]

    assert (await order("time"), await order("moves"), await order("score")) == ([1, 0, 2], [0, 1, 2], [1, 0, 2])
    assert (await board(slow))[0].items() >= {
        "rank": 1,
        "foundation_cards": 2,
        "moves": 4,
        "undos": 1,
        "won": False,
    }.items()


async def test_the_first_attempt_stands_and_the_best_improves(either):
    ann = await either.client()
    view = await ann.game(80, "draw", "restart", *winning_line(80), "restart", "draw", "resign")
    (first,), (best,) = await board(ann, deal="80"), await board(ann, "best", deal="80")
    assert (first["game"], first["attempt"], first["won"]) == (view["game"], 1, False)
    assert (best["attempt"], best["won"], best["assisted"]) == (2, True, False)


async def test_each_order_takes_a_players_best_in_that_order(either):
    ann, games = await either.client(), {}
    lines = {
        "time": [ACE, "draw", "undo"],
        "moves": [ACE],
        "score": [ACE, "draw", {"do": "move", "card": "4H", "to": "t3"}],
    }
    for sort, line in lines.items():
        view = await ann.game(1, *line)
        either.ahead_ms += 0 if sort == "time" else 60_000
        games[sort] = (await ann.play(view, ACE | {"card": "AS"}, "resign"))["game"]
    for sort, game in games.items():
        page = await ann.ask("leaderboard", deal="1", board="best", sort=sort)
        assert ([each["game"] for each in page["entries"]], page["own"]["game"], page["total"]) == ([game], game, 1)
        assert [each["game"] for each in await board(ann, sort=sort)] == [games["time"]]


async def test_a_games_figures_say_what_looking_at_it_would_cost(local):
    ann, game = await local.client(), (await (await local.client()).game(1, "draw"))["game"]

    async def costs(game):
        info = await ann.ask("game_info", game=game)
        return info["costs_first_attempt"], info["marks_assisted"]

    assert await costs(game) == (True, True)
    own = (await ann.game(1, "draw", "resign"))["game"]
    assert (await costs(game), await costs(own)) == ((False, True), (False, False))
    await ann.ask("replay", game=game)
    assert await costs(game) == (False, False)


async def test_a_history_stays_small_however_often_a_deal_is_played(local):
    ann = await local.client()
    await ann.game(1, *["draw", "restart"] * 10, "auto_move", "restart", "hint", *["draw", "restart"] * 10)
    assert len(local.store[DealHistory].peek(f"{ann.player}/1").facts) == 4
    assert [(each["attempt"], each["assisted"]) for each in await board(ann) + await board(ann, "best")] == [
        (1, False),
        (11, False),
    ]


async def test_each_draw_and_pass_limit_has_its_own_boards_but_a_deal_has_one_first_attempt(either):
    ann = await either.client()
    await ann.game(1, "draw", "resign", draw=3, scoring="vegas")
    await ann.game(1, "draw", "resign", scoring="timed")
    options = [{"draw": 3, "passes": 3}, {"draw": 3}, {}]
    assert [len(await board(ann, rules=rules)) for rules in options] == [1, 0, 0]
    assert [len(await board(ann, "best", rules=rules)) for rules in options] == [1, 0, 1]


@pytest.mark.parametrize("showing", ["watch", "replay", "hint", "other attempt"])
@pytest.mark.parametrize("begun", [False, True])
async def test_a_first_attempt_is_void_if_the_deal_is_seen_another_way(local, showing, begun):
    ann, bobs = await local.client(), await (await local.client()).game(1)
    view = await ann.game(1, *["draw"] * begun)
    assert (await ann.ask("game_info", game=bobs["game"]))["costs_first_attempt"]
    if showing in ("watch", "replay"):
        await ann.ask(showing, game=bobs["game"])
    else:
        await ann.game(1, "hint" if showing == "hint" else "draw", draw=3)
    await ann.play(view, "draw", "resign")
    assert await board(ann) == []
    assert [each["assisted"] for each in await board(ann, "best")] == [showing != "other attempt"]
    assert (await ann.ask("deal_info", deal="1"))["first_attempt"] == "spent"


async def test_figures_and_ones_own_replay_cost_no_first_attempt(local):
    ann, bobs = await local.client(), await (await local.client()).game(1, "draw")
    view = await ann.game(1, "draw")
    assert (await ann.ask("deal_info", deal="1"))["first_attempt"] == "under_way"
    for kind, game in (("game_info", bobs), ("progress", bobs), ("replay", view), ("watch", view)):
        await ann.ask(kind, game=game["game"])
    await ann.play(view, "resign")
    await ann.ask("replay", game=bobs["game"])
    assert [each["game"] for each in await board(ann)] == [view["game"]]


async def test_hinted_unfinished_and_moveless_attempts_are_not_ranked(local):
    ann = await local.client()
    for actions in (["resign"], ["draw"], ["draw", "hint", "resign"]):
        await ann.game(1, *actions)
    assert await board(ann) == await board(ann, "best") == []


async def test_pages_ones_own_rank_barring_and_rebuilding(either, monkeypatch):
    monkeypatch.setattr(leaderboards, "ENTRIES_PER_PAGE", 2)
    clients = [await either.client() for _ in range(5)]
    for each in clients:
        either.ahead_ms += 1000
        await each.game(1, "draw", "resign")
    whole, page = await board(clients[0]), await clients[4].ask("leaderboard", deal="1")
    assert [(each["rank"], each["player"]["id"]) for each in whole] == [
        (n + 1, c.player) for n, c in enumerate(clients)
    ]
    assert (len(page["entries"]), page["total"], page["own"], page["known"]) == (2, 5, whole[4], True)

    await either.store.write(players.change, clients[1].player, barred=True)
    page = await clients[4].ask("leaderboard", deal="1")
    assert (page["total"], page["own"]["rank"], page["entries"][1]["player"]["id"]) == (4, 4, clients[2].player)
    assert (await clients[1].ask("leaderboard", deal="1"))["own"] is None

    await either.store.write(players.change, clients[1].player, barred=False)
    await either.store.write(audit.rebuild)
    assert await board(clients[0]) == whole


async def test_the_deals_played_most_count_players_not_attempts(either):
    ann, bob = await either.client(), await either.client()
    await ann.game(1, *["draw", "restart"] * 3)
    await ann.game(80, "draw", "resign")
    await (await either.client()).game(80, *winning_line(80))  # A program is no winner.
    either.pace_ms = 500
    await bob.game(80, *winning_line(80))
    deals = (await ann.ask("popular_deals"))["deals"]
    assert [(each["deal"], each["players"], each["winners"]) for each in deals] == [("80", 3, 1), ("1", 1, 0)]


@pytest.mark.parametrize("moves_before", [0, 1])
async def test_a_sighting_on_another_node_costs_the_first_attempt(start_local, postgres_url, moves_before):
    """The node that dealt the game holds the player's deal history in memory, and is not told."""
    here, there = await start_local(postgres_url), await start_local(postgres_url)
    view = await (ann := await here.client()).play(await ann.ask("new_game"), *["draw"] * moves_before)
    other = await (await there.client()).game(view["deal"], "draw", "resign")
    await (await there.client(ann.token)).ask("replay", game=other["game"])
    await ann.play(view, "draw", "resign")

    async def own(name):
        return [each for each in await board(ann, name, deal=view["deal"]) if each["game"] == view["game"]]

    assert (await own("first"), [each["assisted"] for each in await own("best")]) == ([], [True])
    assert await here.faults() == []


async def test_a_guest_who_signs_in_is_one_player_among_the_most_played(either):
    account, guest, other = [await either.client() for _ in range(3)]
    await account.ask("register", name="Ann", password="a long password")
    either.pace_ms = 500
    for client in (account, guest):
        await client.game(80, *winning_line(80))
    await other.game(80, "draw", "resign")
    await guest.sign_in("Ann", "a long password")
    (deal,) = (await other.ask("popular_deals"))["deals"]
    assert (deal["players"], deal["winners"]) == (2, 1)


async def test_a_programs_result_is_marked_and_can_be_left_out(either):
    script, ann = await either.client(), await either.client()
    game = (await script.game(80, *winning_line(80)))["game"]
    either.pace_ms = 500
    await ann.game(80, *winning_line(80))
    assert [each["program"] for each in (await ann.ask("game_info", game=game))["results"]] == [True]
    for name in "first", "best":
        assert [each["program"] for each in await board(ann, name, deal="80")] == [True, False]
        theirs, hers = [await each.ask("leaderboard", deal="80", board=name, programs=False) for each in (script, ann)]
        assert (theirs["own"], hers["own"]["rank"], hers["total"], hers["entries"]) == (None, 1, 1, [hers["own"]])
