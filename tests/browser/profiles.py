"""Opens each page of a test in an empty browser profile, and records the page's faults."""

import json
from urllib.parse import urlsplit

from tests.browser.chromium import DESKTOP, PATIENCE_MS

# Hides the cards' artwork, which costs a third of Chromium's time in a test. Their boxes, names and motion stay.
_PLAIN_CARDS = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`#deck-shapes, .card .deck-card { display: none !important }
    .card { will-change: auto !important }`);
  document.adoptedStyleSheets = [sheet];
}"""

# A service worker would hide requests from a test's routes. The tests of `offline/` allow one.
_NO_WORKER = {"service_workers": "block"}


class Profiles:
    """It notes a fault when a page throws, breaks the content policy or calls another host."""

    def __init__(self, browser):
        self._browser, self._contexts, self.faults = browser, [], []

    async def open(self, url, stored, wire, artwork, options):
        """The page finds only `stored` in its storage. `options` are Playwright's, for a context."""
        self._contexts.append(context := await self._browser.new_context(**DESKTOP | _NO_WORKER | options))
        context.set_default_timeout(PATIENCE_MS)
        hosts = ("", urlsplit(url).netloc)
        context.on("weberror", lambda fault: self.faults.append(fault.error.stack))
        context.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        context.on("request", lambda request: urlsplit(request.url).netloc in hosts or self.faults.append(request.url))
        if not artwork:
            await context.add_init_script(_PLAIN_CARDS)
        if wire:
            await context.route_web_socket("**/ws", wire.connect)
        page = await context.new_page()
        async with await page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})"):
            await page.goto(url)
        return page

    async def close(self):
        for context in self._contexts:
            await context.close()
