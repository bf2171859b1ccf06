"""A player's record, per set of options. Each attempt with a result is one game; unfinished ones are kept apart."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from statistics import median
from typing import Any

from msgspec import Struct

from klondike.rules.options import Rules
from klondike.store import Store, games, races
from klondike.store.projections import rules_in

RECENT = 100


class Outcome(Struct, gc=False):
    ended_at: int
    won: bool
    foundation_cards: int
    elapsed_ms: int


class Tally(Struct):
    rules: Rules
    games: int
    wins: int
    unfinished: int
    streak: int
    best_streak: int
    best_ms: int | None
    median_ms: int | None
    recent: list[Outcome]


class RaceTally(Struct):
    run: int
    won: int


class Statistics(Struct, tag="stats"):
    options: list[Tally]
    races: RaceTally


async def statistics(store: Store, player: str) -> Statistics:
    career, unfinished = await store.read(games.career, player), await store.read(games.unfinished_by_rules, player)
    places = list((await store.read(races.places, player)).values())
    tallies = await asyncio.to_thread(_tallies, career, {rules_in(row): row.games for row in unfinished})
    return Statistics(tallies, RaceTally(len(places), places.count(1)))


def _tallies(career: Sequence[Sequence[Any]], unfinished: dict[Rules, int]) -> list[Tally]:
    outcomes: dict[tuple[Any, ...], list[Outcome]] = defaultdict(list)
    for ended_at, draw, scoring, passes, cards, elapsed_ms in career:
        outcomes[draw, scoring, passes or None].append(Outcome(ended_at, cards == 52, cards, elapsed_ms))
    played = {Rules(*options): each for options, each in outcomes.items()}
    tallies = [_tally(rules, played.get(rules, []), unfinished.get(rules, 0)) for rules in {**played, **unfinished}]
    return sorted(tallies, key=lambda tally: -tally.games)


def _tally(rules: Rules, outcomes: list[Outcome], unfinished: int) -> Tally:
    times = [each.elapsed_ms for each in outcomes if each.won]
    streaks = [len([*run]) * won for won, run in groupby([each.won for each in outcomes])] or [0]
    return Tally(
        rules=rules,
        games=len(outcomes),
        wins=len(times),
        unfinished=unfinished,
        streak=streaks[-1],
        best_streak=max(streaks),
        best_ms=min(times, default=None),
        median_ms=round(median(times)) if times else None,
        recent=outcomes[-RECENT:],
    )
