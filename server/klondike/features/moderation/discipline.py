"""Acts against a player. A moderator can strike another's result, but the rest takes the owner or the operator."""

import asyncio
from collections.abc import Sequence

from klondike.errors import BadRequest, Forbidden, NotFound
from klondike.features.accounts import Accounts
from klondike.features.accounts.codes import RESET_MS, recovery_hash, spelt
from klondike.features.accounts.moderators import Actor, Note, check_fit
from klondike.features.accounts.sessions import new_token
from klondike.features.play.timed_games import TimedGames
from klondike.features.races.lobbies import Lobbies
from klondike.game import deal_history
from klondike.game.deal_history import DealHistory, history_id
from klondike.game.duellist import HOUSE_PLAYERS
from klondike.game.state import Game
from klondike.names import Name, tidied
from klondike.runtime.context import Context
from klondike.store.kinds import Stored, read_stream
from klondike.store.queries import accounts, games, moderation, players
from klondike.store.queries.players import Profile
from klondike.store.streams.deal_histories import DEAL_HISTORIES


class Discipline:
    def __init__(self, context: Context, accounts: Accounts, lobbies: Lobbies, timed_games: TimedGames) -> None:
        self._context, self._store = context, context.store
        self._sessions, self._moderators, self._passwords = accounts.sessions, accounts.moderators, accounts.passwords
        self._lobbies, self._timed_games = lobbies, timed_games

    async def find(self, player: str) -> Profile:
        """For a guest who has signed in, this finds the account."""
        if player in HOUSE_PLAYERS.values() or not (found := await self._context.player_now(player)):
            raise NotFound("There is no such player.")
        return found

    async def rename(self, by: Actor, player: str, typed: str) -> Profile:
        async def do(note: Note) -> None:
            found, name = await self._subject(by, player), await asyncio.to_thread(Name.of, tidied(typed))
            if name.shown != found.name:
                line = note("rename", found.id, detail=found.name or "")
                await self._store.write(moderation.noted, line, accounts.rename, found.id, name)

        await self._moderators.act(by, do)
        return await self._changed(player)

    async def bar(self, by: Actor, player: str, barred: bool) -> Profile:
        async def do(note: Note) -> None:
            if (found := await self._subject(by, player)).barred != barred:
                line = note("bar" if barred else "unbar", found.id)
                await self._store.write(moderation.noted, line, accounts.mark, found.id, barred=barred)

        await self._moderators.act(by, do)
        if (found := await self._changed(player)).barred:
            await self._withdraw(found.id)
        return found

    async def remove(self, by: Actor, player: str, removed: bool) -> Profile:
        """Shuts a player out of a closed site, or readmits them. Their games and results stay."""

        async def do(note: Note) -> None:
            if (found := await self._subject(by, player)).removed != removed:
                line = note("remove" if removed else "readmit", found.id)
                await self._store.write(moderation.noted, line, accounts.mark, found.id, removed=removed)

        await self._moderators.act(by, do)
        if (found := await self._changed(player)).removed:
            await self._withdraw(found.id)
        return found

    async def merge(self, guest: str, account: str) -> None:
        """A guest who signs in to a barred account stops competing."""
        if (found := await self._store.read(players.by_id, account)) and found.barred:
            await self._withdraw(account)

    async def reset_password(self, by: Actor, player: str) -> str:
        """Returns the new password."""
        password = self._moderators.derived(by, "password")

        async def do(note: Note) -> None:
            found = await self._account(by, player)
            line, hashed = note("reset_password", found.id), await self._passwords.hash(password, by.player or "")
            await self._store.write(moderation.noted, line, accounts.set_password, found, hashed, self._context.clock())

        await self._moderators.act(by, do)
        await self._changed(player)
        return password

    async def reset_to_code(self, by: Actor, player: str) -> str:
        """Ends the password, and returns a recovery code. The player chooses the new one, so nobody else knows it."""
        code = spelt(int.from_bytes(self._moderators.derived(by, "code").encode()))

        async def do(note: Note) -> None:
            found, unknown = await self._account(by, player), await self._passwords.hash(new_token(), by.player or "")
            now, line = self._context.clock(), note("reset_password", found.id)
            terms = unknown, recovery_hash(found.id, code), now, now + RESET_MS
            await self._store.write(moderation.noted, line, accounts.reset_to_code, found, *terms)

        await self._moderators.act(by, do)
        await self._changed(player)
        return code

    async def appoint(self, player: str, moderator: bool, by: Actor | None = None) -> Profile:
        """Only the owner or the operator can do this. If the operator dismisses the owner, the site has none."""
        by = by or Actor.operator()

        async def do(note: Note) -> None:
            await self._moderators.check_owner(by.player)
            found = await self._subject(by, player)
            if moderator:
                check_fit(found)
            if found.moderator != moderator:
                line = note("appoint" if moderator else "dismiss", found.id)
                await self._store.write(
                    moderation.noted, line, accounts.mark, found.id, moderator=moderator, owner=False
                )

        await self._moderators.act(by, do)
        return await self._changed(player)

    async def strike(self, by: Actor, game_id: str, attempt: int) -> None:
        """The result leaves every leaderboard, and the player's next best takes its place."""

        async def do(note: Note) -> None:
            dealt = (await self._context.find(Game, game_id)).dealt
            owner = await self.find(dealt.player)
            stream = DEAL_HISTORIES.prefix + (own := history_id(owner.id, dealt.deal))
            stored = await self._store.read(read_stream, stream)
            if after := await asyncio.to_thread(self._struck, own, stored, game_id, attempt):
                await self._store.log.append(after, also=note("strike", owner.id, game_id, str(attempt)))

        await self._moderators.act(by, do)

    def _struck(self, own: str, stored: Sequence[Stored], game_id: str, attempt: int) -> DealHistory | None:
        states = [*DEAL_HISTORIES.replay(own, stored)]
        struck = deal_history.strike([state.last for state in states], game_id, attempt)
        return self._context.evolve(DealHistory, own, states[-1], struck) if struck else None

    async def _withdraw(self, player: str) -> None:
        await self._lobbies.withdraw(player)
        await self._timed_games.cut_short(await self._store.read(games.under_way_by, player))

    async def _subject(self, by: Actor, player: str) -> Profile:
        found = await self.find(player)
        if by.player is not None:
            if found.owner:
                raise Forbidden("Only the server's operator can do that to the site's owner.")
            if found.moderator and not (await self._sessions.profile(by.player)).owns:
                raise Forbidden("Only the site's owner can do that to a moderator.")
        return found

    async def _account(self, by: Actor, player: str) -> Profile:
        if not (found := await self._subject(by, player)).password_hash:
            raise BadRequest("That player is a guest, and has no password.")
        return found

    async def _changed(self, player: str) -> Profile:
        """Makes every node check the player's connections again, and returns the player's new profile."""
        found = await self.find(player)
        self._sessions.revoked(found.id)
        return found
