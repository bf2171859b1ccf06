import asyncio

from klondike.turns import Turns


async def test_what_is_urgent_goes_first_and_then_players_take_turns():
    turns, order = Turns(["the place"]), []

    async def use(player, urgent):
        place = await turns.take(player, urgent)
        order.append(player)
        turns.give_back(place)

    held = await turns.take("first")
    asked = [("greedy", False), ("greedy", False), ("modest", False), ("hinted", True)]
    tasks = [asyncio.create_task(use(*each)) for each in asked]
    await asyncio.sleep(0)
    turns.give_back(held)
    await asyncio.gather(*tasks)
    assert order == ["hinted", "greedy", "modest", "greedy"]
