"""The tables and limits that a page needs to foresee a move, or to play an offline game."""

from klondike.game.decide import MAX_EVENTS
from klondike.game.ranking import ORDERS
from klondike.game.state import LONGEST_GAP_MS
from klondike.rules.cards import COLUMN_ACCEPTS, FOUNDATION_ACCEPTS
from klondike.rules.scoring import PENALTY, PENALTY_EVERY_MS

RULEBOOK = {
    "column": {last or "": cards for last, cards in COLUMN_ACCEPTS.items()},
    "foundation": {top or "": cards for top, cards in FOUNDATION_ACCEPTS.items()},
    "longest_gap_ms": LONGEST_GAP_MS,
    "most_events": MAX_EVENTS,
    "penalty": {"points": PENALTY, "every_ms": PENALTY_EVERY_MS},
    "orders": ORDERS,
}
