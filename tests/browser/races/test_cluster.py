"""A race over two nodes, one PostgreSQL and Caddy."""

import asyncio

from playwright.async_api import expect

from tests.browser.racing import enter, winning_line_of
from tests.deployment.caddy import Caddy
from tests.support.servers import Server, eventually

BY_HAND = 2  # Moves that each racer makes with the mouse, before the node dies and again after it.

# Each racer's line in its order, and the seconds left.
SHOWN = """() => {
  const lines = [...document.querySelectorAll(".rival")].map((line) =>
    [line.dataset.racer, ...[".position", ".home", ".details"].map((part) => line.querySelector(part).textContent)]);
  const [minutes, seconds] = document.querySelector('[data-figure="left"]').textContent.split(":");
  return [lines, minutes * 60 + Number(seconds)];
}"""


async def test_two_browsers_on_different_nodes_finish_a_race_while_one_node_is_killed(
    visit, start_server, postgres_url, tmp_path
):
    async with Caddy(tmp_path) as caddy:
        doomed = await start_server(postgres_url, *caddy.node_options)
        survivor = Server(tmp_path, postgres_url, *caddy.node_options, program=None)
        try:
            await caddy.start(doomed, survivor)
            # Only one node is up yet, so that is where Caddy takes the host.
            host = await enter(visit, caddy, "/races", ann := await doomed.client())
            await host.button("Create race").click()
            link = await host.page.get_by_label("Link to this race").input_value()
            await survivor.start()
            host.owner = await survivor.client(ann.token)
            guest = await enter(visit, survivor, link.removeprefix(caddy.url), await survivor.client())
            await race(host, guest, doomed)
            for page in host.page, guest.page:
                await page.close()
        finally:
            await survivor.close()


async def race(host, guest, doomed):
    await guest.button("Join the race").click()
    await host.button("Start the race").click()
    await asyncio.gather(host.reaches(1), guest.reaches(1))
    line = await winning_line_of(doomed.database, (await host.view())["game"])

    async def both_play(actions):
        for table in host, guest:
            for action in actions:
                await table.play_by_mouse(action)
                await table.advances()
        for table, rival in (host, guest), (guest, host):
            await expect(table.racer(rival.owner.player).locator(".moves")).to_have_text(f"{rival.version - 1} moves")
        await eventually(pages_agree)

    async def pages_agree():
        (figures, left), (other_figures, other_left) = await asyncio.gather(
            *(table.page.evaluate(SHOWN) for table in (host, guest))
        )
        return len(figures) == 2 and figures == other_figures and abs(left - other_left) <= 1

    await both_play(line[:BY_HAND])
    async with host.page.expect_websocket():  # The proof that the host was on the node that dies.
        await doomed.kill()
    await both_play(line[BY_HAND : 2 * BY_HAND])

    for table in host, guest:
        await table.reaches((await table.play_elsewhere(*line[2 * BY_HAND : -1]))["version"])
        await table.play_by_mouse(line[-1])
        await table.owner.push("game", lambda view: view["status"] == "won")
        await table.goes_on()
    await host.says("You came first")  # At a script's pace.
    await guest.says("You came 2nd of 2.")
    for table in host, guest:
        await expect(host.racer(table.owner.player).locator("td").nth(4)).to_have_text(str(len(line)))
    standings = [table.page.locator("tbody td:nth-child(n+3)") for table in (host, guest)]
    await expect(standings[1]).to_have_text(await standings[0].all_text_contents())
