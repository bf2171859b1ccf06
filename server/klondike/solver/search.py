# cython: infer_types=True, boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
"""The depth-first search for a win, and a breadth-first walk over the same moves for the engine.

The package build compiles this file; it also runs as it is. A set of cards is a mask with bit n for card n, as `layout`
numbers them, and a single card is a mask of one bit. docs/solver.md says why each pruning rule loses no win.
"""

from __future__ import annotations

from array import array

from klondike.solver import encoding
from klondike.solver.layout import HOME, Layout, Plan

try:
    import cython
    from cython import ulonglong as Mask  # noqa: N812
except ModuleNotFoundError:
    from klondike.solver import uncompiled as cython
    from klondike.solver.uncompiled import ulonglong as Mask  # noqa: N812

COMPILED: bool = cython.compiled

Position = tuple[int, ...]  # The arguments of `explore`, without the depth.
Way = tuple[Plan, Position]  # Some moves, and the position that they lead to.

WORD = cython.declare(Mask, 0xFFFFFFFFFFFFFFFF)  # Python's integers are masked with it to overflow as C's do.
DECK = cython.declare(Mask, 0xFFFFFFFFFFFFF)
ACES = cython.declare(Mask, 0xF)
KINGS = cython.declare(Mask, 0xF000000000000)
FIRST_TWINS = cython.declare(Mask, 0x5555555555555)
FIRST_TYPES = cython.declare(Mask, 0x3333333333333)
LOW_HALVES = cython.declare(Mask, 0x0F0F0F0F0F0F0F0F)
EACH_BYTE = cython.declare(Mask, 0x0101010101010101)
TO_HOME = cython.declare(Mask, 1 << 52)  # Marks a move to a foundation.
ANY_MOVE = cython.declare(Mask, 1 << 52)  # In an offer, it stands for the moves that need no talon card.
PLACES = cython.declare(Mask, 0xFFFFFF)  # The talon's part of a key.
ONE_RECYCLE = cython.declare(Mask, encoding.ONE_RECYCLE)
IN_USE = cython.declare(Mask, encoding.IN_USE)
GOLDEN = cython.declare(Mask, 0x9E3779B97F4A7C15)  # 2**64 over the golden ratio: multiplying by it mixes bits well.

MAX_DEPTH = cython.declare(Mask, 500)  # Well within Python's limit on recursion.

# The breadth-first walk keeps each position as a node of 12 words: the eight of a `Position`, the move that led to it,
# the index of the node before it, and the anchors that could already be built, or sent home, at an earlier node.
NODE = cython.declare(Mask, 12)
MOST_MOVES = cython.declare(Mask, 64)  # No position has more.
WALK_SLOTS = cython.declare(Mask, 512)


@cython.cfunc
@cython.exceptval(check=False)
def lowest(cards: Mask) -> Mask:
    return cards & ~(cards - 1)


@cython.cfunc
@cython.exceptval(check=False)
def row(card: Mask) -> Mask:
    """A card's row in a table."""
    return card % 67  # This is `encoding.ROWS`. A literal lets the C compiler avoid dividing.


@cython.cfunc
@cython.exceptval(check=False)
def count(cards: Mask) -> Mask:
    """Adds up the bits in pairs, then in fours, then in bytes, which needs no loop."""
    cards -= cards >> 1 & FIRST_TWINS
    cards = (cards & FIRST_TYPES) + (cards >> 2 & FIRST_TYPES)
    return ((cards + (cards >> 4) & LOW_HALVES) * EACH_BYTE & WORD) >> 56


@cython.cfunc
@cython.exceptval(check=False)
def highest(places: Mask) -> Mask:
    places |= places >> 1
    places |= places >> 2
    places |= places >> 4
    places |= places >> 8
    places |= places >> 16
    return places ^ places >> 1


@cython.cfunc
@cython.exceptval(check=False)
def mask_of(number: Mask) -> Mask:
    one: Mask = 1
    return one << number


@cython.cfunc
def numbered(move: Mask) -> Mask:
    """Turns a move from a mask into the number that a plan has for it."""
    return count((move & DECK) - 1) + (HOME if move & TO_HOME else 0)


