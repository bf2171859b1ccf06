"""URLs as hosting providers hand them out, against a PostgreSQL on loopback that insists on TLS and a password."""

import asyncio
from urllib.parse import quote

import pytest
from sqlalchemy import text

from klondike.errors import BadRequest
from klondike.store.databases import database_at
from klondike.store.databases.base import Outage
from klondike.store.databases.postgres_url import PostgresUrl
from tests.support.postgres import Cluster, sql

PASSWORD = "hunter2"


@pytest.fixture(scope="module")
async def hosted():
    async with Cluster(tls=True) as cluster:
        await sql(cluster.url("postgres"), f"CREATE ROLE ann LOGIN PASSWORD '{PASSWORD}'")
        await sql(cluster.url("postgres"), 'CREATE ROLE "me@corp" LOGIN')
        yield cluster


@pytest.fixture
def ask(hosted, monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("HOME", str(tmp_path))  # Where a root certificate would be found.

    async def ask(query, select="ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()", login=None, host="localhost"):
        login = f"ann:{PASSWORD}@" if login is None else login
        database = database_at(f"postgres://{login}{host}:{hosted.port}/postgres?{query}", 30)
        assert database.name == f"postgresql://{host}:{hosted.port}/postgres"
        try:
            return await database.read(lambda connection: connection.scalar(text(f"SELECT {select}")))
        finally:
            await database.close()

    yield ask
    assert PASSWORD not in str([record.getMessage() for record in caplog.get_records("call")])


@pytest.mark.parametrize(
    ("query", "warning"),
    [
        ("", None),
        ("sslmode=require&", None),
        ("ssl=true", None),
        ("sslmode=require&connect_timeout=15&keepalives=1&gssencmode=disable&pgbouncer=true", None),
        ("sslmode=require&channel_binding=require", "cannot do channel_binding"),
        ("channel_binding=prefer", None),
        ("sslmode=require&supa=base-pooler.x&connection_limit=1", "ignored: supa, connection_limit."),
    ],
)
async def test_each_parameter_is_honoured_or_named(ask, caplog, query, warning):
    assert await ask(query) is True
    assert [warning in message for message in caplog.messages] == [True] * bool(warning)


@pytest.mark.parametrize(
    ("query", "setting", "value"),
    [
        ("", "application_name", "klondike"),
        ("application_name=cards", "application_name", "cards"),
        ("search_path=cards", "search_path", "cards"),
        ("options=-csearch_path%3Dcards", "search_path", "cards"),
        (r"options=-c+work_mem=5MB+--search-path=a,\+b", "search_path", "a, b"),
        ("options=-e", "datestyle", "ISO, DMY"),
        ("keepalives_idle=31", "tcp_keepalives_idle", "31"),
    ],
)
async def test_settings_reach_the_session(ask, query, setting, value):
    assert await ask(query, f"current_setting('{setting}')") == value


@pytest.mark.parametrize("password", ["p@ss/w:rd#1?", "12/34", "a@b?c=d", "[x]+y z&=", "100%", "%ab", "pässwörd"])
async def test_a_password_works_escaped_or_not(ask, hosted, password):
    await sql(hosted.url("postgres"), f"""ALTER ROLE "me@corp" PASSWORD '{password}'""")
    escaped = quote(password, safe="")
    for query, login in [
        ("sslmode=require", f"me@corp:{password}@"),
        ("", f"me%40corp:{escaped}@"),
        (f"user=me@corp&password={escaped}", ""),
    ]:
        assert await ask(query, "current_user", login) == "me@corp"


@pytest.mark.parametrize("query", ["sslrootcert=system", "sslrootcert=system&sslmode=require&channel_binding=require"])
async def test_the_systems_roots_vouch_for_the_host(ask, hosted, monkeypatch, query):
    with pytest.raises(Outage) as refused:
        await ask(query)
    assert "certificate verify failed" in refused.value.cause
    monkeypatch.setenv("SSL_CERT_FILE", str(hosted.certificate))
    assert await ask(query)
    with pytest.raises(Outage) as refused:
        await ask(query, host="127.0.0.1")
    assert "mismatch" in refused.value.cause


async def test_a_providers_own_root_vouches_for_the_host(ask, hosted):
    assert await ask(f"sslmode=verify-full&sslrootcert={hosted.certificate}")
    with pytest.raises(BadRequest, match=r"sslrootcert cannot be read: missing\.pem"):
        await ask("sslmode=verify-full&sslrootcert=missing.pem")


@pytest.mark.parametrize(
    ("query", "login", "cause"),
    [
        ("sslmode=verify-full", None, "needs a root certificate"),
        ("sslmode=always", None, "`sslmode` parameter must be one of"),
        ("sslmode=disable", None, "no encryption"),
        ("work_mem=lots", None, '"work_mem"'),
        (f"sslmode=require&user=me@corp&password=not-{PASSWORD}", "", "password authentication failed"),
    ],
)
async def test_a_refusal_names_its_cause_and_no_password(ask, query, login, cause):
    with pytest.raises(Outage) as refused:
        await ask(query, login=login)
    assert cause in refused.value.cause
    assert PASSWORD not in refused.value.cause


async def test_channel_binding_never_goes_on_in_the_clear(postgres_url):
    with pytest.raises(Outage) as refused:
        await database_at(f"{postgres_url}?channel_binding=require").read(print)
    assert "rejected SSL" in refused.value.cause


async def test_connect_timeout_is_how_long_a_silent_host_is_given():
    callers = []
    async with await asyncio.start_server(lambda _, writer: callers.append(writer), "127.0.0.1", 0) as silent:
        with pytest.raises(Outage) as refused:
            await database_at(f"postgres://127.0.0.1:{silent.sockets[0].getsockname()[1]}?connect_timeout=1").connect()
        callers[0].close()
    assert refused.value.cause == "no connection within 1 s"


@pytest.mark.parametrize("place", ["my-pooler.example:6543/db", "[::1]:5432,b.example/db", "%2Frun%2Fpostgresql/db"])
def test_the_address_is_used_as_it_is_given(place):
    url = PostgresUrl(f"postgresql://ann:{PASSWORD}@{place}?options=endpoint%3Dep-a-1")
    assert url.name == f"postgresql://{place}"
    assert url.arguments["dsn"].endswith(f"@{place}?application_name=klondike&options=endpoint%3Dep-a-1")


@pytest.mark.parametrize("rest", [f"ann:{PASSWORD}/db", f"ann:{PASSWORD}@db:port/x", f"db/x?password=a&{PASSWORD}"])
def test_a_malformed_url_is_not_quoted(rest):
    with pytest.raises(BadRequest, match="malformed") as refused:
        database_at(f"postgres://{rest}")
    assert PASSWORD not in str(refused.value)
