"""What a chat shows for a link: Open Graph tags. The picture is the same for every link, so it spoils no deal."""

import asyncio
import html
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import unquote

from klondike.errors import Refusal
from klondike.node import Node
from klondike.phrases import Phrase
from klondike.runtime.feature import Preview
from klondike.runtime.limits import Allowance

PATIENCE = 0.5  # In seconds. It is short, because a player who opens the link waits for the preview too.
PICTURE = "/icons/preview.png"


class Previews:
    def __init__(self, node: Node) -> None:
        self._node, self._settings = node, node.context.settings
        self._allowance = Allowance(node.context.limits.previews)

    async def tags(self, path: str | None, query: str, site_url: str, texts: Mapping[str, object]) -> str:
        """A link that no feature describes gets the site's name and welcome. `path` is None for an unknown address."""
        name = self._settings["name"]
        preview = await self._of(path or "/") or Preview(name, self._settings["welcome"])
        title, text = (str(each.translated(texts)) if isinstance(each, Phrase) else each for each in preview)
        fields = {"type": "website", "site_name": name, "title": title, "description": text}
        fields["image"] = site_url + PICTURE
        fields["url"] = site_url + path + (query and f"?{query}") if path else ""
        tags = [f'<meta property="og:{key}" content="{html.escape(value)}">' for key, value in fields.items() if value]
        return "".join(tags) + '<meta name="twitter:card" content="summary_large_image">'

    async def _of(self, path: str) -> Preview | None:
        """Returns None if the link is dead or the database is slow or down, so that the page is still served."""
        if self._node.context.invite_only:
            return Preview(self._settings["name"])
        if path != "/" and self._allowance.take():
            with suppress(Refusal, TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    return await self._node.preview([unquote(part) for part in path.strip("/").split("/")])
        return None
