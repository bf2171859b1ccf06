"""`check` names what is lost, and `rebuild` leaves what remains of it."""

import pytest
from sqlalchemy import select

from klondike.store import kinds
from klondike.store.queries import accounts, erasure, players
from klondike.store.upkeep import audit
from tests.store.upkeep import released
from tests.support import tables
from tests.support.contests import announce, deal_known_cards, duel_to, round_to
from tests.support.damage import cutting, losing, tamper
from tests.support.moderators import moderator_of

SECRET = "(SELECT id FROM games WHERE scoring = 'vegas')"  # Begun, so it has a deal history, but on no board.
SECRETS_STANDING = "(SELECT 'player/' || player || '/' || deal FROM games WHERE scoring = 'vegas')"
WON = "(SELECT min(id) FROM games WHERE status = 'won')"
PRACTICE = "(SELECT min(id) FROM games WHERE NOT counts)"
OVER = "(SELECT id FROM races WHERE due_at IS NULL)"
LOBBY = "(SELECT id FROM races WHERE NOT started)"
ANN = "(SELECT id FROM players WHERE name = 'Ann')"
BOB = "(SELECT id FROM players WHERE name LIKE 'Zo%')"


pytestmark = pytest.mark.unmigrated

LOSSES = [
    ("The deal", f"DELETE FROM deals WHERE id = (SELECT deal FROM games WHERE id = {SECRET})"),
    ("has other cards", "UPDATE deals SET cards = 'AH' WHERE kind = 'daily'"),
    ("is missing, yet has a token", f"DELETE FROM players WHERE id = {BOB}"),
    ("of game/", "DELETE FROM players WHERE id = 'imported'"),
    ("of race/", "DELETE FROM players WHERE name IS NULL"),
    ("counts in it", losing(SECRETS_STANDING)),
    ("lacks what was done in", cutting(f"'player/' || {BOB} || '/80'")),
    ("lacks what was merged in", losing(f"'player/' || {ANN} || '/2'")),
    ("behind its row at", cutting(f"'game/' || {WON}")),
    ("says of it", cutting(f"'game/' || {WON}"), "UPDATE games SET version = 1 WHERE status = 'won'"),
    ("yet games has its row", losing(f"'game/' || {PRACTICE}")),
    ("yet player/", losing(f"'game/' || {SECRET}"), f"DELETE FROM games WHERE id = {SECRET}"),
    ("yet race/", losing("'game/' || (SELECT min(game) FROM racers)")),
    ("was played in it", losing(f"'race/' || {OVER}")),
    ("is behind that of", *[cutting(f"'race/' || {OVER}")] * 2),
    ("behind its row at 9", f"UPDATE races SET version = 9, racers = 2 WHERE id = {LOBBY}"),
    ("belong to no known kind of stream", "INSERT INTO events VALUES ('gbme/x', 1, 0, 1, '{}', NULL)"),
]


def derived_rows(connection):
    kept = (tables.games.c.id, tables.results, tables.entries, tables.races, tables.racers)
    return [set(connection.execute(select(each))) for each in kept]


@pytest.fixture
async def lived_in(start_local):
    async def start(url):
        saved = await released.restore(url)
        server = await start_local(url)
        server.ahead_ms += saved["written_at"] - server.now()
        await server.node.context.tasks.stop()
        return server

    return start


@pytest.mark.parametrize("loss", LOSSES, ids=lambda loss: loss[0])
async def test_a_loss_is_named_and_outlasts_a_rebuild(lived_in, sqlite_url, loss):
    words, *statements = loss
    await tamper(server := await lived_in(sqlite_url), *statements)
    rows = await server.store.read(derived_rows)
    assert words in " ".join(await server.faults())
    assert words in " ".join((await server.store.write(audit.rebuild)).faults)
    assert words in " ".join(await server.faults())
    assert await server.store.read(derived_rows) == rows


async def test_losses_are_named_on_postgres(lived_in, postgres_url):
    server, some = await lived_in(postgres_url), [LOSSES[n] for n in (0, 3, 5, 8, 14)]
    await tamper(server, *(statement for _, *statements in some for statement in statements))
    await server.store.write(audit.rebuild)
    faults = " ".join(await server.faults())
    assert [words for words, *_ in some if words not in faults] == []


async def test_losses_of_duels_tournaments_and_clubs_are_named(start_local, database_url):
    server = deal_known_cards(await start_local(database_url))
    mod, ann, bob, cat = await moderator_of(server), *[await server.client() for _ in range(3)]
    code = (await mod.ask("mod_invite"))["invitation"]["code"]
    await server.store.write(players.change, ann.player, invitation=code)
    house_game = (await duel_to(server, ann, 0))["opponent"]["game"]
    running = (await bob.ask("duel"))["game"]
    unplayed, played, lost = [await announce(server, ann) for _ in range(3)]
    await round_to(server, ann, played, 1, 0)
    second = await ann.ask("tournament_play", tournament=played, round=2)
    untouched = await cat.ask("tournament_play", tournament=lost, round=1)
    await server.node.context.tasks.stop()
    assert await server.faults() == []

    entrant = f"entrant/{ann.player}/{played}"
    losses = {
        "The invitation by which": ["DELETE FROM invitations"],
        "missing from the moderators' log: 1.": ["DELETE FROM moderation WHERE number = 1"],
        f"of tournament/{unplayed} is missing.": [f"DELETE FROM deals WHERE tournament = '{unplayed}'"],
        f"yet game/{running} was played in it": [losing(f"'duellist/{bob.player}'")],
        f"is behind that of game/{second['game']}": [cutting(f"'{entrant}'"), "UPDATE entrants SET version = 1"],
        f"{lost} names it": [losing(f"'tournament/{lost}'"), f"DELETE FROM tournaments WHERE id = '{lost}'"],
    }
    for game, dealer in (house_game, "duellist/"), (untouched["game"], "entrant/"):
        losses[f"{game} is missing, yet {dealer}"] = [
            losing(f"'game/{game}'"),
            f"DELETE FROM games WHERE id = '{game}'",
        ]
    await tamper(server, *(statement for statements in losses.values() for statement in statements))
    await server.store.write(audit.rebuild)
    faults = " ".join(await server.faults())
    assert [words for words in losses if words not in faults] == []


async def test_no_step_of_an_erasure_is_a_fault(lived_in, sqlite_url, monkeypatch):
    monkeypatch.setattr(kinds, "ERASED_EVENTS", 2)
    store = (server := await lived_in(sqlite_url)).store
    for player in await store.write(accounts.close, await store.read(players.by_account_name, "ann"), 0):
        while await store.write(erasure.erase_some, player) is not None:
            assert await server.faults() == []
    assert await server.faults() == []


async def test_a_byte_that_is_not_text_damages_one_stream(lived_in, sqlite_url):
    server = await lived_in(sqlite_url)
    await tamper(server, f"UPDATE events SET body = CAST(x'ff' AS TEXT) WHERE stream = 'game/' || {SECRET}")
    (fault,) = await server.faults()
    assert "is damaged at event 1" in fault
