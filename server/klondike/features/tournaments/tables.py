"""A tournament's table, by the page or as a spreadsheet."""

from typing import Literal

import msgspec
from msgspec import Struct

from klondike.features.accounts.names import Named
from klondike.game.entrant import Round
from klondike.game.tournament import Tournament
from klondike.runtime.context import Context
from klondike.spreadsheets import Cell, Spreadsheet
from klondike.store.budget import off_loop
from klondike.store.databases.base import Row
from klondike.store.queries import ranked, tournaments
from klondike.store.streams.entrants import TABLE_ORDER

ENTRIES_PER_PAGE, ROWS_AT_ONCE = 50, 500

_YES_NO = {True: "yes", False: "no"}
_decode_rounds = msgspec.json.Decoder(list[Round]).decode


class RoundResult(Struct):
    round: int
    ended: bool
    foundation_cards: int
    elapsed_ms: int
    game: str | None  # Set once the tournament is over, unless the player has been deleted.


class TableEntry(Struct):
    rank: int | None  # A program's entry has no rank, so hiding programs changes nobody's rank.
    player: Named
    foundation_cards: int
    elapsed_ms: int
    program: bool
    rounds: list[RoundResult]


class LeftOff(Struct):
    player: Named | None  # A barred player is not named.
    why: Literal["organiser", "moderator", "barred"]  # Removed by either, or barred by a moderator.


class TournamentTable(Struct, tag="tournament_table"):
    tournament: str
    total: int
    entries: list[TableEntry]
    own: TableEntry | None
    next: str | None
    left_off: list[LeftOff]


class TournamentCsv(Struct, tag="tournament_csv"):
    text: str


class Tables:
    def __init__(self, context: Context) -> None:
        self._store = context.store

    async def page(self, player: str, tournament: Tournament, programs: bool, after: str | None) -> TournamentTable:
        page = await self._read(player, tournament, programs, after, ENTRIES_PER_PAGE)
        entries, own = [_entry(tournament, *each) for each in page.rows], page.own and _entry(tournament, *page.own)
        left_off = [
            LeftOff(None, "barred") if row.barred else LeftOff(Named.in_row(row.player, row), row.removed_by)
            for row in await self._store.read(tournaments.left_off, tournament.id, ENTRIES_PER_PAGE)
        ]
        return TournamentTable(tournament.id, page.total, entries, own, page.next, left_off)

    async def spreadsheet(self, tournament: Tournament) -> TournamentCsv:
        """The spreadsheet waits in the reading budget, where each round of each player counts as one event."""
        size = (await self._store.read(tournaments.sizes, [tournament.id])).get(tournament.id, 0)
        async with self._store.budget.turn(size * len(tournament.announced.deals)):
            return await self._written(tournament)

    async def _written(self, tournament: Tournament) -> TournamentCsv:
        numbers = range(1, len(tournament.announced.deals) + 1)
        each_round = (f"round {number} {figure}" for number in numbers for figure in ("cards", "milliseconds"))
        sheet = Spreadsheet(["rank", "player", "cards", "milliseconds", "program", *each_round, "account", "player id"])
        after = None
        while True:
            page = await self._read("", tournament, True, after, ROWS_AT_ONCE)
            await off_loop(sheet.add, (_cells(_entry(tournament, *each), numbers) for each in page.rows))
            if not (after := page.next):
                return TournamentCsv(sheet.text())

    async def _read(
        self, player: str, tournament: Tournament, programs: bool, after: str | None, limit: int
    ) -> ranked.Page:
        listing, start = tournaments.table(tournament.id, programs), ranked.cursor(after, len(TABLE_ORDER))
        return await self._store.read(ranked.page, listing, start, limit, player)


def _entry(tournament: Tournament, rank: int, row: Row) -> TableEntry:
    has_games, program = tournament.is_over and row.name is not None, bool(row.program)
    rounds = [
        RoundResult(each.round, each.ended, each.foundation_cards, each.elapsed_ms, each.game if has_games else None)
        for each in sorted(_decode_rounds(row.rounds), key=lambda each: each.round)
    ]
    return TableEntry(
        None if program else rank, Named.in_row(row.player, row), -row.minus_cards, row.elapsed_ms, program, rounds
    )


def _cells(entry: TableEntry, numbers: range) -> list[Cell]:
    played = {each.round: (each.foundation_cards, each.elapsed_ms) for each in entry.rounds if each.ended}
    totals = entry.foundation_cards, entry.elapsed_ms, _YES_NO[entry.program]
    identity = _YES_NO[entry.player.account], entry.player.id  # Names are not unique among guests.
    each_round = (figure for number in numbers for figure in played.get(number, ("", "")))
    return [entry.rank or "", entry.player.name or "", *totals, *each_round, *identity]
