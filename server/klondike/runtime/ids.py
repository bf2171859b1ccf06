"""Short ids that can be read aloud or put in a link."""

import hmac
import re
import secrets

LETTERS = "abcdefghijkmnopqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ"  # No letter looks like 0 or 1.
ALPHABET = LETTERS + "23456789"


def random_id() -> str:
    return _spelt(secrets.randbits(128))


def derived_id(secret: bytes, *parts: str) -> str:
    """The same request always gives the same id, so a resend finds what it made. Nobody else can guess the id."""
    return _spelt(int.from_bytes(hmac.digest(secret, "\0".join(parts).encode(), "sha256")))


def could_be_id(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z0-9]{1,32}", text) is not None


def _spelt(number: int) -> str:
    """Twelve characters, 70 bits. The first is a letter, so that no id reads as a deal number."""
    number, first = divmod(number, len(LETTERS))
    return LETTERS[first] + "".join(ALPHABET[number // len(ALPHABET) ** place % len(ALPHABET)] for place in range(11))
