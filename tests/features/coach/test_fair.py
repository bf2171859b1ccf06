import re
from types import SimpleNamespace

import msgspec
import pytest

from klondike.engine.autoplay import autoplay
from klondike.engine.grades import grade_of
from klondike.engine.levels import LEVELS
from klondike.engine.reasons import Reason
from klondike.features.coach import hints
from klondike.features.deals import winnable
from klondike.game.state import Game
from klondike.rules.board import Board
from klondike.rules.deals import numbered, unpack
from klondike.rules.options import Rules
from tests.support.lines import advised_game

FAIR = {"do": "hint", "fair": True}
BLUNDERED = 20  # In draw 3, the plain advice throws this deal away.


@pytest.fixture(autouse=True)
def however_busy_the_machine(monkeypatch):
    monkeypatch.setattr(hints, "PATIENCE", 50)
    monkeypatch.setattr(winnable, "PATIENCE", 50)


@pytest.mark.parametrize(("deal", "rules"), [(2, {"draw": 3}), (31, {"draw": 1}), (3, {"draw": 3, "passes": 3})])
async def test_following_fair_hints_comes_to_an_end_unranked(local, deal, rules):
    ann = await local.client()
    view = await ann.game(deal, **rules)
    while view["status"] != "won" and (view := await ann.play(view, FAIR))["hint"]["action"]:
        assert (view["hint"]["reason"][-1], 0 <= view["hint"]["chance"] <= 1, view["moves"] < 400) == (".", True, True)
        view = await ann.play(view, view["hint"]["action"])
    assert not view["ranked"]
    assert view["status"] == "won" or view["hint"]["chance"] == 0


@pytest.mark.parametrize("scoring", ["standard", "vegas"])
async def test_a_hint_to_recycle_names_what_the_score_then_loses(local, scoring):
    ann, losses = await local.client(), []
    view = await ann.game(31, draw=1, scoring=scoring, passes=None)
    while view["status"] != "won" and (hint := (view := await ann.play(view, FAIR))["hint"])["action"]:
        before, view = view, await ann.play(view, hint["action"])
        if view["pass"] > before["pass"]:
            losses.append(before["score"] - view["score"])
            assert re.findall(r"score by (\d+)", hint["reason"]) == [str(losses[-1])] * bool(losses[-1])
    assert losses
    assert any(losses) == (scoring == "standard")


async def test_a_fair_hint_does_not_depend_on_unseen_cards(local):
    ann, cards, hinted = await local.client(), list(numbered(2)), []
    for _ in range(2):
        text = "".join(f"{'A23456789TJQK'.index(rank) + 1:02}{'CDHS'.index(suit) + 1}" for rank, suit in cards)
        deal = (await ann.ask("import_deal", text=text))["deal"]
        hinted.append((await ann.game(deal, *["draw"] * 8, FAIR, draw=3))["hint"])
        cards[1:7] = reversed(cards[1:7])  # The deepest cards of the columns.
    assert hinted[0] == hinted[1]


async def test_it_remembers_what_was_seen_before_an_undo_or_a_restart(either):
    ann = await either.client()
    assert (await ann.game(6, FAIR, draw=3))["hint"]["reason"] == Reason.FREE_LOOK
    undone = await ann.game(6, *["draw"] * 8, *["undo"] * 8, FAIR, draw=3)
    restarted = await ann.game(6, *["draw"] * 8, "restart", FAIR, draw=3)
    assert undone["hint"] == restarted["hint"]
    assert undone["hint"]["reason"] != Reason.FREE_LOOK


async def test_a_retry_remembers_the_stock_as_far_as_it_had_been_seen(either):
    ann = await either.client()
    view = await ann.game(2, *["draw"] * 9, FAIR, draw=3)
    await ann.play(view, "resign")
    early, late = [await ann.ask("practice", game=view["game"], attempt=1, version=version) for version in (2, 10)]
    assert (await ann.play(early, FAIR))["hint"] == (await ann.game(2, "draw", FAIR, draw=3))["hint"]
    assert (await ann.play(late, FAIR))["hint"] == view["hint"]


async def test_a_resent_fair_hint_counts_once_and_a_replay_tells_it_from_a_peek(local):
    ann = await local.client()
    game = (await ann.game(2))["game"]
    first, again = [await ann.ask("play", id="once", game=game, version=1, action=FAIR) for _ in range(2)]
    assert (again, again["hints"]) == (first, 1)
    assert "reason" not in (await ann.play(again, "hint"))["hint"]
    steps = (await ann.ask("replay", game=game))["steps"]
    assert [step["action"] for step in steps[1:]] == [FAIR, {"do": "hint"}]


async def test_a_fair_hint_that_cannot_be_had_costs_nothing(local, monkeypatch):
    monkeypatch.setattr(hints, "PATIENCE", 0)
    ann = await local.client()
    game = (await ann.game(2))["game"]
    await ann.refused("unavailable", "play", game=game, version=1, action=FAIR)
    assert (await ann.ask("open_game", game=game))["ranked"]


async def test_a_review_covers_a_win(either):
    line, end = autoplay(Board.dealt(numbered(2)), Rules(3), LEVELS[5])
    assert end.is_won
    ann = await either.client()
    game = (await ann.game(2, *msgspec.to_builtins(line), draw=3))["game"]
    review = await ann.ask("review", game=game, attempt=1)
    assert [version for version, _ in review["chances"]] == [version for version, _ in review["timeline"]]
    assert (0 < review["chances"][0][1] < 1, review["chances"][-1][1]) == (True, 1)
    assert (review["losing_move_was"], review["final_verdict"], review["accuracy"] > 0.9) == (None, "winnable", True)


async def test_a_mistake_comes_with_a_better_move_and_can_be_retried(local):
    ann = await local.client()
    game = (await ann.game(BLUNDERED, *msgspec.to_builtins(advised_game(BLUNDERED, 3)[0]), "resign", draw=3))["game"]
    review = await ann.ask("review", game=game, attempt=1)
    worst = max(review["decisions"], key=lambda decision: decision["loss"])
    assert (worst["mark"], bool(worst["better"]), worst["version"] - worst["before"]) == ("mistake", True, 1)
    assert (review["accuracy"] < 1, review["losing_move_was"]) == (True, "mistake")
    assert (await ann.ask("practice", game=game, attempt=1, version=worst["before"]))["practice"]


@pytest.mark.parametrize(("grade", "draw"), [("easy", 1), ("medium", 1), ("hard", 3), ("expert", 3)])
async def test_a_graded_deal_has_its_grade(local, grade, draw):
    view = await (await local.client()).ask("new_game", grade=grade, rules={"draw": draw})
    game = await local.store[Game].fresh(view["game"])
    assert grade_of(Board.dealt(unpack(game.dealt.cards)), Rules(draw)) == grade


async def test_a_grade_cannot_be_asked_of_a_given_deal(local):
    await (await local.client()).refused("bad_request", "new_game", deal="1", grade="easy")


async def test_a_deal_that_was_graded_in_search_of_another_grade_is_kept(local, monkeypatch):
    found = [(numbered(1), "hard"), (numbered(2), "easy")]

    async def run(player, job, *arguments):
        return found.pop(0)

    deals = winnable.WinnableDeals(SimpleNamespace(quick_solver=SimpleNamespace(run=run), slow_solver=None, tasks=None))
    assert [await deals.graded(Rules(3, passes=2), grade, "") for grade in ("easy", "hard")] == [
        numbered(2),
        numbered(1),
    ]
