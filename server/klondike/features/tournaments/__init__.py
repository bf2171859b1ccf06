"""Tournaments: rounds on secret deals that each player takes in their own time, added up in one table."""

from datetime import UTC, datetime

from klondike.features.accounts import Accounts
from klondike.features.deals import Deals
from klondike.features.play import Play
from klondike.features.tournaments.feed import TournamentChanged, TournamentFeed
from klondike.features.tournaments.organising import Organising
from klondike.features.tournaments.rounds import Rounds
from klondike.features.tournaments.tables import Tables
from klondike.features.tournaments.view import Views
from klondike.game.tournament import Tournament
from klondike.phrases import phrase
from klondike.runtime.context import Context
from klondike.runtime.feature import PRUNE_SECONDS, Feature, Preview


class Tournaments(Feature):
    pushes = (TournamentChanged,)

    def __init__(self, context: Context, accounts: Accounts, deals: Deals, play: Play) -> None:
        super().__init__(context)
        self.viewers = play.viewers
        self.organising = Organising(context, accounts, deals.dealer, play.timed_games)
        self.rounds = Rounds(context, accounts.sessions, play.timed_games)
        self.views = Views(context, self.organising)
        self.tables = Tables(context)
        self.feed = self.feeds["followed_tournaments"] = TournamentFeed(context)
        play.games.endings["tournament"] = self.rounds.ending
        accounts.cleanup.after_merging.append(self.rounds.end_uncounted)
        accounts.cleanup.before_erasing.append(self.rounds.withdraw)

    def start(self) -> None:
        self.context.tasks.every(1, self.organising.sweep)
        self.context.tasks.every(PRUNE_SECONDS, self.organising.announce_weekly)

    async def preview(self, path: list[str]) -> Preview | None:
        match path:
            case ["tournament", tournament_id, *_]:
                tournament = await self.context.find(Tournament, tournament_id)
                name = tournament.announced.name if tournament.announced.organiser else phrase("Weekly tournament")
                if tournament.is_closed:
                    return Preview(name, phrase("This tournament is over."))
                closes = datetime.fromtimestamp(tournament.closes_at / 1000, UTC)
                return Preview(name, phrase("Closes {date}", date=closes.strftime("%Y-%m-%d %H:%M UTC")))
        return None
