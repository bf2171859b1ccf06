"""Long games, written straight to the log."""

from klondike.game import deal_history
from klondike.game.deal_history import DealHistory, blank, fact_in, history_id
from klondike.game.decide import decide
from klondike.game.events import Dealt
from klondike.game.records import Record
from klondike.game.state import Game, evolve
from klondike.rules.deals import numbered, pack
from klondike.rules.options import Rules
from klondike.runtime.context import wall_clock
from klondike.runtime.ids import random_id


async def stored_game(store, player, actions, deal=1, practice=None):
    """Returns its id. No cache holds it."""
    now, game_id = wall_clock(), random_id()
    dealt = Dealt(player, str(deal), pack(numbered(deal)), Rules(), practice)
    versions = [evolve(game_id, None, Record(1, now, dealt))]
    own = history_id(player, str(deal))
    histories = [await store[DealHistory].fresh(own) or blank(own)]
    for action in actions:
        game = versions[-1]
        versions.append(evolve(game_id, game, Record(game.version + 1, now, decide(game, action, now))))
        if fact := fact_in(game, versions[-1].last.event, versions[-1].moves):
            last = histories[-1]
            histories.append(deal_history.evolve(own, last, Record(last.last.version + 1, now, fact)))
    await store.log.append(*versions, *histories[1:])
    store[Game].forget(game_id)
    return game_id
