"""Topics, within a node and between two."""

from klondike.runtime.topics import Changed, PresenceChanged, TokenRevoked
from tests.support.servers import eventually


async def test_a_shared_topic_is_heard_once_on_every_node_and_any_other_only_on_its_own(start_local, postgres_url):
    buses = [(await start_local(postgres_url)).node.context.bus for _ in range(2)]
    await eventually(lambda: all(bus.relay.has_company() for bus in buses))
    heard = [], []
    for bus, topics in zip(buses, heard, strict=True):
        for kind in Changed, PresenceChanged, TokenRevoked:
            bus.subscribe(kind, topics.append)
    local, shared = PresenceChanged("game/one/open"), [Changed("game", "one", 2), TokenRevoked("ann")]
    buses[0].relay.send("of/another/release")
    for topic in local, *shared:
        buses[0].publish(topic)
    await eventually(lambda: len(heard[1]) == 2)
    assert heard == ([local, *shared], shared)
