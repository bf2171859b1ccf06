"""Getting about the site as a player does."""

import re


async def go_to(page, place, *links):
    """Opens one of the five places, and follows links there: `go_to(page, "Me", "Statistics")`.

    A game on a narrow screen keeps the places in its menu.
    """
    tab, menu = page.get_by_role("navigation", name="Site"), page.get_by_role("button", name="Menu")
    await tab.or_(menu).first.wait_for()
    if not await tab.is_visible():
        await menu.click()
    await tab.last.get_by_role("link", name=re.compile(f"^{place}")).click()
    for link in links:
        await page.get_by_role("main").get_by_role("link", name=re.compile(f"^{link}")).click()
