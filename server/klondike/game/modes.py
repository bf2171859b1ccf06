"""What each kind of game allows. A new kind is a new value here, and not an `if` elsewhere."""

from typing import NamedTuple

from klondike.game.events import Dealt
from klondike.rules.deals import OFFLINE, PUZZLE


class Mode(NamedTuple):
    name: str  # As in "during a race".
    counts: bool = True  # Whether its results go to statistics.
    on_boards: bool = True  # Whether the results that count go to its deal's boards, too.
    withheld: tuple[str, ...] = ()  # The actions that this mode refuses.
    shared_clock: bool = False  # The clock runs from a start signal to a time limit, not from the first move.
    countdown: bool = False  # The game is dealt ahead of that signal, and shows no card until then.
    turned_cards_stay: bool = False  # Undo stops at a move that turned up a card in a column.

    @property
    def ranked(self) -> bool:
        return self.counts and self.on_boards


SOLO = Mode("a solo game")
PRACTICE = Mode("practice", counts=False)
IMPORTED = Mode("an imported game", counts=False)
# This holds whoever plays the deal, since its holder could read the cards and then play them as a new guest.
OFFLINE_DEAL = Mode("an offline deal", on_boards=False)
PUZZLE_TRY = Mode("a puzzle", counts=False, withheld=("pause", "hint"))
ROUND = Mode("a tournament", withheld=("restart", "pause", "hint"), shared_clock=True, turned_cards_stay=True)
DUEL = ROUND._replace(name="a duel", countdown=True)
HOUSE = DUEL._replace(counts=False)
RACE = DUEL._replace(name="a race", turned_cards_stay=False)


def mode_of(dealt: Dealt) -> Mode:
    """The mode that a game begins in. A race's game becomes a solo one when the race ends."""
    if dealt.contest:
        return HOUSE if dealt.house else {"race": RACE, "duel": DUEL, "tournament": ROUND}[dealt.contest.kind]
    if dealt.deal.startswith(PUZZLE):
        return PUZZLE_TRY
    if dealt.imported:
        return IMPORTED
    if dealt.practice:
        return PRACTICE
    return OFFLINE_DEAL if dealt.deal.startswith(OFFLINE) else SOLO
