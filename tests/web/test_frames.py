import json
import re
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import inspect

from klondike.web import frames
from tests.support.client import REQUESTS, playing

ODD = ["", "a\0b", "' OR 1=1 --", "²", "x" * 5000, "9" * 5000, "../..", "daily-0000-00-00", "\U0001f0a1"]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text() | st.sampled_from(ODD),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["do", "card", "to", "draw", "passes"]), inner),
    max_leaves=5,
)


@given(st.binary() | st.text().map(str.encode), st.sampled_from([b"", b'{"type":"ping","id":"1",', b'{"type":"']))
def test_any_bytes_are_a_request_or_unreadable(junk, start):
    with suppress(frames.Unreadable):
        assert type(frames.read(start + junk)) in REQUESTS.values()


@settings(max_examples=settings().max_examples * 10)
@given(st.sampled_from(sorted(REQUESTS)), st.data())
def test_a_request_of_the_wrong_shape_is_refused_under_its_own_id(kind, data):
    names = st.sampled_from([*REQUESTS[kind].__struct_fields__, "extra"])
    message = data.draw(st.dictionaries(names, VALUES)) | {"type": kind, "id": "mine"}
    try:
        request_id = frames.read(msgspec.json.encode(message)).id
    except frames.Unreadable as fault:
        request_id = fault.request_id
    assert request_id == "mine"


@pytest.mark.parametrize(
    "frame",
    [
        "",
        "draw",
        "[]",
        "null",
        "{",
        '{"type":"ping"}',
        '{"type":"ping","id":7}',
        '{"id":"\\ud800"}',
        b"\xff",
        '{"a":' + "[" * 30_000,
    ],
    ids=range(10),
)
async def test_a_frame_without_a_valid_id_is_refused_and_the_connection_stays(shared_server, frame):
    client = await shared_server.client()
    await client.socket.send(frame)
    assert (await client.reply(None))["code"] == "bad_request"
    await client.ask("ping")


async def test_nesting_is_limited_but_brackets_in_text_are_text(shared_server):
    client = await shared_server.client()
    assert (
        "at most 64" in (await client.refused("bad_request", "ping", extra=json.loads("[" * 70 + "]" * 70)))["message"]
    )
    await client.ask("ping", extra='\\"[' * 100)


async def test_a_wrong_field_is_named_and_the_game_is_untouched(shared_server):
    client = await shared_server.client()
    good = playing(view := await client.game(1), "draw")
    wrong = [
        ("version", "1"),
        ("version", True),
        ("action", {"do": "win"}),
        ("action", {"do": "move", "card": "1X", "to": "f"}),
    ]
    for (field, value), named in zip(wrong, ["version", "version", "do", "card"], strict=True):
        assert f"“{named}” must be" in (await client.refused("bad_request", "play", **good | {field: value}))["message"]
    for version in (-1, 0, 10**30):
        await client.refused("stale", "play", **good | {"version": version})
    assert (await client.play(view, "draw"))["version"] == 2


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("new_game", {"rules": {"draw": 2}}, "“draw” must be 1 or 3, not 2."),
        ("new_game", {"rules": {"passes": 0}}, "“passes” must be a whole number from 1 to 99, not 0."),
        ("new_game", {"rules": {"scoring": "best"}}, "“scoring” must be standard, timed or vegas."),
        ("race_create", {"minutes": 181}, "“minutes” must be a number from 0.001 to 180, not 181."),
        ("rename", {"name": "x" * 300}, "“name” is too long."),
        ("open_game", {}, "“game” is missing. It must be text."),
    ],
)
def test_a_refusal_names_the_field_and_what_it_may_be(kind, fields, message):
    with pytest.raises(frames.Unreadable) as refusal:
        frames.read(msgspec.json.encode({"type": kind, "id": "1"} | fields))
    assert str(refusal.value) == message


def fields_of(kind, path=()):
    """Every field under a type, as the path to it and the objects that lead there."""
    for struct in getattr(kind, "types", [kind]):
        if isinstance(struct, inspect.StructType):
            usual = {struct.tag_field: struct.tag} if struct.tag else {}
            usual |= {field.encode_name: example_of(field.type) for field in struct.fields if field.required}
            for field in struct.fields:
                yield (here := (*path, (usual, field.encode_name)))
                yield from fields_of(field.type, here)


def example_of(kind):
    kind = getattr(kind, "types", [kind])[0]
    if isinstance(kind, inspect.StructType):
        return {kind.tag_field: kind.tag} | {field.encode_name: example_of(field.type) for field in kind.fields}
    usual = {inspect.StrType: "x", inspect.BoolType: True, inspect.VarTupleType: [], inspect.ListType: []}
    usual |= {inspect.DictType: {}}
    return kind.values[0] if isinstance(kind, inspect.LiteralType) else usual.get(type(kind), 1)


@pytest.mark.parametrize("kind", REQUESTS)
def test_every_wrong_value_of_every_field_is_refused_in_plain_words(kind):
    refusals = []
    for path in fields_of(inspect.type_info(REQUESTS[kind])):
        for message in [*ODD, None, True, -1, 2, 1.5, 10**12, 10**30, [[]]]:
            for usual, name in reversed(path):
                message = usual | {name: message}
            try:
                frames.read(msgspec.json.encode(message))
            except frames.Unreadable as refusal:
                refusals.append((path[-1][1], str(refusal)))
    assert refusals
    for field, words in refusals:
        assert re.fullmatch(rf"(Item 1 of )?“{field}” (must be (?!something else)[^`$]+|is too long)\.", words)


async def test_odd_values_in_any_field_of_any_request_are_answered_calmly(either):
    client, guest = await either.client(), await either.client()  # An account that became a bot would be disconnected.
    game, race = await client.game(1, "draw", "resign"), await client.ask("race_create")
    usual = {
        "deal": "1",
        "attempt": 1,
        "name": "Ann",
        "password": "x",
        "new_password": "x",
        "request": "x",
        "race": race["race"],
    }
    usual |= playing(game, "draw")
    for kind, shape in REQUESTS.items():
        for field in sorted(set(shape.__struct_fields__) - {"id"}) if kind != "delete_me" else ():
            for value in [*ODD, 0, 10**9, 10**30]:
                fields = {name: usual[name] for name in shape.__struct_fields__ if name in usual} | {field: value}
                reply = await (guest if kind == "become_bot" else client).answer(kind, **fields)
                assert reply.get("code") not in ("server_error", "unavailable"), (kind, field, str(value)[:30])


async def test_an_oversize_message_closes_the_connection(shared_server):
    client = await shared_server.client()
    await client.ask("ping", extra="x" * 65_000)
    await client.send("ping", extra="x" * 66_000)
    assert await client.closed() == 1009


def test_every_request_is_documented():
    page = (Path(__file__).parents[2] / "docs/protocol.md").read_text()
    assert set(REQUESTS) <= set(re.findall(r"^\| `(\w+)", page, re.MULTILINE))
