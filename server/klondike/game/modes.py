"""What each kind of game allows. A new kind is a new value here, and not an `if` elsewhere."""

from typing import Literal, NamedTuple

from klondike.game.events import Dealt
from klondike.rules.deals import DAILY


class Mode(NamedTuple):
    name: str  # As in "during a race".
    counts: bool = True  # Whether its results go to boards and statistics.
    withheld: tuple[str, ...] = ()  # Actions.
    shared_clock: bool = False  # It runs from a start signal to a time limit, and not from the player's first move.
    countdown: bool = False  # It is dealt ahead of that signal, and shows no card until then.
    turned_cards_stay: bool = False  # Undo stops at a move that turned up a card in a column.
    # When others may see its cards. `when_over` keeps its owner from looking back, too.
    opens: Literal["at_once", "with_a_result", "when_over"] = "at_once"


SOLO = Mode("a solo game")
DAILY_DEAL = Mode("a daily deal", opens="with_a_result")
PRACTICE = Mode("practice", counts=False)
DAILY_PRACTICE = PRACTICE._replace(opens=DAILY_DEAL.opens)
IMPORTED = Mode("an imported game", counts=False)
ROUND = Mode("a tournament", withheld=("restart", "pause", "hint"), shared_clock=True, turned_cards_stay=True)
DUEL = ROUND._replace(name="a duel", countdown=True)
HOUSE = DUEL._replace(counts=False)
RACE = DUEL._replace(name="a race", turned_cards_stay=False, opens="when_over")


def mode_of(dealt: Dealt) -> Mode:
    """As it is dealt. A race's game becomes a solo one when the race ends."""
    if dealt.contest:
        return HOUSE if dealt.house else {"race": RACE, "duel": DUEL, "tournament": ROUND}[dealt.contest.kind]
    if dealt.imported:
        return IMPORTED
    if dealt.deal.startswith(DAILY):
        return DAILY_PRACTICE if dealt.practice else DAILY_DEAL
    return PRACTICE if dealt.practice else SOLO
