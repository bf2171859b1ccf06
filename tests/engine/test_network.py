from itertools import islice
from statistics import mean

import pytest

from klondike import engine
from klondike.engine import outlook
from klondike.engine.autoplay import turns
from klondike.engine.levels import LEVELS
from klondike.engine.network import WIDTH, Network
from klondike.engine.outlook import Outlook, fitted_weights
from klondike.engine.traits import TRAITS
from klondike.rules.board import Board
from klondike.rules.deals import numbered
from klondike.rules.options import Rules
from klondike.solver.layout import Layout
from klondike.solver.lines import followed
from tests.solver.cores import interpreted

AS_DEALT = list(range(52))


def boards(draw, deals):
    for deal in deals:
        for *_, board in islice(turns(Board.dealt(numbered(deal)), Rules(draw), LEVELS[2]), 0, None, 5):
            yield board


def layouts(draw, deals):
    return [Layout.of(board, Rules(draw)) for board in boards(draw, deals)]


def offered(layout, position):
    return {card for place, card in enumerate(layout.talon) if position[5] >> place & 1}


def chances(layout, cards=AS_DEALT, network=Network):
    view = Outlook(layout, network(fitted_weights(layout.draw)))
    return [view.chance(way) for way in view.ways(view.set_up(layout, cards), 15)]


@pytest.mark.parametrize("draw", [1, 3])
def test_the_weights_have_a_row_for_every_trait(draw):
    assert len(fitted_weights(draw)) == (35 + TRAITS) * WIDTH


@pytest.mark.parametrize("draw", [1, 3])
def test_the_interpreted_network_gives_the_same_chances(draw, monkeypatch):
    """Python checks every index, so this also shows that the compiled code stays within its arrays."""
    compiled = [chances(layout) for layout in layouts(draw, range(1, 7))]
    traits = interpreted("traits", engine)
    monkeypatch.setattr(traits, "Reach", interpreted("reach", engine).Reach)
    monkeypatch.setattr(outlook, "Traits", traits.Traits)
    slow = interpreted("network", engine).Network
    assert [chances(layout, network=slow) for layout in layouts(draw, range(1, 7))] == compiled
    assert len({chance for some in compiled for chance in some}) > 30


@pytest.mark.parametrize("draw", [1, 3])
def test_a_chance_does_not_depend_on_where_the_face_down_cards_lie(draw):
    for layout in layouts(draw, range(1, 11)):
        hidden = [card for column in layout.columns for card in column[:-1]]
        moved = dict(zip(hidden, reversed(hidden), strict=True))
        assert chances(layout, [moved.get(card, card) for card in AS_DEALT]) == chances(layout)


@pytest.mark.parametrize(("draw", "least"), [(1, 0.68), (3, 0.43)])
def test_the_network_alone_wins_often(draw, least):
    """This fails if the traits are changed and the network is not fitted again."""
    wins = []
    for deal in range(1, 601):
        layout = Layout.of(Board.dealt(numbered(deal)), Rules(draw))
        view = Outlook(layout, Network(fitted_weights(draw)))
        position, turned_up = view.set_up(layout, AS_DEALT), 0
        while ways := view.ways(position):
            position, turned_up = max(ways, key=view.chance)[1], turned_up + 1
        wins.append(turned_up == 21 and view.can_end(position))
    assert mean(wins) > least


def test_the_end_of_a_way_is_the_position_that_its_moves_lead_to():
    """A playout goes on from there, so the stock must offer all that it would on the table."""
    for board in boards(3, range(1, 21)):
        layout = Layout.of(board, Rules(3))
        view = Outlook(layout, Network(fitted_weights(3)))
        for plan, position in view.ways(view.set_up(layout, AS_DEALT)):
            after = Layout.of(followed(plan, board, Rules(3))[1], Rules(3))
            assert offered(layout, position) == offered(after, view.set_up(after, AS_DEALT))
