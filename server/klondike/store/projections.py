"""The rows of the derived tables. Live commits, `check` and `rebuild` all get them from here."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any

import msgspec
from sqlalchemy import Column, Table

from klondike.game import deal_history
from klondike.game.deal_history import Began, DealHistory, Shown
from klondike.game.duellist import Duellist, Ended
from klondike.game.entrant import Entrant
from klondike.game.events import Restarted, result_in
from klondike.game.race import Race
from klondike.game.ranking import Order
from klondike.game.state import Game
from klondike.game.tournament import Tournament
from klondike.game.view import board_view, visible
from klondike.rules.options import Rules
from klondike.store.databases.bulk import Row, Write, deleting, inserting, updating
from klondike.store.kinds import State
from klondike.store.tables import duels, entrants, entries, games, racers, races, ratings, results, tournaments

# Each derived table, by the kind of stream that it comes from, as the column that holds that stream's id.
DERIVED: dict[type[State], tuple[Column[Any], ...]] = {
    Game: (games.c.id, results.c.game),
    DealHistory: (entries.c.standing,),
    Race: (races.c.id, racers.c.race),
    Duellist: (ratings.c.player, duels.c.player),
    Tournament: (tournaments.c.id,),
    Entrant: (entrants.c.id,),
}
_OWNERS = [(kind, owner) for kind, owners in DERIVED.items() for owner in owners]
_REWRITTEN = [(kind, owner) for kind, owner in _OWNERS if owner.table not in (games, results, duels)]


def rows_after(states: Iterable[State]) -> dict[Table, list[Row]]:
    """What these successive states leave in each table: every result and duel, and otherwise the latest picture."""
    rows: dict[Table, list[Row]] = {owner.table: [] for _, owner in _OWNERS}
    latest: dict[tuple[type, str], State] = {}
    for state in states:
        latest[type(state), state.id] = state
        if isinstance(state, Game) and (result := _result_row(state)):
            rows[results].append(result)
        elif isinstance(state, Duellist):
            rows[duels] += _duel_rows(state)
    for state in latest.values():
        if isinstance(state, Game):
            rows[games].append(_dealt(state) | _played_for(state) | _figures(state))
        elif isinstance(state, DealHistory):
            rows[entries] += _entry_rows(state)
        elif isinstance(state, Race):
            rows[races].append(_race_row(state))
            rows[racers] += _racer_rows(state)
        elif isinstance(state, Duellist):
            rows[ratings] += _rating_rows(state)
        elif isinstance(state, Tournament):
            rows[tournaments].append(_tournament_row(state))
        elif state.rounds:
            rows[entrants].append(_entrant_row(state))
    return rows


def project(states: Sequence[State]) -> list[Write]:
    """A Conflict for a game that has been deleted. The log's key cannot tell, since its events are gone."""
    moved: dict[str, Game] = {}
    ended: list[Row] = []
    others: list[State] = []  # Their rows are written whole.
    new: set[str] = set()
    for state in states:
        if not isinstance(state, Game):
            if not isinstance(state.last.event, (Began, Shown)):  # Only a result changes a board.
                others.append(state)
        elif state.last.version == 1 or state.id in new:
            new.add(state.id)
            others.append(state)
        else:
            moved[state.id] = state
            if result := _result_row(state):
                ended.append(result)
    writes = []
    if others:
        writes += [deleting(owner, [each.id for each in others if type(each) is kind]) for kind, owner in _REWRITTEN]
        writes += [inserting(table, rows) for table, rows in rows_after(others).items()]
    return [*writes, inserting(results, ended), updating(games, [*map(_figures, moved.values())])]


def board_id(deal: str, name: deal_history.BoardName, rules: Rules, order: Order) -> str:
    """A player's best depends on the order, so each order of the best attempts has entries of its own."""
    board = f"{deal}/{name}/{rules.draw}/{rules.passes or 0}"
    return board if name == "first" or order == "time" else f"{board}/{order}"


def rules_in(row: Any) -> Rules:
    return Rules(row.draw, row.scoring, row.passes or None)


def _dealt(game: Game) -> Row:
    dealt, rules = game.dealt, game.dealt.rules
    return {
        "player": dealt.player,
        "deal": dealt.deal,
        "draw": rules.draw,
        "scoring": rules.scoring,
        "passes": rules.passes or 0,
        "counts": game.mode.counts,
    }


def _played_for(game: Game) -> Row:
    contest = game.dealt.contest
    return {
        "race": game.race,
        "contest": contest and contest.kind,
        "contest_id": contest and contest.id,
    }


