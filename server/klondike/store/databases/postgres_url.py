"""A PostgreSQL URL as a hosting provider hands it out, sorted into what the driver reads and what the server does.

asyncpg would send every parameter that it does not know to the server, which refuses the connection.
"""

import os
import re
import ssl
from contextlib import suppress
from typing import Any
from urllib.parse import quote, unquote, unquote_plus, urlencode

from klondike.errors import BadRequest

_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_FOR_DRIVER = (
    *("host", "port", "dbname", "database", "user", "password", "passfile", "service", "target_session_attrs"),
    *("sslmode", "sslpassword", "sslnegotiation", "ssl_min_protocol_version", "ssl_max_protocol_version", *_FILES),
    *("krbsrvname", "gsslib", "application_name", "options"),
)
# libpq's keepalive options become the server's, since probes from either end keep a connection open.
_AS_SETTING = {f"keepalives_{each}": f"tcp_keepalives_{each}" for each in ("idle", "interval", "count")}
_TRUE_ALREADY = {"pgbouncer=true", "keepalives=1", "sslsni=1", "gssencmode=disable", "gssencmode=prefer"}

_HOST = r"(?:\[[\w:.%]+\]|[\w.%-]*)(?::\d*)?"
_PARAMETER = rf"(?:(?:{'|'.join(_FOR_DRIVER)})=[^&]*|[\w.-]+=[^&@]*)"
# A password may hold any character unescaped, so it ends at the first @ after which the rest makes sense.
_URL = re.compile(
    rf"postgresql://(?:(?P<user>[^:]*?)(?::(?P<password>.*?))?@)??(?P<hosts>{_HOST}(?:,{_HOST})*)"
    rf"(?P<path>/[^?@]*)?(?:\?(?P<query>(?:{_PARAMETER}(?:&|$))*))?"
)
_OPTION = re.compile(r"(?<!\S)(?:-c\s*|--)([\w.-]+)=((?:\\.|\S)*)")


class PostgresUrl:
    def __init__(self, url: str) -> None:
        parts = _URL.fullmatch(url)
        if not parts or any(int(port) > 65535 for port in re.findall(r":(\d+)(?:,|$)", parts["hosts"])):
            raise BadRequest("The database URL is malformed. Its form is postgresql://USER:PASSWORD@HOST:PORT/NAME.")
        self.warnings: list[str] = []
        query = _parameters(parts["query"] or "")
        place = parts["hosts"] + (parts["path"] or "")
        self.name = f"postgresql://{place}"  # For messages: no user, password or parameter.
        self.timeout = _seconds(query.pop("connect_timeout", "0"))
        self.settings = _take_options(query)  # To be set once connected, if the server knows them.
        self.arguments: dict[str, Any] = {"ssl": self._take_tls(query)}  # For `asyncpg.connect`.

        for_driver = {"application_name": "klondike"}
        for name, value in query.items():
            if name in _FOR_DRIVER:
                for_driver[name] = value
            elif f"{name}={value}" not in _TRUE_ALREADY:
                self.settings[_AS_SETTING.get(name, name)] = value
        login = ":".join(quote(_unescaped(parts[each] or ""), safe="") for each in ("user", "password"))
        self.arguments["dsn"] = f"postgresql://{login}@{place.replace('#', '%23')}?{urlencode(for_driver)}"

    def _take_tls(self, query: dict[str, str]) -> ssl.SSLContext | None:
        """Returns None to leave TLS to the driver, which reads the parameters that remain in `query`."""
        if other := query.pop("ssl", None):  # As drivers for Java and Node spell it.
            modes = {"true": "require", "1": "require", "false": "disable", "0": "disable"}
            query.setdefault("sslmode", modes.get(other, other))
        given = {name: query.get(name) or os.environ.get(f"PG{name.upper()}") for name in ("sslmode", *_FILES)}
        mode, by_system = given["sslmode"], given["sslrootcert"] == "system"
        if query.pop("channel_binding", None) == "require" and not (by_system or mode == "verify-full"):
            query["sslmode"] = "verify-ca" if mode == "verify-ca" else "require"
            self.warnings.append(
                "The driver cannot do channel_binding. The connection is encrypted; to check who answers it too, "
                "add sslrootcert=system to the URL, or sslrootcert=FILE&sslmode=verify-full."
            )
        for name in _FILES[by_system:]:
            if (file := given[name]) and mode != "disable" and not os.access(file, os.R_OK):
                raise BadRequest(f"The database's {name} cannot be read: {file}.")
        if by_system:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # It checks the host's name, as verify-full does.
            context.load_default_certs()
            context.set_alpn_protocols(["postgresql"])
            if given["sslcert"]:
                context.load_cert_chain(given["sslcert"], given["sslkey"], query.get("sslpassword", ""))
            return context
        return None


def _parameters(query: str) -> dict[str, str]:
    """A plus is a space, except in a password."""
    pairs = (each.split("=", 1) for each in query.split("&") if each)
    return {name: (_unescaped if name.endswith("password") else unquote_plus)(value) for name, value in pairs if value}


def _unescaped(text: str) -> str:
    with suppress(UnicodeDecodeError):
        return unquote(text, errors="strict")
    return text


def _seconds(text: str) -> int:
    if not re.fullmatch(r"-?\d{1,9}", text):
        raise BadRequest("The database URL's connect_timeout is a whole number of seconds.")
    return max(int(text), 0)


def _take_options(query: dict[str, str]) -> dict[str, str]:
    """Takes the settings out of `options`, since PgBouncer refuses them there. A provider's proxy may need the rest."""
    options = query.pop("options", "")
    if rest := _OPTION.sub("", options).strip():
        query["options"] = rest
    return {name.replace("-", "_"): re.sub(r"\\(.)", r"\1", value) for name, value in _OPTION.findall(options)}
