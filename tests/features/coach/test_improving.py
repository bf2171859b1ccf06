"""Reasons, Retry, the queue of mistakes, reviews in the background, and Me."""

import asyncio
import json

import pytest
from sqlalchemy import func, select

from klondike.features.coach import background
from klondike.features.deals.ids import daily_id, day_of
from klondike.game.training import REST_MS
from klondike.rules.options import Rules
from klondike.runtime import jobs
from klondike.store.queries import coaching, games
from klondike.store.streams.trainings import tries
from klondike.store.tables import assessments, faults
from klondike.store.upkeep import audit
from tests.support.damage import tamper
from tests.support.lines import two_mistakes
from tests.support.moderators import PASSWORD, account
from tests.support.nodes import DAY

DEAL, *MOVES = two_mistakes()


async def blundered(player):
    return (await player.game(DEAL, *MOVES, "resign", draw=3))["game"]


async def assess_all(server):
    while await server.node.coach.background.assess_one():
        pass


async def counts(server):
    def read(db):
        return [db.scalar(select(func.count()).select_from(table)) for table in (assessments, faults, tries)]

    return await server.store.read(read)


async def test_a_retry_judges_each_line_and_turns_no_hidden_card(local):
    ann = await local.client()
    game = await blundered(ann)
    review = await ann.ask("review", game=game, attempt=1)
    assert all(bool(each["why"]) == (each["mark"] != "best") for each in review["decisions"])
    marked = [each for each in review["decisions"] if each["why"]]
    worst = max(marked, key=lambda each: each["loss"])
    place = {"game": game, "attempt": 1, "version": worst["version"]}
    retry = await ann.ask("retry", **place)
    exercise, steps = retry["exercise"], (await ann.ask("replay", game=game))["steps"]
    assert (exercise["why"], retry["loss"]) == (worst["why"], worst["loss"])
    assert retry["versions"] == [each["version"] for each in marked]
    assert exercise["board"] == steps[worst["before"] - 1]["view"]["board"]
    seen = {card for step in steps[: worst["before"]] for card in step["view"]["board"]["waste"]}
    assert set(exercise["stock"]) <= seen | {None}

    again = await ann.ask("judge_retry", **place, line=exercise["played"])
    assert (again["outcome"], again["loss"], again["cost"]) == ("worse", worst["loss"], worst["why"]["cost"])
    line = worst["why"]["line"]
    outcomes = [(await ann.ask("judge_retry", **place, line=line[:n]))["outcome"] for n in range(1, len(line) + 1)]
    assert outcomes == [*["going"] * (len(line) - 1), "good"]
    await ann.refused("illegal_action", "judge_retry", **place, line=[*line, {"do": "draw"}])
    await ann.refused("illegal_action", "judge_retry", **place, line=[{"do": "move", "card": "KS", "to": "f"}])
    await ann.refused("not_found", "retry", **place | {"version": 2})
    await (await local.client()).refused("forbidden", "retry", **place)


async def test_a_mistake_comes_back_until_it_is_put_right_from_memory(either):
    ann = await either.client()
    await blundered(ann)
    await assess_all(either)
    first, *others = (await ann.ask("mistakes"))["due"]
    exercise = (await ann.ask("retry", **first))["exercise"]
    right, wrong = exercise["why"]["line"], exercise["played"]
    for miss in {"line": wrong, "from_memory": True}, {"line": [], "from_memory": True}, {"line": right}:
        await ann.ask("judge_retry", **first, **miss)
        await ann.ask("judge_retry", **first, line=right, from_memory=True)  # The answer is still fresh.
        assert [(queue := await ann.ask("mistakes"))["due"], queue["resting"]] == [others, 1]
        either.ahead_ms += REST_MS
        assert (await ann.ask("mistakes"))["due"] == [first, *others]
    tabs = ann, await either.client(ann.token)
    await asyncio.gather(*(tab.ask("judge_retry", **first, line=right, from_memory=True) for tab in tabs))
    either.ahead_ms += DAY
    assert [(queue := await ann.ask("mistakes"))["due"], queue["resting"]] == [others, 0]


