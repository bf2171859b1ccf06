import gc
import logging
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support import bundle, templates
from tests.support.economies import economize
from tests.support.nodes import LocalServer
from tests.support.postgres import Cluster, is_not_a_cancelled_connect
from tests.support.servers import Server

settings.register_profile(
    "quick", max_examples=60, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("soak", settings.get_profile("quick"), max_examples=5000, derandomize=False, print_blob=True)
settings.load_profile("soak" if os.environ.get("KLONDIKE_SOAK") else "quick")
logging.getLogger("asyncio").addFilter(is_not_a_cancelled_connect)


def pytest_configure():
    bundle.rebuild_if_stale()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test needs PostgreSQL if it uses the shared cluster, or has "postgres" in its file, name or parameters."""
    for item in items:
        if "cluster" in item.fixturenames or "postgres" in item.nodeid:
            item.add_marker("postgres")


def pytest_collection_finish():
    """What has been imported stays, so the collector need not look at it again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _economies():
    with pytest.MonkeyPatch.context() as patches:
        economize(patches.setattr)
        yield


@pytest.fixture
async def start_server(tmp_path, sqlite_url):
    """Starts servers that end with the test: `await start_server(database, *options)`."""
    started = []

    async def start(database=None, *options, program=None):
        started.append(server := Server(tmp_path, database or sqlite_url, *options, program=program))
        return await server.start()

    yield start
    for server in started:
        await server.kill()
    for server in started:
        await server.close()


@pytest.fixture
async def server(start_server):
    return await start_server()


@pytest.fixture(scope="session")
async def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("shared"), program=None)
    yield await server.start()
    await server.close()


@pytest.fixture(scope="session")
async def cluster():
    async with Cluster() as running:
        yield running


@pytest.fixture(scope="session")
async def sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "klondike.db"
    await templates.migrate(f"sqlite:///{path}")
    return path


@pytest.fixture(scope="session")
async def postgres_template(cluster):
    await templates.migrate(url := await cluster.new_database())
    return url


@pytest.fixture
def sqlite_url(request, tmp_path, sqlite_template):
    if not request.node.get_closest_marker("unmigrated"):
        templates.copy_sqlite(sqlite_template, tmp_path / "klondike.db")
    return f"sqlite:///{tmp_path}/klondike.db"


@pytest.fixture
async def postgres_url(request, cluster, postgres_template):
    await cluster.drop_databases(but=postgres_template)
    if request.node.get_closest_marker("unmigrated"):
        return await cluster.new_database()
    return await templates.copy_postgres(cluster, postgres_template)


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """A database of each kind, with its tables and no player."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def start_local(sqlite_url, caplog):
    """As `start_server`, in this process."""
    started = []

    async def start(database=sqlite_url, **options):
        started.append(await LocalServer(database, **options).start())
        return started[-1]

    yield start
    for server in started:
        await server.close()
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
async def local(start_local):
    return await start_local()


@pytest.fixture
async def either(start_local, database_url):
    """On each database. Whatever the test did, the derived tables must still agree with the log."""
    server = await start_local(database_url)
    yield server
    assert await server.faults() == []
