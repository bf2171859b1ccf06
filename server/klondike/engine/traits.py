# cython: infer_types=True, boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
"""Describes a position to the network as a list of traits. The package build compiles this file; it also runs as it is.

The position is the one at the end of a way, just before the new card shows. A trait is a small fact about it, such as
"a Seven that hides three cards has no place yet, and two unseen cards would give it one". Each trait has a number.
No trait names a suit or tells one face-down card from another. Cards and types are numbered as in `solver.layout`.
A change here needs the network to be fitted again.
"""

from __future__ import annotations

from array import array

from klondike.engine.reach import Reach
from klondike.solver import layout as layouts
from klondike.solver.layout import Layout
from klondike.solver.search import Way

try:
    import cython
    from cython import ulonglong as Mask  # noqa: N812
except ModuleNotFoundError:
    from klondike.solver import uncompiled as cython
    from klondike.solver.uncompiled import ulonglong as Mask  # noqa: N812

TRAITS = 13900  # Every trait's number is below this.
MOST_TRAITS = 448  # No position has more.

HOME_MOVE = cython.declare(cython.int, layouts.HOME)
KING_TYPES = cython.declare(cython.int, 24)  # The first of the two.

# Where a card is.
UNSEEN = cython.declare(cython.int, 0)
OFFERED = cython.declare(cython.int, 1)  # In the talon, and it comes to the top in every pass.
OFFERED_ONCE = cython.declare(cython.int, 2)  # It comes to the top in this pass only.
SECOND = cython.declare(cython.int, 3)  # The middle card of a draw of three.
THIRD = cython.declare(cython.int, 4)  # The lowest card of a draw of three.
HOME = cython.declare(cython.int, 5)
RIDER = cython.declare(cython.int, 6)
ANCHOR = cython.declare(cython.int, 7)  # Plus the number of cards that it hides, up to 6.

# How soon a type of card can be built on a column.
NOW = cython.declare(cython.int, 0)
SOON = cython.declare(cython.int, 1)  # Once some cards on offer have been built.
AWKWARDLY = cython.declare(cython.int, 2)  # It needs a card that is not on offer, or one from a foundation.
STUCK = cython.declare(cython.int, 3)  # Plus the number of unseen cards that would each give it a place, up to 3.

# Where each group of four begins in `Reach.stages`.
SHOWN = cython.declare(cython.int, 0)
FITS = cython.declare(cython.int, 4)
WANTED = cython.declare(cython.int, 8)
PLAYED = cython.declare(cython.int, 12)
NEVER = cython.declare(cython.int, 4)  # The stage of a card that is out of reach.