async def test_a_review_in_the_background_costs_no_unassisted_result(local):
    ann = await local.client()
    game = await blundered(ann)
    assert [(form := await ann.ask("form"))["pending"], form["games"]] == [1, 0]
    await assess_all(local)
    form, [place, *_] = await ann.ask("form"), (await ann.ask("mistakes"))["due"]
    await ann.ask("my_data")
    history = local.node.deals.showings.history
    assert not (await history(ann.player, str(DEAL))).was_shown

    again = await ann.game(DEAL, "draw", draw=3)
    assert (await ann.ask("mistakes"))["due"] == [], "a Retry would spoil the game that is under way"
    await ann.play(again, "resign")
    await ann.refused("illegal_action", "judge_retry", **place, line=[{"do": "move", "card": "KS", "to": "f"}])
    assert not (await history(ann.player, str(DEAL))).was_shown
    await ann.ask("retry", **place)
    assert (await history(ann.player, str(DEAL))).was_shown

    review = await ann.ask("review", game=game, attempt=1)
    marked = [each for each in review["decisions"] if each["why"]]
    assert (form["games"], form["wins"], form["pending"], form["accuracy"]) == (1, 0, 0, review["accuracy"])
    assert form["loss"] == pytest.approx(sum(each["loss"] for each in marked))
    assert {habit["kind"] for habit in form["habits"]} <= {each["why"]["kind"] for each in marked}
    assert 1 <= len(form["habits"]) <= 3
    stored = json.loads(await local.store.read(games.review_of, game, 1))
    assert form["luck"] == stored["assessment"]["luck"]


async def test_nothing_is_told_of_todays_deal_until_its_day_is_over(local):
    local.skip_to_noon()
    ann = await local.client()
    await ann.game(daily_id(day_of(local.now())), "draw", "resign")
    await assess_all(local)
    for told in 0, 1:
        [game] = (await ann.ask("my_data"))["games"]
        assert [(form := await ann.ask("form"))["games"], form["pending"], len(game["assessments"])] == [told, 0, told]
        local.ahead_ms += 2 * DAY


async def test_nothing_is_told_of_a_closed_deal(local, monkeypatch):
    ann = await local.client()
    await blundered(ann)
    await assess_all(local)
    assert (await ann.ask("mistakes"))["due"]

    async def all_closed(player, deals):
        return dict.fromkeys(deals, "closed")

    monkeypatch.setattr(local.node.deals.access, "closed_deals", all_closed)
    assert ((await ann.ask("mistakes"))["due"], (await ann.ask("form"))["games"]) == ([], 0)


async def test_two_nodes_assess_a_game_once_and_take_over_from_one_that_died(start_local, database_url, monkeypatch):
    nodes, done = [await start_local(database_url) for _ in range(2)], []
    assess = background.Background._assess
    monkeypatch.setattr(background.Background, "_assess", lambda *given: done.append(given[1]) or assess(*given))
    ann = await nodes[0].client()
    *played, abandoned = [(await ann.game(deal, "draw", "resign"))["game"] for deal in range(1, 5)]
    await nodes[0].store.write(coaching.claim, abandoned, 1, nodes[0].now(), 0)
    await asyncio.gather(*map(assess_all, nodes))
    assert sorted(done) == sorted(played)
    nodes[1].ahead_ms += background.CLAIM_MS + 1
    await assess_all(nodes[1])
    assert (done[3:], (await ann.ask("form"))["games"]) == ([abandoned], 4)


async def test_older_games_wait_for_their_player_and_hinted_ones_are_left_out(local):
    ann = await local.client()
    await ann.game(1, "draw", "resign")
    await ann.game(2, "draw", {"do": "hint", "fair": True}, "resign")
    local.ahead_ms += DAY
    assert not await local.node.coach.background.assess_one()
    assert (await ann.ask("form"))["pending"] == 1
    await assess_all(local)
    assert [(form := await ann.ask("form"))["games"], form["pending"]] == [1, 0]


