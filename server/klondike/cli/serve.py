"""`klondike serve`."""

import logging
import signal
from contextlib import nullcontext
from enum import StrEnum
from ipaddress import ip_network
from typing import TYPE_CHECKING, Annotated, Any

import typer

from klondike.cli.databases import DatabaseOption, database_for
from klondike.cli.logs import LogFormat, start_logging
from klondike.cli.site import (
    GuessAddressOption,
    PublicUrlOption,
    Switch,
    checked_public_url,
    checked_settings,
    print_qr,
)
from klondike.errors import BadRequest

if TYPE_CHECKING:
    from klondike.node import Node
    from klondike.runtime.limits import Limits
    from klondike.runtime.settings import Setting
    from klondike.store.databases.base import Database
    from klondike.web.site import Site

logger = logging.getLogger("klondike")


class Access(StrEnum):
    open = "open"
    invite = "invite"


def _option(name: str, text: str, **more: Any) -> Any:
    return typer.Option(envvar=f"KLONDIKE_{name}", help=text, **more)


def serve(
    host: Annotated[str, _option("HOST", "0.0.0.0 lets in other machines.")] = "127.0.0.1",
    port: Annotated[int, _option("PORT", "0 picks a free one.", min=0, max=65535)] = 8000,
    database: DatabaseOption = None,
    public_url: PublicUrlOption = None,
    guess_address: GuessAddressOption = Switch.on,
    access: Annotated[Access | None, _option("ACCESS", "With invite, a newcomer needs an invitation.")] = None,
    site_name: Annotated[str | None, _option("SITE_NAME", "In the header, titles and link previews.")] = None,
    welcome: Annotated[str | None, _option("WELCOME", "A line that greets visitors.")] = None,
    language: Annotated[str | None, _option("LANGUAGE", "Such as de. By default, each browser's own.")] = None,
    time_zone: Annotated[str | None, _option("TIME_ZONE", "Such as Europe/Berlin. By default, UTC.")] = None,
    backups: Annotated[Switch, _option("BACKUPS", "Of SQLite: daily, and before an upgrade.")] = Switch.on,
    trusted_proxies: Annotated[
        str, _option("TRUSTED_PROXIES", "Addresses or networks, with commas, whose X-Forwarded-For is believed.")
    ] = "",
    rate_limits: Annotated[Switch, _option("RATE_LIMITS", "Off is for load tests.")] = Switch.on,
    solver_workers: Annotated[
        int, _option("SOLVER_WORKERS", "Processes for hints, and as many for reviews.", min=1)
    ] = 1,
    metrics_port: Annotated[int | None, _option("METRICS_PORT", "Serve Prometheus here.", min=1, max=65535)] = None,
    metrics_host: Annotated[str, _option("METRICS_HOST", "The interface for metrics.")] = "127.0.0.1",
    log_format: Annotated[LogFormat, _option("LOG_FORMAT", "How lines are logged.")] = LogFormat.text,
) -> None:
    """Migrate the database, then serve the game until Ctrl+C or SIGTERM."""
    import asyncio

    import uvloop

    from klondike.runtime.limits import Limits
    from klondike.store.databases.sqlite import Sqlite, sole_use
    from klondike.web.site import Site

    public_url = checked_public_url(public_url)
    options = checked_settings(
        {"name": site_name, "welcome": welcome, "access": access, "language": language, "time_zone": time_zone}
    )
    try:
        proxies = [ip_network(each, strict=False) for each in trusted_proxies.replace(",", " ").split()]
    except ValueError as error:
        raise BadRequest(f"--trusted-proxies: {error}.") from None
    site = Site(host, port, public_url, proxies, metrics_host, metrics_port, guess_address is Switch.on)
    limits = Limits() if rate_limits is Switch.on else Limits.lifted()
    start_logging(log_format)
    served = database_for(database, create=True, serving=True)
    # Two servers on one SQLite file would not hear of each other's moves.
    alone = sole_use(served.path) if isinstance(served, Sqlite) else nullcontext()
    with alone, asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
        runner.run(_run(served, site, options, limits, solver_workers, backups is Switch.on))


async def _run(
    database: "Database",
    site: "Site",
    options: "dict[Setting, str]",
    limits: "Limits",
    solver_workers: int,
    backs_up: bool,
) -> None:
    import asyncio

    from klondike.cli import tuning
    from klondike.node import Node
    from klondike.runtime.context import Context
    from klondike.store import Store
    from klondike.store.queries import invitations
    from klondike.web.server import WebServer

    store = await Store.open(database, serving=True, backs_up=backs_up)
    node = Node(Context(store, limits, solver_workers=solver_workers, public_url=site.public_url, options=options))
    server, stopping = WebServer(node, site), asyncio.Event()
    for each in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(each, stopping.set)
    try:
        port = await server.start()
        node.start()
        tuning.tune()
        tuning.tune_collector()
        here, for_others = _announce(site, port, database)
        node.context.tasks.start(store.write(invitations.set_site_url, for_others))
        node.context.tasks.start(_offer(node, for_others or here))
        if node.context.invite_only:
            logger.info("A newcomer needs an invitation: `klondike invite` prints one.")
        await stopping.wait()
        logger.info("Stopping.")
    finally:
        await server.stop()
        await node.stop()


def _announce(site: "Site", port: int, database: "Database") -> tuple[str, str | None]:
    """Returns the address on this machine, and the one to give to others if that is known."""
    from klondike.engine.levels import INTERPRETED
    from klondike.solver import COMPILED
    from klondike.web.addresses import urls

    here, *elsewhere = urls(site.host, port, site.guess_address)
    logger.info("Games are saved in %s", database.name)
    if not COMPILED:
        logger.warning(INTERPRETED)
    logger.info("Play at %s", here + site.root)
    if url := site.public_url or next(iter(elsewhere), None):
        logger.info("Friends can join at %s", url)
        print_qr(url)
    return here + site.root, url or (here if site.guess_address else None)


async def _offer(node: "Node", url: str) -> None:
    if code := await node.site.ownership.offer():
        logger.info("This site has no owner yet. To become its owner, open %s/claim/%s", url, code)
