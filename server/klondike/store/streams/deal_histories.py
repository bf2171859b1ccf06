"""What one player has done and been shown on one deal. Their entries on its leaderboards come from it."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Index,
    Integer,
    PrimaryKeyConstraint,
    SmallInteger,
    Table,
    select,
    text,
)

from klondike.game import deal_history, ranking
from klondike.game.deal_history import (
    Began,
    BoardName,
    Dated,
    DealHistory,
    DealHistoryEvent,
    Fact,
    MergedIn,
    MergedOut,
    Shown,
    evolve,
    history_id,
    merging,
)
from klondike.game.ranking import Order
from klondike.game.records import Record
from klondike.game.state import Game
from klondike.rules.options import Rules
from klondike.store.databases.bulk import Values, Write
from klondike.store.kinds import Kind, Loss, Merge, Rows, Summary, among, by_id, register, stream_of
from klondike.store.streams.games import GAMES
from klondike.store.streams.races import racers
from klondike.store.tables import DELETED, Id, Time, id_now, players, required, schema

# Less is better in every column of an order. "Ahead of" is then one comparison of rows, and one range of an index.
_NEGATED = {"-foundation_cards": "cards_left", "-score": "minus_score"}
ORDERS = {
    order: (*(_NEGATED.get(name, name) for name in figures), "ended_at", "player")
    for order, figures in ranking.ORDERS.items()
}
_SHOWN = Shown("hint")  # `check` treats all showings as this one, since a deal history notes only the first.

entries = Table(
    "entries",
    schema,
    *required(history=Id, board=Id, player=Id),  # `board` is one column, since a rank tests it on every entry.
    *required(game=Id, attempt=Integer, cards_left=SmallInteger, elapsed_ms=Time, moves=Integer),
    *required(minus_score=Integer, undos=Integer, ended_at=Time, assisted=Boolean),
    Column("pauses", Integer, nullable=False, server_default="0"),
    Column("program", Boolean, nullable=False, server_default=text("false")),
    PrimaryKeyConstraint("history", "board"),
    *(Index(f"entries_by_{name}", "board", *order, "program") for name, order in ORDERS.items()),
)


class DealHistories(Kind[DealHistory]):
    state = DealHistory
    prefix = "player/"
    event_types = DealHistoryEvent
    evolve = staticmethod(evolve)
    keys = (entries.c.history,)
    personal = True
    merged_out = MergedOut()
    witness = Game

    def rows(self, history: DealHistory) -> Rows:
        return {entries: _entry_rows(history)}

    def writes(self, states: Sequence[DealHistory]) -> list[Write]:
        """Beginning an attempt or being shown the deal changes no board."""
        return super().writes([each for each in states if not isinstance(each.last.event, (Began, Shown))])

    def merge(self, connection: Connection, guest: DealHistory, account: DealHistory | None) -> Merge | None:
        return Merge(merging(guest, account)) if guest.facts else None

    def stand_in(self, stream_id: str, version: int) -> DealHistory:
        """A damaged history counts as having been shown the deal, so its player plays on with no first attempt."""
        return DealHistory(stream_id, Record(version, 0, Shown("game")), (Dated(0, Shown("game")),))

    def summary(self, states: Sequence[DealHistory]) -> Summary[DealHistory]:
        noted: list[object] = []
        for event in (state.last.event for state in states):
            noted += [each.fact for each in event.facts] if isinstance(event, MergedIn) else [event]
        facts = {_SHOWN if isinstance(each, Shown) else each for each in noted if isinstance(each, Fact)}
        return Summary(states[-1], {GAMES.prefix + each.game for each in facts if not isinstance(each, Shown)}, facts)

    def check(self, connection: Connection, some: Sequence[Summary[DealHistory]]) -> Iterator[Loss]:
        """A guest's history that was merged must be found in the account's."""
        merged = [each for each in some if isinstance(each.last.last.event, MergedOut) and each.facts]
        guests = by_id(connection, select(players), (each.last.player for each in merged))
        accounts = {
            each.last.id: history_id(account, each.last.deal)
            for each in merged
            if (account := guests[each.last.player].merged_into)
        }
        found = self.summaries(connection, accounts.values())
        for history, _, facts in merged:
            if not (account := accounts.get(history.id)):
                continue
            if (theirs := found.get(account, Summary(history))) and {*theirs.facts}.isdisjoint(facts):
                stream = self.prefix + account
                yield Loss(f"The log of {stream} lacks what was merged in from {stream_of(history)}.", [stream])

    def check_witnesses(self, connection: Connection, some: Sequence[Summary[Game]]) -> Iterator[Loss]:
        """A game and its player's deal history commit together, so each must hold what the other says of it."""
        owners = by_id(connection, select(players, DELETED), (each.last.dealt.player for each in some))
        # A deleted racer's game stays without its deal history.
        some = [each for each in some if each.last.mode.counts and not owners[each.last.dealt.player].deleted]

        def histories_of(game: Game) -> list[str]:
            """What a guest did after signing in is in the account's history."""
            owner = owners[game.dealt.player]
            return [history_id(player, game.dealt.deal) for player in (owner.id, owner.merged_into) if player]

        histories = self.summaries(connection, (own for each in some for own in histories_of(each.last)))
        seats = _seats(connection, {each.last.race for each in some if each.last.race})
        for game, _, facts in some:
            ids, stream, owner = histories_of(game), stream_of(game), owners[game.dealt.player]
            found = [histories[own] for own in ids if own in histories]
            if None in found:
                continue
            noted, streams = {fact for each in found if each for fact in each.facts}, [self.prefix + own for own in ids]
            if any(not isinstance(fact, Shown) and fact.game == game.id for fact in noted.difference(facts)):
                yield Loss(f"The log of {stream} lacks what {streams[-1]} says of it.", [stream, *streams])
            elif not noted.issuperset(facts) and seats[game.race, owner.merged_into or owner.id] < 2:
                fault = f"lacks what was done in {stream}" if found else f"is missing, yet {stream} counts in it"
                yield Loss(f"The log of {streams[-1]} {fault}.", streams)


DEAL_HISTORIES = register(DealHistories())


def board_id(deal: str, name: BoardName, rules: Rules, order: Order) -> str:
    """A player's best depends on the order, so each order of the best attempts has entries of its own."""
    board = f"{deal}/{name}/{rules.draw}/{rules.passes or 0}"
    return board if name == "first" or order == "time" else f"{board}/{order}"


def _entry_rows(state: DealHistory) -> list[Values]:
    return [
        {
            "history": state.id,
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


def _seats(connection: Connection, race_ids: Collection[str]) -> Counter[tuple[str | None, str]]:
    """Counts each player's seats in each race. A guest who signs in to a rival's account gives that account two."""
    seats = select(racers.c.race, id_now(racers.c.player))
    return Counter((race, player) for race, player in among(connection, seats, racers.c.race, race_ids))
