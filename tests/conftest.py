import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.nodes import LocalServer
from tests.support.postgres import Cluster
from tests.support.servers import Server

settings.register_profile(
    "quick", max_examples=60, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("soak", settings.get_profile("quick"), max_examples=5000, derandomize=False, print_blob=True)
settings.load_profile("soak" if os.environ.get("KLONDIKE_SOAK") else "quick")


@pytest.fixture
async def start_server(tmp_path):
    """Starts servers that end with the test: `await start_server(database, *options)`."""
    started = []

    async def start(*arguments, **options):
        started.append(server := Server(tmp_path, *arguments, **options))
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
    server = Server(tmp_path_factory.mktemp("shared"))
    yield await server.start()
    await server.close()


@pytest.fixture(scope="session")
async def cluster():
    async with Cluster() as running:
        yield running


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/klondike.db"


@pytest.fixture
async def postgres_url(cluster):
    return await cluster.new_database()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """An empty database of each kind."""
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
