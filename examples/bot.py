"""A bot that plays rated duels. Run it as: KLONDIKE_TOKEN=... python bot.py URL DUELS

`klondike bot create NAME --url URL` makes its account and prints a token. To make it your own, rewrite `choose`.
"""

import asyncio
import os
import sys

import klondike

engine = klondike.Engine(level=2)


def choose(view: klondike.View) -> klondike.Step | None:
    """Returns the next move, or None to give up."""
    for move in view.legal_moves:
        if view.turns_up_a_card(move):
            return move
    return engine(view)


async def main(url: str, duels: int) -> None:
    async with klondike.connect(url, os.environ["KLONDIKE_TOKEN"]) as client:
        for _ in range(duels):
            duel = await client.play_duel(await client.ask("seek", draw=1), choose)
            cards = f"{duel.own.foundation_cards} to {duel.opponent.foundation_cards}"
            print(f"{duel.outcome} {cards} against {duel.opponent.player.name}, and is rated {duel.rating.after}")


asyncio.run(main(sys.argv[1], int(sys.argv[2])))
