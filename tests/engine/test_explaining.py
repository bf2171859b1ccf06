"""Every claim of the coach, checked against the real table by code that shares nothing with `explanations`."""

import os
import random
from collections import Counter
from functools import reduce
from itertools import islice

import pytest

from klondike.engine.assessment import Position, assess
from klondike.engine.candidates import candidates
from klondike.engine.claims import COSTS, GAINS, paragraph
from klondike.engine.explanations import explain
from klondike.engine.knowledge import Knowledge
from klondike.rules.board import Board
from klondike.rules.cards import DECK
from klondike.rules.deals import numbered
from klondike.rules.moves import can_draw, judge, legal_moves
from klondike.rules.options import Rules
from klondike.rules.shortcuts import auto_move_line, finish_line
from klondike.rules.steps import DRAW, Move
from tests.solver.exhaustive import position

GAMES = 1000 if os.environ.get("KLONDIKE_SOAK") else 12  # Under each of the options.
OPTIONS = Rules(1), Rules(3), Rules(1, passes=2), Rules(3, passes=3)


def rank(card):
    return "A23456789TJQK".index(card[0]) + 1


def lies_on(card, other):
    """Whether the card may lie on the other in a column. None is an empty column."""
    if other is None:
        return rank(card) == 13
    return rank(card) + 1 == rank(other) and (card[1] in "DH") != (other[1] in "DH")


def goes_up(card, board):
    return sum(each[1] == card[1] for each in board.cards_on_foundations()) + 1 == rank(card)


def ends(board):
    return [run[-1] if run else None for run in board.up]


def turnings(board, rules):
    """Every board that draws alone lead to, the nearest first."""
    yield board
    for _ in range(50):
        if can_draw(board, rules):
            yield (board := board.drawn(rules.draw))


def tops(board, rules):
    return {each.waste_top for each in turnings(board, rules)} - {None}


def after(board, line, rules):
    return reduce(lambda board, step: board.after(judge(board, step, rules), rules.draw), line, board)


