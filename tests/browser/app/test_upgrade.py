"""A tab that stays open while the server is replaced by one with another client."""

import re
import shutil

import pytest
from playwright.async_api import expect

from klondike.shipped import shipped
from klondike.web import server as web
from tests.browser.card_table import DRAW
from tests.browser.places import go_to


@pytest.fixture
def upgraded_client(tmp_path, monkeypatch):
    """Call it, and later servers have a client in which every name with a hash is new."""

    def upgrade():
        hashed = re.compile(r"-(?=[A-Z2-7]{8}\.(js|css))")
        folder = shutil.copytree(shipped("client"), tmp_path / "client")
        for path in list((folder / "bundle").iterdir()):
            path.with_name(hashed.sub("-2", path.name)).write_text(hashed.sub("-2", path.read_text()))
        monkeypatch.setattr(web, "shipped", lambda _: folder)

    return upgrade


@pytest.mark.parametrize("opened", ["in the outage", "afterwards"])
async def test_the_page_reloads_itself_once_and_loses_no_move(sit, local, upgraded_client, opened):
    table = await sit(line=[DRAW], server=local)
    page, loads = table.page, []
    page.on("load", lambda page: loads.append(page.url))
    await local.web.stop()
    await expect(page.locator(".trouble")).to_contain_text("Offline")
    await table.click("stock")
    await expect(page.locator(".trouble")).to_contain_text("1 move unsent")
    if opened == "in the outage":
        await go_to(table.page, "Daily")
        await expect(page.get_by_role("main")).to_contain_text("will open once the server can be reached")
    upgraded_client()
    local.web = web.WebServer(local.node, web.Site(port=local.port))
    await local.web.start()
    if opened == "afterwards":
        await expect(page.locator(".trouble")).to_be_empty()
        await go_to(table.page, "Daily")
    await expect(page.get_by_role("heading", name="Daily deal")).to_be_visible()
    await go_to(table.page, "Play")
    await expect(table.figure("moves")).to_have_text("2")
    assert loads == [f"{local.url}/daily"]


async def test_a_file_that_never_comes_costs_one_reload_and_no_more(visit):
    page, loads = await visit("/help"), []
    page.on("load", lambda page: loads.append(page.url))
    await page.route("**/daily-screen-*.js", lambda route: route.fulfill(status=404))
    await go_to(page, "Daily")
    await expect(page.get_by_role("main")).to_contain_text("could not be fetched")
    assert len(loads) == 1
    await page.unroute("**/daily-screen-*.js")
    await page.get_by_role("button", name="Try again").click()
    await expect(page.get_by_role("heading", name="Daily deal")).to_be_visible()
