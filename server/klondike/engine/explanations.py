"""Why one move was worse than the engine's line, in claims that are true of the table and use no hidden card.

The engine's moves are rehearsed after the move that was played. If one of them no longer works, what stops it is the
cost. If they all still work, the cost is something that the move spent and that the engine's line keeps.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from klondike.engine.claims import COSTS, Claim, FaultKind
from klondike.engine.knowledge import Knowledge
from klondike.engine.rehearsal import rehearse, within_reach
from klondike.rules.board import Board
from klondike.rules.cards import COLUMN_ACCEPTS, IS_RED, KINGS, PREVIOUS_IN_SUIT, RANK, Card
from klondike.rules.moves import openings
from klondike.rules.shortcuts import is_safe
from klondike.rules.steps import COLUMNS, DRAW, Line, Move, Step

MOVES_OF_A_WIN = 4  # That are shown, unless the cost lies further along.


class Explanation(Struct, frozen=True, array_like=True):
    cost: tuple[Claim, ...]
    keeps: tuple[Claim, ...]
    line: Line  # The better one, from the same position. It ends before any hidden card would be named.

    @property
    def kind(self) -> FaultKind:
        return COSTS[self.cost[0].name][0]


class _Spent(NamedTuple):
    cost: Claim
    kept: Claim | None = None


def explain(knowledge: Knowledge, played: Line, better: Line) -> Explanation:
    """`better` may start from the same position with its stock rewound, as the judge gives it."""
    plan = _Plan(knowledge, better)
    board, found = plan.start, []
    for count, step in enumerate(played, start=1):  # Auto-Move plays several, and any of them may be to blame.
        found.append(_Comparison(plan, board, played[:count]).explanation())
        before, board = board, board.after(step, plan.rules.draw)
        if plan.shows_a_card(before, board):
            break
    return min(found, key=lambda each: (each.kind == "unclear", each.kind == "order"))


class _Plan:
    """The engine's line, up to the first card that it turns up."""

    def __init__(self, knowledge: Knowledge, line: Line) -> None:
        self.rules = rules = knowledge.rules
        self.start, self.unseen = knowledge.imagined()
        self.hidden = set(self.unseen).union(*self.start.down)
        self.moves: list[Move] = []
        self.aim: Card | None = None  # The card under which it turns one up.
        self.end, self.line = self.start, Line()
        for move in (step for step in line if isinstance(step, Move)):
            steps, after, _ = rehearse(self.end, rules, [move])
            if move.card in self.hidden or not steps:
                break
            turns_up = after.face_down < self.end.face_down
            self.moves.append(move)
            self.end, self.line = after, self.line + steps
            if turns_up:
                self.aim = move.card
                break
        self.depth = sum(len(was) for was, now in zip(self.start.down, self.end.down, strict=True) if was != now)
        self.wins = rehearse(self.start, rules, (step for step in line if isinstance(step, Move))).end.is_won
        self.draws_on = not self.aim and not self.wins and any(card in self.unseen for card in self.start.talon)

    def shows_a_card(self, before: Board, after: Board) -> bool:
        return after.face_down < before.face_down or any(card in self.unseen for card in after.waste)

    def first_choice(self) -> Move | None:
        """Its first move that is not a safe card going up."""
        board = self.start
        for step in self.line:
            if isinstance(step, Move) and (step.to in COLUMNS or not is_safe(board, step.card, self.rules)):
                return step
            board = board.after(step, self.rules.draw)
        return None

    def shown(self, through: Card | None) -> Line:
        if self.draws_on:
            return (*self.line, DRAW)
        if self.aim:
            return self.line
        cards = [move.card for move in self.moves]
        count = max(MOVES_OF_A_WIN, cards.index(through) + 1 if through in cards else 0)
        return rehearse(self.start, self.rules, self.moves[:count]).line