@cython.cfunc
@cython.exceptval(check=False)
def twins(cards: Mask) -> Mask:
    return (cards & FIRST_TWINS) << 1 | cards >> 1 & FIRST_TWINS


@cython.cfunc
@cython.exceptval(check=False)
def recoloured(cards: Mask) -> Mask:
    """Each card changes places with one of its rank and the other colour."""
    return (cards & FIRST_TYPES) << 2 | cards >> 2 & FIRST_TYPES


@cython.cfunc
@cython.exceptval(check=False)
def next_in_suit(cards: Mask) -> Mask:
    return recoloured(cards) << 4


@cython.cfunc
@cython.exceptval(check=False)
def previous_in_suit(cards: Mask) -> Mask:
    return recoloured(cards) >> 4


@cython.cfunc
@cython.exceptval(check=False)
def open_types(up: Mask, riders: Mask) -> Mask:
    """Both twins of each type that has a bare card, which is when more of the type is face up than riders lie on it."""
    load = riders << 4
    return (up | twins(up)) & ~(load | twins(load)) | up & twins(up) & ~(load & twins(load))


@cython.cfunc
@cython.exceptval(check=False)
def safe_cards(home: Mask) -> Mask:
    """Cards that no column needs: the other colour is home up to two ranks below, and the twin's suit up to three."""
    other_colour = recoloured(home & twins(home)) << 8 | 0xFF
    twin_suit = recoloured(twins(home)) << 12 | 0xFFF
    return other_colour & twin_suit


