import json
import random
import re
from contextlib import suppress

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from klondike.errors import BadRequest, IllegalAction
from klondike.game.transcript import read_transcript, write_transcript
from klondike.rules.cards import DECK
from klondike.rules.steps import COLUMNS, FOUNDATIONS
from klondike.store.log import event_row
from klondike.store.streams.games import GAMES
from tests.support.boards import any_legal, dealt, legal_in, played, shown
from tests.support.lines import WINNABLE, winning_line

NAMES = ["draw", "auto_move", "finish", "undo", "redo", "restart", "pause", "resume", "resign", "hint"]
EVERY_ACTION = [{"do": name} for name in NAMES]
EVERY_ACTION += [{"do": "move", "card": card, "to": to} for card in DECK for to in COLUMNS + FOUNDATIONS]


@st.composite
def games(draw):
    """Every version of a game: some way along a winning line, or none, and then at random."""
    count, chance = draw(st.sampled_from([1, 3])), random.Random(draw(st.integers(0, 10**9)))
    rules = {"draw": count, "scoring": draw(st.sampled_from(["standard", "timed", "vegas"]))}
    if draw(st.booleans()):
        deal = chance.choice(WINNABLE[count])
        versions, opening = [dealt(deal, passes=None, **rules)], winning_line(deal, count)[: chance.randrange(130)]
    else:
        versions, opening = [dealt(chance.randrange(1, 10**20), passes=chance.choice([None, 1, 3]), **rules)], []
    for step in opening:
        versions.append(played(versions[-1], step))
    for _ in range(chance.randrange(80)):
        versions.append(played(versions[-1], any_legal(shown(versions[-1]), chance), after=chance.randrange(9000)))
    return versions


@given(games())
def test_there_are_always_52_distinct_cards(versions):
    for board in (game.board for game in versions):
        in_columns = [card for pile in board.down + board.up for card in pile]
        assert sorted([*in_columns, *board.talon, *board.cards_on_foundations()]) == sorted(DECK)


@given(games())
def test_undo_restores_everything_and_redo_reverses_it(versions):
    game = versions[-1]
    for each in legal_in(shown(game)):
        if each["do"] in ("move", "draw", "auto_move") and not (after := played(game, each)).is_over:
            undone, redone = played(after, "undo"), played(after, "undo", "redo")
            assert (undone.board, undone.turn.points) == (game.board, game.turn.points)
            assert (redone.board, redone.turn.points) == (after.board, after.turn.points)


@given(games())
def test_legal_is_exactly_what_is_accepted(versions):
    accepted = []
    for each in EVERY_ACTION:
        with suppress(IllegalAction):
            played(versions[-1], each)
            accepted.append(each)
    assert sorted(map(json.dumps, accepted)) == sorted(map(json.dumps, legal_in(shown(versions[-1]))))


@given(games())
def test_a_replay_of_the_stored_events_equals_the_live_game(versions):
    stored = [
        [row[name] for name in ("version", "at", "format", "body", "request")] for row in map(event_row, versions)
    ]
    assert [*map(shown, GAMES.replay("game", stored))] == [*map(shown, versions)]


@given(games())
def test_a_view_holds_only_cards_that_are_face_up(versions):
    for game in versions:
        hidden = {*game.board.talon[game.board.turned :], *(card for pile in game.board.down for card in pile)}
        assert not hidden & set(re.findall(r'"(\w\w)"', json.dumps(shown(game))))


def transcript(versions):
    return write_transcript(versions[0].dealt, [game.last for game in versions]).encode()


@given(games())
def test_a_transcript_reads_back_as_the_same_game_unranked(versions):
    again = read_transcript(transcript(versions), "game", "ann", versions[0].dealt.deal, 10**12)
    later = again[0].dealt_at - versions[0].dealt_at
    assert [*map(shown, again)] == [
        shown(game) | {"ranked": False, "played_at": game.last.at + later} for game in versions
    ]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from([*DECK[:9], *NAMES, "t1"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["do", "card", "to", "draw", "passes"]), inner),
)


@given(st.data())
def test_a_damaged_transcript_is_a_legal_game_or_a_refusal(data):
    versions = [dealt(), played(dealt(), "AH f"), played(dealt(), "AH f", "draw")]
    lines = [json.loads(line) for line in transcript(versions).splitlines()]
    line = data.draw(st.sampled_from(lines))
    line[data.draw(st.sampled_from(sorted(line)))] = data.draw(JSON)
    saved, place = msgspec.json.Encoder().encode_lines(lines), data.draw(st.integers(0, 600))
    with suppress(BadRequest):
        games = read_transcript(
            saved[:place] + data.draw(st.binary(max_size=2)) + saved[place:], "game", "ann", "d", 10**12
        )
        assert all(0 <= game.last.at <= 10**12 and shown(game) for game in games)