class Case:
    """A move and a better line on the real table, where every card is in its true place."""

    def __init__(self, board, rules, seen, played, better, line):
        self.start, self.rules, self.played, self.better, self.line = board, rules, played, better, line
        self.hidden = set().union(*board.down) | (set(board.talon) - seen)
        self.moves = [step for step in line if step != DRAW]
        self.end = after(board, line, rules)

    def blame(self, claims):
        """Finds the step that the claims are about. Auto-Move makes several."""
        cards = [getattr(step, "card", None) for step in self.played]
        count = cards.index(claims[0].card) + 1 if claims[0].card else 1
        self.step, self.made = self.played[count - 1], self.played[:count]
        self.before, self.after = (after(self.start, self.played[:n], self.rules) for n in (count - 1, count))
        self.new = [at for at in range(7) if self.after.down[at] != self.before.down[at]]
        is_to_column = self.step != DRAW and self.step.to[0] == "t"
        self.landed = ends(self.before)[int(self.step.to[1]) - 1] if is_to_column else "no column"

    def places(self, card):
        """After the move, and not counting the card that it turned up."""
        return [end for at, end in enumerate(ends(self.after)) if at not in self.new and lies_on(card, end)]

    def follow(self):
        """Plays the better line after the move. Returns the board where it stops, and the card that it stops at."""
        board, moves = self.after, [step for step in self.better if step != DRAW][: len(self.moves)]
        for step in self.made:
            same = [move for move in moves if move.card == getattr(step, "card", None)]
            if same and same[0].to[0] == step.to[0]:
                moves.remove(same[0])
        for move in moves:
            shown = next((each for each in turnings(board, self.rules) if each.waste_top == move.card), board)
            piles = [pile for pile in legal_moves(shown).get(move.card, ()) if pile[0] == move.to[0]]
            if not (piles := [pile for pile in piles if pile not in [f"t{at + 1}" for at in self.new]]):
                return board, move.card
            board = shown.moved(Move(move.card, move.to if move.to in piles else piles[0]))
        return board, None

    def stops_at(self, card, to="tf"):
        return self.follow()[1] == card and any(move.card == card and move.to[0] in to for move in self.moves)

    def is_stranded(self, card):
        heads = [up[0] for down, up in zip(self.after.down, self.after.up, strict=True) if down]
        return card in (*self.after.talon, *heads) and not self.places(card)

    def turns_up_under(self, card):
        """How many cards were hidden there, or 0 if the better line turns up none from under it."""
        column = self.start.column_of(card)
        is_head = column is not None and self.start.up[column][0] == card
        return len(self.start.down[column]) if is_head and self.end.down[column] != self.start.down[column] else 0

    def is_true(self, name, card, other, count):
        rules, start, before, now, end, step = self.rules, self.start, self.before, self.after, self.end, self.step
        went_up = card in now.cards_on_foundations() - before.cards_on_foundations()
        taken = card == before.waste_top and rules.draw == 3
        hid = sum(len(before.down[at]) for at in self.new)
        filled = self.landed is None and None not in ends(now)
        used, unseen_stock = [move.card for move in self.moves], self.hidden & set(start.talon)

        def fits_its_place(each):
            return each != card and self.landed != "no column" and lies_on(each, self.landed)

        def is_out_of_reach():
            board, _ = self.follow()
            return self.stops_at(other) and other in board.talon and other not in tops(board, rules)

        def can_still_be_made():
            looked = reduce(
                lambda board, _: board.drawn(rules.draw), range(-(-before.stock_size // rules.draw)), before
            )
            return any(step.card in legal_moves(board) for board in turnings(looked, rules))

        return {
            "blind": lambda: unseen_stock,
            "took_place": lambda: fits_its_place(other) and self.stops_at(other, "t"),
            "took_last_place": lambda: fits_its_place(other) and self.is_stranded(other),
            "took_unseen_place": lambda: any(fits_its_place(each) and not self.places(each) for each in self.hidden),
            "covered": lambda: self.landed == other and self.stops_at(other, "f"),
            "covered_next": lambda: self.landed == other and goes_up(other, now),
            "shallow": lambda: hid == count > 0 and self.turns_up_under(used[-1]) > count,
            "sent_place": lambda: went_up and lies_on(other, card) and self.stops_at(other, "t"),
            "sent_onto": lambda: went_up and other in before.foundations and self.stops_at(other, "t"),
            "sent_early": lambda: went_up and lies_on(other, card) and self.is_stranded(other),
            "sent_blindly": lambda: went_up and any(lies_on(each, card) for each in self.hidden),
            "took_column": lambda: self.landed is None and fits_its_place(other) and self.stops_at(other, "t"),
            "took_last_column": lambda: filled and fits_its_place(other) and self.is_stranded(other),
            "took_unseen_column": lambda: filled and any(map(fits_its_place, self.hidden)),
            "shifted": lambda: taken and is_out_of_reach(),
            "shifted_away": lambda: (
                taken
                and other in tops(before, rules) - tops(now, rules)
                and (self.places(other) or goes_up(other, now))
            ),
            "spent_shift": lambda: taken and not hid and tops(before, rules) - {card} != tops(now, rules),
            "drew_past": lambda: step == DRAW and is_out_of_reach(),
            "spent_pass": lambda: step == DRAW and other == before.waste_top and self.follow()[0].trip > before.trip,
            "drew_early": lambda: step == DRAW and rules.passes and other in legal_moves(before),
            "blocked": lambda: self.stops_at(other),
            "unclear": lambda: True,
            "wins": lambda: after(start, self.better, rules).is_won,
            "turns_up": lambda: self.turns_up_under(card),
            "turns_up_deeper": lambda: self.turns_up_under(card) == count > 1,
            "uses": lambda: other in used and self.turns_up_under(card),
            "uses_deeper": lambda: other in used and self.turns_up_under(card) == count > 1,
            "plays_first": lambda: card in used and self.line[-1] == DRAW,
            "looks_first": lambda: unseen_stock and self.line[-1] == DRAW and end.down == start.down,
            "free_look": lambda: not rules.passes and can_still_be_made(),
            "can_wait": lambda: step.card not in before.talon,
            "keeps_place": lambda: self.landed in ends(end),
            "keeps_column": lambda: None in ends(end),
            "keeps_down": lambda: card not in end.cards_on_foundations(),
            "keeps_uncovered": lambda: card in ends(end) or card in end.cards_on_foundations(),
            "keeps_in_stock": lambda: card in end.talon,
            "keeps_pass": lambda: (
                after(start, self.line[: self.line.index(self.moves[-1]) + 1], rules).trip < self.follow()[0].trip
            ),
            "clears_stock": lambda: len(start.talon) - len(end.talon) == count > 1,
            "no_plain_edge": lambda: True,
        }[name]()


def decisions(deal, rules):
    """A game of random candidates. At each, any legal step is set against any candidate, which takes no sampling."""
    chance, board, seen = random.Random(deal), Board.dealt(numbered(deal)), set()
    while True:
        seen = seen | set(board.waste)
        imagined, _ = Knowledge.of(board, rules, seen).imagined()
        is_seen = seen.issuperset(board.talon)
        lines = [each.line for each in islice(candidates(imagined, rules, is_seen, 30), 6)]
        lines = [line for line in lines if line[-1] != DRAW or not is_seen] or [finish_line(board, rules)]
        if not lines[0]:
            return
        steps = [(Move(card, pile),) for card, piles in legal_moves(board).items() for pile in piles]
        steps += [(DRAW,)] * can_draw(board, rules) + [auto_move_line(board)]
        better = chance.choice(lines)
        for played in steps:
            if played and played[0] != better[0]:
                yield board, seen, played, better
        line = chance.choice(lines)
        for step in line[: chance.randint(1, len(line))] if board.face_down else line:  # It may stop anywhere.
            board = board.after(step, rules.draw)
            seen = seen | set(board.waste)


def test_every_claim_is_true_of_the_real_table_and_names_no_hidden_card():
    made = Counter()
    for rules in OPTIONS:
        for deal in range(1, GAMES + 1):
            for board, seen, played, better in islice(decisions(deal, rules), 400):
                found = explain(Knowledge.of(board, rules, seen), played, better)
                case = Case(board, rules, seen, played, better, found.line)
                case.blame(found.cost)
                named = {card for claim in found.cost + found.keeps for card in (claim.card, claim.other)}
                assert not case.hidden & (named | {move.card for move in case.moves})
                assert found.keeps or found.kind == "unclear" or not board.face_down
                for claim in found.cost + found.keeps:
                    assert case.is_true(claim.name, claim.card, claim.other, claim.count), (claim, board, played)
                    made[claim.name] += 1
    assert set(made) == {*COSTS, *GAINS}


def line_of(words):
    return tuple(DRAW if word == "-" else Move(word[:2], word[2:]) for word in words.split())


@pytest.mark.parametrize(
    ("table", "draw", "played", "better", "kind", "reason"),
    [
        (
            "| 8D / | 9S | 2c 3c 8H",
            1,
            "8Dt1",
            "8Ht1",
            "place",
            "The 8 of diamonds took the place that the 8 of hearts needed."
            " The better line turns up the card under the 8 of hearts.",
        ),
        (
            "| 2D 8D / QH 4D 5D 6D | 9S | KS | 2c 3c JC",
            3,
            "8Dt1",
            "- - - - QHt2 JCt2",
            "shift",
            "Taking the 8 of diamonds shifted the stock, so the Queen of hearts is not on top when it is needed."
            " The better line uses the Queen of hearts to turn up the card under the Jack of clubs.",
        ),
        (
            "| / | 9S | 9C | 2c 8H | 5C | 5S | 6H",
            1,
            "5St6",
            "8Ht1",
            "unclear",
            "The engine wins less often after this move, but has no plain reason why."
            " The better line turns up the card under the 8 of hearts.",
        ),
    ],
)
def test_a_reason_says_what_the_move_cost_and_what_the_better_line_gains(table, draw, played, better, kind, reason):
    board = position("AS AD AH AC " + table + " |" * (8 - table.count("|")))
    spare = [card for card in DECK if card not in {*board.cards_on_foundations(), *board.hidden_cards(), *board.talon}]
    spare = tuple(card for card in spare if board.column_of(card) is None)
    board = Board(
        (*board.down[:6], spare[:-1]), (*board.up[:6], spare[-1:]), board.talon, board.turned, board.foundations
    )
    known = Knowledge.of(board, Rules(draw), set(board.talon))
    found = explain(known, line_of(played), line_of(better))
    assert (found.kind, str(paragraph(found.cost + found.keeps))) == (kind, reason)


def test_luck_is_what_a_new_card_does_to_the_chance():
    """The same move on the same table turns up each of two cards."""
    board, rules, found = Board.dealt(numbered(2)), Rules(3), []
    move = next(Move(card, piles[0]) for card, piles in legal_moves(board).items() if board.column_of(card) > 1)
    for down in board.down, tuple(pile[::-1] for pile in board.down):
        start = Board(down, board.up, board.talon)
        line = [Position(start, set(board.talon), (move,)), Position(start.moved(move), set(board.talon), ())]
        found.append(assess(line, rules, None, lambda: True))
    one, other = found
    assert one.percents[0] == other.percents[0]
    assert round(100 * (one.luck - other.luck)) == one.percents[1] - other.percents[1] != 0
