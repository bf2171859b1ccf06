"""The key and the tables of a search.

A key names a position exactly. From the lowest bit, it has:

    24 bits  one for each place of the talon that still has its card
    16 bits  the heights of the four foundations
    16 bits  how many cards have left each column, in mixed radix: 2 * 3 * ... * 8 values at most
     5 bits  the recycles left

Each move changes the key by a number that depends only on its card, so the search never builds a key afresh.
"""

from array import array

from klondike.solver.layout import CARDS

# A table by card has 67 rows, since each of the 52 bits leaves a different remainder when divided by 67.
ROWS = 67
ROW = [(1 << number) % ROWS for number in range(52)]

ONE_FROM_A_COLUMN = 1 << 40
ONE_RECYCLE = 1 << 56
IN_USE = 1 << 63  # Every key has this bit, so that no key looks like a free slot in the table.


def mask_of(numbers: list[int]) -> int:
    return sum([1 << number for number in numbers])


def by_card(values: dict[int, int]) -> list[int]:
    table = [0] * ROWS
    for number, value in values.items():
        table[ROW[number]] = value
    return table


def _thirds(drawn: int, places: int) -> int:
    """Draws three at a time through eight places of the talon, when `drawn` cards of a draw are already turned.

    The low byte has the places that end a draw. The next byte has how many cards of an unfinished draw are turned.
    """
    tops = 0
    for place in (1 << index for index in range(8) if places >> index & 1):
        drawn = (drawn + 1) % 3
        tops |= 0 if drawn else place
    return drawn << 8 | tops


THIRDS = array("Q", [_thirds(drawn, places) for drawn in range(3) for places in range(256)])
SUIT_MASKS = by_card({n: mask_of([m for m in range(52) if CARDS[m][1] == card[1]]) for n, card in enumerate(CARDS)})
HOMING = by_card({number: 1 << 24 + 4 * "CDHS".index(card[1]) for number, card in enumerate(CARDS)})
