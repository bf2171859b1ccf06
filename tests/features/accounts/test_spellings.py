"""Spellings that are one name when it is taken are one name when it is looked up."""

import pytest

from klondike.cli.players import find_player
from klondike.errors import BadRequest, NotFound
from klondike.names import Spelling
from klondike.store.queries import moderation, players
from tests.support.templates import fill_in_names

PASSWORD = "correct horse"
SPELLINGS = {
    "D’Arcy": ["D'Arcy", "d`arcy", "D´Arcy", " DʼARCY\u200b"],
    "Ian O’Brien": ["Ian O'Brien", "ian o'brien", "IAN O'BRIEN"],
    "Jean-Luc": ["Jean–Luc", "Ｊｅａｎ‐Ｌｕｃ"],
}


async def named(server, name, register=True):
    client = await server.client()
    await (client.ask("register", name=name, password=PASSWORD) if register else client.ask("rename", name=name))
    return client.player


async def signed_in_as(server, name):
    return (await (await server.client(hello=False)).ask("sign_in", name=name, password=PASSWORD))["player"]["id"]


async def searched(server, text):
    return [each.id for each in await server.store.read(moderation.search, text, False, 10)]


async def test_an_account_is_found_by_any_spelling(either):
    for name, spellings in SPELLINGS.items():
        player = await named(either, name)
        for typed in spellings:
            assert await signed_in_as(either, typed) == player
            assert (await find_player(either.node, typed)).id == player
            assert await searched(either, typed) == [player]


async def test_guests_are_found_by_any_spelling_and_the_whole_name_comes_first(either, monkeypatch):
    monkeypatch.setattr(moderation, "_NAMES_AT_ONCE", 2)
    longer, whole, _ = [await named(either, name, False) for name in ("Mr D‘Arcy", "D’Arcy", "Darcy")]
    assert await searched(either, "d'arcy") == [whole, longer]
    assert (await find_player(either.node, "d'arcy")).id == whole
    with pytest.raises(NotFound):
        await find_player(either.node, "Arcy")


async def test_accounts_that_look_alike_from_an_earlier_release_stay_apart(either):
    stored = {name: await named(either, f"For now {number}") for number, name in enumerate(["D’Arcy", "D'Arcy"])}
    for name, player in stored.items():
        await either.store.write(players.change, player, name=name, account_name=name.lower(), likeness=None)
    await either.store.write(fill_in_names)
    for name, player in stored.items():
        assert await signed_in_as(either, name.upper()) == player
        assert (await find_player(either.node, name)).id == player
        assert (await searched(either, name))[0] == player
    with pytest.raises(BadRequest, match="2 players"):
        await find_player(either.node, "D`Arcy")


def test_a_letter_is_not_split_to_make_a_match():
    assert not Spelling.of("Tor").is_part_of(Spelling.of("Tom"))
    assert Spelling.of("Tor").is_part_of(Spelling.of("Torn"))
