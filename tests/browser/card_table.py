"""The card table as a player meets it: by what is drawn where."""

import time

from playwright.async_api import expect

DRAW, UNDO = {"do": "draw"}, {"do": "undo"}
BOXES = "(elements) => elements.map((element) => element.getBoundingClientRect().toJSON())"

# The pile that each face-up card lies on, going by boxes alone: the nearest one that starts at or above it.
_PILES = """() => {
  const boxes = (name) => [...document.querySelectorAll(`[data-${name}]`)]
    .map((element) => [element.dataset[name], element.getBoundingClientRect()]);
  const piles = boxes("pile");
  return Object.fromEntries(boxes("card").map(([card, at]) => {
    const away = ([, pile]) => Math.abs(pile.x - at.x) - pile.y / 1000;
    return [card, piles.filter(([, pile]) => pile.y <= at.y + 1).sort((a, b) => away(a) - away(b))[0][0]];
  }));
}"""
_POINTS = """(selectors) => selectors.map((selector) => {
  const { x, y, width } = document.querySelector(selector).getBoundingClientRect();
  return [x + width / 2, y + width / 8];
})"""


def move(card, to):
    return {"do": "move", "card": card, "to": to}


async def resize(table, width, height):
    await table.page.set_viewport_size({"width": width, "height": height})
    await table.page.evaluate("async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame); }")


async def box_of(locator):
    """Playwright finds an element and then measures it, and a redraw between the two leaves no box."""
    while not (box := await locator.bounding_box()):
        await expect(locator).to_be_visible()
    return box


def _selector(name):
    return f'[data-{"pile" if name.islower() else "card"}="{name}"]'


class Table:
    """`owner` is a second connection of the same player's, like another tab."""

    def __init__(self, page, owner=None):
        self.page, self.owner, self.version = page, owner, 1
        self.element = page.locator("[data-game]")
        self.dialog = page.get_by_role("dialog")
        self.toast = page.locator(".toast")
        self.trouble = page.locator(".trouble")
        self.spoken = page.get_by_role("log")

    def __getitem__(self, name):
        """A face-up card such as `AS`, or a pile such as `t1`."""
        return self.page.locator(_selector(name))

    def tool(self, name):
        return self.page.get_by_role("banner").get_by_role("button", name=name, exact=True)

    def figure(self, name):
        return self.page.locator(f'[data-figure="{name}"]')

    async def choose(self, command):
        """Runs a command from the game's menu."""
        await self.tool("Menu").click()
        await self.dialog.get_by_role("button", name=command, exact=True).click()

    async def game(self):
        return await self.element.get_attribute("data-game")

    async def reaches(self, version):
        await expect(self.element).to_have_attribute("data-version", str(version))
        self.version = version

    async def advances(self, events=1):
        await self.reaches(self.version + events)

    async def has_status(self, status):
        await expect(self.element).to_have_attribute("data-status", status)

    async def view(self):
        """The game as the server has it."""
        return await self.owner.ask("open_game", game=await self.element.get_attribute("data-game"))

    async def play_elsewhere(self, *line):
        return await self.owner.play(await self.view(), *line)

    async def piles(self):
        return await self.page.evaluate(_PILES)

    async def points(self, *names):
        """Near the top edge of each card or pile, which shows even when it is covered."""
        return await self.page.evaluate(_POINTS, [*map(_selector, names)])

    async def click(self, *names, **options):
        for point in await self.points(*names):
            await self.page.mouse.click(*point, **options)

    async def tap(self, *names):
        for point in await self.points(*names):
            await self.page.touchscreen.tap(*point)

    async def double_tap(self, name):
        """The taps carry their own times, so a slow machine cannot stretch the gap between them."""
        ((x, y),), now = await self.points(name), time.time()
        device = await self.page.context.new_cdp_session(self.page)
        for step, points in enumerate([[{"x": x, "y": y}], []] * 2):
            touch = {"type": "touchStart" if points else "touchEnd", "touchPoints": points}
            await device.send("Input.dispatchTouchEvent", touch | {"timestamp": now + step * 0.05})
        await device.detach()

    async def press(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)

    async def carry(self, card, to, right=0):
        """Drag a card over a pile, or some pixels to the right of it, and keep hold."""
        start, (x, y) = await self.points(card, to)
        await self.page.mouse.move(*start)
        await self.page.mouse.down()
        await self.page.mouse.move(x + right, y)

    async def drag(self, card, to, right=0):
        await self.carry(card, to, right)
        await self.page.mouse.up()

    async def swipe(self, *path):
        """One finger touches the first point, and leaves at the last."""
        device = await self.page.context.new_cdp_session(self.page)
        for index, (x, y) in enumerate(path):
            touch = {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            await device.send("Input.dispatchTouchEvent", touch)
        await device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        await device.detach()

    async def play_by_mouse(self, action):
        await (self.click("stock") if action == DRAW else self.drag(action["card"], action["to"]))

    async def top_card_at(self, x, y):
        return await self.page.evaluate(
            "([x, y]) => document.elementFromPoint(x, y).closest('[data-card]')?.dataset.card", [x, y]
        )
