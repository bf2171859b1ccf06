"""CSV for spreadsheets. Excel splits a line on commas in some regions and on semicolons in others."""

import csv
import io
import re
from collections.abc import Iterable
from typing import TypeAlias

# There are no fractions, because the regions that split on semicolons read 12.345 as twelve thousand.
Cell: TypeAlias = str | int

_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads the file in the machine's own code page.

# The places where a cell may begin with a formula. Quoting a text does not protect what follows a semicolon in it: a
# program that splits on semicolons heeds a quotation mark only at the start of a line or just after a semicolon.
_BEFORE_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[-=+@－＝＋＠])")


class Spreadsheet:
    def __init__(self, header: Iterable[str]) -> None:
        self._text = io.StringIO()
        self._text.write(_BYTE_ORDER_MARK)
        self.add([header])

    def add(self, rows: Iterable[Iterable[Cell]]) -> None:
        csv.writer(self._text).writerows(map(_without_formulas, row) for row in rows)

    def text(self) -> str:
        """To be saved as UTF-8, with its line endings as they are."""
        return self._text.getvalue()


def _without_formulas(cell: Cell) -> Cell:
    return _BEFORE_FORMULA.sub("'", cell) if isinstance(cell, str) else cell