def _figures(game: Game) -> Row:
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
        # Most unfinished games were left, and their list would be of blank pictures.
        "board": msgspec.json.encode(visible(board) if game.away else board_view(game)).decode(),
        "high": msgspec.json.encode(game.high).decode(),
    }


def _result_row(game: Game) -> Row | None:
    if not (result := result_in(game.last.event)):
        return None
    attempt = game.attempt - isinstance(game.last.event, Restarted)
    raced = bool(game.race or game.dealt.contest) and attempt == 1
    ended = {"game": game.id, "attempt": attempt, "ended_at": game.last.at, "raced": raced}
    names = "foundation_cards", "elapsed_ms", "moves", "score", "undos", "hints", "pauses", "program"
    return _dealt(game) | ended | {name: getattr(result, name) for name in names}


def _entry_rows(state: DealHistory) -> list[Row]:
    return [
        {
            "standing": state.id,
            "player": state.player,
            "board": board_id(state.deal, board, finished.rules, order),
            "game": finished.game,
            "attempt": finished.attempt,
            "cards_left": 52 - finished.result.foundation_cards,
            "elapsed_ms": finished.result.elapsed_ms,
            "moves": finished.result.moves,
            "minus_score": -finished.result.score,
            "undos": finished.result.undos,
            "pauses": finished.result.pauses,
            "program": finished.result.program,
            "ended_at": ended_at,
            "assisted": assisted,
        }
        for board, order, finished, ended_at, assisted in deal_history.entries(state)
    ]


def _race_row(race: Race) -> Row:
    opened = race.opened
    return {
        "id": race.id,
        "host": race.host,
        "draw": opened.rules.draw,
        "scoring": opened.rules.scoring,
        "passes": opened.rules.passes or 0,
        "limit_ms": opened.limit_ms,
        "public": opened.public,
        "started": race.started is not None,
        "racers": len(race.racers),
        "due_at": race.due_at,
    }


def _racer_rows(race: Race) -> list[Row]:
    return [
        {"race": race.id, "player": racer, "game": race.games.get(racer), "place": race.place_of(racer)}
        for racer in race.racers
    ]


def _rating_rows(duellist: Duellist) -> list[Row]:
    return [
        {
            "player": duellist.player,
            "draw": draw,
            "version": duellist.last.version,
            "provisional": int(tally.rating.provisional),
            "minus_rating": -tally.rating.points,
            "duels": tally.duels,
            "won": tally.won,
        }
        for draw, tally in duellist.tallies.items()
        if tally.duels
    ]


def _duel_rows(duellist: Duellist) -> list[Row]:
    if not (isinstance(ended := duellist.last.event, Ended) and duellist.previous):
        return []
    (duel, before), own = duellist.previous, ended.performance
    return [
        {
            "id": duel.duel,
            "player": duellist.player,
            "draw": duel.draw,
            "deal": duel.deal,
            "starts_at": duel.starts_at,
            "ends_at": duel.ends_at,
            "ended_at": duellist.last.at,
            "outcome": ended.outcome,
            "rating_before": before.points,
            "rating": ended.rating.points,
            "deviation": ceil(ended.rating.deviation),
            "rated": duel.rated,
            "performance": msgspec.json.encode(own).decode(),
            "opponent": msgspec.json.encode(duel.opponent).decode(),
            "void_by": ended.void_by,
            "recorded": duel.rated and own.is_an_opponent and not ended.void_by,
        }
    ]


def _tournament_row(tournament: Tournament) -> Row:
    return {
        "id": tournament.id,
        "version": tournament.last.version,
        "organiser": tournament.announced.organiser,
        "public": tournament.public,
        "closes_at": tournament.closes_at,
        "is_closed": tournament.is_closed,
        "is_over": tournament.is_over,
    }


def _entrant_row(entrant: Entrant) -> Row:
    return {
        "id": entrant.id,
        "version": entrant.last.version,
        "tournament": entrant.tournament,
        "player": entrant.player,
        "minus_cards": -entrant.foundation_cards,
        "elapsed_ms": entrant.elapsed_ms,
        "joined_at": entrant.rounds[0].began_at,
        "program": int(any(each.program for each in entrant.rounds)),
        "removed_by": ("moderator" if entrant.by_moderator else "organiser") if entrant.removed else None,
        "rounds": msgspec.json.encode(entrant.rounds).decode(),
    }
