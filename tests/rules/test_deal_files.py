"""A file is read as the deal that it means, or refused with the true cause; never as another deal."""

import json
import re

import pytest

from klondike.errors import BadRequest
from klondike.rules.deals import columns_of, numbered, stock_of
from klondike.rules.formats import read_deal, read_deals, write_deal

DEAL, OTHER = numbered(1), numbered(7)
BOARD, SOLVITAIRE, DIGITS = (write_deal(DEAL, style) for style in ("board", "solvitaire", "digits"))


def board(down="<{}>", up="{}", *, deal=DEAL, label="Talon: ", each="", gap=" ", step=1, stock_step=1):
    rows = [
        each.format(number) + gap.join([*map(down.format, column[:-1]), up.format(column[-1])][::step])
        for number, column in enumerate(columns_of(deal), start=1)
    ]
    return "\n".join([label + gap.join(stock_of(deal)[::stock_step]), *rows])


def diagram(deal=DEAL, mark="-"):
    rows = [column[-1] + " " + "".join(mark + card for card in column[-2::-1]) for column in columns_of(deal)]
    return "\n".join(f"{n:2}: {row}" for n, row in enumerate(["", *rows, " ".join(stock_of(deal)), "", "", "", ""]))


def suit_first(text):
    return re.sub(r"\b([2-9ATJQK])([CDHS])\b", r"\2\1", text)


def lower_case_marks(text):
    return re.sub(r"<(.)(.)>", lambda card: card[1] + card[2].lower(), text)


def swap_case(card):
    """Every suit in lower case but that of a column's deepest card."""
    return card[0] if card[1] else card[3] + card[4].lower()


def solvitaire(piles=lambda piles: piles, **more):
    layout = json.loads(SOLVITAIRE)
    return json.dumps(layout | {"tableau piles": piles(layout["tableau piles"])} | more, indent=1)


def stock_last(text):
    return "\n".join([*text.split("\n")[1:], text.split("\n")[0]])


