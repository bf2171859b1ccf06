"""What the tests of races share: a race's page, and a way to win its secret deal."""

import asyncio

import msgspec
from playwright.async_api import expect

from klondike.features.deals.winnable import WinnableDeals
from klondike.game.race import COUNTDOWN_MS
from klondike.game.state import Game
from klondike.rules.deals import numbered
from klondike.rules.options import Rules
from klondike.solver import solve
from klondike.store import Store
from klondike.store.databases import database_at
from tests.browser.card_table import Table, move
from tests.browser.chromium import screen

ACE_HOME = move("AC", "f")  # The first move on deal 80.


class RacePage(Table):
    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    @property
    def bar(self):
        return self.page.get_by_role("complementary", name="Under way")

    async def another_tab(self, path):
        page = await self.page.context.new_page()
        await page.goto(path)
        return RacePage(page, self.owner)

    def racer(self, player):
        """Their line in the lobby, beside the table or in the standings."""
        return self.page.locator(f'main [data-racer="{player}"]')

    async def is_headed(self, heading):
        await expect(self.page.get_by_role("heading", level=1)).to_have_text(heading)

    async def go(self, path):
        """As a link would, without the cost of loading the page again."""
        follow = """(href) => {
          const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
          link.click();
          link.remove();
        }"""
        await self.page.evaluate(follow, path)

    async def goes_on(self):
        """From the table's ending to the standings, which also come by themselves after a few seconds."""
        press = "document.querySelector('.notice .primary')?.click() ?? document.querySelector('.contest-page')"
        await self.page.wait_for_function(f"() => {press}", polling=100)

    async def says(self, text):
        await expect(self.page.get_by_role("main")).to_contain_text(text)


async def enter(visit, server, path, racer=None, **options):
    """Open a page as that client's player, or as a new guest."""
    url = f"http://127.0.0.1:{server.port}"
    options = screen(960, 600) | options  # Fewer pixels to draw, for tests with several pages.
    return RacePage(await visit(path, url=url, token=racer and racer.token, **options), racer)


def race_on_deal_80(monkeypatch):
    """For a server in this process."""

    async def take(*arguments):
        return numbered(80)

    monkeypatch.setattr(WinnableDeals, "take", take)


async def seated_in(race, client):
    return [racer["player"]["id"] for racer in (await client.ask("race_open", race=race))["racers"]]


async def gather(server, *names, **options):
    """A lobby, and its racers' connections. The first is the host."""
    racers = [await (await server.client(hello=False)).hello(name=name) for name in names]
    race = (await racers[0].ask("race_create", **options))["race"]
    for racer in racers[1:]:
        await racer.ask("race_join", race=race)
    return race, racers


def move_on(local, race, ms):
    """Move a local server's clock. Its alarms know nothing of that, so the race is read again."""
    local.ahead_ms += ms
    local.node.races.feed.refresh(race)


async def start_at_once(local, race, host):
    await host.ask("race_start", race=race)
    move_on(local, race, COUNTDOWN_MS)


async def game_in(race, racer):
    return await racer.ask("open_game", game=(await racer.ask("race_open", race=race))["game"])


async def winning_line_of(database, game):
    """No message gives a race's cards away, so they are read from the database."""
    store = await Store.open(database_at(database))
    try:
        board = (await store[Game].fresh(game)).board
    finally:
        await store.close()
    solution = await asyncio.to_thread(solve, board, Rules(), 60)
    assert solution.verdict == "winnable"
    return list(msgspec.to_builtins(solution.line))
