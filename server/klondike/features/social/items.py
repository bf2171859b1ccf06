"""What an inbox can hold. No item has a stranger's own words in it, apart from their name."""

from typing import TypeAlias

from msgspec import Struct

from klondike.features.accounts.acts import Notice
from klondike.features.accounts.names import Named
from klondike.game.rating import Outcome
from klondike.rules.options import Rules


class _Item(Struct, tag_field="kind"):
    at: int
    player: Named | None  # The other person, if there is one.


class ChallengeItem(_Item, tag="challenge"):
    """An open challenge to the reader."""

    challenge: str
    draw: int
    rated: bool


class SentChallengeItem(ChallengeItem, tag="sent_challenge"):
    """One of the reader's own that is still open. It is never news."""


class DuelItem(_Item, tag="duel"):
    """Somebody has duelled the reader, live or against their recording."""

    duel: str
    live: bool
    outcome: Outcome  # The reader's.


class LinkItem(_Item, tag="link"):
    """Somebody has played a deal by the reader's link."""

    game: str
    deal: str
    rules: Rules
    foundation_cards: int
    elapsed_ms: int


class TournamentStartedItem(_Item, tag="tournament_started"):
    tournament: str
    name: str
    weekly: bool


class TournamentEndedItem(TournamentStartedItem, tag="tournament_ended"): ...


class NoticeItem(_Item, tag="notice"):
    """A moderator's act."""

    notice: Notice


Item: TypeAlias = (
    ChallengeItem | SentChallengeItem | DuelItem | LinkItem | TournamentStartedItem | TournamentEndedItem | NoticeItem
)
