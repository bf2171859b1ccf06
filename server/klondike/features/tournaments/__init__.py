"""Tournaments: rounds on secret deals added up in one table; and series of them, added up in seasons."""

from datetime import UTC, datetime

from klondike.features.accounts import Accounts
from klondike.features.deals import Deals
from klondike.features.play import Play
from klondike.features.tournaments.feed import TournamentChanged, TournamentFeed
from klondike.features.tournaments.organising import Organising
from klondike.features.tournaments.repeats import Repeats
from klondike.features.tournaments.rounds import Rounds
from klondike.features.tournaments.seasons import Seasons
from klondike.features.tournaments.tables import Tables
from klondike.features.tournaments.view import Views
from klondike.game.series import Series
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
        self.repeats = Repeats(context, self.organising)
        self.seasons = Seasons(context, self.organising, self.views)
        self.tables = Tables(context)
        self.feed = self.feeds["followed_tournaments"] = TournamentFeed(context)
        play.games.endings["tournament"] = self.rounds.ending
        accounts.cleanup.after_merging.append(self.rounds.end_uncounted)
        accounts.cleanup.before_erasing.append(self.rounds.withdraw)

    def start(self) -> None:
        self.context.tasks.every(1, self.organising.sweep)
        self.context.tasks.every(1, self.repeats.sweep)
        self.context.tasks.every(PRUNE_SECONDS, self.organising.announce_weekly)

    async def preview(self, path: list[str]) -> Preview | None:
        match path:
            case ["tournament", tournament_id, *_]:
                tournament = await self.context.find(Tournament, tournament_id)
                name = tournament.announced.name if tournament.announced.organiser else phrase("Weekly tournament")
                if tournament.is_closed:
                    return Preview(name, phrase("This tournament is over."))
                if (starts_at := tournament.announced.starts_at) and starts_at > self.context.clock():
                    return Preview(name, phrase("Starts {date}", date=_in_utc(starts_at)))
                return Preview(name, phrase("Closes {date}", date=_in_utc(tournament.closes_at)))
            case ["series", series_id]:
                series = await self.context.find(Series, series_id)
                return Preview(
                    series.planned.first.name, phrase("A tournament that repeats, with a table for each season.")
                )
        return None


def _in_utc(moment: int) -> str:
    return datetime.fromtimestamp(moment / 1000, UTC).strftime("%Y-%m-%d %H:%M UTC")
