"""docker-compose.yml as Compose reads it, and its settings as the real programs take them. No container is run."""

import json
import re
import shlex
import subprocess
import sys
from ipaddress import ip_address, ip_network
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from klondike.web.addresses import urls
from tests.deployment.caddy import CADDYFILE, ROOT, Caddy, home_in
from tests.support import needs
from tests.support.postgres import sql
from tests.support.servers import ENVIRONMENT, eventually, fetch, klondike

EXAMPLE = (ROOT / ".env.example").read_text()
DOCKERFILE = (ROOT / "Dockerfile").read_text()
PASSWORD = 'p@ss/w:rd #1 %41 $HOME "é"'
FILLED_IN = EXAMPLE.replace("POSTGRES_PASSWORD=''", f"POSTGRES_PASSWORD='{PASSWORD}'")
CLUSTER = FILLED_IN + "COMPOSE_PROFILES=cluster\n"


def command_of(caddy, verb):
    """The service's command, with this machine's paths."""
    *shell, script = caddy["command"]
    script = script.replace("caddy run", f"{needs.caddy()} {verb}")
    return [*shell, script.replace(caddy["volumes"][0]["target"], shlex.quote(str(CADDYFILE)))]


def published(config):
    return {
        (name, port.get("host_ip"), port["published"])
        for name, service in config["services"].items()
        for port in service.get("ports", [])
    }


def test_there_is_no_built_in_password(compose):
    for settings in "", EXAMPLE:
        with pytest.raises(ValueError, match=r"POSTGRES_PASSWORD.*set it in \.env"):
            compose(settings)


def test_by_default_one_node_waits_for_a_database_that_only_it_can_reach(compose):
    config = compose(FILLED_IN)
    assert set(config["services"]) == {"node1", "database", "backup"}
    node, database = config["services"]["node1"], config["services"]["database"]
    assert published(config) == {("node1", "127.0.0.1", "8000")}
    assert all(config["networks"][name].get("internal") for name in database["networks"])
    assert set(database["networks"]) <= set(node["networks"])
    assert node["depends_on"]["database"]["condition"] == "service_healthy"
    assert "pg_isready" in database["healthcheck"]["test"]
    assert [(volume["type"], volume["target"]) for volume in database["volumes"]] == [
        ("volume", "/var/lib/postgresql/data")
    ]


@pytest.mark.parametrize("network", ["", "KLONDIKE_NETWORK=10.9.8"])
def test_the_nodes_of_a_cluster_are_alike_and_trust_caddy_alone(compose, network):
    config = compose(CLUSTER + network)
    first, second, caddy = (config["services"][name] for name in ("node1", "node2", "caddy"))
    assert published(config) == {("node1", "127.0.0.1", "8000"), ("caddy", None, "80"), ("caddy", None, "443")}
    assert first["environment"] == second["environment"]
    (front,) = config["networks"]["front"]["ipam"]["config"]
    trusted = ip_address(first["environment"]["KLONDIKE_TRUSTED_PROXIES"])
    assert caddy["networks"] == {"edge": None, "front": {"ipv4_address": str(trusted)}}
    assert config["networks"]["edge"]["enable_ipv6"]
    assert "edge" not in first["networks"]
    assert trusted in ip_network(front["subnet"])
    assert trusted not in ip_network(front["ip_range"])
    assert trusted != ip_address(front["gateway"])


def test_the_example_names_every_setting_and_each_is_valid(compose):
    named = set(re.findall(r"^#?([A-Z_]+)=", EXAMPLE, re.MULTILINE))
    assert named == {"COMPOSE_PROFILES", *re.findall(r"\$\{(\w+)", (ROOT / "docker-compose.yml").read_text())}
    services = compose(re.sub(r"^#(?=[A-Z])", "", FILLED_IN, flags=re.MULTILINE))["services"]
    assert services["node2"]["environment"]["KLONDIKE_PUBLIC_URL"] == "https://cards.example.org"


@pytest.mark.parametrize(
    ("public_url", "port"), [("", 80), ("https://cards.example.org", 443), ("https://a.org/b/", 443)]
)
def test_caddy_reads_its_settings_and_finds_both_nodes(compose, tmp_path, public_url, port):
    caddy = compose(f"{CLUSTER}KLONDIKE_PUBLIC_URL={public_url}")["services"]["caddy"]
    assert Path(caddy["volumes"][0]["source"]) == CADDYFILE
    command = command_of(caddy, "adapt")  # It only translates the file.
    adapted = subprocess.check_output(command, env=home_in(tmp_path) | caddy["environment"], text=True)
    assert '"path"' not in adapted
    (site,) = json.loads(adapted)["apps"]["http"]["servers"].values()
    assert site["listen"] == [f"0.0.0.0:{port}"]
    assert re.findall(r'"dial":"(.*?)"', adapted) == [f"{node}:8000" for node in caddy["depends_on"]]
    assert '"passive"' not in adapted  # Such checks let one visitor's failed request take a node out.
    assert json.loads(adapted)["admin"] == {"disabled": True}


