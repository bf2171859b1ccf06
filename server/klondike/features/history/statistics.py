"""A player's record, per set of options. Each solo attempt with a result is one game.

Unfinished ones are kept apart, and so are races, duels and tournaments, which have outcomes of their own.
"""

import asyncio
import heapq
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from statistics import median
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from klondike.rules.options import Rules
from klondike.rules.scoring import STAKE, score_with
from klondike.store import Store
from klondike.store.queries import duels, games, races, tournaments
from klondike.store.streams.games import rules_in

RECENT = 100
BEST_SCORES = 5


class PastGame(Struct, gc=False):
    ended_at: int
    won: bool
    foundation_cards: int
    elapsed_ms: int
    score: int  # At the high point, in the game's own scoring.
    hinted: bool
    program: bool

    @property
    def aided(self) -> bool:
        return self.hinted or self.program


class Wins(Struct):
    wins: int
    streak: int
    best_streak: int
    best_ms: int | None
    median_ms: int | None


class Tally(Wins):
    rules: Rules
    games: int
    unfinished: int
    program_wins: int  # These count in `wins`, but in no streak or time.
    unaided: Wins  # The same figures, where a win with a hint or by a program is no win.
    best_scores: list[PastGame]
    bankroll: int | None  # Under Vegas scoring.
    recent: list[PastGame]


class RaceTally(Struct):
    run: int
    won: int


class DuelRecord(Struct):
    won: int
    lost: int
    drawn: int


class TournamentRecord(Struct):
    entered: int
    rounds: int


class Statistics(Struct, tag="stats"):
    options: list[Tally]
    races: RaceTally
    duels: DuelRecord
    tournaments: TournamentRecord


async def statistics(store: Store, player: str) -> Statistics:
    career, unfinished = await store.read(games.career, player), await store.read(games.unfinished_by_rules, player)
    tallies = await asyncio.to_thread(_tallies, career, {rules_in(row): row.games for row in unfinished})
    return Statistics(
        tallies,
        RaceTally(*await store.read(races.record, player)),
        DuelRecord(*await store.read(duels.record, player)),
        TournamentRecord(*await store.read(tournaments.record, player)),
    )


def _tallies(career: Sequence[Sequence[Any]], unfinished: dict[Rules, int]) -> list[Tally]:
    rows: dict[Sequence[Any], list[Sequence[Any]]] = defaultdict(list)
    for row in career:
        rows[row[:3]].append(row)
    played = {Rules(draw, scoring, passes or None): each for (draw, scoring, passes), each in rows.items()}
    tallies = [_tally(rules, played.get(rules, []), unfinished.get(rules, 0)) for rules in {**played, **unfinished}]
    return sorted(tallies, key=lambda tally: -tally.games)


def _tally(rules: Rules, rows: list[Sequence[Any]], unfinished: int) -> Tally:
    outcomes = [
        PastGame(ended_at, cards == 52, cards, ms, score_with(cards, points, ms, rules), hints > 0, program)
        for _, _, _, ended_at, cards, ms, points, hints, program in rows
    ]
    by_people = _wins([each.elapsed_ms if each.won and not each.program else None for each in outcomes])
    wins = sum(each.won for each in outcomes)
    scored = [each for each in outcomes if each.foundation_cards and not each.aided]
    return Tally(
        rules=rules,
        games=len(outcomes),
        unfinished=unfinished,
        program_wins=wins - by_people.wins,
        unaided=_wins([each.elapsed_ms if each.won and not each.aided else None for each in outcomes]),
        best_scores=heapq.nlargest(BEST_SCORES, scored, key=attrgetter("score")),
        bankroll=_bankroll(outcomes, unfinished) if rules.scoring == "vegas" else None,
        recent=outcomes[-RECENT:],
        **asdict(by_people) | {"wins": wins},
    )


def _bankroll(outcomes: list[PastGame], unfinished: int) -> int:
    """An unfinished game costs its stake, and an aided game keeps its loss but forfeits its gain."""
    return sum(min(0, each.score) if each.aided else each.score for each in outcomes) - STAKE * unfinished


def _wins(games: list[int | None]) -> Wins:
    """`games` holds each game's winning time, or None if it was not won, oldest first."""
    times = [ms for ms in games if ms is not None]
    streaks = [len([*run]) * won for won, run in groupby([ms is not None for ms in games])] or [0]
    return Wins(
        wins=len(times),
        streak=streaks[-1],
        best_streak=max(streaks),
        best_ms=min(times, default=None),
        median_ms=round(median(times)) if times else None,
    )
