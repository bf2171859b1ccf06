import json

from klondike.rules.deals import numbered
from tests.support.contests import WIN, deal_known_cards, duel_to
from tests.support.lines import WINNABLE
from tests.support.moderators import account
from tests.support.servers import klondike


async def test_it_exports_finished_games_on_public_deals_and_names_nobody(either):
    ann, number = await account(deal_known_cards(either), "Annabel"), WINNABLE[1][0]
    won = await ann.game(number, *WIN)
    await ann.game(13, "draw")
    await ann.play(await ann.ask("new_game"), "draw", "resign")
    await ann.game((await ann.ask("daily"))["deal"], "draw", "resign")
    await duel_to(either, ann, 3)

    printed = (await klondike("export", "--database", either.database)).stdout
    [game] = map(json.loads, printed.splitlines())
    assert (game["deal"], game["won"], game["program"], len(game["actions"])) == (str(number), True, True, len(WIN))
    assert game["cards"] == list(numbered(number))
    assert not [secret for secret in ("Annabel", ann.player, won["game"]) if secret in printed]