async def test_caddy_and_a_node_serve_under_a_path(compose, start_server, tmp_path, monkeypatch):
    async with Caddy(tmp_path) as caddy:
        services = compose(f"{CLUSTER}KLONDIKE_PUBLIC_URL={caddy.url}/club/cards")["services"]
        for name, value in services["node1"]["environment"].items():
            monkeypatch.setitem(ENVIRONMENT, name, value)
        node = await start_server()
        await caddy.start(node, command=command_of(services["caddy"], "run"), **services["caddy"]["environment"])
        assert (await fetch(caddy.port, "/")).headers["location"] == "/club/cards/"
        page = (await fetch(caddy.port, "/club/cards/deal/1")).body.decode()
        for path in re.findall(r'(?:src|href)="(.+?)"', page):
            assert (await fetch(caddy.port, path)).status == 200, path
        player = await caddy.client(root="/club/cards", origin=caddy.url)
        code = re.search(rf"{caddy.url}/club/cards/claim/(\w+)", node.log.read_text())[1]
        await player.ask("claim", code=code, name="Olga", password="a long password")
        # The defaults of Compose must leave every setting to the owner.
        assert not any(each["fixed"] for each in (await player.ask("owner_site"))["settings"].values())


@pytest.mark.unmigrated
async def test_a_node_signs_in_to_its_database_with_any_password(compose, start_server, postgres_url, monkeypatch):
    services = compose(FILLED_IN)["services"]
    assert services["database"]["environment"]["POSTGRES_PASSWORD"] == PASSWORD
    role = urlsplit(postgres_url).path[1:]
    await sql(postgres_url, f"CREATE ROLE {role} LOGIN PASSWORD '{PASSWORD}'")
    await sql(postgres_url, f"ALTER DATABASE {role} OWNER TO {role}")
    rules = Path((await sql(postgres_url, "SHOW hba_file"))[0][0])
    rules.write_text(f"host all {role} 127.0.0.1/32 md5\n{rules.read_text()}")
    await sql(postgres_url, "SELECT pg_reload_conf()")
    url = postgres_url.replace("klondike@", f"{role}@")

    for name, value in services["node1"]["environment"].items():
        monkeypatch.setitem(ENVIRONMENT, name, value)
    player = await (await start_server(url)).client()
    assert json.loads(player.frames[0])["public_url"] is None
    assert (await player.game(80, "draw"))["moves"] == 1
    refused = await klondike("check", "--database", url, env=ENVIRONMENT | {"PGPASSWORD": "another"})
    assert "password authentication failed" in refused.stderr


def test_the_image_is_built_from_what_docker_is_sent_and_does_not_run_as_root():
    copies = re.findall(r"^COPY (?!--from)(.+) \S+$", DOCKERFILE, re.MULTILINE)
    copied = {source for sources in copies for source in sources.split()}
    assert copied == set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
    assert all((ROOT / source).exists() for source in copied)
    assert int(re.findall(r"^USER (\d+)$", DOCKERFILE.rpartition("\nFROM ")[2], re.MULTILINE)[-1]) > 0


async def test_the_image_guesses_no_address_for_an_invitation(start_server, monkeypatch):
    monkeypatch.setitem(ENVIRONMENT, *re.search(r"(KLONDIKE_GUESS_ADDRESS)=(\w+)", DOCKERFILE).groups())
    server = await start_server()
    await server.stop()
    refused = await klondike("invite", "--database", server.database)
    assert (refused.returncode, refused.stdout, "KLONDIKE_PUBLIC_URL" in refused.stderr) == (1, "", True)
    given = await klondike("invite", "--public-url", "https://cards.example.org", "--database", server.database)
    assert given.stdout.startswith("https://cards.example.org/join/")
    assert urls("0.0.0.0", 8000, guess=False) == ["http://localhost:8000"]


async def test_the_images_health_check_follows_the_database(start_server, postgres_url):
    server = await start_server(postgres_url)
    _, *arguments = json.loads(re.search(r"^HEALTHCHECK .* CMD (.+)", DOCKERFILE, re.MULTILINE)[1])

    def status():
        return subprocess.call([sys.executable, *arguments], env={"KLONDIKE_PORT": str(server.port)})

    assert status() == 0
    await sql(postgres_url, "ALTER TABLE instance RENAME TO elsewhere")
    await eventually(lambda: status() == 1)