@cython.final
@cython.cclass
class Search:
    """A search for a win from one layout, made in short runs that each try the moves in another order.

    Each run keeps what it proved lost, so the runs add up to one exhaustive search. Starting again means that one bad
    early move cannot hold up a win.

    An offer is a mask of the places in the talon that draws can bring to the top of the waste. Its low 24 bits are the
    places that cost nothing, and its next 24 are those that use up one of a limited number of recycles.
    """

    # These tables have a row for each card.
    beneath: Mask[67]  # The card that it was dealt on.
    hiding: Mask[67]  # How many cards are beneath it.
    freeing: Mask[67]  # How the key changes when a card leaves the place that it began in.
    homing: Mask[67]  # How it changes when the card goes home.
    suit: Mask[67]
    thirds: Mask[::1]
    build_appeal: Mask[67]
    home_appeal: Mask[67]
    floor: Mask  # The cards with nothing beneath.
    prunable: Mask  # The cards that the pruning rules apply to.
    draw: Mask
    limited: cython.bint
    reserve: Mask  # The talon's cards if they are always within reach (draw 1, no pass limit), or else none.
    start = cython.declare(tuple, visibility="public")

    table: Mask[::1]  # Open addressing; each slot is a key, then the offers that have been tried there.
    slots: Mask
    max_slots: Mask
    filled: Mask
    trail: Mask[::1]  # For each mark in the table that is not yet proved: its slot, and what the slot held before.
    unproved: Mask  # How many words of `trail` are in use.
    moves: Mask[512]  # The path from the start.
    length: Mask
    fuel: Mask  # The states that this run may still visit.
    chance: Mask  # The state of the random numbers.
    spent: Mask  # The states that all runs have visited.
    nodes: Mask[::1]  # The queue of a breadth-first walk.
    listed: Mask  # How many words of `nodes` are in use. Unless it is 0, `explore` lists moves and follows none.

    def __init__(self, layout: Layout, max_slots: int, *, pruning: bool = True) -> None:
        """Without `pruning` every move is tried. Tests and benchmarks compare the pruning rules with that."""
        self.homing, self.suit, self.thirds = encoding.HOMING, encoding.SUIT_MASKS, encoding.THIRDS
        self.beneath, self.hiding, self.freeing = [0] * 67, [0] * 67, [0] * 67
        self.build_appeal, self.home_appeal, self.moves = [0] * 67, [0] * 67, [0] * 512
        self.table, self.slots, self.max_slots = array("Q", [0, 0]), 1, max_slots
        self.trail, self.unproved = array("Q", [0, 0]), 0
        self.nodes, self.listed, self.filled = array("Q", [0]), 0, 0
        self.prunable = DECK if pruning else 0
        self.set_up(layout, list(range(52)))

    def set_up(self, layout: Layout, cards: list[int]) -> None:
        """Start afresh, with `cards[n]` wherever the layout has card n. The table keeps its size."""
        self.forget()
        index: Mask
        for index in range(67):
            self.hiding[index] = self.freeing[index] = 0
        self.chance = self.spent = self.length = self.floor = 0

        anchors: Mask = 0
        radix: Mask = encoding.ONE_FROM_A_COLUMN
        for column in layout.columns:
            card: Mask = 0
            index = 0
            for number in column:
                under, card = card, mask_of(cards[number])
                self.beneath[row(card)], self.hiding[row(card)], self.freeing[row(card)] = under, index, radix
                self.floor |= 0 if under else card
                index += 1
            anchors |= card
            radix *= index + 1
        up: Mask = anchors
        for number in layout.riders:
            up |= mask_of(cards[number])

        key: Mask = layout.recycles or 0
        key = IN_USE + key * ONE_RECYCLE
        home: Mask = 0
        for number in layout.home:
            card = mask_of(cards[number])
            home, key = home | card, key + self.homing[row(card)]
        talon: Mask = 0
        place: Mask = 1
        for number in layout.talon:
            card = mask_of(cards[number])
            self.freeing[row(card)] = place
            talon, key, place = talon | card, key + place, 2 * place

        self.draw, self.limited = layout.draw, layout.recycles is not None
        self.reserve = talon & self.prunable if self.draw == 1 and not self.limited else 0
        offer = self.offer(key, mask_of(layout.turned) - 1)
        self.start = (up, anchors & ~(self.floor & KINGS), home, talon, key, offer, WORD, WORD)
        self.shuffle_appeal()

    def ways(self, position: Position, enough: Mask, most: Mask, draws: cython.bint = False) -> list[Way]:
        """The ways to turn up a card, shortest first, each without any move that could wait until the card is seen.

        The walk ends after `enough` positions if it has found a way, and otherwise after `most`. With `draws`, the
        stock has unseen cards, so a plan that is empty or ends by playing the waste is a way too: a draw follows it.
        """
        self.begin_walk(position)
        ends: list[int] = []
        node: Mask = 0
        child: Mask
        walked: Mask = 0
        while node < self.listed and walked < (enough if ends else most):
            if not node or not self.turns_up(node):
                walked += 1
                first = self.listed
                self.expand(node)
                builds, homes = self.nodes[node + 10], self.nodes[node + 11]
                for child in range(first, self.listed, NODE):
                    self.nodes[child + 9] = node
                    move = self.nodes[child + 8]
                    if self.turns_up(child) and not move & (homes if move & TO_HOME else builds):
                        homes |= move & DECK if move & TO_HOME else 0
                        builds |= 0 if move & TO_HOME else move
                        if not self.is_needless(child, ends):
                            ends.append(child)
                for child in range(first, self.listed, NODE):
                    self.nodes[child + 10], self.nodes[child + 11] = builds, homes
                if draws and (not node or self.nodes[node + 8] & self.nodes[3]) and not self.is_repeated(node, ends):
                    ends.append(node)
            node += NODE
        self.listed = 0
        if self.slots > WALK_SLOTS:  # Most walks are short, and would spend their time clearing a large table.
            self.table, self.slots = array("Q", [0]) * (2 * WALK_SLOTS), WALK_SLOTS
        self.forget()  # A walk proves nothing, so its marks must not stay in the table.
        return [(self.plan_to(end), self.position(end)) for end in ends]

    @property
    def states(self) -> int:
        return self.spent

    @property
    def plan(self) -> Plan:
        """The moves that win, once a run has found them."""
        return [numbered(self.moves[depth]) for depth in range(self.length)]

    def make_room(self, states: Mask) -> bool:
        """Grow the table for a run of this length. Return False if that would make it too large."""
        slots = self.slots
        while 4 * (self.filled + states) > 3 * slots:
            slots *= 2
        if slots > self.max_slots:
            return False
        if slots > self.slots:
            old: Mask[::1] = self.table
            self.table, self.slots = array("Q", [0]) * (2 * slots), slots
            index: Mask
            for index in range(0, len(old), 2):
                if old[index]:
                    slot = self.slot_of(old[index])
                    self.table[slot], self.table[slot + 1] = old[index], old[index + 1]
        return True

    def run(self, states: Mask) -> bool | None:
        """Search this many more states, after `make_room`. Return whether the layout can be won, or None if unsure."""
        if self.spent:
            self.shuffle_appeal()
        if len(self.trail) < 2 * states:
            self.trail = array("Q", [0]) * (2 * states)
        self.unproved, self.fuel = 0, states
        up, anchors, home, talon, key, offer, may_build, may_home = self.start
        won = self.explore(up, anchors, home, talon, key, offer, may_build, may_home, 0)
        self.spent += states - self.fuel
        if won or self.fuel:
            return bool(won)
        while self.unproved:
            self.unproved -= 2
            self.table[self.trail[self.unproved] + 1] = self.trail[self.unproved + 1]
        return None

    @cython.cfunc
    def forget(self) -> cython.void:
        index: Mask
        for index in range(2 * self.slots if self.filled else 0):
            self.table[index] = 0
        self.filled = 0

    @cython.cfunc
    def begin_walk(self, position: Position) -> cython.void:
        if len(self.nodes) < NODE:
            self.nodes = array("Q", [0]) * (4 * NODE * MOST_MOVES)
        index: Mask
        for index in range(NODE):
            self.nodes[index] = position[index] if index < 8 else 0
        self.listed = NODE

    @cython.cfunc
    def expand(self, node: Mask) -> cython.void:
        """Add to the queue each position that is one move from this one."""
        if len(self.nodes) < self.listed + NODE * MOST_MOVES:
            queue: Mask[::1] = array("Q", [0]) * (2 * len(self.nodes))
            queue[: len(self.nodes)] = self.nodes
            self.nodes = queue
        if 2 * self.filled >= self.slots - 1:
            self.make_room(self.filled + 64)
        self.unproved, self.fuel = 0, 1
        up, anchors, home, talon = self.nodes[node], self.nodes[node + 1], self.nodes[node + 2], self.nodes[node + 3]
        key, offer = self.nodes[node + 4], self.nodes[node + 5]
        self.explore(up, anchors, home, talon, key, offer, self.nodes[node + 6], self.nodes[node + 7], 0)

    @cython.cfunc
    @cython.exceptval(check=False)
    def turns_up(self, node: Mask) -> cython.bint:
        """Whether the move that led to this node turned up a card."""
        return self.nodes[node + 8] & self.nodes[1] & ~self.floor != 0

    @cython.cfunc
    def is_needless(self, node: Mask, ends: list[int]) -> cython.bint:
        """Whether a shorter way turns up the same card, and this one only adds moves that can be made afterwards."""
        riders, home = self.nodes[0] & ~self.nodes[1], self.nodes[2]
        built = self.nodes[node] & ~self.nodes[node + 1] & ~riders
        end: Mask
        for end in ends:
            if self.nodes[end + 8] != self.nodes[node + 8]:
                continue
            unmatched = self.nodes[end] & ~self.nodes[end + 1] & ~riders & ~built
            unmatched |= (self.nodes[end + 2] ^ home) & ~(self.nodes[node + 2] ^ home)
            if not self.reserve:  # The talon's cards, what it offers and the recycles left must all agree.
                unmatched |= self.nodes[end + 3] ^ self.nodes[node + 3] | self.nodes[node + 5] & ~self.nodes[end + 5]
                unmatched |= (self.nodes[end + 4] ^ self.nodes[node + 4]) // ONE_RECYCLE
            if not unmatched:
                return True
        return False

    @cython.cfunc
    def is_repeated(self, node: Mask, ends: list[int]) -> cython.bint:
        end: Mask
        for end in ends:  # noqa: SIM110 (Cython would make a Python generator of `any`.)
            if self.nodes[end + 4] == self.nodes[node + 4]:
                return True
        return False

    @cython.cfunc
    def position(self, node: Mask) -> Position:
        return tuple([self.nodes[index] for index in range(node, node + 8)])

    @cython.cfunc
    def plan_to(self, node: Mask) -> Plan:
        plan = []
        while node:
            plan.append(numbered(self.nodes[node + 8]))
            node = self.nodes[node + 9]
        plan.reverse()
        return plan

    @cython.cfunc
    def shuffle_appeal(self) -> cython.void:
        """Set the order in which moves are tried: by rules of thumb at first, with chance mixed in afterwards."""
        noise: Mask = 255 if self.spent else 0
        index: Mask
        for index in range(67):
            is_in_talon = self.freeing[index] & PLACES
            appeal = 100 if is_in_talon else 200 + 10 * self.hiding[index]
            self.build_appeal[index] = appeal + (self.random() & noise)
            self.home_appeal[index] = (appeal + 10 if is_in_talon else appeal - 10) + (self.random() & noise)

    @cython.cfunc
    def random(self) -> Mask:
        self.chance = (self.chance * GOLDEN + GOLDEN) & WORD
        return self.chance >> 40

    @cython.cfunc
    def slot_of(self, key: Mask) -> Mask:
        """The slot that holds this key, or the free one where it belongs."""
        slot = (((key ^ key >> 29) * GOLDEN & WORD) >> 32) * self.slots >> 32
        while self.table[2 * slot] and self.table[2 * slot] != key:
            slot = (slot + 1) & (self.slots - 1)
        return 2 * slot

    @cython.cfunc
    def untried(self, key: Mask, offer: Mask) -> Mask:
        """Return the part of an offer that has not been tried in this position, and mark it as tried."""
        slot = self.slot_of(key)
        tried = self.table[slot + 1]
        if not self.table[slot]:
            self.table[slot] = key
            self.filled += 1
        if offer & ~tried:
            self.trail[self.unproved], self.trail[self.unproved + 1] = slot, tried
            self.unproved += 2
            self.table[slot + 1] = tried | offer
        return offer & ~tried

    @cython.cfunc
    def turned_up(self, places: Mask) -> Mask:
        """The places that come to the top of the waste as these are drawn: every third, and the last."""
        if self.draw == 1:
            return places
        first = self.thirds[places & 0xFF]
        second = self.thirds[first & 0x300 | places >> 8 & 0xFF]
        third = self.thirds[second & 0x300 | places >> 16]
        return first & 0xFF | (second & 0xFF) << 8 | (third & 0xFF) << 16 | highest(places)

    @cython.cfunc
    def offer(self, key: Mask, before: Mask) -> Mask:
        """What the talon offers when the places `before` are the waste."""
        places = key & PLACES
        if self.reserve:
            return ANY_MOVE | PLACES
        this_pass = highest(places & before) | self.turned_up(places & ~before)
        next_pass = self.turned_up(places) & ~this_pass
        if not self.limited:
            return ANY_MOVE | this_pass | next_pass
        return ANY_MOVE | this_pass | (next_pass << 24 if key & ~IN_USE >= ONE_RECYCLE else 0)

    @cython.cfunc
    def on_offer(self, cards: Mask, offer: Mask) -> Mask:
        offered: Mask = 0
        while cards:
            card = lowest(cards)
            cards ^= card
            if self.freeing[row(card)] & (offer | offer >> 24):
                offered |= card
        return offered

    @cython.cfunc
    def best_move(self, builds: Mask, homes: Mask, home: Mask) -> Mask:
        best: Mask = lowest(builds)  # Taking a card back from a foundation comes last.
        appeal: Mask = 0
        builds &= ~home
        while builds:
            card = lowest(builds)
            builds ^= card
            if self.build_appeal[row(card)] > appeal:
                best, appeal = card, self.build_appeal[row(card)]
        while homes:
            card = lowest(homes)
            homes ^= card
            if self.home_appeal[row(card)] > appeal:
                best, appeal = card | TO_HOME, self.home_appeal[row(card)]
        return best

    @cython.cfunc
    def explore(
        self,
        up: Mask,
        anchors: Mask,
        home: Mask,
        talon: Mask,
        key: Mask,
        offer: Mask,
        may_build: Mask,
        may_home: Mask,
        depth: Mask,
    ) -> cython.bint:
        """Whether a win is found from here. After a preparing move, `may_build` and `may_home` say what can follow."""
        if home == DECK:
            self.length = depth
            return True
        if not self.fuel or depth == MAX_DEPTH:
            self.fuel = 0
            return False
        self.fuel -= 1

        bare = open_types(up, up & ~anchors)
        has_space = count(anchors | up & KINGS) < 7
        fitting = bare >> 4 | (KINGS if has_space else 0)
        wanted = (next_in_suit(home) | ACES) & ~home
        safe = safe_cards(home) & self.prunable
        over_safe = next_in_suit(safe & home)  # Taking one of these back can only be to build on it.
        on_floor = anchors & self.floor & self.prunable
        homes = wanted & (up & bare | talon & self.reserve)
        builds: Mask = 0

        forced: Mask = 0
        whole_offer = offer  # A walk hands its positions out, so they must keep the part that has been tried too.
        if may_build == WORD:  # In the middle of a preparation, nothing is forced or stored.
            forced = homes & (safe | over_safe & up & ~anchors)  # Safe cards, and loose cards.
            if not forced:
                offer = self.untried(key, offer)
                if not offer:
                    return False
        if forced:
            homes = lowest(forced)
        else:
            offered = talon if self.reserve else self.on_offer(talon & (fitting | wanted), offer)
            take_backs = home & ~previous_in_suit(home) & ~safe
            needless = bare & (talon & self.reserve | home & over_safe) | (on_floor if has_space else 0)
            builds = (anchors | offered & ~(wanted & safe) | take_backs) & fitting & ~needless & may_build
            homes = (homes | offered & wanted) & may_home

        while builds | homes:
            move = self.best_move(builds, homes, home)
            self.moves[depth] = move
            card = move & DECK
            new_up, new_anchors, new_home, new_key = up, anchors, home, key
            new_offer = whole_offer if self.listed else offer
            then_build, then_home = WORD, WORD
            if card & anchors:
                under = self.beneath[row(card)]
                new_up |= under
                new_anchors ^= card | under & ~(self.floor & KINGS)  # A King on the table is a rider.
                new_key += self.freeing[row(card)]
            elif card & talon:
                place = self.freeing[row(card)]
                new_key -= place if offer & place else place + ONE_RECYCLE
                new_offer = self.offer(new_key, place - 1)
            elif card & home:
                new_home ^= card
                new_key -= self.homing[row(card)]

            if move & TO_HOME:
                homes ^= card
                new_up &= ~card
                new_home |= card
                new_key += self.homing[row(card)]
                if card & talon & self.reserve and not forced:  # Prepares for the next card of its suit.
                    then_build, then_home = 0, next_in_suit(card)
            else:
                builds ^= card
                new_up |= card
                if card & on_floor:  # Prepares a column for a King.
                    then_build, then_home = KINGS, 0
                elif card & (talon & self.reserve | home & over_safe):  # Prepares for a rider, or frees its twin.
                    twin = twins(card) & up
                    then_build = (card | twins(card)) >> 4
                    then_home = twin | talon & self.reserve & self.suit[row(twin)]

            new_talon, unproved = talon & ~card, self.unproved
            if self.listed:
                node = self.listed
                self.nodes[node], self.nodes[node + 1], self.nodes[node + 2] = new_up, new_anchors, new_home
                self.nodes[node + 3], self.nodes[node + 4], self.nodes[node + 5] = new_talon, new_key, new_offer
                self.nodes[node + 6], self.nodes[node + 7], self.nodes[node + 8] = then_build, then_home, move
                self.listed += NODE
                continue
            if self.explore(
                new_up, new_anchors, new_home, new_talon, new_key, new_offer, then_build, then_home, depth + 1
            ):
                return True
            if not self.fuel:
                return False
            if card & (anchors | talon):
                self.unproved = unproved  # This move cannot be reversed, so everything after it is proved lost.
        return False
