"""A deal with a pile to a line: PySolFC's board, and the diagrams of other programs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from klondike.errors import BadRequest
from klondike.rules.cards import Cards
from klondike.rules.deals import columns_of, stock_of
from klondike.rules.formats import order
from klondike.rules.formats.piles import FoundDeal, check_layout, joined, not_a_card
from klondike.rules.formats.rows import Row, read_row

_STOCK = re.compile(r"\b(talon|nalot|nolat|stock|draw pile)\b")
_PLAYED_TO = re.compile(r"waste|foundation|discard")
# Klondike-Solver numbers all its piles: the waste, seven columns, the stock, then the foundations.
_WASTE_PILE, _STOCK_PILE = 0, 8


def write(deal: Cards) -> str:
    rows = (" ".join([*(f"<{card}>" for card in column[:-1]), column[-1]]) for column in columns_of(deal))
    return "\n".join(["Talon: " + " ".join(stock_of(deal)), *rows])


def find(text: str) -> Iterator[FoundDeal]:
    boards = [_Board()]
    for line, content in enumerate(text.split("\n"), start=1):
        if content.strip():
            row = read_row(line, content)
            if boards[-1].ends_before(row):
                boards.append(boards[-1].following())
            boards[-1].add(row)
    return (FoundDeal(board.rows[0].line, board.read) for board in boards if any(row.pile.cards for row in board.rows))


def _is_note(row: Row) -> bool:
    """A line is a note even if it holds a word that is spelt like a card, such as "as" in a title."""
    return bool(row.strays) and len(row.pile.cards) <= max(2, len(row.strays))


def _is_stock(row: Row) -> bool:
    return bool(_STOCK.search(row.label)) or len(row.pile.cards) > 14


@dataclass
class _Board:
    notes: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)  # The stock's and the columns'.
    stock: list[Row] = field(default_factory=list)
    columns: list[Row] = field(default_factory=list)
    played: list[Row] = field(default_factory=list)  # The waste and the foundations.
    stock_goes_on: bool = False

    def ends_before(self, row: Row) -> bool:
        if _is_note(row) or not (self.stock and self.columns):
            return False
        if _is_stock(row):
            return bool(row.pile.cards or len(self.columns) >= 7) and not self._wraps(row)
        first_column = len(row.pile.cards) == 1 and not (self._is_played(row) or self._wraps(row))
        return len(self.columns) >= 7 and first_column

    def following(self) -> "_Board":
        """Starts the next board. It gets the notes between the two, and keeps what was said of the order."""
        last = self.rows[-1].line
        notes = [note for note in self.notes if note.line > last or order.is_spoken_of(note)][-50:]
        self.notes = [note for note in self.notes if note.line < last]
        return _Board(notes)

    def add(self, row: Row) -> None:
        wraps, self.stock_goes_on = self._wraps(row), False
        if self._is_played(row):
            if row.pile.cards or re.search(r"\b[CDHS]-[1-9ATJQK]", row.body):
                self.played.append(row)
        elif _is_note(row):
            self.notes.append(row)
        elif wraps or _is_stock(row) or (row.number == _STOCK_PILE and not self.stock and self.columns):
            self.stock.append(row)
            self.rows.append(row)
            self.stock_goes_on = sum(len(part.pile.cards) for part in self.stock[-24:]) < 24
        elif row.pile.cards:
            self.columns.append(row)
            self.rows.append(row)
        else:
            self.notes.append(row)

    def _wraps(self, row: Row) -> bool:
        """Whether this line continues the stock. A single card is the first column, if that is still to come."""
        return self.stock_goes_on and not row.label and len(row.pile.cards) > (0 if self.columns else 1)

    @property
    def _is_diagram(self) -> bool:
        return bool(self.stock) and self.stock[0].number == _STOCK_PILE and not _STOCK.search(self.stock[0].label)

    def _is_played(self, row: Row) -> bool:
        named = bool(_PLAYED_TO.search(row.label)) and not _STOCK.search(row.label)
        return named or (self._is_diagram and _STOCK_PILE < (row.number or 0) <= _STOCK_PILE + 4)

    def read(self) -> Cards:
        played = [row for row in self.columns if self._is_diagram and row.number == _WASTE_PILE] + self.played
        if played:
            raise BadRequest(
                "This is a position in mid-game, not a deal: the waste or a foundation has cards ({place}).",
                place=played[0].pile.place,
            )
        self._check_words()
        numbers = {row.number for row in self.columns} - {None}
        rows = sorted(self.columns, key=lambda row: row.number or 0) if len(numbers) == 7 else self.columns
        columns = [row.pile for row in rows]
        check_layout(columns, [row.pile for row in self.stock])
        stock = [card for row in self.stock for card in row.pile.cards]
        if order.is_drawn_last_first(self.stock[0], self.columns, self.notes):
            stock.reverse()
        return joined(columns, stock, order.is_face_up_first(self.stock, self.columns, self.notes, self._is_diagram))

    def _check_words(self) -> None:
        """Refuses a word that is not a card, either in a pile or in a note that seems to be the missing pile."""
        held = {card for row in self.rows for card in row.pile.cards}
        suspects = [row for row in self.rows if row.strays]
        suspects += [row for row in self.notes if row.strays and set(row.pile.cards) - held]
        if len(self.columns) < 7:
            among = [row for row in self.notes if self.rows[0].line < row.line < self.rows[-1].line]
            suspects += [row for row in among if row.strays and not order.COLUMNS.search(row.body.lower())]
        if suspects:
            raise not_a_card(suspects[0].strays[0], suspects[0].pile.place)
