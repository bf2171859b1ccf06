import json
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from klondike.errors import BadRequest
from klondike.rules.cards import DECK
from klondike.rules.deals import deal_number, numbered
from klondike.rules.formats import read_deal, write_deal

DEAL = numbered(1)
BOARD, SOLVITAIRE, DIGITS = (write_deal(DEAL, style) for style in ("board", "solvitaire", "digits"))


@given(st.integers(1, 31999) | st.integers(32001, 10**20 - 1))
@example(31999)
@example(32001)
def test_numbers_deal_as_in_pysol(number):
    theirs = Game("klondike", number, RandomBase.DEALS_PYSOLFC).calc_layout_string(CardRenderer(True))
    assert write_deal(numbered(number), "board").split() == theirs.split()


@pytest.mark.parametrize(("text", "number"), [("007", 7), ("0", None), ("9" * 21, None), ("²", None), ("7\n", None)])
def test_what_is_a_deal_number(text, number):
    assert deal_number(text) == number


def test_the_other_programs_formats():
    assert DIGITS.startswith("123073052111093022112104")
    assert DIGITS.endswith("064091023063")
    assert json.loads(SOLVITAIRE)["tableau piles"][:2] == [["QH"], ["7h", "10S"]]
    assert json.loads(SOLVITAIRE)["stock"][-2:] == ["AC", "4H"]


@given(st.permutations(DECK), st.sampled_from(["board", "solvitaire", "digits"]))
def test_what_is_written_reads_back(cards, style):
    assert read_deal(write_deal(tuple(cards), style).encode()) == tuple(cards)


SPELLINGS = {
    "tens": BOARD.replace("Talon", "Stock").replace("T", "10"),
    "lower case": BOARD.lower(),
    "symbols": BOARD.translate(str.maketrans("CDHS", "♣♦♥♠")),
    "commas": BOARD.replace(" ", ", "),
    "tabs and colons": BOARD.replace(" ", "\t").replace("\n", "\n: "),
    "a title, no brackets": "My hardest deal\n\n" + BOARD.replace("<", "").replace(">", ""),
    "CRLF and blank lines": BOARD.replace("\n", "\r\n\r\n"),
    "no-break spaces": BOARD.replace(" ", "\u00a0"),
    "a terminal's colours": BOARD.replace("QH", "\x1b[31mQH\x1b[0m"),
    "pretty JSON": json.dumps(json.loads(SOLVITAIRE), indent=2),
    "wrapped digits": DIGITS[:80] + "\n" + DIGITS[80:] + "\n",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_deal_reads_as_people_save_it(spelling, encoding):
    assert read_deal(SPELLINGS[spelling].encode(encoding)) == DEAL


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_no_encoding_is_guessed(encoding):
    with pytest.raises(BadRequest, match="Save it as plain text, in UTF-8"):
        read_deal(BOARD.encode(encoding))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (BOARD.replace("QH", "TS"), r"10 of spades appears twice \(line 2 and line 3\).*Queen of hearts is missing"),
        (BOARD.removesuffix(" AS"), r"Ace of spades is missing. Column 7 \(line 8\) has 6 cards"),
        (BOARD.replace("5C", "5X"), r"'5X' \(line 4\) is not a card"),
        (DIGITS[:-1], "has 155"),
        (SOLVITAIRE[:-1], "JSON is broken on line 1"),
        ("{}", "tableau piles"),
        ("", "empty"),
        ("Dear diary", "No cards"),
        (BOARD + " " * 16384, "16 kB"),
    ],
    ids=range(9),
)
def test_a_broken_deal_is_refused_by_name_and_line(text, fault):
    with pytest.raises(BadRequest, match=fault):
        read_deal(text.encode())


@given(
    st.sampled_from(["", BOARD, SOLVITAIRE, DIGITS]),
    st.integers(0, 400),
    st.integers(0, 9),
    st.binary() | st.text().map(str.encode),
)
def test_any_damage_gives_a_whole_deck_or_a_refusal(text, place, cut, junk):
    with suppress(BadRequest):
        assert sorted(read_deal(text.encode()[:place] + junk + text.encode()[place + cut :])) == sorted(DECK)