class _Comparison:
    """The last of the steps that were played, against the plan."""

    def __init__(self, plan: _Plan, before: Board, played: Line) -> None:
        self.plan, self.rules, self.before = plan, plan.rules, before
        self.step: Step = played[-1]
        self.after = before.after(self.step, plan.rules.draw)
        # The column where the move turned up a card. What lies on top there is only a stand-in, and is no place.
        self.turned = next((at for at, down in enumerate(self.after.down) if down != before.down[at]), None)
        self.barred = [] if self.turned is None else [COLUMNS[self.turned]]
        self.hid = 0 if self.turned is None else len(before.down[self.turned])
        self.left = list(plan.moves)  # The plan's moves that have not been played anyway.
        for move in (step for step in played if isinstance(step, Move)):
            same = [each for each in self.left if each.card == move.card][:1]
            if same and (same[0].to in COLUMNS) == (move.to in COLUMNS):
                self.left.remove(same[0])

    def explanation(self) -> Explanation:
        plan, step = self.plan, self.step
        rehearsed = rehearse(self.after, self.rules, self.left, self.barred)
        if blocked := rehearsed.blocked:
            cost = self._obstacle(blocked, rehearsed.end)
            return Explanation((cost,), self._gains(blocked.card) + self._edge(), plan.shown(blocked.card))
        found = self._by_move(step) if isinstance(step, Move) else self._by_draw(rehearsed.end)
        spent = next(found, None)
        if isinstance(step, Move) and (waits := self._waits(step)):
            costs = Claim("blind", step.card), *([spent.cost] if spent else [])
            return Explanation(costs, (*self._gains(), waits), plan.shown(None))
        cost, kept = spent or _Spent(Claim("unclear"))
        return Explanation((cost,), self._gains() + ((kept,) if kept else ()), plan.shown(None))

    # When the plan no longer works

    def _obstacle(self, blocked: Move, then: Board) -> Claim:
        step, other = self.step, blocked.card
        if not isinstance(step, Move):
            return Claim("drew_past", other=other)
        card = step.card
        if other in then.talon and other not in within_reach(then, self.rules):
            return Claim("shifted" if card == self.before.waste_top and self.rules.draw > 1 else "blocked", card, other)
        if step.to not in COLUMNS:
            if other == PREVIOUS_IN_SUIT[card] and blocked.to in COLUMNS and other in then.cards_on_foundations():
                return Claim("sent_onto", card, other)
            is_place = blocked.to in COLUMNS and other in COLUMN_ACCEPTS[card]
            return Claim("sent_place" if is_place else "blocked", card, other)
        if blocked.to not in COLUMNS:
            return Claim("covered" if self._beneath(step) == other else "blocked", card, other)
        if card in KINGS and other in KINGS and card != other:
            return Claim("took_column", card, other)
        return Claim("took_place" if other == _twin(card) else "blocked", card, other)

    def _edge(self) -> tuple[Claim, ...]:
        """Where either way turns up a card, and the plan's lies no deeper, something else must speak for the plan."""
        if self.turned is None or not self.plan.aim or self.plan.wins or self._is_deeper():
            return ()
        count = len(self.plan.start.talon) - len(self.plan.end.talon)
        return (Claim("clears_stock", count=count) if count > 1 else Claim("no_plain_edge"),)

    # When it still works

    def _waits(self, move: Move) -> Claim | None:
        """If the plan only looks through the stock, and the move could still be made after that."""
        if not self.plan.draws_on or self.plan.first_choice():
            return None
        if not self.rules.passes and self.before.turned % self.rules.draw == 0:
            return Claim("free_look")
        return None if move.card == self.before.waste_top else Claim("can_wait")

    def _by_draw(self, end: Board) -> Iterator[_Spent]:
        plan = self.plan
        if not self.rules.passes:
            return
        if end.trip > plan.end.trip and (top := self.before.waste_top) in [move.card for move in plan.moves]:
            yield _Spent(Claim("spent_pass", other=top), Claim("keeps_pass"))
        if plan.line and isinstance(first := plan.line[0], Move):
            yield _Spent(Claim("drew_early", other=first.card))

    def _by_move(self, move: Move) -> Iterator[_Spent]:
        """The most telling first."""
        if move.to not in COLUMNS:
            yield from self._went_up(move.card)
        elif not (beneath := self._beneath(move)):
            yield from self._filled_a_column(move.card)
        yield from self._shifted(move.card, to_a_purpose=True)
        if self._is_deeper():
            yield _Spent(Claim("shallow", move.card, count=self.hid))
        if move.to in COLUMNS and beneath:
            yield from self._covered(move.card, beneath)
            yield from self._took_a_place(move)
        yield from self._shifted(move.card, to_a_purpose=False)

    def _went_up(self, card: Card) -> Iterator[_Spent]:
        if card in self.plan.end.cards_on_foundations() or RANK[card] <= 2:
            return
        for other in filter(self._needs_a_place, COLUMN_ACCEPTS[card]):
            yield _Spent(Claim("sent_early", card, other), Claim("keeps_down", card))
        if self.plan.hidden.intersection(COLUMN_ACCEPTS[card]):
            yield _Spent(Claim("sent_blindly", card), Claim("keeps_down", card))

    def _filled_a_column(self, card: Card) -> Iterator[_Spent]:
        if not all(self.after.up) or all(self.plan.end.up):
            return
        for other in filter(self._needs_a_place, KINGS):
            yield _Spent(Claim("took_last_column", card, other), Claim("keeps_column"))
        if self.plan.hidden.intersection(KINGS):
            yield _Spent(Claim("took_unseen_column", card), Claim("keeps_column"))

    def _covered(self, card: Card, beneath: Card) -> Iterator[_Spent]:
        end = self.plan.end
        is_free = beneath in end.cards_on_foundations() or any(run[-1:] == (beneath,) for run in end.up)
        if self.after.foundation_for(beneath) and is_free:
            yield _Spent(Claim("covered_next", card, beneath), Claim("keeps_uncovered", beneath))

    def _took_a_place(self, move: Move) -> Iterator[_Spent]:
        twin, beneath = _twin(move.card), self._beneath(move)
        places = openings(self.after.up, self.after.foundations)[0].get(twin, ())
        if set(places).difference(self.barred) or not any(run[-1:] == (beneath,) for run in self.plan.end.up):
            return
        if twin in self.plan.hidden:
            yield _Spent(Claim("took_unseen_place", move.card), Claim("keeps_place"))
        elif self._needs_a_place(twin):
            yield _Spent(Claim("took_last_place", move.card, twin), Claim("keeps_place"))

    def _shifted(self, card: Card, to_a_purpose: bool) -> Iterator[_Spent]:
        if self.rules.draw == 1 or card != self.before.waste_top or card not in self.plan.end.talon:
            return
        was, now = (set(within_reach(board, self.rules)) - {card} for board in (self.before, self.after))
        kept = Claim("keeps_in_stock", card)
        if to_a_purpose:
            wanted = openings(self.after.up, self.after.foundations)[0]
            for other in sorted(was.intersection(wanted) - now - self.plan.hidden):
                yield _Spent(Claim("shifted_away", card, other), kept)
        elif was != now:
            yield _Spent(Claim("spent_shift", card), kept)

    # What the plan gains

    def _gains(self, used: Card | None = None) -> tuple[Claim, ...]:
        plan = self.plan
        if plan.wins:
            return (Claim("wins"),)
        if plan.aim:
            name = "uses" if used not in (None, plan.aim) else "turns_up"
            return (Claim(name + "_deeper" * self._is_deeper(), plan.aim, used, plan.depth),)
        if not plan.draws_on:
            return ()
        first = used or ((move := plan.first_choice()) and move.card)
        return (Claim("plays_first", first) if first else Claim("looks_first"),)

    def _is_deeper(self) -> bool:
        """Whether the move turned up a card, and the plan turns up one in a column that hides more."""
        return 0 < self.hid < self.plan.depth

    def _beneath(self, move: Move) -> Card | None:
        """The card that a move to a column lands on."""
        run = self.before.up[COLUMNS.index(move.to)]
        return run[-1] if run else None

    def _needs_a_place(self, card: Card) -> bool:
        """Whether it is in sight, has nowhere to go, and lies in the stock or on face-down cards."""
        after = self.after
        if card in self.plan.hidden or set(openings(after.up, after.foundations)[0].get(card, ())) - {*self.barred}:
            return False
        return card in after.talon or any(down and up[0] == card for down, up in zip(after.down, after.up, strict=True))


def _twin(card: Card) -> Card:
    """The other card of its rank and colour, which fits the same places."""
    return next(other for other in RANK if other != card and (RANK[other], IS_RED[other]) == (RANK[card], IS_RED[card]))
