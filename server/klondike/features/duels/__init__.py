"""Rated duels against a recorded or a house player, the ladder, and profiles."""

from klondike.features.accounts import Accounts
from klondike.features.accounts.names import name_of, names_of
from klondike.features.duels.duelling import Duelling
from klondike.features.duels.feed import DuelFeed
from klondike.features.duels.house import House
from klondike.features.duels.pairing import Pairing
from klondike.features.duels.standings import Standings
from klondike.features.duels.view import DuelView, Views
from klondike.features.play import Play
from klondike.phrases import phrase
from klondike.runtime.context import Context
from klondike.runtime.feature import Feature, Preview
from klondike.runtime.ids import could_be_id
from klondike.store.queries.duels import by_ids as duels_by_ids


class Duels(Feature):
    pushes = (DuelView,)

    def __init__(self, context: Context, accounts: Accounts, play: Play) -> None:
        super().__init__(context)
        self.house = House(context)
        self.views = Views(context, play.access)
        self.duelling = Duelling(context, accounts.sessions, Pairing(context, self.house), play, self.views)
        self.feed = self.feeds["followed_duels"] = DuelFeed(context, self.duelling)
        self.standings = Standings(context, self.views)
        play.games.endings["duel"] = self.duelling.ending
        accounts.cleanup.before_merging.append(self.duelling.keep_one_running)

    def start(self) -> None:
        self.context.tasks.start(self.house.warm_up())

    async def preview(self, path: list[str]) -> Preview | None:
        store = self.context.store
        match path:
            case ["duel", duel] if could_be_id(duel):
                if row := (await store.read(duels_by_ids, [duel])).get(duel):
                    (over,) = await self.views.over("", [row])
                    own, rival = over.own, over.opponent
                    name, opponent = [await name_of(store, side.player.id) for side in (own, rival)]
                    title = phrase("{name} against {opponent}", name=name, opponent=opponent)
                    text = phrase(
                        "Cards home: {own} to {other}.", own=own.foundation_cards, other=rival.foundation_cards
                    )
                    return Preview(title, phrase("This duel was void.") if over.void_by else text)
                return Preview(phrase("Duel"))  # A running duel's preview gives nothing away.
            case ["player", player] if could_be_id(player):
                if known := (await names_of(store, [player]))[player].name:
                    return Preview(known, phrase("Ratings, records and recent duels."))
        return None
