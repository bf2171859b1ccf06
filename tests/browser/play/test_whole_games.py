"""A game is won by each means of input alone."""

from playwright.async_api import expect

from klondike.rules.cards import spoken
from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import DRAW, Table
from tests.browser.chromium import PHONE
from tests.browser.positions import until_finish
from tests.support.lines import winning_line

READING_ORDER = ["stock", "waste", "f1", "f2", "f3", "f4", "t1", "t2", "t3", "t4", "t5", "t6", "t7"]


async def assert_won(table):
    await table.has_status("won")
    await expect(table.page.get_by_role("heading", name="You won!")).to_be_visible()
    assert set((await table.piles()).values()) == {"f1", "f2", "f3", "f4"}


async def test_a_newcomer_wins_by_mouse(visit):
    table, line = Table(await visit("/deal/80")), winning_line(80)
    await table.reaches(1)
    for action in line:
        await table.play_by_mouse(action)
        await table.advances()
    await assert_won(table)
    notice = table.page.get_by_role("region", name="You won!")
    await expect(notice.get_by_role("term")).to_contain_text(["Score", "Time", "Moves"])
    await expect(notice.get_by_role("definition").nth(2)).to_have_text(str(len(line)))
    await assert_accessible(table.page)

    await notice.get_by_role("button", name="Play it again").click()
    await table.has_status("playing")
    assert len(await table.piles()) == 7


async def test_a_game_is_won_by_taps_alone(sit):
    # The line chooses where each card goes, so one tap picks a card up and another puts it down.
    table = await sit(settings={"tapPlays": False}, **PHONE)
    for action in until_finish():
        await (table.tap("stock") if action == DRAW else table.tap(action["card"], action["to"]))
        await table.advances()
    await table.tool("Finish").tap()
    await assert_won(table)


async def test_a_game_is_won_by_keyboard_alone_and_each_step_is_spoken(sit):
    table, here = await sit(), "stock"
    focus = table.page.locator(":focus")

    async def go(pile):
        nonlocal here
        steps = READING_ORDER.index(pile) - READING_ORDER.index(here)
        await table.press(*([pile[1]] if pile[0] == "t" else ["ArrowRight" if steps > 0 else "ArrowLeft"] * abs(steps)))
        here = pile

    board = (await table.view())["board"]
    for action in until_finish():
        if action == DRAW:
            await go("stock")
            await table.press("Space")
        else:
            card = action["card"]
            runs = {f"t{n}": column["up"] for n, column in enumerate(board["tableau"], 1)}
            runs |= {f"f{n}": [top] for n, top in enumerate(board["foundations"], 1)} | {"waste": board["waste"]}
            pile = next(pile for pile, run in runs.items() if card in run)
            await go(pile)
            await table.press(*["ArrowUp"] * runs[pile][::-1].index(card))
            assert (await focus.get_attribute("aria-label")).startswith(spoken(card))
            await table.press("Space")
            await go(action["to"])
            await table.press("Space")
        await table.advances()
        board = (await table.view())["board"]
        said = await table.spoken.locator("p").last.text_content()
        assert said.startswith(("Drew", "Recycled") if action == DRAW else f"{spoken(action['card'])} to")
    await table.press("f")
    await assert_won(table)
    await expect(table.spoken).to_contain_text("You won!")
