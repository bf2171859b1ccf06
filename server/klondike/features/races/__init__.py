"""Live races. A start or an end is one commit with all of its games, so it happens once or not at all."""

from klondike.features.accounts import Accounts
from klondike.features.accounts.names import name_of
from klondike.features.deals import Deals
from klondike.features.play import Play
from klondike.features.races.endings import Endings
from klondike.features.races.feed import RaceFeed
from klondike.features.races.lobbies import Lobbies
from klondike.features.races.view import RaceView
from klondike.features.social import Social
from klondike.game.race import Race
from klondike.phrases import phrase
from klondike.runtime.context import Context
from klondike.runtime.feature import Feature, Preview
from klondike.runtime.topics import Changed


class Races(Feature):
    pushes = (RaceView,)

    def __init__(self, context: Context, accounts: Accounts, social: Social, deals: Deals, play: Play) -> None:
        super().__init__(context)
        self.endings = Endings(context, play)
        self.lobbies = Lobbies(context, accounts.sessions, deals.dealer, play.timed_games, self.endings)
        self.feed = self.feeds["followed_races"] = RaceFeed(context, self.lobbies, self.endings)
        social.online.lobbies = self.feed.count_lobbies
        accounts.cleanup.before_merging.append(self.lobbies.keep_one_seat)
        accounts.cleanup.before_erasing.append(self.lobbies.withdraw)
        context.bus.subscribe(Changed, self._heard)

    def start(self) -> None:
        self.context.tasks.every(1, self.endings.sweep)

    async def preview(self, path: list[str]) -> Preview | None:
        match path:
            case ["race", race_id]:
                race = await self.context.find(Race, race_id)
                if race.places is not None:
                    return Preview(phrase("Race"), phrase("This race is over."))
                if race.host:
                    title = phrase("Race against {name}", name=await name_of(self.context.store, race.host))
                    return Preview(title, phrase("Everyone gets the same deal, at the same moment."))
        return None

    def _heard(self, topic: Changed) -> None:
        if topic.subject == "racer_finished":
            self.endings.settle_soon(topic.id)
