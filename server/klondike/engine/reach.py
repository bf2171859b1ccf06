# cython: infer_types=True, boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
"""Finds what the known cards put within reach. The package build compiles this file; it also runs as it is.

It makes every possible move at once, step after step, as if no move ever spoilt another. That is hopeful but quick, and
it follows the long chains of draw 3, where each card that is played brings others to the top of the waste.
Sets of cards are masks, as in `solver.search`.
"""

from __future__ import annotations

from array import array

try:
    import cython
    from cython import ulonglong as Mask  # noqa: N812
except ModuleNotFoundError:
    from klondike.solver import uncompiled as cython
    from klondike.solver.uncompiled import ulonglong as Mask  # noqa: N812

DECK = cython.declare(Mask, 0xFFFFFFFFFFFFF)
KINGS = cython.declare(Mask, 0xF000000000000)
FIRST_TWINS = cython.declare(Mask, 0x5555555555555)
FIRST_TYPES = cython.declare(Mask, 0x3333333333333)


@cython.cfunc
@cython.exceptval(check=False)
def with_twins(cards: Mask) -> Mask:
    return ((cards | cards >> 1) & FIRST_TWINS) * 3


@cython.cfunc
@cython.exceptval(check=False)
def wanted_after(home: Mask) -> Mask:
    """The Aces, and the card that follows each of these in its suit."""
    return ((home & FIRST_TYPES) << 6 | (home >> 2 & FIRST_TYPES) << 4 | 0xF) & DECK


@cython.final
@cython.cclass
class Reach:
    """`study` fills two arrays.

    `stages` has four masks each for the cards that are shown on the waste, that fit a column, that a foundation wants,
    and that are played. The four are for now, after one step, after three, and in the end.
    `unlocked` has, for each unseen card, the cards that could be played only if that one turned up.
    """

    stages = cython.declare(object, visibility="readonly")
    unlocked = cython.declare(object, visibility="readonly")
    stage_masks: Mask[::1]  # The same arrays, as C sees them.
    unlocked_masks: Mask[::1]

    numbers: cython.int[::1]
    talon: Mask[25]  # The same cards as masks, and then 0.
    riders: Mask
    anchors: Mask
    lone: Mask  # The anchors that hide nothing.
    take_backs: Mask

    # These sets only grow.
    shown: Mask
    fitting: Mask
    home: Mask
    played: Mask

    def __init__(self, talon: array[int]) -> None:
        """Before each study, the caller puts the numbers of the talon's cards in this array."""
        self.stage_masks = self.stages = array("Q", [0]) * 16
        self.unlocked_masks = self.unlocked = array("Q", [0]) * 52
        self.numbers, self.talon = talon, [0] * 25

    def study(
        self, size: cython.int, offered: Mask, fitting: Mask, up: Mask, anchors: Mask, lone: Mask, home: Mask
    ) -> None:
        """`size` is the talon's. No set has the card that is turning up."""
        known: Mask = up | home
        one: Mask = 1
        index: cython.int
        for index in range(size):
            self.talon[index] = one << self.numbers[index]
            known |= self.talon[index]
        self.talon[size] = 0
        self.riders, self.anchors, self.lone = up & ~anchors, anchors, lone
        self.take_backs = home & ~((home & FIRST_TYPES) >> 2 | (home >> 2 & FIRST_TYPES) >> 4)
        self.shown, self.fitting, self.home, self.played = offered, fitting, home, 0
        self.follow_known_cards()
        self.follow_unseen_cards(DECK & ~known)

    @cython.cfunc
    @cython.exceptval(check=False)
    def follow_known_cards(self) -> cython.void:
        steps: cython.int = 0
        stage: cython.int
        grew: cython.bint = True
        while grew:
            fitting, wanted = self.fitting, wanted_after(self.home)
            grew = self.step(0)
            for stage in range(min(steps, 2) + (steps > 3), 4):
                self.stage_masks[stage], self.stage_masks[4 + stage] = self.shown, fitting
                self.stage_masks[8 + stage], self.stage_masks[12 + stage] = wanted, self.played
            steps += 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def follow_unseen_cards(self, unseen: Mask) -> cython.void:
        shown, fitting, home, played = self.shown, self.fitting, self.home, self.played
        card: Mask = 1
        number: cython.int
        for number in range(52):
            if card & unseen:
                self.shown, self.fitting, self.home, self.played = shown, fitting | with_twins(card) >> 4, home, played
                while self.step(card):
                    pass
                self.unlocked_masks[number] = self.played & ~played
            card <<= 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def step(self, turned_up: Mask) -> cython.bint:
        """Make every move that is possible, and return whether any was new."""
        fitting, home, played = self.fitting, self.home, self.played
        # A card in a column is bare if something fits on it. Nothing fits on an Ace, so that is always bare.
        bare = (self.riders | self.anchors) & (fitting << 4 | 0xF) | turned_up
        builds = (self.shown | self.anchors | self.take_backs) & fitting
        homes = (self.shown | bare) & wanted_after(home)
        self.home |= homes
        self.played |= (builds | homes) & (self.shown | self.anchors)
        self.fitting |= with_twins(builds & ~self.anchors) >> 4 | with_twins(homes & self.riders)
        if self.played & self.lone:
            self.fitting |= KINGS
        if (self.played ^ played) & self.shown:
            self.shift()
        return self.played != played or self.fitting != fitting or self.home != home

    @cython.cfunc
    @cython.exceptval(check=False)
    def shift(self) -> cython.void:
        """A card of the talon shows once the card on it is played, or enough cards before it to make it a third."""
        gone: Mask = 0
        index: Mask = 0
        while self.talon[index]:
            if gone >= (index + 1) % 3 or self.talon[index + 1] & self.played:
                self.shown |= self.talon[index]
            gone += self.talon[index] & self.played != 0
            index += 1
