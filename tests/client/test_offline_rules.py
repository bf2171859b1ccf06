"""The page's offline game against the server's rules: the same verdict on every action, and the same view after it."""

import os
import random
import subprocess
from collections import Counter
from pathlib import Path

import msgspec

from klondike.errors import IllegalAction
from klondike.game import actions
from klondike.game.decide import decide
from klondike.game.events import Dealt
from klondike.game.records import Record
from klondike.game.rulebook import RULEBOOK
from klondike.game.state import evolve
from klondike.game.view import view
from klondike.rules.cards import DECK
from klondike.rules.deals import OFFLINE, pack, shuffled
from klondike.rules.moves import legal_moves
from klondike.rules.options import Rules
from klondike.rules.shortcuts import can_finish
from klondike.rules.steps import COLUMNS, DRAW, FOUNDATIONS, Move
from tests.support import needs

GAMES = 50_000 if os.environ.get("KLONDIKE_SOAK") else 2000
VERBS = [DRAW, actions.AutoMove(), actions.Finish(), actions.Undo(), actions.Undo(), actions.Redo(), actions.Resume()]
RARE_VERBS = [actions.Pause(), actions.Pause(), actions.Restart(), actions.Resign()]
GAPS_MS = [0, 400, 900, 2500, 12_000, 400_000]


def next_action(game, chance, care):
    """`care` is the chance of a sensible action. Any other may well be illegal."""
    if game.status != "playing" and chance.random() < 0.7:
        return actions.Restart() if game.is_over else actions.Resume()
    if game.redoable and chance.random() < 0.3:
        return actions.Redo()
    board = game.board
    moves = [Move(card, pile) for card, piles in legal_moves(board).items() for pile in piles]
    if chance.random() < care:
        if not board.face_down and can_finish(board, game.rules):
            return actions.Finish()
        freeing = {board.waste_top, *(up[0] for down, up in zip(board.down, board.up, strict=True) if down)}
        return next((move for move in moves if move.card in freeing or move.to in FOUNDATIONS), DRAW)
    any_move = Move(chance.choice(DECK), chance.choice(COLUMNS + FOUNDATIONS))
    kinds = [moves or [DRAW], [DRAW], VERBS, [any_move], RARE_VERBS if care < 0.5 else [actions.Redo()]]
    return chance.choice(chance.choices(kinds, [8, 4, 6, 1, 1])[0])


def random_game(number, seen):
    """Most games are short and careless. Some are played well enough to reach a win or a dead end."""
    chance, deal = random.Random(number), f"{OFFLINE}{number}"
    rules = Rules(
        chance.choice([1, 3]), chance.choice(["standard", "timed", "vegas"]), chance.choice([None, None, 1, 3])
    )
    cards, steps, ms = pack(shuffled(chance)), [], 0
    game = evolve(deal, None, Record(1, 0, Dealt("player", deal, cards, rules)))
    length, care = (220, 0.94) if number % 12 == 0 else (8, 0.3)
    while len(steps) < length and game.status != "won":
        action, ms = next_action(game, chance, care), ms + chance.choice(GAPS_MS)
        step = {"act": {"ms": ms, "action": action}, "legal": True}
        try:
            game = evolve(deal, game, Record(game.version + 1, ms, decide(game, action, ms)))
        except IllegalAction:
            step["legal"] = False
            seen["refused"] += 1
        else:
            step["view"] = shown = view(game)
            shown.legal.actions = [name for name in shown.legal.actions if name != "hint"]
            seen.update([action.__struct_config__.tag, shown.status, "views"])
            seen.update(stuck=shown.stuck, safe=bool(shown.safe), taken_back=bool(game.taken_back))
            if shown.stuck:
                length = min(length, len(steps) + 5)  # Each look at a dead end is slow.
        steps.append(step)
    return {"deal": deal, "cards": cards, "rules": rules, "steps": steps}


def test_the_page_and_the_server_agree_on_random_games():
    seen = Counter()
    lines = msgspec.json.Encoder().encode_lines([RULEBOOK, *(random_game(number, seen) for number in range(GAMES))])
    script = Path(__file__).parent / "game/offline/replay.mjs"
    run = subprocess.run([needs.node(), script], input=lines, capture_output=True, timeout=GAMES)
    assert run.returncode == 0, run.stderr.decode()[-4000:]
    assert int(run.stdout) == seen["views"]
    cases = "won resigned paused stuck safe taken_back refused auto_move finish undo redo restart"
    assert all(seen[case] >= 10 for case in cases.split()), seen
