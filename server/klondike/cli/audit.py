"""`klondike check` and `klondike rebuild`."""

import sys
from typing import TYPE_CHECKING

import typer

from klondike.cli.databases import DatabaseOption, database_for, progress_bar, with_node

if TYPE_CHECKING:
    from klondike.services.node import Node
    from klondike.store.audit import Report

FAULTS_SHOWN = 100


def check(database: DatabaseOption = None) -> None:
    """Replay every log, and compare it with the derived tables. A server may be running."""
    report = with_node(database_for(database), lambda node: _replay(node, rebuilding=False))
    _conclude(report, f"{report.events:,} events in {report.streams:,} streams agree with the derived tables.")


def rebuild(database: DatabaseOption = None) -> None:
    """Remake the derived tables from the log. A running server saves no moves meanwhile."""
    report = with_node(database_for(database), lambda node: _replay(node, rebuilding=True))
    _conclude(report, f"Rebuilt from {report.events:,} events in {report.streams:,} streams.")


async def _replay(node: "Node", rebuilding: bool) -> "Report":
    from klondike.store import audit

    database = node.store.database
    total = await database.read(audit.count_events)
    with progress_bar("Replaying") as progress:
        if rebuilding:
            return await database.write(audit.rebuild, lambda done: progress(done, total))
        return await database.snapshot(audit.check, lambda done: progress(done, total))


def _conclude(report: "Report", success: str) -> None:
    if not report.faults:
        print(success)
        return
    for fault in report.faults[:FAULTS_SHOWN]:
        print(fault, file=sys.stderr)
    advice = "`klondike rebuild` mends tables; a damaged log needs a backup."
    print(f"Faults: {len(report.faults):,} in {report.streams:,} streams. {advice}", file=sys.stderr)
    raise typer.Exit(1)
