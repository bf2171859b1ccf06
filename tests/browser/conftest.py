"""Chromium against a real server. A test fails if its page throws, breaks the content policy or calls another host."""

import json
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.async_api import expect

from tests.browser.card_table import Table
from tests.browser.chromium import FRUGAL, PATIENCE_MS, launched
from tests.browser.profiles import Profiles
from tests.browser.wire import Wire
from tests.support.needs import lightest_chromium
from tests.support.servers import free_port

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
async def browser():
    async with launched(lightest_chromium(), *FRUGAL) as browser:
        yield browser


@pytest.fixture(scope="session")
def profiles(browser):
    with pytest.MonkeyPatch.context() as patches:
        yield Profiles(browser, patches.setattr)


@pytest.fixture(scope="session")
def local_port():
    return free_port()


@pytest.fixture
async def local(start_local, local_port):
    """At the same address in every test, so that the client's files are in the browser's cache."""
    return await start_local(port=local_port)


@pytest.fixture
async def visit(request, profiles, shared_server, local_port):
    """`await visit(path)` gives a page in an empty browser profile. Other options are Playwright's, for a context.

    Its cache may hold the client's files, unless it is `cold`. Cards bear their artwork in the tests of `table/`.
    """
    artwork = request.path.parent.name == "table"

    async def visit(path, *, url=None, token=None, settings=None, wire=None, cold=False, **options):
        url, stored = url or shared_server.url, {"klondike.token": token, "klondike.settings": settings}
        stored = {key: json.dumps(each) for key, each in stored.items() if each}
        cold = cold or urlsplit(url).port not in (shared_server.port, local_port)
        return await profiles.open(
            urljoin(url, path), stored, wire, cold, artwork, {"locale": "en-GB", "base_url": url} | options
        )

    yield visit
    assert not await profiles.take_back()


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
