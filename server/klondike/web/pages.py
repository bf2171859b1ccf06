"""The page for every screen: client/index.html, filled with data and preloads that save the browser round trips."""

import base64
import hashlib
import html
import json
import re
from http import HTTPStatus

from websockets.http11 import Request, Response

from klondike.game.rulebook import RULEBOOK
from klondike.phrases import LANGUAGES, phrase
from klondike.runtime.settings import Settings
from klondike.web.files import BUNDLE, TYPES, Files
from klondike.web.languages import MARKED, language_of
from klondike.web.previews import Previews
from klondike.web.responses import POLICY, Document, listed
from klondike.web.site import Site

_NO_PAGE = phrase("There is no page at this address.")


class Pages:
    def __init__(self, files: Files, previews: Previews, site: Site, settings: Settings) -> None:
        self._files, self._previews, self._site, self._settings = files, previews, site, settings
        bundle, folder = files.bundle, site.root + BUNDLE
        self._page = files.page.replace('="/', f'="{site.root}/')
        self._policy = POLICY.replace(
            "script-src", " ".join(["script-src", *map(_policy_hash, bundle.inline.values())])
        )
        self._fields = {
            "<!-- script -->": f'<script type="module" src="{folder}{bundle.script}"></script>',
            "<!-- stylesheet -->": f'<link rel="stylesheet" href="{folder}{bundle.stylesheet}">',
            **{f"<!-- {name} -->": f"<script>{code}</script>" for name, code in bundle.inline.items()},
        }
        self._offline_files = [folder + name for name in (bundle.script, bundle.stylesheet, *bundle.offline)]
        self._preloads = {
            _pattern(route): "".join(f'<link rel="modulepreload" href="{folder}{chunk}">' for chunk in chunks)
            for route, chunks in bundle.routes.items()
        }

    def __contains__(self, path: str) -> bool:
        return any(route.fullmatch(path) for route in self._preloads)

    async def answer(self, request: Request, path: str | None, url: str | None) -> Response:
        """An unknown address gets the page too, with status 404. `path` is None outside the site's sub-path."""
        screen = path if path and path in self else None
        settings = self._settings
        site: dict[str, object] = {"name": settings["name"], "welcome": settings["welcome"], "root": self._site.root}
        site |= {"url": url, "inviteOnly": settings["access"] == "invite", "timeZone": settings["time_zone"]}
        language = language_of(request, settings["language"])
        catalogue = await self._files.catalogue(language)
        texts = catalogue.texts if catalogue else {}
        query = request.path.partition("?")[2]
        # The service worker keeps these files with the page.
        offline = [*self._offline_files, *([self._site.root + catalogue.path] if catalogue else [])]
        fields = self._fields | {
            "$name": html.escape(settings["name"]),
            '<html lang="en">': f'<html lang="{language}">',
            **{mark[0]: html.escape(str(texts.get(mark[1], mark[1]))) for mark in MARKED.finditer(self._page)},
            "<!-- data -->": _data(site=site | {"languages": LANGUAGES}, rulebook=RULEBOOK, offline=offline),
            "<!-- preview -->": await self._previews.tags(screen, query, url or _origin(request), texts),
        }
        if catalogue:
            fields["<!-- catalogue -->"] = f'<script defer src="{self._site.root}{catalogue.path}"></script>'
        if screen:
            fields["<!-- screen -->"] = next(tags for route, tags in self._preloads.items() if route.fullmatch(screen))
        else:
            fields["<!-- missing -->"] = f'<p class="waiting">{html.escape(str(_NO_PAGE.translated(texts)))}</p>'
        page = re.sub("|".join(map(re.escape, fields)), lambda found: fields[found[0]], self._page)
        status = HTTPStatus.OK if screen else HTTPStatus.NOT_FOUND
        return Document(TYPES[".html"], page.encode()).answer(
            request, policy=self._policy, vary=", Accept-Language, Cookie", status=status
        )


def _pattern(route: str) -> re.Pattern[str]:
    """A parameter never matches a dot. An address with a dot names a file, or ends in a sentence's full stop."""
    parts = ("[^/.]+" if part.startswith(":") else re.escape(part) for part in route.rstrip("/").split("/"))
    return re.compile("/".join(parts) + "/?")


def _origin(request: Request) -> str:
    return f"{'https' if listed(request, 'X-Forwarded-Proto') == 'https' else 'http'}://{listed(request, 'Host')}"


def _policy_hash(script: str) -> str:
    """The hash by which the content security policy allows an inline script."""
    digest = hashlib.sha256(script.encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"


def _data(**values: object) -> str:
    texts = {name: json.dumps(value).replace("<", "\\u003c") for name, value in values.items()}
    return "".join(f'<script type="application/json" id="{name}">{text}</script>' for name, text in texts.items())
