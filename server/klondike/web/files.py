"""The client's files. They are read once, at start, so no request's path ever reaches the file system."""

import asyncio
import json
import re
from collections.abc import Mapping
from pathlib import Path

from websockets.http11 import Request, Response

from klondike.web import languages
from klondike.web.packs import MAIN, Packs
from klondike.web.responses import FOR_GOOD, Document, digest

TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".po": "text/plain; charset=utf-8",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
FIRST_SCREEN = "/features/play/play-screen.js"
MANIFEST = "/manifest.webmanifest"


class Files:
    """Under `edition`, which changes with any of them, a file may be kept for good, and a module comes as its pack."""

    def __init__(self, folder: Path, site_name: str) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.suffix in TYPES and path.is_file())
        contents = {"/" + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        self._files: dict[str, Document] = {}
        self._texts: dict[str, Mapping[str, object]] = {}
        self._edition = ""
        for path, content in contents.items():
            self.add(path, content)
        self.packs = Packs({path: each for path, each in contents.items() if path.endswith(".js")}, [FIRST_SCREEN])
        self._packed = {MAIN: self._pack(MAIN)}
        self._files["/favicon.ico"] = self._files["/icons/icon-192.png"]
        manifest = json.loads(contents[MANIFEST]) | {"name": site_name, "short_name": site_name}
        self.add(MANIFEST, json.dumps(manifest).encode())

    @property
    def edition(self) -> str:
        if not self._edition:
            hashes = (file.hash for file in (*self._files.values(), self._packed[MAIN]))
            self._edition = f"/v/{digest(''.join(hashes).encode())}"
        return self._edition

    def add(self, path: str, content: bytes) -> None:
        self._files[path], self._edition = Document(TYPES[Path(path).suffix], content), ""

    def text(self, path: str) -> str:
        return self._files[path].content.decode()

    async def translations(self, language: str) -> Mapping[str, object]:
        """A catalogue is read when it is first asked for, which is too slow for the event loop."""
        if language not in self._texts and (catalogue := self._files.get(f"/locales/{language}.po")):
            wider = languages.fallbacks(language)
            inherited = await self.translations(wider[0]) if wider else {}
            self._texts[language] = {**inherited, **await asyncio.to_thread(languages.translations, catalogue.content)}
        return self._texts.get(language, {})

    async def answer(self, request: Request, address: str) -> Response | None:
        path = re.sub(r"^/v/\w+", "", address)
        file = self._files.get(path) or self._packed.get(path)
        if path != address and path in self.packs:
            file = self._packed[path] = self._packed.get(path) or self._pack(path)
        elif not file and re.sub(r"\.js$", ".po", path) in self._files:
            script = languages.script(Path(path).stem, await self.translations(Path(path).stem))
            file = self._packed[path] = Document(TYPES[".js"], script)
        if not file:
            return None
        # A page from before an upgrade gets today's files, but may not keep them under its own edition.
        return file.answer(request, FOR_GOOD if address == self.edition + path else "no-cache")

    def _pack(self, path: str) -> Document:
        return Document(TYPES[".js"], self.packs.pack(path).encode())
