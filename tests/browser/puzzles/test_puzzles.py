import re

from playwright.async_api import expect

from klondike.features.deals.ids import day_of
from klondike.game.puzzle import Puzzle, daily_puzzle_id
from klondike.rules.moves import legal_moves
from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import DRAW, Table
from tests.browser.chromium import CLIPBOARD, PHONE
from tests.support.puzzles import cut, seeded, solution, store, with_a_wrong_move

STILL_PHONE = PHONE | {"reduced_motion": "reduce"}


async def play(table, line):
    """As on a phone: one tap on the strip makes all the draws before a move."""
    draws = 0
    for action in line:
        if action == DRAW:
            draws += 1
            continue
        if draws:
            await table.page.locator(f'[data-stock-card="{action["card"]}"]').tap()
            await table.advances(draws)
        await table.drag(action["card"], action["to"])
        await table.advances()
        draws = 0


async def test_a_wrong_move_is_told_at_once_and_the_solution_plays_with_its_reasons(local, visit):
    found, wrong = with_a_wrong_move(3)
    await store(local, found)
    ann = await local.client()
    puzzle = await ann.ask("puzzle", draw=3)
    table = Table(page := await visit(f"/game/{puzzle['game']}", url=local.url, token=ann.token, **STILL_PHONE))
    prompt = page.locator(".prompt")
    await table.reaches(1)
    await expect(page.locator("[data-stock-card]")).to_have_count(len(found.board.talon))
    await play(table, wrong)
    await expect(prompt).to_contain_text("no way is left")
    rating = (await ann.ask("puzzle_stats"))["rating"]
    await expect(table.figure("rating")).to_contain_text(str(rating))

    await page.reload()
    await table.tool("Solution").tap()
    for number in range(1, len(found.reasons) + 1):
        await table.tool("Step on").evaluate("(button) => button.click()")
        await expect(prompt).to_contain_text(re.compile(rf"[{number}-9]\. "))
    await expect(prompt).to_contain_text("A card turns up.")
    await expect(table[found.board.down[found.board.column_of(found.solution[-1].card)][-1]]).to_be_visible()
    await assert_accessible(page)

    await table.tool("Try again").tap()
    await table.advances()
    await play(table, await solution(local, puzzle))
    await expect(prompt).to_have_text("Solved! Only your first try is rated.")
    await expect(table.figure("rating")).to_contain_text(str(rating))


async def test_a_tap_does_not_choose_between_home_and_a_column(local, visit):
    found, card = next(
        (found, card)
        for found in (cut(1, number) for number in range(100))
        for card, piles in legal_moves(found.board).items()
        if {pile[0] for pile in piles} == {"f", "t"}
    )
    await store(local, found)
    table = Table(await visit("/puzzles", url=local.url, **STILL_PHONE))
    await table.reaches(1)
    await table.tap(card)
    await expect(table.page.locator(".selected")).to_have_count(1)
    await table.tap(column := legal_moves(found.board)[card][-1])
    await table.advances()
    assert (await table.piles())[card] == column


async def test_a_streak_counts_and_the_daily_puzzle_has_a_line_to_share(local, visit):
    await store(local, *seeded(900, 1000))
    today = local.node.context.evolve(Puzzle, daily_puzzle_id(day_of(local.now())), None, cut(1))
    await local.store.log.append(today)
    line = await solution(local, {"puzzle": today.id})
    table = Table(page := await visit("/learn", url=local.url, timezone_id="UTC", **STILL_PHONE, **CLIPBOARD))
    await page.get_by_role("link", name="Puzzle streak").tap()
    await table.reaches(1)
    await play(table, line)
    await expect(table.figure("streak")).to_have_text("1")
    await table.tool("Next").tap()
    await table.reaches(1)

    await page.get_by_role("link", name="Back to Learn").tap()
    await expect(page.get_by_role("link", name="Puzzle streak")).to_contain_text("Best: 1")
    await page.get_by_role("link", name="Daily puzzle").tap()
    await table.reaches(1)
    await play(table, line)
    await table.tool("Share").tap()
    await expect(table.toast).to_have_text("Copied.")
    shared = await page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(rf"Klondike puzzle [\d-]+ · Solved in [\d:]+ · \d+ moves {local.url}/puzzles/daily", shared)
