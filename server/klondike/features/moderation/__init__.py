"""What moderators do from their page, and the operator from the command line."""

from klondike.features.accounts import Accounts
from klondike.features.moderation.discipline import Discipline
from klondike.features.moderation.invitations import Invitations
from klondike.features.moderation.listings import Listings
from klondike.features.play import Play
from klondike.features.races import Races
from klondike.features.tournaments import Tournaments
from klondike.runtime.context import Context
from klondike.runtime.feature import Feature


class Moderation(Feature):
    def __init__(
        self, context: Context, accounts: Accounts, play: Play, races: Races, tournaments: Tournaments
    ) -> None:
        super().__init__(context)
        self.moderators = accounts.moderators
        self.invitations = Invitations(context, accounts.moderators)
        self.discipline = Discipline(context, accounts, races.lobbies, play.timed_games)
        self.listings = Listings(context.store)
        self.tournaments, self.organising = tournaments.views, tournaments.organising
        accounts.cleanup.before_merging.append(self.discipline.merge)
