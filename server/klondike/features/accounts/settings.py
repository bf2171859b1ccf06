"""The settings that follow a player between devices. The page knows what they mean, and the server only bounds them."""

from typing import Annotated

from msgspec import Meta, Struct

from klondike.store.queries.settings import MOST_SETTINGS

_Word = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]+\Z", max_length=32)]
Changes = Annotated[dict[_Word, bool | _Word | None], Meta(max_length=MOST_SETTINGS)]


class PlayerSettings(Struct, tag="settings"):
    settings: dict[str, bool | str]
