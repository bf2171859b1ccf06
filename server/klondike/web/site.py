"""Where the site listens, and at which address it is reached."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from klondike.web.addresses import Network


@dataclass(frozen=True)
class Site:
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None
    trusted_proxies: Sequence[Network] = ()
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    guess_address: bool = True  # Whether this machine's address on its network is one that friends can reach.

    @property
    def root(self) -> str:
        """The sub-path that everything is served under, such as `/cards`, or an empty string."""
        return urlsplit(self.public_url or "").path
