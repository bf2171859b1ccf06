"""How good the moves of a game were, on what the player had seen when making each."""

import math
from functools import cache, partial
from statistics import fmean
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from klondike.engine.advice import recommend
from klondike.engine.chance import chance_after
from klondike.engine.choice import next_line
from klondike.engine.knowledge import Knowledge
from klondike.engine.levels import COACH, REVIEWER
from klondike.engine.samples import Memory
from klondike.rules.board import Board
from klondike.rules.cards import DECK, KINGS, Cards
from klondike.rules.options import Rules
from klondike.rules.shortcuts import is_safe
from klondike.rules.steps import COLUMNS, DRAW, Line, Move, Step

Mark: TypeAlias = Literal["best", "slip", "mistake"]

SLIP, MISTAKE = 0.06, 0.15  # The chance that a move must lose. Less than a slip is within the noise of sampling.
HOPELESS = 0.02  # At this chance or below, a move earns no credit.
SECOND_LOOKS = 7


class Judgement(NamedTuple):
    loss: float
    mark: Mark | None  # None if there was nothing to decide.
    better: Step | None
    chance: float  # After the move, and before any new card shows.
    line: Line  # The engine's own, perhaps from the same position with its stock rewound.


class Judge:
    """Judges the moves of one game. It remembers each position, since most are asked about twice."""

    def __init__(self) -> None:
        self._memory: Memory = {}
        self._recommend = cache(partial(recommend, memory=self._memory, level=REVIEWER))
        self._coach = cache(partial(next_line, level=COACH))
        self._stages: dict[tuple[int, int], Knowledge] = {}  # The first position that was judged in each stage.

    def chance(self, knowledge: Knowledge) -> float:
        return self._recommend(_rewound(knowledge)).chance if any(knowledge.up) or knowledge.talon else 1.0

    def judge(self, knowledge: Knowledge, played: Line) -> Judgement:
        self._stages.setdefault(_stage(knowledge), knowledge)
        best = self._recommend(_rewound(knowledge))
        chance = self._chance_of(knowledge, played, best.chance)
        loss = max(0.0, round(best.chance - chance, 2))
        better = _gist(_rewound(knowledge), best.line)
        if loss >= SLIP and better not in played and best.line[:1] != played and not self._is_hint(knowledge, played):
            return Judgement(loss, "mistake" if loss >= MISTAKE else "slip", better, chance, best.line)
        had_a_choice = best.choices > 1 or best.line[: len(played)] != played
        decided = had_a_choice and HOPELESS < best.chance < 1 and _commits(knowledge, played)
        return Judgement(0, "best" if decided else None, None, chance, best.line)

    def _is_hint(self, knowledge: Knowledge, played: Line) -> bool:
        """A player who did what the coach advises is not blamed for it.

        Hints keep to one line until a new card shows, so the line from the start of this stage counts too.
        """
        start = self._stages[_stage(knowledge)]
        line = self._coach(start)
        hints = dict(zip(start.along(line), line, strict=False))
        return played in ((hints.get(knowledge),), self._coach(knowledge)[:1])

    def _chance_of(self, knowledge: Knowledge, played: Line, best: float) -> float:
        """The steps are judged only up to the first new card, so that the luck of that card plays no part."""
        along = list(knowledge.along(played))
        if len(along) > len(played):
            return self.chance(along[-1])
        (board, unseen), rules = knowledge.imagined(), knowledge.rules
        for step in played[: len(along)]:
            board = board.after(step, rules.draw)
        chance = chance_after(knowledge, board, self._memory)
        if best - chance < SLIP or not rules.passes:
            return chance
        # With a pass limit the chance comes from short searches. One that starts with a bad move fails in every sample
        # alike, and so makes a good position look lost.
        # Before a move is blamed, the engine therefore chooses its next move for several cards that could show.
        turns = range(0, len(unseen), math.ceil(len(unseen) / SECOND_LOOKS))
        return max(chance, round(fmean(self.chance(_turned_up(board, rules, unseen, turn)) for turn in turns), 2))


def _turned_up(board: Board, rules: Rules, unseen: Cards, turn: int) -> Knowledge:
    """What a player would know of an imagined board, if each unseen card were the one so many places further on."""
    real = dict(zip(unseen, unseen[turn:] + unseen[:turn], strict=True))
    talon, *piles = (tuple([real.get(card, card) for card in pile]) for pile in (board.talon, *board.down, *board.up))
    board = Board(tuple(piles[:7]), tuple(piles[7:]), talon, board.turned, board.foundations, board.trip)
    return Knowledge.of(board, rules, set(DECK).difference(unseen))


def _stage(knowledge: Knowledge) -> tuple[int, int]:
    """A game enters a new stage whenever a card turns up in a column, or a new one in the stock."""
    return sum(map(len, knowledge.down)), knowledge.talon.count(None)


def _rewound(knowledge: Knowledge) -> Knowledge:
    """Turn the stock back to its start if that offers the same cards, so that draws alone never change the chance."""
    rules = knowledge.rules
    if not rules.passes and None not in knowledge.talon and knowledge.turned % rules.draw == 0:
        return replace(knowledge, turned=0)
    return knowledge


def _commits(knowledge: Knowledge, played: Line) -> bool:
    """Whether the steps risk anything. A draw, a safe card and a hop to an equal place do not, and earn no credit."""
    for known, step in zip(knowledge.along(played), played, strict=False):
        board, _ = known.imagined()
        if isinstance(step, Move) and not (_is_hop(board, step) or _is_safe(board, step, known.rules)):
            return True
    return False


def _is_hop(board: Board, move: Move) -> bool:
    if move.to not in COLUMNS or (column := board.column_of(move.card)) is None:
        return False
    return board.up[column][0] != move.card or (move.card in KINGS and not board.down[column])


def _is_safe(board: Board, move: Move, rules: Rules) -> bool:
    return move.to not in COLUMNS and is_safe(board, move.card, rules)


def _gist(knowledge: Knowledge, line: Line) -> Step:
    """The line's first move that is a real choice. Safe cards are passed over, since every line sends them up."""
    board, _ = knowledge.imagined()
    gist: Step = DRAW
    for step in line:
        if isinstance(step, Move):
            gist = step
            if not _is_safe(board, step, knowledge.rules):
                break
        board = board.after(step, knowledge.rules.draw)
    return gist
