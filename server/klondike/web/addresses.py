"""Where a request comes from, and where the server can be reached."""

import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import TypeAlias

Network: TypeAlias = IPv4Network | IPv6Network

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")  # Azure's gateways and IIS append a port.


def client_address(peer: str, forwarded_for: str, trusted: Sequence[Network]) -> str:
    """The nearest hop that is not a trusted proxy. That hop could have forged any earlier entry of the header."""
    address = _parsed(peer)
    for hop in reversed(forwarded_for.split(",")):
        if not (is_trusted(str(address), trusted) and (earlier := _parsed(hop))):
            break
        address = earlier
    # One IPv6 subscriber has a whole /64.
    return str(IPv6Network((address, 64), strict=False) if isinstance(address, IPv6Address) else address)


def is_trusted(peer: str, trusted: Sequence[Network]) -> bool:
    address = _parsed(peer)
    return address is not None and any(address in proxies for proxies in trusted)


def is_local(peer: str, host: str) -> bool:
    """Whether the request comes from this machine, and its Host header names this machine too."""
    addresses = _parsed(peer), _parsed("::1" if host.partition(":")[0] == "localhost" else host)
    return all(address and address.is_loopback for address in addresses)


def origin_is_own(origin: str, host: str, public_url: str | None) -> bool:
    """Programs send no Origin; a browser sends that of the page, which must be one of ours."""
    scheme = origin.lower().partition("://")[0]
    own = {_host_and_port(url) for url in (f"{scheme}://{host}", public_url) if url}
    return not origin or (scheme in _DEFAULT_PORTS and _host_and_port(origin) in own)


def _host_and_port(url: str) -> str:
    """In lower case and without a default port, as a browser writes them."""
    scheme, _, place = url.lower().partition("://")
    return place.partition("/")[0].removesuffix(_DEFAULT_PORTS.get(scheme, ""))


def urls(host: str, port: int, guess: bool) -> list[str]:
    """The URL for this machine. With `guess`, a server on every interface adds its likely URL on the network."""
    hosts = [host]
    if host in ("0.0.0.0", "::", ""):
        hosts = ["localhost", own] if guess and (own := _own_address()) else ["localhost"]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]


def _own_address() -> str | None:
    # Connecting a UDP socket only picks a route; nothing is sent. The address is one reserved for documentation.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname() or None


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    if found := _WITH_PORT.fullmatch(text := text.strip()):
        text = found[1] or found[2] or ""
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
