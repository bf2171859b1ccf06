import random
import re
from xml.etree import ElementTree

import pytest

import klondike
from klondike.library.notation import parse
from klondike.rules.cards import DECK
from klondike.rules.deals import numbered
from klondike.rules.formats import write_deal


def test_every_public_name_is_there():
    assert all(getattr(klondike, name) is not None for name in klondike.__all__)
    assert not hasattr(klondike, "nothing")


@pytest.mark.parametrize("typed", ["TS t4", "10s 4", "10♠️ to T4", " ts->4 ", "TS4"])
def test_a_move_is_read_as_people_type_it(typed):
    assert parse(typed) == klondike.Move("TS", "t4")


@pytest.mark.parametrize(
    ("move", "why"),
    [("8H f", "goes on the 7 of hearts"), ("8H", "nowhere to go"), ("8X t1", "is not a move"), ("8H t9", "not a move")],
)
def test_a_bad_move_says_why_and_changes_nothing(move, why):
    game = klondike.deal(13)
    with pytest.raises(klondike.Refusal, match=why):
        game.play(move)
    assert (game.moves, game.view) == ((), klondike.deal(13).view)


@pytest.mark.parametrize(
    ("arguments", "why"), [({"which": 0}, "from 1"), ({"draw": 2}, "draw"), ({"passes": 0}, "passes")]
)
def test_a_bad_deal_says_why(arguments, why):
    with pytest.raises(klondike.Refusal, match=why):
        klondike.deal(**arguments)


def test_a_deal_comes_from_a_file_or_a_seed(tmp_path):
    (path := tmp_path / "deal.txt").write_text(write_deal(numbered(13), "board"), encoding="utf-8-sig")
    assert klondike.deal(path).view == klondike.deal(13).view
    assert klondike.deal(random.Random(1)).view == klondike.deal(random.Random(1)).view != klondike.deal().view


@pytest.mark.parametrize(("number", "draw", "passes"), [(1, 1, None), (2, 3, None), (3, 3, 3), (4, 1, 1)])
def test_a_view_holds_only_what_was_seen_and_lists_exactly_the_legal_moves(number, draw, passes, tmp_path):
    game, chance, seen = klondike.deal(number, draw=draw, passes=passes), random.Random(number), set()
    for turn in range(150):
        view = game.view
        seen |= {*view.waste, *(card for column in view.face_up for card in column)}
        assert set(re.findall(r"'(\w\w)'", repr(view))) <= seen
        if not game.legal_moves:
            break
        if turn % 30 == 0:
            every = [klondike.Move(card, pile) for card in DECK for pile in ("f", *(f"t{n}" for n in range(1, 8)))]
            for move in set(every) - set(game.legal_moves):
                with pytest.raises(klondike.IllegalAction):
                    game.play(move)
        game.play(chance.choice(game.legal_moves))
        if chance.random() < 0.1:
            seen |= {*game.view.waste}
            game.undo()
    game.write(tmp_path / "log.json")
    again = klondike.read(tmp_path / "log.json")
    assert (again.view, again.moves, again.score) == (game.view, game.moves, game.score)


def test_the_stock_is_remembered_once_it_has_been_seen():
    game = klondike.deal(13)
    assert game.view.stock == (None,) * 24
    game.play(*["draw"] * 24)
    waste = game.view.waste
    game.play("draw")
    assert (game.view.stock, game.view.trip) == (waste, 2)


def test_a_notebook_gets_a_picture_of_the_face_up_cards():
    texts = {each.text for each in ElementTree.fromstring(klondike.deal(13)._repr_svg_()).iter() if each.text}
    assert texts == {"24", "8♥", "3♣", "A♥", "J♥", "A♣", "6♣", "10♥"}


def test_a_review_finds_the_move_that_lost_the_game():
    game = next(
        game
        for number in range(1, 50)
        if (game := klondike.deal(number)).solve().verdict == "winnable"
        and game.play_out(klondike.Engine(1)).solve().verdict == "unwinnable"
    )
    review = game.review()
    for _ in game.moves[review.losing_move :]:
        game.undo()
    assert game.solve().verdict == "unwinnable"
    game.undo()
    assert game.solve().verdict == "winnable"
    assert f"Action {review.losing_move} lost the game" in str(review)


def test_a_player_that_is_a_level_has_no_lead_over_it():
    found = klondike.evaluate(klondike.Engine(1), 12, levels=[1], workers=1)
    assert found.player.lead_over(found.levels[1]) == (0, 0)
    assert 0 < found.player.rate < 1


def test_an_illegal_move_in_an_evaluation_names_its_deal():
    with pytest.raises(klondike.IllegalAction, match="In deal 13"):
        klondike.evaluate(lambda view: "8H f", [13], levels=[], workers=1)
