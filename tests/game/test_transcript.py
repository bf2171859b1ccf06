import json

import pytest

from klondike.errors import BadRequest
from klondike.game.transcript import read_transcript
from klondike.rules.deals import numbered

HEADER = {"format": "klondike-game", "version": 1, "cards": numbered(1)}
DRAW = {"ms": 5, "action": {"do": "draw"}}


def read(*lines, encoding="utf-8"):
    text = "\r\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    return read_transcript(text.encode(encoding), "game", "player", "deal", 1000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_log_reads_as_editors_save_it(encoding):
    assert read(HEADER, DRAW, DRAW, "\x1a", encoding=encoding)[-1].version == 3


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([HEADER | {"version": 2}], "Line 1 is not the header of a Klondike game log. “version” must be 1, not 2."),
        ([HEADER | {"cards": ["AS", "1X"]}], "Item 2 of “cards” must be a card such as AS or TD."),
        ([HEADER | {"rules": {"draw": 2}}], "“draw” must be 1 or 3, not 2."),
        ([HEADER | {"start": [{"do": "undo"}]}], "Item 1 of “start”: “do” must be move or draw."),
        ([HEADER, {"ms": 5}], "Line 2 is not an action. “action” is missing. It must be an object with “do”."),
        ([HEADER, '{"ms":5,'], "Line 2 is not an action. That is not valid JSON."),
    ],
)
def test_a_wrong_line_is_refused_in_plain_words(lines, cause):
    with pytest.raises(BadRequest) as refusal:
        read(*lines)
    assert str(refusal.value).endswith(cause)
