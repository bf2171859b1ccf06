"""Replay a failure with `pytest tests/simulation -k "test_seed[N]"`, and KLONDIKE_SOAK=1 if N is past the first 25."""

import asyncio
import json
import os
from contextlib import suppress
from pathlib import Path
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from klondike.features.accounts.cleanup import Cleanup
from klondike.features.play.games import Games
from klondike.features.tournaments.rounds import Rounds
from klondike.store.databases.base import Outage
from klondike.store.log import Log
from klondike.store.queries import accounts
from tests.simulation.run import simulate
from tests.simulation.world import Wire

SOAK = os.environ.get("KLONDIKE_SOAK")
TRACES = Path(__file__).parents[2] / "build" / "simulation"


def assert_sound(simulation, caplog, traces=TRACES):
    simulation.faults += [caplog.handler.format(record) for record in caplog.records if record.exc_info]
    has_competed = any(stream.startswith(("duellist/", "entrant/")) for stream, *_ in simulation.log)
    if not simulation.faults and not (len(simulation.log) > 50 and simulation.person.accounts and has_competed):
        simulation.faults.append("too little happened")
    if simulation.faults:
        simulation.save(path := traces / f"{type(simulation.world.database).__name__}-{simulation.seed}.json")
        pytest.fail(f"Seed {simulation.seed} failed, and its trace is in {path}: {simulation.faults[0]}")


def test_a_failure_saves_its_seed_and_trace(monkeypatch, caplog, tmp_path):
    monkeypatch.setattr(Rounds, "ending", Mock(side_effect=KeyError("planted")))
    with pytest.raises(pytest.fail.Exception, match="Seed 1 failed"):
        assert_sound(simulate(1), caplog, tmp_path)
    trace = json.loads((tmp_path / "InMemory-1.json").read_text())
    assert (trace["seed"], "planted" in str(trace["faults"]), len(trace["requests"]) > 50) == (1, True, True)


@pytest.mark.parametrize("seed", range(2000 if SOAK else 25))
def test_seed(seed, caplog):
    assert_sound(simulate(seed), caplog)


@pytest.mark.parametrize("seed", range(2000 if SOAK else 2))
async def test_on_postgres(seed, postgres_url, caplog):
    assert_sound(await asyncio.to_thread(simulate, seed, postgres_url), caplog)


def test_a_seed_replays_exactly():
    one, again = simulate(1), simulate(1)
    assert (one.log, one.sent) == (again.log, again.sent)


def test_it_catches_an_acknowledgement_without_a_commit(monkeypatch):
    append = Log.append

    async def hope_for_the_best(log, *states, also=()):
        with suppress(*[Outage] * (states[0].last.request is not None and states[0].last.version > 1)):
            await asyncio.shield(append(log, *states, also=also))

    monkeypatch.setattr(Log, "append", hope_for_the_best)
    assert any(fault.startswith("acknowledged but not stored") for seed in range(5) for fault in simulate(seed).faults)


def test_it_catches_a_resend_that_is_not_known(monkeypatch):
    monkeypatch.setattr(accounts, "has_receipt", lambda connection, receipt: False)
    monkeypatch.setattr(accounts, "once", lambda connection, receipt, now, change, *rest: change(connection, *rest))
    send, lost = Wire.send_now, set()

    def lose_each_ok_once(wire, frame):
        if json.loads(frame)["type"] == "ok" and frame not in lost:
            lost.add(frame)
            wire.cut()
        send(wire, frame)

    monkeypatch.setattr(Wire, "send_now", lose_each_ok_once)
    assert any(fault.startswith("change_password was refused") for seed in range(20) for fault in simulate(seed).faults)


def test_it_catches_a_merge_that_is_left_out(monkeypatch):
    monkeypatch.setattr(Cleanup, "_merge_streams", lambda *arguments: asyncio.sleep(0))
    assert any(
        fault.startswith("a result stayed with a guest") for seed in range(20) for fault in simulate(seed).faults
    )


def test_it_catches_a_round_that_ends_without_its_game(monkeypatch):
    monkeypatch.setattr(Rounds, "ending", lambda rounds, game: asyncio.sleep(0, []))
    assert any(fault.startswith("a round disagrees") for seed in range(5) for fault in simulate(seed).faults)


def test_it_catches_a_retry_on_the_newer_position(monkeypatch):
    apply = Games._apply

    def on_whatever_is_there(play, game, sent, **options):
        return apply(play, game, replace(sent, version=game.version), **options)

    monkeypatch.setattr(Games, "_apply", on_whatever_is_there)
    assert any(fault.startswith("stored on another position") for seed in range(5) for fault in simulate(seed).faults)
