import asyncio

import msgspec
import psutil
import pytest

from klondike.errors import RateLimited, Unavailable
from klondike.features.coach import peeks
from klondike.features.deals import winnable
from klondike.game.state import Game
from klondike.rules.board import Board
from klondike.rules.deals import numbered, unpack
from klondike.rules.options import Rules
from klondike.runtime import jobs, workers
from klondike.solver import solve
from klondike.store.queries import games
from tests.support.lines import advised_game
from tests.support.servers import eventually

# In draw 3, the plain advice throws deal 2 away with its seventh step.
LOST, LOSING_STEP = msgspec.to_builtins(advised_game(2, 3)[0]), 7


@pytest.fixture(autouse=True)
def however_busy_the_machine(monkeypatch):
    monkeypatch.setattr(peeks, "DEADLINE", 50)
    monkeypatch.setattr(winnable, "PATIENCE", 50)


async def won_by_hints(client, view):
    while view["status"] != "won":
        view = await client.play(view, "hint")
        assert (view["hint"]["verdict"], view["moves"] < 250) == ("winnable", True)
        view = await client.play(view, view["hint"]["action"])
    return view


@pytest.mark.parametrize("rules", [{"draw": 3}, {"draw": 1, "passes": 3}])
async def test_following_hints_wins_unranked(local, rules):
    ann = await local.client()
    assert not (await won_by_hints(ann, await ann.game(80 if rules["draw"] == 1 else 2, **rules)))["ranked"]
    assert (await ann.ask("popular_deals"))["deals"] == []


async def test_a_hint_in_a_lost_game_says_so_and_how_far_back_to_go(local):
    ann = await local.client()
    view = await ann.game(2, *LOST[:12], "hint", draw=3)
    assert view["hint"] == {"action": LOST[12], "verdict": "unwinnable", "undos": 13 - LOSING_STEP}
    assert (await ann.play(view, *["undo"] * view["hint"]["undos"], "hint"))["hint"]["verdict"] == "winnable"


async def test_no_undo_is_of_use_only_if_the_opening_is_proved_lost(local, monkeypatch):
    ann = await local.client()
    for line in [], ["draw"] * 3:
        hint = (await ann.game(31, *line, "hint"))["hint"]
        assert (hint["verdict"], hint["undos"]) == ("unwinnable", 0)
    monkeypatch.setattr(peeks, "LOOKING_BACK", 0)
    hint = (await ann.game(31, "draw", "hint"))["hint"]
    assert (hint["verdict"], hint["undos"]) == ("unwinnable", None)


async def test_a_hint_that_runs_out_of_time_is_unknown_and_still_useful(local, monkeypatch):
    monkeypatch.setattr(peeks, "DEADLINE", 0)
    view = await (await local.client()).game(2, "hint", draw=3)
    assert view["hint"] == {"action": LOST[0], "verdict": "unknown", "undos": None}


@pytest.mark.parametrize("rules", [Rules(3), Rules(3, passes=2)], ids=["stocked", "on demand"])
async def test_a_winnable_deal_can_be_won_under_its_own_options(local, rules):
    ann = await local.client()
    views = [await ann.ask("new_game", rules=msgspec.to_builtins(rules), winnable=True) for _ in range(10)]
    deals = {local.store[Game].peek(view["game"]).dealt.cards for view in views}
    assert [solve(Board.dealt(unpack(cards)), rules, 20).verdict for cards in deals] == ["winnable"] * 10


async def test_the_daily_deal_can_be_won_in_both_draws(local):
    ann = await local.client()
    view = await ann.game((await ann.ask("daily"))["deal"])
    board = local.store[Game].peek(view["game"]).board
    assert solve(board, Rules(3), 20).verdict == "winnable"
    assert solve(board, Rules(1), 2).verdict != "unwinnable"


async def test_no_winnable_deal_in_time_is_unavailable(local, monkeypatch):
    monkeypatch.setattr(winnable, "PATIENCE", 0)
    await (await local.client()).refused("unavailable", "new_game", rules={"passes": 7}, winnable=True)


async def test_a_review_names_the_losing_move_and_practice_wins_from_before_it(either):
    ann = await either.client()
    view = await ann.game(2, "draw", "restart", "draw", "undo", *LOST, draw=3)
    attempt = {"game": view["game"], "attempt": 2}
    await ann.refused("forbidden", "review", **attempt)
    await ann.play(view, "resign")
    await (await either.client()).refused("forbidden", "review", **attempt)

    review = await ann.ask("review", **attempt)
    assert (review["deal_verdict"], review["losing_version"]) == ("winnable", 5 + LOSING_STEP)
    assert review["timeline"][0] == [3, "winnable"]
    assert [verdict for _, verdict in review["timeline"]].index("unwinnable") == LOSING_STEP
    await ann.push("review_progress")

    practice = await ann.ask("practice", **attempt, version=review["retry_version"])
    assert (practice["board"], practice["ranked"]) == (review["retry_boards"][0], False)
    assert (await ann.play(practice, *review["winning_line"]))["status"] == "won"
    assert not (await ann.ask("leaderboard", deal="2", rules={"draw": 3}, board="best"))["own"]["won"]
    assert (await ann.ask("stats"))["options"][0]["wins"] == 0

    ann.pushes.clear()
    assert await ann.ask("review", id="again", **attempt) == review | {"re": "again"}
    assert ann.pushes == []


