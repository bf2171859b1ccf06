"""What must hold of duels and tournaments once a simulation is calm."""

import json
from collections import Counter

from sqlalchemy import select

from tests.support import tables


def faults(connection, tournament):
    def rows(table):
        return connection.execute(select(table)).all()

    person = {row.id: row.merged_into or row.id for row in rows(tables.players)}
    games = {row.id: row for row in rows(tables.games) if row.contest in ("duel", "tournament") and row.counts}
    yield from (f"its time is up, yet it goes on: {row}" for row in games.values() if row.status == "playing")

    duelled, duels = [row for row in games.values() if row.contest == "duel"], rows(tables.duels)
    if {row.id: _cards(row) for row in duelled} != {
        row.id: len(json.loads(row.performance)["home_at"]) for row in duels
    }:
        yield "the duels disagree with their games"
    counted = Counter(person[row.player] for row in duels if row.outcome != "void")
    if any(row.rating != row.rating_before for row in duels if row.outcome == "void"):
        yield "a void duel moved a rating"
    if counted != {row.player: row.duels for row in rows(tables.ratings)}:
        yield "a duel was not counted once, for its player"
    sides = {row.id: row for row in duels if row.live}
    for row in sides.values():
        other = sides.get(json.loads(row.opponent)["game"])
        if other and ((row.outcome == "void") != (other.outcome == "void") or row.outcome == other.outcome == "won"):
            yield f"the two sides of a live duel disagree: {row.id}"
    if max(Counter(row.deal for row in duelled).values(), default=0) > 2:
        yield "more than two people met a deal"
    if len({(row.player, row.deal) for row in duelled}) < len(duelled):
        yield "a player met a deal twice"

    rounds = [row for row in games.values() if row.contest_id == tournament]
    if len({(row.player, row.deal) for row in rounds}) < len(rounds):
        yield "a round was played twice"
    # A deleted player's line stays without its games, and a guest who signs in after the close keeps theirs.
    deleted = {row.id for row in rows(tables.players) if row.name is None}
    entrants = {
        row.player: json.loads(row.rounds)
        for row in rows(tables.entrants)
        if row.player not in deleted and row.tournament == tournament
    }
    if {person[each] for each in entrants} != {person[row.player] for row in rounds}:
        yield "the table does not list each player"
    for played in (played for each in entrants.values() for played in each):
        if not played["ended"] or played["foundation_cards"] != _cards(games[played["game"]]):
            yield f"a round disagrees with its game: {played}"
    if sorted((row.number, row.is_over) for row in rows(tables.tournaments) if row.series) != [(1, True), (2, False)]:
        yield "the live tournament did not end, or its next date was not announced once"
    announced = [row for row in rows(tables.tournaments) if not row.series]
    if [row.is_over for row in announced if row.organiser] != [True] or len(announced) > 2:
        yield f"there is not one tournament that is over, and one weekly at most: {announced}"


def _cards(game):
    return json.loads(game.high)["foundation_cards"]