async def test_the_background_gives_way_to_a_player_and_keeps_to_its_budget(local, monkeypatch):
    ann, work = await local.client(), local.node.coach.background
    await ann.game(1, "draw", "resign")
    for pool, jobs_at_once in (local.node.context.quick_solver, 2), (local.node.context.slow_solver, 1):
        asked = [asyncio.create_task(pool.run("", jobs.winnable_deal, Rules(), 0)) for _ in range(jobs_at_once)]
        await asyncio.sleep(0)
        assert not await work.assess_one()
        await asyncio.gather(*asked)

    rests, clock = [], iter(range(100))

    async def rest(seconds):
        rests.append(seconds)

    monkeypatch.setattr(background, "SHARE", 0.2)
    monkeypatch.setattr(background, "sleep", rest)
    monkeypatch.setattr(background, "monotonic", lambda: next(clock))
    await work.work()
    assert rests == [4]


async def test_it_all_follows_a_guest_who_signs_in_is_rebuilt_and_goes_with_the_player(either):
    ann, browser = await account(either, "Ann"), await either.client()
    game = await blundered(browser)
    await assess_all(either)
    first, *others = (await browser.ask("mistakes"))["due"]
    line = (await browser.ask("retry", **first))["exercise"]["why"]["line"]
    await browser.ask("judge_retry", **first, line=line, from_memory=True)
    *earlier, last = (await browser.ask("lesson", lesson="kings"))["exercises"]
    await browser.ask("judge_lesson", lesson="kings", position=len(earlier), line=last["why"]["line"])
    form = await browser.ask("form")

    await browser.sign_in("Ann", PASSWORD)
    await tamper(either, "UPDATE tries SET at = 0")
    assert len(await either.faults()) == 2
    await either.store.write(audit.rebuild)
    assert (await either.faults(), (await ann.ask("mistakes"))["due"]) == ([], others)
    assert ((await ann.ask("lessons"))["done"], (await ann.ask("form"))["habits"]) == (["kings"], form["habits"])
    data = await ann.ask("my_data")
    [own] = data["games"]
    assert [(each["exercise"], each["solved"]) for each in own["retries"]] == [(f"1/{first['version']}", True)]
    assert (own["info"]["game"], own["assessments"][0]["accuracy"]) == (game, form["accuracy"])
    assert [each["exercise"] for each in data["lessons"]] == ["kings"]

    await ann.ask("delete_me", password=PASSWORD)
    assert (await counts(either), await either.faults()) == ([0, 0, 0], [])


async def test_a_game_whose_player_is_deleted_meanwhile_leaves_nothing(local):
    ann = await local.client()
    game = (await ann.game(1, "draw", "resign"))["game"]
    assert await local.store.write(coaching.claim, game, 1, local.now(), 0)
    await ann.ask("delete_me")
    fault = {"version": 2, "mark": "slip", "kind": "draw", "loss": 7, "explanation": ""}
    await local.store.write(coaching.fill_claim, game, 1, {"best": 0, "weight": 1, "luck": 0}, [fault])
    assert not await local.store.write(coaching.claim, game, 1, local.now(), 0)
    assert await counts(local) == [0, 0, 0]


async def test_a_review_that_was_stored_without_reasons_keeps_its_verdicts_and_gains_them(local):
    ann = await local.client()
    game = await blundered(ann)
    stored = {
        "runs": [["winnable", len(MOVES)], ["unknown", 1]],
        "losing_index": None,
        "line": "",
        "assessment": {"percents": "MjI=", "marks": [[24, "slip", 0.07, {"do": "draw"}]], "losing_move_was": None},
        "full_strength": True,
    }
    await local.store.write(games.keep_review, game, 1, json.dumps(stored))
    review = await ann.ask("review", game=game, attempt=1)
    marked = [each for each in review["decisions"] if each["mark"] != "best"]
    assert (review["deal_verdict"], review["final_verdict"]) == ("winnable", "unknown")
    assert marked
    assert all(each["why"]["reason"] for each in marked)
    await ann.ask("retry", game=game, attempt=1, version=marked[0]["version"])
