"""A moderator's requests. Each is `forbidden` to anyone else."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from klondike.features.accounts.codes import RecoveryCode
from klondike.features.accounts.moderators import Act, Actor
from klondike.features.moderation import Moderation
from klondike.features.moderation.invitations import LONGEST_DAYS, SHORTEST_DAYS, USUAL_DAYS, Invitation
from klondike.features.moderation.listings import Member, Members, ModerationLog, RankedResults
from klondike.features.tournaments.view import TournamentSummary
from klondike.runtime.requests import Count, Id, Name, Ok, Reading, Request
from klondike.runtime.visitor import Visitor

INVITATIONS_LISTED = 200


class MemberView(Member, tag="member"):
    invitation: Invitation | None  # The invitation that let this member in.


class NewPassword(Struct, tag="new_password"):
    password: str


class InvitationView(Struct, tag="invitation"):
    invitation: Invitation


class InvitationList(Struct, tag="invitations"):
    invitations: list[Invitation]


class RunningTournaments(Struct, tag="running_tournaments"):
    tournaments: list[TournamentSummary]


class FindPlayers(Reading, tag="mod_players"):
    search: Name = ""
    barred: bool = False

    async def answer(self, moderation: Moderation, visitor: Visitor) -> Members:
        await moderation.moderators.check(visitor.player)
        return await moderation.listings.members(self.search, self.barred)


class ShowPlayer(Reading, tag="mod_player"):
    player: Id

    async def answer(self, moderation: Moderation, visitor: Visitor) -> MemberView:
        await moderation.moderators.check(visitor.player)
        found = await moderation.discipline.find(self.player)
        invitation = await moderation.invitations.find(found.invitation)
        return MemberView(**asdict(Member.of(found)), invitation=invitation)


class ListResults(Reading, tag="mod_results"):
    player: Id
    after: Count | None = None

    async def answer(self, moderation: Moderation, visitor: Visitor) -> RankedResults:
        await moderation.moderators.check(visitor.player)
        found = await moderation.discipline.find(self.player)
        return await moderation.listings.results(found.id, self.after or 0)


class RenamePlayer(Act, tag="mod_rename"):
    player: Id
    name: Name
    cost = 10

    async def answer(self, moderation: Moderation, visitor: Visitor) -> Ok:
        await moderation.discipline.rename(self.by(visitor), self.player, self.name)
        return Ok()


class Bar(Act, tag="mod_bar"):
    player: Id
    barred: bool = True

    async def answer(self, moderation: Moderation, visitor: Visitor) -> Ok:
        await moderation.discipline.bar(self.by(visitor), self.player, self.barred)
        return Ok()


class RemoveMember(Act, tag="mod_remove"):
    player: Id
    removed: bool = True

    async def answer(self, moderation: Moderation, visitor: Visitor) -> Ok:
        await moderation.discipline.remove(self.by(visitor), self.player, self.removed)
        return Ok()


class Unlist(Act, tag="mod_unlist"):
    tournament: Id
    listed: bool = False

    async def answer(self, moderation: Moderation, visitor: Visitor) -> Ok:
        await moderation.organising.set_listed(self.by(visitor), self.tournament, self.listed)
        return Ok()


class ResetPassword(Act, tag="mod_reset_password"):
    player: Id

    async def answer(self, moderation: Moderation, visitor: Visitor) -> NewPassword:
        return NewPassword(await moderation.discipline.reset_password(self.by(visitor), self.player))


class ResetToCode(Act, tag="mod_reset_code"):
    player: Id

    async def answer(self, moderation: Moderation, visitor: Visitor) -> RecoveryCode:
        return RecoveryCode(await moderation.discipline.reset_to_code(self.by(visitor), self.player))


class Appoint(Request, tag="owner_appoint"):
    player: Id
    moderator: bool = True

    async def answer(self, moderation: Moderation, visitor: Visitor) -> Ok:
        await moderation.discipline.appoint(self.player, self.moderator, Actor(visitor.player, self.key))
        return Ok()


class Strike(Act, tag="mod_strike"):
    game: Id
    attempt: Count = 1
    cost = 10

    async def answer(self, moderation: Moderation, visitor: Visitor) -> Ok:
        await moderation.discipline.strike(self.by(visitor), self.game, self.attempt)
        return Ok()


class Invite(Request, tag="mod_invite"):
    label: Name = ""
    uses: Annotated[int, Meta(ge=1, le=10**6)] | None = None
    days: Annotated[float, Meta(ge=SHORTEST_DAYS, le=LONGEST_DAYS)] | None = USUAL_DAYS  # Null for no end.
    cost = 10

    async def answer(self, moderation: Moderation, visitor: Visitor) -> InvitationView:
        by = Actor(visitor.player, self.key)
        return InvitationView(await moderation.invitations.make(by, self.label, self.uses, self.days))


class Revoke(Request, tag="mod_revoke"):
    invite: Id

    async def answer(self, moderation: Moderation, visitor: Visitor) -> InvitationView:
        return InvitationView(await moderation.invitations.revoke(Actor(visitor.player, self.key), self.invite))


class ListInvitations(Reading, tag="mod_invitations"):
    async def answer(self, moderation: Moderation, visitor: Visitor) -> InvitationList:
        await moderation.moderators.check(visitor.player)
        return InvitationList(await moderation.invitations.listed(INVITATIONS_LISTED))


class ListRunningTournaments(Reading, tag="mod_tournaments"):
    async def answer(self, moderation: Moderation, visitor: Visitor) -> RunningTournaments:
        await moderation.moderators.check(visitor.player)
        return RunningTournaments(await moderation.tournaments.running())


class ShowLog(Reading, tag="mod_log"):
    after: Count | None = None

    async def answer(self, moderation: Moderation, visitor: Visitor) -> ModerationLog:
        await moderation.moderators.check(visitor.player)
        return await moderation.listings.log(self.after)
