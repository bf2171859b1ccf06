"""Rated duels against a person, a recording or a house player; challenges, the ladder, and profiles."""

from klondike.features.accounts import Accounts
from klondike.features.accounts.names import name_of, names_of
from klondike.features.deals import Deals
from klondike.features.duels.challenges import Challenges, ChallengeView
from klondike.features.duels.duelling import Duelling
from klondike.features.duels.endings import Endings
from klondike.features.duels.feed import DuelFeed
from klondike.features.duels.house import House
from klondike.features.duels.pairing import Pairing
from klondike.features.duels.seeking import Seekers
from klondike.features.duels.standings import Standings
from klondike.features.duels.view import DuelView, Views
from klondike.features.play import Play
from klondike.features.social import Social
from klondike.phrases import phrase
from klondike.runtime.context import Context
from klondike.runtime.feature import Feature, Preview
from klondike.runtime.ids import could_be_id
from klondike.store.queries.duels import by_ids as duels_by_ids


class Duels(Feature):
    pushes = (DuelView, ChallengeView)

    def __init__(self, context: Context, accounts: Accounts, social: Social, deals: Deals, play: Play) -> None:
        super().__init__(context)
        self.house = House(context)
        self.views = Views(context, play.access)
        self.endings = Endings(context, play)
        pairing, sessions = Pairing(context, self.house), accounts.sessions
        self.duelling = Duelling(context, sessions, deals.dealer, play.timed_games, pairing, self.endings, self.views)
        self.seekers = Seekers(context, sessions, social.online, self.duelling, self.views)
        self.feed = self.feeds["followed_duels"] = DuelFeed(context, self.duelling)
        self.challenges = Challenges(context, sessions, social.circles, self.duelling, self.feed)
        self.feeds["followed_challenges"] = self.challenges
        self.standings = Standings(context, self.views)
        self._online, self._winnable = social.online, deals.winnable
        social.online.seekers = self.seekers.waiting
        play.games.endings["duel"] = self.endings.ending
        accounts.cleanup.before_merging.append(self.endings.keep_one_running)
        accounts.cleanup.before_erasing.append(self.endings.withdraw)

    def start(self) -> None:
        self.context.tasks.start(self.house.warm_up())
        self.context.tasks.every(2, self._stock_deals)

    def sizes(self) -> dict[str, int]:
        return super().sizes() | {"seekers": len(self.seekers)}

    async def _stock_deals(self) -> None:
        """Everyone who is online could seek a duel at once."""
        self._winnable.expect(len(self._online.players) // 2)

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
                return Preview(phrase("Duel"))  # Nothing is told while it runs.
            case ["challenge", _]:
                return Preview(phrase("A challenge to a duel"), phrase("Two players, one deal, at the same moment."))
            case ["player", player] if could_be_id(player):
                if (await names_of(store, [player]))[player].name:
                    return Preview(await name_of(store, player), phrase("Ratings, records and recent duels."))
        return None
