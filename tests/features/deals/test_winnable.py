"""The deals that a server makes ahead. Other tests' servers make none."""

from klondike.features.deals import winnable
from klondike.game.state import Game
from klondike.rules.deals import unpack
from klondike.rules.options import Rules
from tests.support.servers import eventually


async def test_a_server_stocks_every_usual_deal_and_hands_one_out_without_waiting(start_local, monkeypatch):
    async def never(*job):
        raise AssertionError("a player waited for the solver")

    for name, value in {"STOCK": 1, "GRADING_DELAY": 0, "GRADES": ["easy"]}.items():
        monkeypatch.setattr(winnable, name, value)
    server = await start_local()
    ready, ann = server.node.deals.winnable._ready, await server.client()
    kinds = {(rules, None) for rules in winnable.USUAL} | {(rules, "easy") for rules in winnable.UNLIMITED}
    await eventually(lambda: all(ready[kind] for kind in kinds), seconds=120)

    monkeypatch.setattr(server.node.context.quick_solver, "run", never)
    for grade, wanted in (None, {"winnable": True}), ("easy", {"grade": "easy"}):
        (cards,) = ready[Rules(3), grade]
        view = await ann.ask("new_game", rules={"draw": 3}, **wanted)
        assert unpack(server.store[Game].peek(view["game"]).dealt.cards) == cards