@pytest.mark.parametrize(("deal", "verdict"), [(2, "winnable"), (7, "unwinnable")])
async def test_a_review_may_find_that_no_move_lost(local, deal, verdict):
    ann = await local.client()
    review = await ann.ask("review", game=(await ann.game(deal, "draw", "resign", draw=3))["game"], attempt=1)
    assert (review["deal_verdict"], review["final_verdict"], review["losing_version"]) == (verdict, verdict, None)
    assert (review["winning_line"], bool(review["retry_line"])) == (None, verdict == "winnable")


@pytest.fixture
async def pool():
    pool = workers.Workers(1, 5, per_player=3)
    yield pool
    await pool.stop()


def solving(pool, player):
    return asyncio.create_task(pool.run(player, jobs.solution, Board.dealt(numbered(2)), Rules(3), 1))


async def busy(pool):
    """A job that would outlast the test, and its process."""
    await solving(pool, "ann")
    job = asyncio.create_task(pool.run("ann", jobs.losing_move, [], Rules(), 0))
    (process,) = [each for each in psutil.Process().children() if "klondike.runtime.jobs" in each.cmdline()]
    process.suspend()
    await asyncio.sleep(0.01)
    return job, process


async def test_players_take_turns_at_the_solver_and_none_can_fill_its_queue(pool):
    order = []
    tasks = [solving(pool, player) for player in ("ann", "ann", "ann", "ann", "ann", "bob")]
    for number, task in enumerate(tasks):
        task.add_done_callback(lambda _, number=number: order.append(number))
    outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    assert isinstance(outcomes[4], RateLimited)
    assert order == [4, 0, 1, 5, 2, 3]


async def test_a_dead_worker_is_replaced(pool):
    job, process = await busy(pool)
    assert process.nice() > psutil.Process().nice()
    process.kill()
    with pytest.raises(Unavailable):
        await job
    assert (await solving(pool, "ann")).verdict == "winnable"


async def test_work_that_nobody_waits_for_is_dropped(pool, monkeypatch):
    monkeypatch.setattr(workers, "GRACE", 0)
    job, process = await busy(pool)
    waiting = solving(pool, "bob")
    await eventually(lambda: len(pool) == 1)
    waiting.cancel()
    await eventually(lambda: len(pool) == 0)
    job.cancel()
    await eventually(lambda: not process.is_running())
    assert (await solving(pool, "ann")).verdict == "winnable"


async def test_moves_go_on_while_a_review_waits_and_it_can_be_cancelled(local, monkeypatch):
    async def never(*arguments, **options):
        await asyncio.Event().wait()

    monkeypatch.setattr(local.node.context.slow_solver, "load_and_run", never)
    ann = await local.client()
    review = await ann.send("review", game=(await ann.game(1, "draw", "resign"))["game"], attempt=1)
    await ann.game(2, "draw")
    await ann.ask("cancel", request=review)
    assert (await ann.reply(review))["code"] == "cancelled"
    await ann.game(1, "auto_move", "resign")
    entry = (await ann.ask("leaderboard", deal="1", board="best"))["own"]
    assert (entry["foundation_cards"] > 0, entry["assisted"]) == (True, False)


async def test_a_review_is_stored_in_few_bytes_and_one_that_was_stored_whole_is_made_again(either):
    ann = await either.client()
    one, other = [(await ann.game(2, *LOST, "resign", draw=3))["game"] for _ in range(2)]
    review = await ann.ask("review", game=one, attempt=1)
    stored = msgspec.json.decode(await either.store.read(games.review_of, one, 1))
    reasons = [mark.pop() for mark in stored["assessment"]["marks"]]
    assert len(msgspec.json.encode(stored)) < 1000 < len(ann.frames[-1]) / 20
    assert 0 < max(len(msgspec.json.encode(each)) for each in reasons if each) < 400
    assert next(each for each in ann.pushes if each["type"] == "review_progress")["fraction"] == 0
    timeline = [*review["timeline"][:-1], [review["timeline"][-1][0], "unknown"]]
    whole = review | {"game": other, "final_verdict": "unknown", "timeline": timeline}
    await either.store.write(games.keep_review, other, 1, msgspec.json.encode(whole).decode())
    assert await ann.ask("review", id=review["re"] + "2", game=other, attempt=1) == review | {
        "game": other,
        "re": review["re"] + "2",
    }