SPELLINGS = {
    "a diagram": diagram,
    "brackets, face up first": lambda deal: board(deal=deal, step=-1),
    "dashes, face up last": lambda deal: board("-{}", deal=deal),
    "dashes that only part cards": lambda deal: board("{}", deal=deal, gap="-"),
    "square brackets, face up first": lambda deal: board("[{}]", deal=deal, step=-1),
    "the face-up card in brackets": lambda deal: board("{}", "({})", deal=deal),
    "the face-up card starred, first": lambda deal: board("{}", "{}*", deal=deal, step=-1),
    "a bar, face up first": lambda deal: board("{}", "{} |", deal=deal, step=-1),
    "lower-case suits, face up first": lambda deal: lower_case_marks(board(deal=deal, step=-1)),
    "the face-up card named, first": lambda deal: board("{}", "{} (face up)", deal=deal, step=-1),
    "quoted in a mail, face up first": lambda deal: re.sub("(?m)^", "> ", board(deal=deal, step=-1)),
    "careless case": lambda deal: board("{}", deal=deal).title(),
    "naloT": lambda deal: board("{}", deal=deal, label="naloT: ", step=-1).lower(),
    "nolaT, suit first": lambda deal: suit_first(board("{}", deal=deal, label="nolaT: ", step=-1)),
    "suit first": lambda deal: suit_first(board(deal=deal)),
    "unspaced": lambda deal: board("{}", deal=deal, gap="").replace("T", "10").replace("10alon", "Talon"),
    "unspaced, face up first": lambda deal: board(deal=deal, gap="", step=-1),
    "numbered": lambda deal: board("{}", deal=deal, each="{}. "),
    "numbered without a colon": lambda deal: board(deal=deal, label="Stock ", each="Column {} "),
    "numbered, from the right": lambda deal: "\n".join(board(deal=deal, each="Pile {}: ").split("\n")[::-1]),
    "the stock last": lambda deal: stock_last(board(deal=deal)),
    "the stock under its label": lambda deal: board(deal=deal, label="Stock:\n"),
    "a stock labelled last first": lambda deal: board(deal=deal, label="Stock (last drawn first): ", stock_step=-1),
    "a stock labelled bottom up": lambda deal: board(deal=deal, label="Stock, bottom to top: ", stock_step=-1),
    "a stock labelled top first": lambda deal: board(deal=deal, label="Stock (top card first): "),
    "a note on the stock": lambda deal: "# The stock is reversed\n" + board(deal=deal, stock_step=-1),
    "a note on the columns": lambda deal: "Columns: top card first\n" + board("{}", deal=deal, step=-1),
    "empty foundations": lambda deal: "Foundations: H-0 C-0 D-0 S-0\nWaste:\n" + board(deal=deal),
    "a title with a card in it": lambda deal: "As hard as any\n" + board(deal=deal),
    "Solvitaire": lambda deal: write_deal(deal, "solvitaire"),
    "digits after a label": lambda deal: f"Deal 5: {write_deal(deal, 'digits')}",
    "digits in a command": lambda deal: f'solver -g 2 -d "{write_deal(deal, "digits")}" -dc 3',
    "spaced digits": lambda deal: "Deck: " + re.sub("(...)", r"\1 ", write_deal(deal, "digits")),
    "a card of digits to a line": lambda deal: re.sub("(...)", "\\1\n", write_deal(deal, "digits")),
    "wrapped digits": lambda deal: re.sub("(.{60})", "\\1\n", write_deal(deal, "digits")),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_spelling_is_read_as_the_deal_that_it_means(spelling):
    for deal in map(numbered, range(1, 31)):
        assert read_deal(SPELLINGS[spelling](deal).encode()) == deal


@pytest.mark.parametrize("gap", ["\n", "\n\n# the next one\n"])
@pytest.mark.parametrize("spelling", sorted(set(SPELLINGS) - {"numbered, from the right"}))
def test_each_deal_of_a_file_is_read(spelling, gap):
    saved = gap.join(map(SPELLINGS[spelling], (DEAL, OTHER, DEAL))).encode()
    assert read_deals(saved) == [DEAL, OTHER, DEAL]
    with pytest.raises(BadRequest, match=r"several deals here \(3\)"):
        read_deal(saved)


def test_formats_mix_in_one_file():
    text = "\n".join([DIGITS, f"[{write_deal(OTHER, 'solvitaire')},", f"{solvitaire()}]", diagram(OTHER), BOARD])
    assert read_deals(text.encode()) == [DEAL, OTHER, DEAL, OTHER, DEAL]


@pytest.mark.parametrize("text", ["#123", " Deal 123\r\n", "game #00123", "123"])
def test_a_number_is_its_deal(text):
    assert read_deal(text.encode()) == numbered(123)


def test_a_number_above_cards_is_a_title():
    assert read_deal(f"#7\n{BOARD}".encode()) == DEAL


REFUSALS = {
    "a word for a card": (BOARD.replace("<7H> TS", "<7H> Queen"), r"'Queen' \(line 3\) is not a card"),
    "a word for the last card": (BOARD.replace(" AS", " Ace"), r"'Ace' \(line 8\)"),
    "a word for a column": (BOARD.replace("\nQH", "\nQueen"), r"'Queen' \(line 2\)"),
    "a word in JSON": (solvitaire().replace("10S", "Ten"), r"'Ten' \(tableau pile 2, line 8\)"),
    "a bare word in JSON": (solvitaire().replace('"10S"', "Ten"), "line 8: 'Ten' does not belong"),
    "JSON cut in a card": (SOLVITAIRE[:21], "line 1: it stops before its end"),
    "JSON without its brace": (solvitaire()[1:], "line 2: it does not open"),
    "one column the other way": (BOARD.replace("<5D> <9S> 5C", "5C <9S> <5D>"), "first by line 4, and last by line 3"),
    "naloT against the brackets": (board(label="naloT: "), "first by line 1, and last by line 3"),
    "face up in the middle": (BOARD.replace("<9S> 5C", "9S <5C>"), r"\(line 4\).*marks are wrong"),
    "one stray mark": (board("{}").replace("7H TS", "7H -TS"), "first by line 3, but most columns have no marks"),
    "a diagram without marks": (diagram(mark=" "), "which end of a column"),
    "dashes that may be marks": (board("-{}", step=-1).replace(" -", "-"), "which end of a column"),
    "a stock of unknown order": (board("{}", "|{}", label="Stock: ", gap="", stock_step=-1), "which end of the stock"),
    "a stock with an unclear label": (board(label="Stock (from the top end): "), "which end of the stock"),
    "a stock with a denial": (board(label="Stock (not reversed): "), "which end of the stock"),
    "a title that may be about the stock": ("My stock ran backwards\n" + BOARD, "which end of the stock"),
    "a title that may be about the columns": ("My backward piles\n" + board("{}"), "which end of a column"),
    "case against the brackets": (re.sub(r"(?m)^(<.)(.)|\b(.)([CDHS])", swap_case, BOARD), "contradict"),
    "reversed Solvitaire piles": (solvitaire(lambda piles: [pile[::-1] for pile in piles]), "piles are reversed"),
    "Solvitaire piles from the right": (solvitaire(lambda piles: piles[::-1]), "from 7 cards"),
    "mid-game JSON": (solvitaire(waste=["4H"]), "mid-game.*waste"),
    "a mid-game diagram": (diagram().replace("4H ", "").replace(" 0: ", " 0: 4H"), r"mid-game.*\(line 1\)"),
    "a diagram with a card home": (diagram().replace("AS ", "").replace(" 9: ", " 9: AS"), r"mid-game.*\(line 10\)"),
    "a card home": ("Foundations: H-0 C-0 D-0 S-A\n" + BOARD.replace("<JS> AS", "JS"), r"mid-game.*\(line 1\)"),
    "a card moved": (BOARD.replace("<KS> 3C", "KS").replace("4C", "4C 3C"), "mid-game"),
    "a face-up run": (BOARD.replace("<7H> TS", "JD TS").replace("<JD>", "<7H>"), "mid-game.*run"),
    "mid-game digits": (DIGITS.replace("014", "", 1), "mid-game"),
    "digits cut very short": (DIGITS[:12], "No cards"),
    "a broken second deal": (f"{DIGITS}\n{DIGITS[1:]}", r"Deal 2 of 2: .*155 \(line 2\)"),
    "a game log": ('{"format":"klondike-game"}', "log of a game"),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_what_is_not_surely_a_deal_is_refused_with_the_true_cause(name):
    text, cause = REFUSALS[name]
    with pytest.raises(BadRequest, match=cause):
        read_deal(text.encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252", "cp1251"])
def test_a_title_in_any_encoding_is_passed_over(encoding):
    title = "Трудная сдача" if encoding == "cp1251" else "Donne très dure – 2"
    assert read_deal(f"{title}\n{BOARD}\x1a".encode(encoding)) == DEAL


def with_suits(text, forms):
    """Each suit that `forms` names is written in that form, in either case."""
    return re.sub(r"\b(10|[2-9ATJQK])([CDHScdhs])\b", lambda card: card[1] + forms.get(card[2].upper(), card[2]), text)


SUIT_FORMS = {
    "hearts alone": {"H": "♥"},
    "outlines": dict(zip("CDHS", "♧♢♡♤", strict=True)),
    "emoji": {"C": "♣\ufe0f", "D": "♦\ufe0e", "H": "❤\ufe0f", "S": "♠\ufe0f"},
    "among lower case": {"C": "c", "D": "◆", "H": "♥", "S": "s"},
    "after a space": {"C": " ♣", "D": " ♦", "H": " ♥"},
}


@pytest.mark.parametrize("forms", SUIT_FORMS)
def test_suit_symbols_read_as_their_letters_pasted_or_saved(forms):
    for deal in map(numbered, range(1, 61)):
        for text in board(deal=deal), board("{}", deal=deal), write_deal(deal, "solvitaire"):
            typed = with_suits(text, SUIT_FORMS[forms])
            assert read_deal(typed) == read_deal(typed.encode()) == deal


def test_a_symbol_hides_no_mark_of_case():
    for deal in map(numbered, range(1, 61)):
        assert read_deal(with_suits(lower_case_marks(board(deal=deal, step=-1)), {"H": "♥", "D": "♦"})) == deal


def test_symbols_before_a_space_escaped_in_json_or_for_whole_cards():
    symbols = dict(zip("CDHS", "♣♦♥♠", strict=True))
    assert read_deal(re.sub(r"(\w)([♣♦♥♠])", r"\2 \1", with_suits(board("{}", each="{} "), symbols))) == DEAL
    assert read_deal(json.dumps(json.loads(with_suits(SOLVITAIRE, SUIT_FORMS["emoji"])))) == DEAL
    assert read_deal(BOARD.replace("QH", "🂽").replace("AS", "🂡").replace("KC", "🃞").replace("TD", "🃊")) == DEAL


@pytest.mark.parametrize("saved", [board("–{}", step=-1).encode("cp1252"), BOARD.replace("H", "♥").encode("euc-kr")])
def test_marks_and_suits_that_cannot_be_read_are_not_passed_over(saved):
    with pytest.raises(BadRequest, match="Save the file in UTF-8"):
        read_deal(saved)
