"""Someone who makes accounts, signs in to them and deletes them, while other tabs of theirs play and rename."""

import asyncio
from dataclasses import dataclass, field

from sqlalchemy import select

from klondike.features.accounts import passwords
from klondike.names import Name
from tests.simulation.tabs import Tab
from tests.support import tables


@dataclass
class Account:
    """As its acknowledged requests leave it."""

    id: str
    password: str = ""
    guests: list = field(default_factory=list)
    tabs: list = field(default_factory=list)
    deleted: bool = False


class Person:
    def __init__(self, simulation):
        self.simulation, self.chance, self.accounts = simulation, simulation.chance, []
        self.left_behind = []

    async def live(self):
        while self.simulation.world.stormy:
            home, player = await self.guest()
            self.accounts.append(account := Account(player))
            name = f"Account {'abcdefghijklmnopqrstuvwxyz'[len(self.accounts) % 26]}{len(self.accounts) // 26}"
            others = self.busy(account, home)
            renaming = asyncio.create_task(Tab(self.simulation, home.token).ask("rename", name=name))
            await self.must(home, "register", name=name, password="first password")
            await renaming
            await self.must(home, "change_password", password="first password", new_password="second password")
            account.password = "second password"

            phone, guest = await self.guest()
            others += self.busy(account, phone)
            await asyncio.sleep(self.chance.uniform(0, 2))
            brings = self.chance.random() < 0.8
            await self.must(phone, "sign_in", name=name, password=account.password, bring_games=brings)
            (account.guests if brings else self.left_behind).append(guest)
            if self.chance.random() < 0.5:
                await self.must(home, "delete_me", password=account.password)
                account.deleted = True
            for tab in account.tabs:
                tab.closed = True
            await asyncio.gather(*others)

    async def guest(self):
        welcome = await Tab(self.simulation, None).ask("hello")
        return Tab(self.simulation, welcome["token"]), welcome["player"]["id"]

    def busy(self, account, beside):
        account.tabs.append(tab := Tab(self.simulation, beside.token, hasty=True))
        return [asyncio.create_task(tab.play(None))]

    async def must(self, tab, kind, **fields):
        """Nothing stands in the way of these, however often they are sent."""
        if (reply := await tab.ask(kind, **fields))["type"] == "error":
            self.simulation.faults.append(f"{kind} was refused: {reply}")

    def erased(self):
        """The ids of the requests whose games are rightly gone."""
        return {id for account in self.accounts if account.deleted for tab in account.tabs for id in tab.asked}

    def faults(self, connection):
        players, entries, results, games, tokens, events = (
            connection.execute(select(table)).all()
            for table in (tables.players, tables.entries, tables.results, tables.games, tables.tokens, tables.events)
        )
        contested = [row for table in (tables.duels, tables.ratings) for row in connection.execute(select(table))]
        by_id = {row.id: row for row in players}
        yield from (f"still leaving: {row.id}" for row in players if row.leaving)
        yield from (f"a guest was not left behind: {guest}" for guest in self.left_behind if by_id[guest].merged_into)
        for account in self.accounts:
            ids = {account.id, *account.guests}
            if account.deleted:
                left = [row for row in (*entries, *results, *games, *tokens, *contested) if row.player in ids]
                kinds = {row.stream.split("/")[0] for row in events if row.stream.split("/")[1] in ids}
                kept = [by_id[each] for each in ids & by_id.keys()]  # For a nameless line in a tournament's table.
                if left or kinds - {"entrant"} or (kept and not kinds) or any(row.name for row in kept):
                    yield f"a deleted account left something: {account.id}"
                continue
            row = by_id[account.id]
            if (row.name, row.account_name, row.likeness) != Name.of(row.name):
                yield f"an account lost its name: {row}"
            if not passwords._HASHER.verify(row.password_hash, account.password):
                yield f"an account lost its password: {row}"
            if any(by_id[guest].merged_into != account.id for guest in account.guests):
                yield f"a guest was not brought along: {account.id}"
            ranked = {each.board.split("/")[0] for each in entries if each.player == account.id}
            finished = {each.deal for each in results if each.player in ids and each.counts and not each.hints}
            if ranked != finished or any(each.player in account.guests for each in entries):
                yield f"a result stayed with a guest: {account.id}"
