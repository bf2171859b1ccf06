"""Chromium against a real server. A test fails if its page throws, breaks the content policy or calls another host."""

import json
from urllib.parse import urljoin

import pytest
from playwright.async_api import expect

from tests.browser.card_table import Table
from tests.browser.chromium import FRUGAL, PATIENCE_MS, launched
from tests.browser.profiles import Profiles
from tests.browser.wire import Wire
from tests.support.needs import lightest_chromium

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
async def browser():
    async with launched(lightest_chromium(), *FRUGAL) as browser:
        yield browser


@pytest.fixture
async def visit(request, browser, shared_server):
    """`await visit(path)` gives a page in an empty browser profile. Other options are Playwright's, for a context.

    Cards are drawn with their artwork only in the tests of `table/`.
    """
    profiles, artwork = Profiles(browser), request.path.parent.name == "table"

    async def visit(path, *, url=None, token=None, settings=None, wire=None, **options):
        url, stored = url or shared_server.url, {"klondike.token": token, "klondike.settings": settings}
        stored = {key: json.dumps(each) for key, each in stored.items() if each}
        options = {"locale": "en-GB", "base_url": url} | options
        return await profiles.open(urljoin(url, path), stored, wire, artwork, options)

    yield visit
    await profiles.close()
    assert not profiles.faults


@pytest.fixture
def sit(visit, shared_server):
    """`await sit(deal, line)` gives a new player's Table, after those actions. Options are `visit`'s.

    Its `owner` stays at the table, so that no slow reload pauses the game.
    """

    async def sit(deal=80, line=(), rules=None, *, server=shared_server, **options):
        owner = await server.client()
        view = await owner.game(deal, *line, **rules or {})
        await owner.ask("attend", game=view["game"])
        table = Table(await visit(f"/game/{view['game']}", url=server.url, token=owner.token, **options), owner)
        await table.reaches(view["version"])
        return table

    return sit


@pytest.fixture
def wire():
    return Wire()
