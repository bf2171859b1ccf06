"""A layout as the masks, key and tables that a search starts from.

A key names a position exactly. From the lowest bit, it has:

    24 bits  one for each place of the talon that still has its card
    16 bits  the heights of the four foundations
    16 bits  how many cards have left each column, in mixed radix: 2 * 3 * ... * 8 values at most
     5 bits  the recycles left

Each move adds or subtracts a number that depends on its card alone.
"""

from klondike.solver.layout import CARDS, Layout

# A table by card has 67 rows, since each of the 52 bits leaves a different remainder when divided by 67.
ROWS = 67
ROW = [(1 << number) % ROWS for number in range(52)]

ONE_RECYCLE = 1 << 56
IN_USE = 1 << 63  # In every key, so that none looks like a free slot.


def mask_of(numbers: list[int]) -> int:
    return sum([1 << number for number in numbers])


def by_card(values: dict[int, int]) -> list[int]:
    table = [0] * ROWS
    for number, value in values.items():
        table[ROW[number]] = value
    return table


SUIT_MASKS = by_card({n: mask_of([m for m in range(52) if CARDS[m][1] == card[1]]) for n, card in enumerate(CARDS)})
HOMING = by_card({number: 1 << 24 + 4 * "CDHS".index(card[1]) for number, card in enumerate(CARDS)})


class Encoding:
    def __init__(self, layout: Layout) -> None:
        columns = [column for column in layout.columns if column]
        self.floor = mask_of([column[0] for column in columns])
        self.anchors = mask_of([column[-1] for column in columns])
        self.up = self.anchors | mask_of(layout.riders)
        self.home, self.talon = mask_of(layout.home), mask_of(layout.talon)

        self.key = IN_USE + (layout.recycles or 0) * ONE_RECYCLE + (1 << len(layout.talon)) - 1
        self.key += sum([HOMING[ROW[number]] for number in layout.home])

        self.freeing = by_card({number: 1 << place for place, number in enumerate(layout.talon)})
        self.beneath, self.hiding = [0] * ROWS, [0] * ROWS
        radix = 1 << 40
        for column in columns:
            for depth, number in enumerate(column):
                self.freeing[ROW[number]], self.hiding[ROW[number]] = radix, depth
                self.beneath[ROW[number]] = 1 << column[depth - 1] if depth else 0
            radix *= len(column) + 1
