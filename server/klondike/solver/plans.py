# cython: infer_types=True, boundscheck=False, cdivision=True, initializedcheck=False
"""Makes a winning plan short. The package build compiles this file; it also runs as it is."""

from __future__ import annotations

from klondike.solver import layout as layouts
from klondike.solver.layout import Layout, Plan

try:
    import cython
except ModuleNotFoundError:
    from klondike.solver import uncompiled as cython

HOME = cython.declare(cython.int, layouts.HOME)
TABLE = cython.declare(cython.int, 26)  # The type that Kings ride on: the empty columns.
NEVER = cython.declare(cython.int, 1_000_000)
NONE = cython.declare(cython.int, -1)

# Where a card can be.
HIDDEN = cython.declare(cython.int, 0)
ANCHOR = cython.declare(cython.int, 1)
RIDER = cython.declare(cython.int, 2)
TALON = cython.declare(cython.int, 3)
FOUNDATION = cython.declare(cython.int, 4)


def shortened(layout: Layout, plan: Plan) -> Plan:
    """The plan as a person would play it: without useless moves, and taking each card of the stock as it comes by."""
    start = Rehearsal()
    start.set_up(layout)
    return _without_detours(start, _rescheduled(start, _without_detours(start, plan)))


@cython.final
@cython.cclass
class Rehearsal:
    """A position on which plans are tried out."""

    where: cython.int[52]
    beneath: cython.int[52]
    room: cython.int[27]  # How many cards of each type are bare.
    talon: cython.int[24]
    talon_size: cython.int
    turned: cython.int
    draw: cython.int
    recycles: cython.int
    steps: cython.int  # Moves and draws so far.

    def set_up(self, layout: Layout) -> None:
        where, beneath, room = [HIDDEN] * 52, [NONE] * 52, [0] * 27
        for column in layout.columns:
            for depth in range(1, len(column)):
                beneath[column[depth]] = column[depth - 1]
            if column:
                where[column[-1]] = ANCHOR
            room[column[-1] // 2 if column else TABLE] += 1
        for card in layout.riders:
            room[card // 2] += 1
            room[parent_type(card)] -= 1
        for place, cards in ((RIDER, layout.riders), (TALON, layout.talon), (FOUNDATION, layout.home)):
            for card in cards:
                where[card] = place
        self.where, self.beneath, self.room = where, beneath, room
        self.talon, self.talon_size = (layout.talon + [NONE] * 24)[:24], len(layout.talon)
        self.turned, self.draw, self.steps = layout.turned, layout.draw, 0
        self.recycles = 24 if layout.recycles is None else layout.recycles

    @cython.cfunc
    def copy(self) -> Rehearsal:
        other: Rehearsal = Rehearsal.__new__(Rehearsal)
        if cython.compiled:  # To assign an array in C is to copy it.
            other.where, other.room, other.talon = self.where, self.room, self.talon
        else:
            other.where, other.room, other.talon = self.where[:], self.room[:], self.talon[:]
        other.beneath, other.talon_size, other.turned = self.beneath, self.talon_size, self.turned
        other.draw, other.recycles, other.steps = self.draw, self.recycles, self.steps
        return other

    @cython.cfunc
    def has_done(self, move: cython.int) -> cython.bint:
        return self.where[move % HOME] == (FOUNDATION if move >= HOME else RIDER)

    @cython.cfunc
    def allows(self, move: cython.int) -> cython.bint:
        """Whether the move could be made, if a card of the talon were on top of the waste."""
        card = move % HOME
        where = self.where[card]
        if where == HIDDEN or self.has_done(move):
            return False
        if move >= HOME:
            is_next = card < 4 or self.where[(card - 4) ^ 2] == FOUNDATION
            return is_next and (where == TALON or self.room[card // 2] > 0)
        is_buried = where == FOUNDATION and card < 48 and self.where[(card + 4) ^ 2] == FOUNDATION
        return not is_buried and self.room[parent_type(card)] > 0

    @cython.cfunc
    def draw_to(self, card: cython.int) -> cython.bint:
        """Draw until this card is on the waste and take it, if it ever comes."""
        recycled = False
        while not self.turned or self.talon[self.turned - 1] != card:
            if self.turned < self.talon_size:
                self.turned = min(self.turned + self.draw, self.talon_size)
            elif recycled or not self.recycles:
                return False
            else:
                recycled, self.turned, self.recycles = True, 0, self.recycles - 1
            self.steps += 1
        place: cython.int
        for place in range(self.turned, self.talon_size):
            self.talon[place - 1] = self.talon[place]
        self.turned, self.talon_size = self.turned - 1, self.talon_size - 1
        return True

    @cython.cfunc
    def play(self, move: cython.int) -> cython.bint:
        """Make a move, and return whether it was possible. A failure may leave the stock turned."""
        card = move % HOME
        where = self.where[card]
        if not self.allows(move) or (where == TALON and not self.draw_to(card)):
            return False
        if where in (ANCHOR, RIDER):
            self.room[card // 2] -= 1
            under = self.beneath[card]
            if where == RIDER:
                self.room[parent_type(card)] += 1
            elif under == NONE:
                self.room[TABLE] += 1
            else:
                self.room[under // 2] += 1
                self.where[under] = RIDER if under >= 48 and self.beneath[under] == NONE else ANCHOR
        if move < HOME:
            self.room[card // 2] += 1
            self.room[parent_type(card)] -= 1
        self.where[card] = FOUNDATION if move >= HOME else RIDER
        self.steps += 1
        return True

    @cython.cfunc
    def steps_to_win(self, plan: list[int]) -> cython.int:
        """How many steps the plan takes, or NEVER. A move that finds its card already in place is passed over."""
        trial: Rehearsal = self.copy()
        move: cython.int
        for move in plan:
            if not trial.has_done(move) and not trial.play(move):
                return NEVER
        return trial.steps


@cython.cfunc
def parent_type(card: cython.int) -> cython.int:
    return min(card // 2 + 2, TABLE)


def _without_detours(start: Rehearsal, plan: list[int]) -> Plan:
    """Drop each move of a card that moves again later, unless the plan then fails or takes more steps."""
    steps = start.steps_to_win(plan)
    for index in reversed(range(len(plan))):
        move, later = plan[index], plan[index + 1 :]
        if move ^ HOME in later and (fewer := start.steps_to_win(plan[:index] + later)) <= steps:
            plan, steps = plan[:index] + later, fewer
    trial: Rehearsal = start.copy()
    return [move for move in plan if trial.play(move)]


def _rescheduled(start: Rehearsal, plan: list[int]) -> Plan:
    """Again and again, make the move that takes the fewest draws and leaves the rest of the plan winning."""
    now: Rehearsal = start.copy()
    done = []
    while plan:
        for _, _, move in sorted(_candidates(now, plan)):
            if move == plan[0]:
                break
            sooner = _brought_forward(move, plan)
            if now.steps_to_win(sooner) < NEVER:
                plan = sooner
                break
        if now.play(plan[0]):
            done.append(plan[0])
        plan = plan[1:]
    return done


def _brought_forward(move: cython.int, plan: list[int]) -> Plan:
    if move >= HOME:  # Once home, a card stays there.
        return [move] + [other for other in plan if other not in (move, move - HOME)]
    if move in plan[: plan.index(move + HOME)]:
        return [move, *plan[: plan.index(move)], *plan[plan.index(move) + 1 :]]
    return [move, *plan]


def _candidates(now: Rehearsal, plan: list[int]) -> list[tuple[int, int, int]]:
    """The moves that could be made now. Each comes after the steps taken by then and its place in the plan."""
    found = []
    move: cython.int
    for index, move in enumerate(plan):
        where = now.where[move % HOME]
        if index and where == FOUNDATION:
            continue
        for option in [move, move % HOME] if where == TALON and move >= HOME else [move]:
            if now.allows(option):
                trial: Rehearsal = now.copy()
                if trial.play(option):
                    found.append((trial.steps, index + (option != move), option))
    return found
