"""Boards drawn as text, and games played in memory."""

import msgspec

from klondike.game.actions import Action
from klondike.game.decide import decide
from klondike.game.events import Dealt
from klondike.game.records import Record
from klondike.game.state import evolve
from klondike.game.view import view
from klondike.rules.board import Board
from klondike.rules.deals import numbered, pack
from klondike.rules.options import Choices


def drawn(text, trip=1):
    """A line per column, with <> round face-down cards, and `-` for an empty one. Cards not named do not exist.

    Lines may also give the `stock:` in draw order, the `waste:` with its top last, and the `home:` cards.
    """
    named, columns = {"stock:": [], "waste:": [], "home:": []}, []
    for words in filter(None, map(str.split, text.splitlines())):
        if words[0] in named:
            named[words[0]] = words[1:]
        else:
            columns.append([word for word in words if word != "-"])
    columns += [[]] * (7 - len(columns))
    return Board(
        down=tuple(tuple(word[1:3] for word in column if word[0] == "<") for column in columns),
        up=tuple(tuple(word for word in column if word[0] != "<") for column in columns),
        talon=(*named["waste:"], *named["stock:"]),
        turned=len(named["waste:"]),
        foundations=(*named["home:"], None, None, None, None)[:4],
        trip=trip,
    )


def action(words):
    """`undo`, `7H t3`, or a protocol action."""
    if isinstance(words, str):
        card, _, to = words.partition(" ")
        words = {"do": "move", "card": card, "to": to} if to else {"do": words}
    return msgspec.convert(words, Action)


def dealt(deal=1, board=None, player="ann", id="game", heat=None, **rules):
    event = Dealt(player, str(deal), pack(numbered(deal)), Choices(**rules).rules(), heat=heat)
    game = evolve(id, None, Record(1, 0, event))
    return msgspec.structs.replace(game, turn=msgspec.structs.replace(game.turn, board=board)) if board else game


def played(game, *actions, after=1000):
    """Each action comes `after` milliseconds after the one before."""
    for each in actions:
        now = game.last.at + after
        game = evolve(game.id, game, Record(game.version + 1, now, decide(game, action(each), now)))
    return game


def shown(game):
    return msgspec.json.decode(msgspec.json.encode(view(game)))


def legal_in(message):
    moves = [
        {"do": "move", "card": card, "to": to} for card, piles in message["legal"]["moves"].items() for to in piles
    ]
    return moves + [{"do": name} for name in message["legal"]["actions"]]


ODDS = {
    "move": 12,
    "draw": 24,
    "undo": 3,
    "redo": 6,
    "resume": 50,
    "pause": 0.4,
    "restart": 0.2,
    "resign": 0.1,
    "hint": 0.1,
}


def any_legal(message, chance):
    """Mostly cards, as people play."""
    choices = legal_in(message)
    return chance.choices(choices, [ODDS.get(each["do"], 4) for each in choices])[0]
