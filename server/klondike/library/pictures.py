"""A table as text for a terminal, and as SVG for a notebook."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from klondike.library.notation import face
from klondike.rules.cards import IS_RED, Card, Cards

WIDTH, HEIGHT, GAP = 52, 72, 8  # Of a card in the picture, and between two.
FACE_DOWN_STEP, FACE_UP_STEP = 7, 21


class Table(NamedTuple):
    stock: int
    waste: Cards  # The cards that show.
    foundations: Sequence[Card | None]
    columns: Sequence[Sequence[Card | None]]  # None is a face-down card.


def as_text(table: Table) -> str:
    def line(cells: Sequence[str]) -> str:
        return "".join(f"{cell:>5}" for cell in cells).rstrip()

    waste = " ".join(map(face, table.waste)) or "--"
    top = f"{f'[{table.stock}]':>5} {waste:<14}" + line([face(top) if top else "--" for top in table.foundations])
    rows = zip_longest(*([face(card) if card else "##" for card in column] for column in table.columns), fillvalue="")
    return "\n".join([top, "", line([f"t{number}" for number in range(1, 8)]), *map(line, rows)])


def as_svg(table: Table) -> str:
    def left(place: float) -> float:
        return GAP + place * (WIDTH + GAP)

    shapes = [_slot(left(place), GAP) for place in (0, 1, 3, 4, 5, 6)]
    shapes += [_card(GAP, GAP, None, str(table.stock))] * bool(table.stock)
    shapes += [_card(left(1) + 28 * index, GAP, card) for index, card in enumerate(table.waste)]
    shapes += [_card(left(3 + index), GAP, card) for index, card in enumerate(table.foundations) if card]
    height = 0.0
    for place, column in enumerate(table.columns):
        tops = [*_tops(column)]
        shapes += [
            _slot(left(place), tops[0]),
            *(_card(left(place), top, card) for top, card in zip(tops, column, strict=False)),
        ]
        height = max(height, tops[-1] + HEIGHT)
    size = f'width="{left(7):g}" height="{height:g}"'
    felt = f'<rect {size} rx="8" fill="#1d6b45"/>'
    font = 'font-family="sans-serif" font-size="15"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>{felt}{"".join(shapes)}</svg>'


def _tops(column: Sequence[Card | None]) -> Iterator[float]:
    yield (top := HEIGHT + 3 * GAP)
    for card in column:
        yield (top := top + (FACE_UP_STEP if card else FACE_DOWN_STEP))


def _slot(x: float, y: float, fill: str = "none", stroke: str = "#ffffff55") -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{WIDTH}" height="{HEIGHT}" rx="5" fill="{fill}" stroke="{stroke}"/>'


def _card(x: float, y: float, card: Card | None, label: str = "") -> str:
    colour = "#fff" if not card else "#c0262d" if IS_RED[card] else "#111"
    text = f'<text x="{x + 3:g}" y="{y + 16:g}" fill="{colour}">{face(card) if card else label}</text>'
    return _slot(x, y, "#fff" if card else "#2b4a8b", "#777" if card else "#fff") + text
