"""A game: its deal, and then an event for each action."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

import msgspec
from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Index,
    Integer,
    PrimaryKeyConstraint,
    SmallInteger,
    Table,
    Text,
    delete,
    func,
    select,
    text,
)

from klondike.game.deal_history import fact_in
from klondike.game.events import GameEvent, Restarted, result_in
from klondike.game.state import Game, evolve
from klondike.game.view import board_view, visible
from klondike.phrases import phrase
from klondike.rules.options import Rules
from klondike.store import kinds
from klondike.store.databases.base import Row
from klondike.store.databases.bulk import Values, Write, deleting, execute, inserting, updating
from klondike.store.kinds import Kind, Loss, Rows, Summary, by_id, register, stream_of
from klondike.store.tables import Id, Time, deals, events, required, reviews, schema

# This is text because a partial index serves only a query that repeats its condition without parameters.
AGAINST_THE_CLOCK = "ends_at IS NOT NULL AND status = 'playing'"
_SHARED = "sharer IS NOT NULL"
_FOR_STATISTICS = "counts draw scoring passes foundation_cards elapsed_ms hints score program raced"

# In every table, `passes` is 0 for no limit, because a null cannot be part of a key.
games = Table(
    "games",
    schema,
    Column("id", Id, primary_key=True),
    Column("player", Id, ForeignKey("players.id"), nullable=False),
    *required(deal=Id, draw=SmallInteger, scoring=Text, passes=SmallInteger, counts=Boolean),
    *required(version=Integer, status=Text, attempt=Integer, moves=Integer, score=Integer, elapsed_ms=Time),
    *required(foundation_cards=SmallInteger, down=SmallInteger, played_at=Time, board=Text),
    Column("high", Text, nullable=False, server_default="{}"),  # As JSON, so that a move writes one value, not four.
    Column("contest", Text),  # "race", "duel" or "tournament".
    Column("contest_id", Id),
    Column("ends_at", Time),
    Column("sharer", Id),
    Index("games_by_sharer", "sharer", sqlite_where=text(_SHARED), postgresql_where=text(_SHARED)),
    Index("games_by_end", "ends_at", sqlite_where=text(AGAINST_THE_CLOCK), postgresql_where=text(AGAINST_THE_CLOCK)),
    Index("games_by_deal", "deal"),
    Index("games_by_player", "player", "played_at", "id", "status"),
)

results = Table(
    "results",
    schema,
    *required(player=Id, ended_at=Time, game=Id, attempt=Integer),
    *required(deal=Id, draw=SmallInteger, scoring=Text, passes=SmallInteger, counts=Boolean, raced=Boolean),
    *required(foundation_cards=SmallInteger, elapsed_ms=Time, moves=Integer, score=Integer),
    *required(undos=Integer, hints=Integer),
    Column("pauses", Integer, nullable=False, server_default="0"),
    Column("program", Boolean, nullable=False, server_default=text("false")),
    # Statistics read a player's every result, so the key keeps them together on both databases.
    PrimaryKeyConstraint(
        "player",
        "ended_at",
        "game",
        "attempt",
        postgresql_include=_FOR_STATISTICS.split(),
    ),
    Index("results_by_game", "game", "attempt", unique=True),
    Index("results_by_time", "ended_at"),
    sqlite_with_rowid=False,
)


class Games(Kind[Game]):
    state = Game
    prefix = "game/"
    event_types = GameEvent
    evolve = staticmethod(evolve)
    keys = (games.c.id,)
    lasting_keys = (results.c.game,)
    unknown = phrase("There is no such game.")

    def rows(self, game: Game) -> Rows:
        contest = game.dealt.contest
        played_for = {"contest": contest and contest.kind, "contest_id": contest and contest.id}
        return {games: [_dealt(game) | played_for | {"sharer": game.dealt.sharer} | _figures(game)]}

    def lasting_rows(self, game: Game) -> Rows:
        return {results: _result_rows(game)}

    def writes(self, states: Sequence[Game]) -> list[Write]:
        """A move updates its game's row. That is quicker than replacing it, and is a Conflict if the game is gone."""
        latest, new = {game.id: game for game in states}, {game.id for game in states if game.last.version == 1}
        return [
            inserting(games, [row for game_id in new for row in self.rows(latest[game_id])[games]]),
            inserting(results, [row for game in states for row in _result_rows(game)]),
            updating(games, [_figures(game) for game in latest.values() if game.id not in new]),
        ]

    def news(self, game: Game) -> Iterator[tuple[str, str]]:
        if not game.dealt.house:
            yield "game", game.id
        if game.racing and game.race:
            yield "race", game.race
            if game.is_over:
                yield "racer_finished", game.race
        if game.dealt.rival and game.home_at[-1:] == (game.elapsed_ms,):  # A card has just gone home.
            yield "duel", game.dealt.rival
        if game.dealt.sharer and result_in(game.last.event):
            yield "inbox", game.dealt.sharer

    def owner(self, game: Game) -> str:
        return game.dealt.player

    def player_to_lock(self, game: Game) -> str | None:
        """A move needs no lock, because deleting a player also deletes the game's row that the move updates."""
        return game.dealt.player if game.last.version == 1 and not (game.race or game.dealt.house) else None

    def erase(self, connection: Connection, player: str) -> list[str] | None:
        """A race's games stay, since they are part of the other racers' result."""
        theirs = select(*games.c["id", "version", "deal"]).where(games.c.contest.is_distinct_from("race"))
        if not (rows := connection.execute(theirs.filter_by(player=player).limit(kinds.ERASED_STREAMS)).all()):
            return None
        totals = accumulate(row.version for row in rows)
        rows = [row for row, total in zip(rows, totals, strict=True) if total <= kinds.ERASED_EVENTS] or rows[:1]
        deal_ids = [row.deal for row in rows]
        ids = self._delete(connection, [row.id for row in rows])
        ids += self._delete(connection, _orphaned_house_games(connection, deal_ids))
        drop_unused_deals(connection, deal_ids)
        return ids

    def still_lists(self, player: str) -> ColumnElement[bool]:
        return select(games).filter_by(player=player).exists()

    def summary(self, states: Sequence[Game]) -> Summary[Game]:
        """A game's facts are those that it has added to its player's deal history."""
        facts = {fact_in(before, after.last.event, after.moves) for before, after in pairwise(states)}
        return Summary(states[-1], facts=facts - {None})

    def check(self, connection: Connection, some: Sequence[Summary[Game]]) -> Iterator[Loss]:
        stored = by_id(connection, select(deals.c.id, deals.c.cards), (each.last.dealt.deal for each in some))
        for game, dealt in ((each.last, each.last.dealt) for each in some):
            if dealt.deal in stored and stored[dealt.deal].cards != dealt.cards:
                yield Loss(f"The deal {dealt.deal} has other cards than {stream_of(game)} was dealt.")
            elif dealt.deal not in stored and not (dealt.deal.isdigit() or game.puzzle):
                yield Loss(f"The deal {dealt.deal} of {stream_of(game)} is missing.")

    def _delete(self, connection: Connection, ids: list[str]) -> list[str]:
        # The rows go first. That waits for any append under way, so its event is deleted with the others.
        for key in (games.c.id, results.c.game, reviews.c.game):
            execute(connection, deleting(key, ids))
        execute(connection, deleting(events.c.stream, [self.prefix + game for game in ids]))
        return ids


