import json
import re
from importlib.metadata import version

import pytest
import segno

from klondike.cli.site import print_qr
from tests.support.servers import ENVIRONMENT, PROGRAM, eventually, fetch, free_port, klondike


def complaint(run):
    assert run.returncode != 0
    (line,) = run.stderr.splitlines()
    return line


async def test_the_version_is_the_packages():
    run = await klondike("--version")
    assert (run.returncode, run.stdout) == (0, f"klondike {version('klondike-server')}\n")


async def test_a_taken_port_is_one_line(shared_server, sqlite_url):
    settings = ENVIRONMENT | {"KLONDIKE_PORT": str(shared_server.port), "KLONDIKE_DATABASE": sqlite_url}
    assert f"port {shared_server.port}: Address already in use" in complaint(await klondike("serve", env=settings))


async def test_a_second_server_on_one_file_is_refused_under_any_name(start_server, tmp_path):
    server = await start_server(str(tmp_path / "games.db"))
    (tmp_path / "link.db").symlink_to("games.db")
    for name in "sqlite:///games.db?timeout=20", "link.db":
        assert "A server is using" in complaint(await klondike("serve", "--port", 0, "--database", name, cwd=tmp_path))
    await server.kill()
    await server.start()
    assert server.log.read_text().count("games.db is new") == 1


async def test_an_unreachable_database_is_one_line_without_its_password():
    line = complaint(await klondike("serve", "--database", f"postgres://ann:hunter2@127.0.0.1:{free_port()}/cards"))
    assert "Cannot use the database" in line
    assert "hunter2" not in line


@pytest.mark.unmigrated
async def test_only_a_server_or_an_import_sets_up_a_database(database_url, tmp_path):
    (tmp_path / "klondike.db").touch()
    assert "not one of Klondike's" in complaint(await klondike("check", "--database", database_url))


async def test_a_file_that_is_no_database_is_one_line_and_is_left_alone(tmp_path):
    (path := tmp_path / "notes.txt").write_text("my notes\n" * 100)
    assert "not a database" in complaint(await klondike("serve", "--database", f"sqlite:///{path}"))
    assert path.read_text() == "my notes\n" * 100


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["serve", "--database", "mysql://here"], "sqlite:///"),
        (["serve", "--database", "."], "is a folder"),
        (["serve", "--port", "99999"], "--port"),
        (["serve", "--public-url", "cards.example"], "--public-url"),
        (["serve", "--public-url", "https://example.org/a/../b"], "--public-url"),
        (["serve", "--site-name", "x" * 41], "40"),
        (["serve", "--welcome", "\x1b[2J"], "--welcome"),
        (["serve", "--trusted-proxies", "caddy"], "'caddy'"),
        (["check", "--database", "sqlite:///typo.db"], "no database at typo.db"),
        (["check", "--database", "sqlite:///~nobody-here/k.db"], "no database"),
        (["check", "--database", "sqlite:///" + "x" * 300], "too long"),
        (["check", "--database", "postgres://127.0.0.1:99999/cards"], "malformed"),
        (["serve", "--prot", "1"], "--prot"),
        (["shuffle"], "shuffle"),
    ],
)
async def test_a_mistake_is_one_line(arguments, cause, tmp_path):
    assert cause in complaint(await klondike(*arguments, cwd=tmp_path))
    assert list(tmp_path.iterdir()) == []


async def test_metrics_have_their_own_port_and_json_logs_hold_no_secret(start_server):
    port = free_port()
    server = await start_server(None, "--metrics-port", port, "--log-format", "json")
    ann = await server.client()
    await ann.ask("register", name="Ann", password="correct horse")
    await ann.refused("forbidden", "sign_in", name="Ann", password="wrong horse")
    await ann.game(1, "draw", "draw")
    metrics = (await fetch(port, "/metrics")).body.decode()
    assert 'klondike_commands_total{outcome="ok",type="play"} 2.0' in metrics
    for name in ("command_seconds_bucket", "batch_size_count 3.0", "connections 1.0", "solver_queue"):
        assert f"klondike_{name}" in metrics
    assert (await fetch(server.port, "/metrics")).status == 404
    await eventually(lambda: "Play at" in server.log.read_text())
    await server.stop()
    assert f"Play at {server.url}" in [json.loads(line)["message"] for line in server.log.read_text().splitlines()]
    assert not any(secret in server.log.read_text() for secret in (ann.token, "horse"))


@pytest.mark.unmigrated
async def test_the_installed_program_serves_without_the_tests_economies(start_server):
    server = await start_server(program=PROGRAM)
    assert b"<title>Klondike" in (await fetch(server.port, "/")).body
    await (ann := await server.client()).ask("register", name="Ann", password="correct horse")
    assert (await (await server.client()).sign_in("Ann", "correct horse")).player == ann.player
    assert (await ann.game(80, "draw"))["moves"] == 1
    assert await server.stop() == 0


def test_a_qr_code_is_printed_to_a_terminal_only(capsys, monkeypatch):
    print_qr(url := "http://192.168.1.20:8000")
    assert not capsys.readouterr().err
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    print_qr(url)
    lines = re.findall("[ ▄▀█]+", capsys.readouterr().err)
    dark = [[each not in light for each in line] for line in lines for light in ("▀█", "▄█")]
    assert dark[:-1] == [list(row) for row in segno.make_qr(url).matrix_iter(border=2)]
