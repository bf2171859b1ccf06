"""Sentences for players. The server speaks English, and sends with it what a page needs to say the same in its own."""

import re
from collections.abc import Mapping
from typing import Any, TypeAlias

from msgspec import Struct

_SENTENCES = re.compile(r"\{s\d+\}( \{s\d+\})*")

# Each language's own name, by its BCP 47 tag, such as `pt-PT` or `zh-Hant`. The source's language comes first.
LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "pt": "Português",
    "ja": "日本語",
    "zh": "中文",
}


class Phrase(Struct, frozen=True):
    """`text` is a key of the catalogues in client/locales/, and `values` fill its `{placeholders}`."""

    text: str
    values: dict[str, Any]

    def __str__(self) -> str:
        values = {name: f"{value:,}" if isinstance(value, int) else value for name, value in self.values.items()}
        if _SENTENCES.fullmatch(self.text):  # Japanese and Chinese leave no space after their full stop.
            said = map(str, values.values())
            return "".join(each if each.endswith(("。", "！", "？")) else f"{each} " for each in said).rstrip()
        return self.text.format_map(values) if values else self.text

    def translated(self, texts: Mapping[str, object]) -> "Phrase":
        """Translates on the server, for places where no page runs, such as a link's preview."""
        values = {
            name: each.translated(texts) if isinstance(each, Phrase) else each for name, each in self.values.items()
        }
        return Phrase(str(texts.get(self.text, self.text)), values)


Value: TypeAlias = str | int | Phrase


def phrase(text: str, /, **values: Value) -> Phrase:
    return Phrase(text, values)


def translatable(text: str) -> str:
    """Marks a text for the catalogues where it is not itself the first argument of `phrase` or of a refusal."""
    return text


def sentences(*parts: str | Phrase) -> Phrase:
    """Joins sentences into one phrase, in which each is translated by itself."""
    values = {f"s{index}": phrase(part) if isinstance(part, str) else part for index, part in enumerate(parts)}
    return Phrase(" ".join(f"{{{name}}}" for name in values), values)
