"""The CSV that the commands and the tournaments write."""

import csv
import io

import pytest

from klondike.spreadsheets import Spreadsheet


def cells(name, separator):
    sheet = Spreadsheet(["rank", "name", "cards"])
    sheet.add([[1, name, 52]])
    return list(csv.reader(io.StringIO(sheet.text().encode().decode("utf-8-sig")), delimiter=separator))[1]


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("name", ["=1+1", "x;=1+1;", "x; @A1", 'x;"=1+1', 'a,b;-1;+2"', "x,=1", ";＝1", "x\n=1"])
def test_no_cell_is_a_formula(name, separator):
    assert not [cell for cell in cells(name, separator) if cell.lstrip().startswith(tuple("=+-@＝"))]


@pytest.mark.parametrize("name", ["さくら", "Ann ;)", 'Jean-Luc, "JL"', "a=b"])
def test_other_names_are_kept_as_they_are(name):
    assert cells(name, ",") == ["1", name, "52"]
