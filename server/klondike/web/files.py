"""The client's files. They are read once, at start, so no request's path ever reaches the file system."""

import asyncio
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from websockets.http11 import Request, Response

from klondike.web import languages
from klondike.web.bundle import read_bundle
from klondike.web.responses import FOR_GOOD, Document

TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".map": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
BUNDLE = "/bundle/"
_CATALOGUE = re.compile(r"/locales/([\w-]+)\.\w+\.js")


class Catalogue(NamedTuple):
    texts: Mapping[str, object]
    script: Document
    path: str


class Files:
    """The bundle's files and the catalogues have a hash in their names, so browsers may cache them for good."""

    def __init__(self, folder: Path) -> None:
        self.bundle = read_bundle(folder / "bundle")
        self.page = (folder / "index.html").read_text(encoding="utf-8")
        paths = [folder / "bundle" / name for name in self.bundle.files]
        paths += [path for path in (folder / "icons").iterdir() if path.suffix in TYPES]
        self._files = {
            f"/{path.relative_to(folder).as_posix()}": Document(TYPES[path.suffix], path.read_bytes()) for path in paths
        }
        self._files["/favicon.ico"] = self._files["/icons/icon-192.png"]
        self._files["/service-worker.js"] = Document(TYPES[".js"], self.bundle.worker.encode())
        self._app = json.loads((folder / "manifest.webmanifest").read_bytes())
        self._po_files = {path.stem: path.read_bytes() for path in (folder / "locales").glob("*.po")}
        self._catalogues: dict[str, Catalogue] = {}

    def manifest(self, site_name: str) -> Document:
        app = self._app | {"name": site_name, "short_name": site_name}
        return Document(TYPES[".webmanifest"], json.dumps(app).encode())

    async def catalogue(self, language: str) -> Catalogue | None:
        """English has no catalogue. Each other one is parsed on first use, in a thread, because parsing is slow."""
        if language not in self._catalogues and language in self._po_files:
            self._catalogues[language] = await asyncio.to_thread(self._parse, language)
        return self._catalogues.get(language)

    async def answer(self, request: Request, path: str) -> Response | None:
        if file := self._files.get(path):
            return file.answer(request, FOR_GOOD if path.startswith(BUNDLE) else "no-cache")
        if (named := _CATALOGUE.fullmatch(path)) and (catalogue := await self.catalogue(named[1])):
            # During an upgrade, the page may have come from a node with other translations.
            return catalogue.script.answer(request, FOR_GOOD if path == catalogue.path else "no-cache")
        return None

    def _parse(self, language: str) -> Catalogue:
        texts: dict[str, object] = {}
        for tag in reversed([language, *languages.fallbacks(language)]):
            if tag in self._po_files:
                texts |= languages.translations(self._po_files[tag])
        script = Document(TYPES[".js"], languages.as_javascript(language, texts))
        return Catalogue(texts, script, f"/locales/{language}.{script.hash}.js")