GAMES = register(Games())


def rules_in(row: Row) -> Rules:
    return Rules(row.draw, row.scoring, row.passes or None)


def check_dealers(connection: Connection, kind: Kind[Any], dealers: Sequence[tuple[Game, str]]) -> Iterator[Loss]:
    """Checks that each game is named by the stream that dealt it, since the two were committed together."""
    found = kind.summaries(connection, (dealer for _, dealer in dealers))
    for game, dealer in dealers:
        stream = kind.prefix + dealer
        if dealer not in found:
            yield Loss(f"The log of {stream} is missing, yet {stream_of(game)} was played in it.")
        elif (summary := found[dealer]) and stream_of(game) not in summary.names:
            yield Loss(f"The log of {stream} is behind that of {stream_of(game)}.", [stream])


def drop_unused_deals(connection: Connection, ids: Sequence[str]) -> None:
    """Deletes those of these deals that no game, race, tournament or importer uses. A daily deal always stays."""
    uses = deals.c["race", "tournament", "importer"]
    private = deals.c.id.in_(ids), deals.c.kind != "daily", *(use.is_(None) for use in uses)
    # Lock the deals first, so that the deletion sees any game that was being dealt on one meanwhile.
    connection.execute(select(func.count()).select_from(select(deals).where(*private).with_for_update().subquery()))
    connection.execute(delete(deals).where(*private, ~select(games).where(games.c.deal == deals.c.id).exists()))


def _orphaned_house_games(connection: Connection, deal_ids: Sequence[str]) -> list[str]:
    """The house's games on those of these deals where no person's duel is left."""
    duelled = select(games.c.deal).where(games.c.deal.in_(deal_ids), games.c.contest == "duel")
    alone = duelled.with_only_columns(games.c.id).where(games.c.deal.not_in(duelled.where(games.c.counts)))
    return list(connection.scalars(alone))


def _dealt(game: Game) -> Values:
    dealt, rules = game.dealt, game.dealt.rules
    return {
        "player": dealt.player,
        "deal": dealt.deal,
        "draw": rules.draw,
        "scoring": rules.scoring,
        "passes": rules.passes or 0,
        "counts": game.mode.counts,
    }


def _figures(game: Game) -> Values:
    board = game.turn.board
    return {
        "id": game.id,
        "version": game.last.version,
        "status": game.status,
        "attempt": game.attempt,
        "moves": game.moves,
        "score": game.score,
        "elapsed_ms": game.elapsed_ms,
        "foundation_cards": board.foundation_cards,
        "down": board.face_down,
        "played_at": game.last.at,
        "ends_at": game.ends_at,
        # A game that paused because its player left keeps its picture, or My games would be mostly blank.
        "board": msgspec.json.encode(visible(board) if game.away else board_view(game)).decode(),
        "high": msgspec.json.encode(game.high).decode(),
    }


def _result_rows(game: Game) -> list[Values]:
    if not (result := result_in(game.last.event)):
        return []
    attempt = game.attempt - isinstance(game.last.event, Restarted)
    ended = {"game": game.id, "attempt": attempt, "ended_at": game.last.at}
    names = "foundation_cards", "elapsed_ms", "moves", "score", "undos", "hints", "pauses", "program"
    figures = {name: getattr(result, name) for name in names}
    return [_dealt(game) | ended | figures | {"raced": bool(game.dealt.contest) and attempt == 1}]