@cython.final
@cython.cclass
class Traits:
    """Describes the positions that are reached from one layout."""

    numbers = cython.declare(object, visibility="readonly")  # `describe` leaves the traits at the start of this array.
    found: cython.int[::1]  # The same array, as C sees it.
    count: cython.int
    block: cython.int  # The first number of the kind of trait that is being added.

    beneath: cython.int[52]
    hiding: cython.int[52]
    talon: cython.int[24]  # As the layout had it.
    talon_size: cython.int
    draw: cython.int

    where: cython.int[52]
    kind: cython.int[52]  # A coarser `where`: unseen, talon, home, rider, an anchor that hides nothing, or any other.
    distance: cython.int[52]  # From its foundation: 0 if it is next, or else what stands in its way (1 to 12).
    frees: cython.int[52]  # 1 if an anchor waits for it to go home.
    is_bare: cython.int[28]  # By type. The last two stand for an empty column.
    fitting: cython.int[26]  # By type: NOW, SOON, AWKWARDLY or STUCK.
    demand: cython.int[26]  # By type: how much waits to be built on it, from 0 to 3.
    pair: cython.int[28]  # By type: the kinds of its two cards, in either order (0 to 20).
    left: cython.int[::1]  # The cards that the talon still has.
    left_size: cython.int
    empty_columns: cython.int
    unseen: cython.int  # How many cards are.

    reach: Reach
    stages: Mask[::1]
    unlocked: Mask[::1]

    def __init__(self) -> None:
        self.found = self.numbers = array("i", [0]) * MOST_TRAITS
        self.beneath, self.hiding, self.where, self.kind = [0] * 52, [0] * 52, [0] * 52, [0] * 52
        self.distance, self.frees, self.talon = [0] * 52, [0] * 52, [0] * 24
        self.is_bare, self.pair, self.fitting, self.demand = [0] * 28, [21] * 28, [0] * 26, [0] * 26
        self.left = left = array("i", [0]) * 24
        self.reach = Reach(left)
        self.stages, self.unlocked = self.reach.stages, self.reach.unlocked

    def set_up(self, layout: Layout, cards: list[int]) -> None:
        """Start afresh, with `cards[n]` wherever the layout has card n."""
        card: cython.int
        for column in layout.columns:
            under: cython.int = 0
            depth: cython.int = 0
            for number in column:
                card = cards[number]
                self.beneath[card], self.hiding[card] = under, depth
                under, depth = card, depth + 1
        self.talon_size, self.draw = 0, layout.draw
        for number in layout.talon:
            self.talon[self.talon_size] = cards[number]
            self.talon_size += 1

    def describe(self, way: Way) -> int:
        """Put the traits of the position at the end of this way in `numbers`, and return how many there are."""
        plan, position = way
        last: cython.int = plan[len(plan) - 1]
        turning = self.beneath[last % HOME_MOVE]
        self.locate(position[0], position[1], position[2], turning)
        self.locate_talon(position[3], position[5])
        self.study_foundations()
        self.study_columns()
        self.study_reach(position[2])
        self.count = self.block = 0
        self.add_cards()
        self.add_types()
        self.add_totals(self.hiding[turning])
        self.add_reach()
        self.add_unlocked()
        if self.draw > 1:
            self.add_talon()
        return self.count

    @cython.cfunc
    @cython.exceptval(check=False)
    def locate(self, up: Mask, anchors: Mask, home: Mask, turning: cython.int) -> cython.void:
        card: cython.int
        for card in range(26):
            self.is_bare[card] = 0
        self.empty_columns = 6  # The column whose card is turning up is not empty.
        for card in range(52):
            if home >> card & 1:
                self.where[card], self.kind[card] = HOME, 2
            elif card == turning or not up >> card & 1:
                self.where[card], self.kind[card] = UNSEEN, 0
            else:
                self.is_bare[card // 2] += 1
                if anchors >> card & 1:
                    self.where[card], self.kind[card] = ANCHOR + self.hiding[card], 5 if self.hiding[card] else 4
                    self.empty_columns -= 1
                else:
                    self.where[card], self.kind[card] = RIDER, 3
                    if card < 48:
                        self.is_bare[card // 2 + 2] -= 1
                    else:
                        self.empty_columns -= 1
        self.is_bare[26] = self.is_bare[27] = self.empty_columns
        for card in range(28):
            self.is_bare[card] = 1 if self.is_bare[card] > 0 else 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def locate_talon(self, talon: Mask, offer: Mask) -> cython.void:
        self.left_size = 0
        place: cython.int
        for place in range(self.talon_size):
            card = self.talon[place]
            if talon >> card & 1:
                if self.draw == 1 or self.left_size % 3 == 2:
                    self.where[card] = OFFERED
                elif offer >> place & 1:
                    self.where[card] = OFFERED_ONCE
                else:
                    self.where[card] = THIRD - self.left_size % 3
                self.kind[card], self.left[self.left_size] = 1, card
                self.left_size += 1
        if self.left_size:
            self.where[self.left[self.left_size - 1]] = OFFERED

    @cython.cfunc
    @cython.exceptval(check=False)
    def study_foundations(self) -> cython.void:
        ace: cython.int
        rank: cython.int
        for ace in range(4):
            before: cython.int = 0
            unseen: cython.int = 0
            covered: cython.int = 0
            for rank in range(13):
                card = 4 * rank + (ace ^ 2 * (rank & 1))
                where = self.where[card]
                self.distance[card] = 1 + 3 * min(unseen, 3) + min(covered, 2) if before else 0
                before += where != HOME
                unseen += where == UNSEEN
                covered += SECOND <= where <= THIRD or (where >= RIDER and not self.is_bare[card // 2])
            waiting: cython.int = 0
            for rank in range(12, -1, -1):
                card = 4 * rank + (ace ^ 2 * (rank & 1))
                self.frees[card] = waiting
                waiting = 1 if self.kind[card] == 5 else 0 if self.kind[card] == 0 else waiting

    @cython.cfunc
    @cython.exceptval(check=False)
    def study_columns(self) -> cython.void:
        type_: cython.int
        card: cython.int
        self.fitting[24] = self.fitting[25] = self.fitting_of_kings()
        for type_ in range(KING_TYPES - 1, -1, -1):
            self.fitting[type_] = self.fitting_of(type_)
        self.demand[0] = self.demand[1] = 0
        for type_ in range(26):
            low, high = self.kind[2 * type_], self.kind[2 * type_ + 1]
            low, high = min(low, high), max(low, high)
            self.pair[type_] = high * (high + 1) // 2 + low
            if type_ < KING_TYPES:
                demand: cython.int = self.demand[type_] if low == 1 or high == 1 else 0
                for card in range(2 * type_, 2 * type_ + 2):
                    if self.where[card] >= ANCHOR:
                        demand += 1 + (self.hiding[card] + 1) // 2
                self.demand[type_ + 2] = min(demand, 3)

    @cython.cfunc
    @cython.exceptval(check=False)
    def fitting_of_kings(self) -> cython.int:
        """A King that has no column waits for one of those that hide nothing to be emptied."""
        if self.empty_columns:
            return NOW
        columns: cython.int = 0
        card: cython.int
        for card in range(48):
            if self.where[card] == ANCHOR:
                if self.is_bare[card // 2 + 2] or (self.is_bare[card // 2] and not self.distance[card]):
                    return SOON
                columns += 1
        return STUCK + min(columns, 3)

    @cython.cfunc
    @cython.exceptval(check=False)
    def fitting_of(self, type_: cython.int) -> cython.int:
        parent = type_ + 2
        if self.is_bare[parent]:
            return NOW
        best, above = STUCK, self.fitting[parent]
        unseen: cython.int = 0
        card: cython.int
        for card in range(2 * parent, 2 * parent + 2):
            where = self.where[card]
            if where == UNSEEN:
                unseen += 1
            elif where <= HOME and above < STUCK:
                best = min(best, max(above, SOON if where <= OFFERED_ONCE else AWKWARDLY))
            if self.where[card - 4] == RIDER and self.is_bare[type_] and not self.distance[card - 4]:
                best = min(best, AWKWARDLY)  # The rider can go home and leave its place.
        if best < STUCK:
            return best
        if self.kind[2 * parent] == 1 or self.kind[2 * parent + 1] == 1:
            unseen += above - STUCK
        return STUCK + min(unseen, 3)

    @cython.cfunc
    def study_reach(self, home: Mask) -> cython.void:
        offered: Mask = 0
        fitting: Mask = 0
        up: Mask = 0
        anchors: Mask = 0
        lone: Mask = 0
        card: cython.int
        for card in range(51, -1, -1):
            where = self.where[card]
            offered = 2 * offered + (OFFERED <= where <= OFFERED_ONCE)
            fitting = 2 * fitting + self.is_bare[card // 2 + 2]
            up, anchors, lone = 2 * up + (where >= RIDER), 2 * anchors + (where >= ANCHOR), 2 * lone + (where == ANCHOR)
        self.reach.study(self.left_size, offered, fitting, up, anchors, lone, home)

    @cython.cfunc
    @cython.exceptval(check=False)
    def stage(self, group: cython.int, card: cython.int) -> cython.int:
        """How soon the card is shown, fits, is wanted or is played: from 0 to NEVER."""
        early = (self.stages[group] >> card & 1) + (self.stages[group + 1] >> card & 1)
        return NEVER - early - (self.stages[group + 2] >> card & 1) - (self.stages[group + 3] >> card & 1)

    @cython.cfunc
    @cython.exceptval(check=False)
    def add(self, number: cython.int) -> cython.void:
        self.found[self.count] = self.block + number
        self.count += 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def add_cards(self) -> cython.void:
        """Each card that is not home has up to three traits. A kind of trait takes a block of numbers."""
        card: cython.int
        by_distance: cython.int = 13 * 14 * 7
        by_use: cython.int = by_distance + 14 * 7 * 13
        by_twin: cython.int = by_use + 5 * 4 * 2 * 2 * 6 * 3
        for card in range(52):
            where, type_, twin = self.where[card], card // 2, self.kind[card ^ 1]
            fitting, is_bare = self.fitting[type_], self.is_bare[type_]
            if where == RIDER:
                self.add(by_distance + (where * 7 + is_bare) * 13 + self.distance[card])
            elif where != HOME:
                self.add((card // 4 * 14 + where) * 7 + fitting)
                self.add(by_distance + (where * 7 + fitting) * 13 + self.distance[card])
                if where < HOME:
                    use = ((where * 4 + self.demand[type_]) * 2 + is_bare) * 2 + self.frees[card]
                    self.add(by_use + (use * 6 + twin) * 3 + min(fitting // 2, 2))
                else:
                    self.add(by_twin + ((min(where - ANCHOR, 3) * 2 + is_bare) * 6 + twin) * 7 + fitting)
                    self.add(by_twin + 336 + (min(where - ANCHOR, 3) * 2 + is_bare) * 13 + self.distance[card])
        self.block += by_twin + 336 + 104

    @cython.cfunc
    @cython.exceptval(check=False)
    def add_types(self) -> cython.void:
        """Where the twins of each type are: with their rank, and with where the cards that they are built on are."""
        type_: cython.int
        for type_ in range(26):
            rank, pair = type_ // 2, self.pair[type_]
            self.add((rank * 21 + pair) * 2 + self.is_bare[type_])
            if rank < 12 and not self.kind[2 * type_] == self.kind[2 * type_ + 1] == 2:
                self.add(546 + (rank // 3 * 21 + pair) * 21 + self.pair[type_ + 2])
        self.block += 546 + 4 * 21 * 21

    @cython.cfunc
    @cython.exceptval(check=False)
    def add_totals(self, still_hidden: cython.int) -> cython.void:
        """`still_hidden` is how many cards lie under the one that is turning up."""
        unseen: cython.int = 0
        hiding: cython.int = 0
        movable: cython.int = 0
        lone: cython.int = 0
        kings_waiting: cython.int = 0
        kings_unseen: cython.int = 0
        card: cython.int
        for card in range(52):
            kind = self.kind[card]
            unseen += kind == 0
            hiding += kind == 5
            lone += kind == 4
            if kind == 5:
                movable += self.fitting[card // 2] <= SOON or (self.distance[card] <= 1 and self.is_bare[card // 2])
            if card >= 48:
                kings_waiting += kind == 5
                kings_unseen += kind == 0
        self.unseen = unseen
        self.add(still_hidden * 22 + unseen)
        self.add(132 + min(movable, 3) * 22 + unseen)
        self.add(220 + (hiding * 4 + min(movable, 3)) * 6 + still_hidden)
        kings = min(kings_waiting, 2) * 5 + kings_unseen
        self.add(388 + (kings * 4 + min(self.empty_columns, 3)) * 4 + min(lone, 3))
        self.add(628 + self.left_size * 6 + unseen // 4)
        self.block += 778

    @cython.cfunc
    @cython.exceptval(check=False)
    def add_reach(self) -> cython.void:
        """How soon each card could be played, and how many of each sort never could."""
        unplayed: cython.int = 0
        unshown: cython.int = 0
        place: cython.int
        for place in range(self.left_size):
            card = self.left[place]
            shown, played = self.stage(SHOWN, card), self.stage(PLAYED, card)
            use = min(self.stage(FITS, card), self.stage(WANTED, card))
            wanted = min(self.demand[card // 2] + self.frees[card], 2)
            self.add(((((self.where[card] - OFFERED) * 5 + shown) * 5 + use) * 3 + wanted) * 2 + (played < NEVER))
            self.add(600 + ((card // 4 * 5 + played) * 2 + (shown < NEVER)) * 3 + place // 8)
            unplayed, unshown = unplayed + (played == NEVER), unshown + (shown == NEVER)

        welcome: cython.int = 0  # The unseen cards that would have somewhere to go.
        movable: cython.int = 0
        stuck: cython.int = 0
        for card in range(52):
            if self.where[card] == UNSEEN:
                fits, wanted = self.stage(FITS, card), self.stage(WANTED, card)
                self.add(990 + (card // 4 * 5 + fits) * 5 + wanted)
                welcome += min(fits, wanted) < NEVER
            elif self.where[card] >= ANCHOR:
                played = self.stage(PLAYED, card)
                self.add(1315 + (card // 4 * 7 + self.hiding[card]) * 5 + played)
                if self.hiding[card]:
                    movable, stuck = movable + (played < NEVER), stuck + (played == NEVER)
        self.add(1770 + welcome * 22 + self.unseen)
        self.add(2254 + unplayed * 25 + self.left_size)
        self.add(2879 + unshown * 6 + self.unseen // 4)
        self.add(3029 + (movable * 7 + stuck) * 6 + self.unseen // 4)
        self.add(3323 + (self.unseen - welcome) * 7 + movable)
        self.block += 3480

    @cython.cfunc
    @cython.exceptval(check=False)
    def add_unlocked(self) -> cython.void:
        """What each unseen card would bring within reach, and the cards that no single one would."""
        possible: Mask = self.stages[PLAYED + 3]
        helpful: cython.int = 0
        card: cython.int
        other: cython.int
        for card in range(52):
            if self.where[card] == UNSEEN:
                anchors: cython.int = 0
                from_talon: cython.int = 0
                unlocked, other = self.unlocked[card], 0
                possible |= unlocked
                while unlocked:
                    anchors += unlocked & (self.kind[other] == 5)
                    from_talon += unlocked & (self.kind[other] == 1)
                    unlocked, other = unlocked >> 1, other + 1
                is_welcome: cython.int = min(self.stage(FITS, card), self.stage(WANTED, card)) < NEVER
                from_talon = min(from_talon, 3) + (from_talon > 4) + (from_talon > 8)
                self.add(((min(anchors, 2) * 6 + from_talon) * 2 + is_welcome) * 6 + self.unseen // 4)
                helpful += anchors > 0 or is_welcome
        self.add(216 + helpful * 22 + self.unseen)
        for card in range(52):
            if (self.kind[card] == 1 or self.where[card] >= ANCHOR) and not possible >> card & 1:
                self.add(700 + card // 4 * 14 + self.where[card])
        self.block += 900

    @cython.cfunc
    @cython.exceptval(check=False)
    def add_talon(self) -> cython.void:
        """In draw 3, a card is reached by playing the card on it, or by playing earlier cards, which shifts it."""
        shifts: cython.int = 0  # How many earlier cards could be played.
        place: cython.int
        for place in range(self.left_size):
            card = self.left[place]
            where, ease = self.where[card] - OFFERED, self.ease(card)
            cover = self.left[place + 1] if place + 1 < self.left_size else card
            wanted = min(self.demand[card // 2] + self.frees[card], 2)
            self.add((((where * 4 + ease) * 3 + wanted) * 4 + min(shifts, 3)) * 4 + self.ease(cover))
            self.add(768 + (place * 4 + ease) * 4 + where)
            self.add(1152 + (card // 4 * 4 + where) * 6 + place // 4)
            if self.where[card] >= SECOND:
                needs_it: cython.int = cover > card and (cover ^ card) & 3 == (cover ^ card) >> 1 & 2
                self.add(1464 + (card // 4 * 13 + cover // 4) * 2 + needs_it)
            elif not ease:
                shifts += 1
        self.add(1802 + min(shifts, 7) * 25 + self.left_size)

    @cython.cfunc
    @cython.exceptval(check=False)
    def ease(self, card: cython.int) -> cython.int:
        """How soon a card could leave the talon: now, with known cards, with one unseen card, or later (0 to 3)."""
        fitting, distance = self.fitting[card // 2], self.distance[card]
        if fitting == NOW or not distance:
            return 0
        if fitting < STUCK or distance <= 3:
            return 1
        return 2 if fitting > STUCK + 1 or distance <= 4 else 3
