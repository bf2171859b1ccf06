"""The one page that every screen's address gives: client/index.html, with what saves the browser a round trip."""

import base64
import hashlib
import html
import json
import posixpath
import re
from http import HTTPStatus

from websockets.http11 import Request, Response

from klondike.game.rulebook import RULEBOOK
from klondike.phrases import phrase
from klondike.web.files import TYPES, Files
from klondike.web.languages import LANGUAGES, MARKED, language_of
from klondike.web.previews import Previews
from klondike.web.responses import POLICY, Document, listed
from klondike.web.site import Site

ROUTES = "/app/routes.js"
_NO_PAGE = phrase("There is no page at this address.")
_SHEET = re.compile(r'<link rel="stylesheet" href="(.+?)">\s*')
_CLASSIC_SCRIPT = re.compile(r'<script src="(.+?)"></script>')


class Pages:
    def __init__(self, files: Files, previews: Previews, site: Site) -> None:
        self._files, self._previews, self._site = files, previews, site
        page = files.text("/index.html")
        self._marked = list(MARKED.finditer(page))  # Before scripts are put in, which have braces of their own.
        files.add("/first.css", "".join(map(files.text, _SHEET.findall(page))).encode())
        page = _SHEET.sub("", page).replace("</head>", '<link rel="stylesheet" href="/first.css"></head>')
        scripts = [files.text(path) for path in _CLASSIC_SCRIPT.findall(page)]
        self._policy = POLICY.replace("script-src", " ".join(["script-src", *map(_allowance, scripts)]))
        page = re.sub(r'="(/[\w/-]+\.(?:js|css))"', rf'="{files.edition}\1"', page).replace('="/', f'="{site.root}/')
        self._page = _CLASSIC_SCRIPT.sub(lambda _: f"<script>{scripts.pop(0)}</script>", page)

        routes = files.text(ROUTES)
        paths = re.findall(r'^  "(/[^"]*)":', routes, re.MULTILINE)
        self._screens = re.compile("|".join(re.sub(r":\w+", "[^/.]+", path).rstrip("/") + "/?" for path in paths))
        self._preloads = {
            re.compile(re.sub(r":\w+", "[^/]+", path) + "/?"): site.root + files.edition + module
            for path, relative in re.findall(r'^  "(/[^"]*)": \(\) =>\s+import\("(.+?)"\)', routes, re.MULTILINE)
            if not files.packs.comes_first(module := posixpath.normpath(f"{ROUTES}/../{relative}"))
        }

    def __contains__(self, path: str) -> bool:
        return bool(self._screens.fullmatch(path))

    async def answer(self, request: Request, path: str | None, url: str | None, invite_only: bool) -> Response:
        """An address that is no screen's, or is outside the site's path, gets the page too, which then says so."""
        screen = path if path and path in self else None
        site = {"name": self._site.name, "welcome": self._site.welcome, "root": self._site.root, "url": url}
        packs = (pack for route, pack in self._preloads.items() if route.fullmatch(screen or ""))
        language = language_of(request)
        texts = await self._files.translations(language)
        catalogue = f'<script defer src="{self._site.root}{self._files.edition}/locales/{language}.js"></script>'
        fields = {
            '<html lang="en">': f'<html lang="{language}">',
            "<!-- catalogue -->": catalogue if texts else "",
            **{found[0]: html.escape(str(texts.get(found[1], found[1]))) for found in self._marked},
            "$name": html.escape(self._site.name),
            "<!-- data -->": _data(site=site | {"inviteOnly": invite_only, "languages": LANGUAGES}, rulebook=RULEBOOK),
            "<!-- preview -->": await self._previews.tags(
                screen, request.path.partition("?")[2], url or _origin(request), texts
            ),
            "<!-- missing -->": ""
            if screen
            else f'<p class="waiting">{html.escape(str(_NO_PAGE.translated(texts)))}</p>',
            "<!-- screen -->": "".join(f'<link rel="modulepreload" href="{pack}">' for pack in packs),
        }
        page = re.sub("|".join(map(re.escape, fields)), lambda found: fields[found[0]], self._page)
        status = HTTPStatus.OK if screen else HTTPStatus.NOT_FOUND
        return Document(TYPES[".html"], page.encode()).answer(
            request, policy=self._policy, vary=", Accept-Language, Cookie", status=status
        )


def _origin(request: Request) -> str:
    return f"{'https' if listed(request, 'X-Forwarded-Proto') == 'https' else 'http'}://{listed(request, 'Host')}"


def _allowance(script: str) -> str:
    """How the content policy names a script that stands in the page. Browsers read any line's end as a line feed."""
    digest = hashlib.sha256(script.replace("\r\n", "\n").encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"


def _data(**values: object) -> str:
    texts = {name: json.dumps(value).replace("<", "\\u003c") for name, value in values.items()}
    return "".join(f'<script type="application/json" id="{name}">{text}</script>' for name, text in texts.items())
