"""Where a request comes from, and where the server can be reached."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import TypeAlias
from urllib.parse import urlsplit

Network: TypeAlias = IPv4Network | IPv6Network


def client_address(peer: str, forwarded_for: str, trusted: Sequence[Network]) -> str:
    """The nearest hop that is not a trusted proxy. What lies beyond it in the header is that hop's own claim."""
    address = _parsed(peer)
    for hop in reversed(forwarded_for.split(",")):
        if not (address and any(address in proxies for proxies in trusted) and (earlier := _parsed(hop))):
            break
        address = earlier
    # One IPv6 subscriber has a whole /64.
    return str(IPv6Network((address, 64), strict=False) if isinstance(address, IPv6Address) else address)


def origin_is_own(origin: str, host: str, public_url: str | None) -> bool:
    """Programs send no Origin; a browser sends that of the page, which must be one of ours."""
    own = {host.lower(), urlsplit(public_url).netloc.lower() if public_url else None}
    scheme, _, place = origin.lower().partition("://")
    return not origin or (scheme in ("http", "https") and place in own)


def urls(host: str, port: int) -> list[str]:
    """The first is for this machine. On every interface, the second is the one to give to friends."""
    hosts = ["localhost", *filter(None, [_own_address()])] if host in ("0.0.0.0", "::", "") else [host]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]


def _own_address() -> str | None:
    # Connecting a UDP socket only picks a route; nothing is sent. The address is one reserved for documentation.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname() or None


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip().partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
