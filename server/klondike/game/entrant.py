"""One player's part in one tournament."""

from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from klondike.game.records import Event, MergedOut, Record


class Round(Struct, frozen=True, gc=False):
    round: int
    game: str
    began_at: int
    ended: bool = False
    foundation_cards: int = 0
    elapsed_ms: int = 0
    program: bool = False


class SignedUp(Event, frozen=True, tag="signed_up"):
    """The player means to play in a tournament that has not started."""


class RoundBegan(Event, frozen=True, tag="round_began"):
    round: int
    game: str


class RoundEnded(Event, frozen=True, tag="round_ended"):
    game: str
    foundation_cards: int = 0
    elapsed_ms: int = 0
    program: bool = False


class Removed(Event, frozen=True):
    """The entry is taken off the table, by the organiser or a moderator."""

    by_moderator: bool = False


class Reinstated(Event, frozen=True): ...


class MergedIn(Event, frozen=True, tag="merged_in"):
    """The account's rounds after a guest who had also entered signed in to it."""

    rounds: tuple[Round, ...]
    removed: bool = False


EntrantEvent: TypeAlias = SignedUp | RoundBegan | RoundEnded | Removed | Reinstated | MergedIn | MergedOut


class Entrant(Struct, frozen=True, gc=False):
    id: str  # "player/tournament"
    last: Record[EntrantEvent]
    rounds: tuple[Round, ...] = ()
    removed: bool = False
    by_moderator: bool = False  # If a moderator removed the entry, the organiser cannot reinstate it.

    joined_at: int | None = None  # None unless they have a line in the table.

    @property
    def player(self) -> str:
        return self.id.partition("/")[0]

    @property
    def tournament(self) -> str:
        return self.id.partition("/")[2]

    @property
    def foundation_cards(self) -> int:
        return sum(each.foundation_cards for each in self.rounds)

    @property
    def elapsed_ms(self) -> int:
        return sum(each.elapsed_ms for each in self.rounds)

    def game_in(self, number: int) -> str | None:
        return next((each.game for each in self.rounds if each.round == number), None)


def entrant_id(player: str, tournament: str) -> str:
    return f"{player}/{tournament}"


def evolve(stream_id: str, before: Entrant | None, record: Record[EntrantEvent]) -> Entrant:
    now = replace(before, last=record) if before else Entrant(stream_id, record)
    match record.event:
        case SignedUp():
            return replace(now, joined_at=record.at)
        case RoundBegan(number, game):
            rounds = (*now.rounds, Round(number, game, record.at))
            return replace(now, rounds=rounds, joined_at=rounds[0].began_at)
        case RoundEnded(game, cards, elapsed_ms, program):
            ended = (
                Round(each.round, game, each.began_at, True, cards, elapsed_ms, program) if each.game == game else each
                for each in now.rounds
            )
            return replace(now, rounds=tuple(ended))
        case Removed(by_moderator):
            return replace(now, removed=True, by_moderator=by_moderator)
        case Reinstated():
            return replace(now, removed=False, by_moderator=False)
        case MergedIn(rounds, removed):
            return replace(now, rounds=rounds, removed=removed, joined_at=rounds[0].began_at if rounds else record.at)
    return Entrant(stream_id, record)


def merging(guest: Entrant, account: Entrant | None, is_closed: bool) -> MergedIn | None:
    """The account's own rounds stand, and the guest's fill the gaps. None if the guest's entry stays where it is.

    Once a tournament has closed, joining two entries would change its table, so each keeps its line.
    """
    if not account or not (account.rounds or account.removed):
        return MergedIn(guest.rounds) if not guest.removed else None
    if is_closed or guest.removed:
        return None
    # A round that is marked as a program's would cost the account its place.
    gaps = [each for each in guest.rounds if not account.game_in(each.round) and not each.program]
    return MergedIn((*account.rounds, *gaps), account.removed)
