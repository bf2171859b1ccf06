"""A plain search that knows only the rules, and seeded positions small enough for it."""

from klondike.rules.board import Board
from klondike.rules.cards import COLUMN_ACCEPTS, RANK, RANKS, SUITS
from klondike.rules.moves import can_draw, judge, legal_moves
from klondike.rules.steps import DRAW, Move


def steps_from(board, rules):
    moves = [Move(card, pile) for card, piles in legal_moves(board).items() for pile in piles]
    return [*moves, DRAW] if can_draw(board, rules) else moves


def wins(line, board, rules):
    for step in line:
        board = board.after(judge(board, step, rules), rules.draw)
    return board.is_won


def can_be_won(board, rules, limit):
    """Try every step from every position, or return None after `limit` of them.

    The ranks that all four foundations hold are out of the game, which makes it a game with a small deck.
    """
    gone = min(RANK.get(top, 0) for top in board.foundations)

    def identity(board):
        return frozenset(zip(board.down, board.up, strict=True)), board.talon, board.turned, rules.passes and board.trip

    seen, waiting = {identity(board)}, [board]
    while waiting:
        board = waiting.pop()
        if board.is_won:
            return True
        if len(seen) > limit:
            return None
        for step in reversed(steps_from(board, rules)):
            if step is DRAW or RANK[step.card] > gone:
                other = board.after(step, rules.draw)
                if (key := identity(other)) not in seen:
                    seen.add(key)
                    waiting.append(other)
    return False


def late_position(chance, rules):
    """Uneven foundations in any order, the other cards scattered, and the waste anywhere in any pass."""
    level = chance.randint(3, 8)
    heights = {suit: level + chance.choice([0, 0, 0, 1, 2, 3]) for suit in chance.sample(SUITS, 4)}
    loose = [rank + suit for suit, height in heights.items() for rank in RANKS[height:]]
    chance.shuffle(loose)
    talon = tuple(loose.pop() for _ in range(chance.randint(0, min(9, len(loose) - 7))))
    down, up = [()] * 7, [(loose.pop(),) for _ in range(7)]
    for card in loose:
        accepting = [column for column, run in enumerate(up) if card in COLUMN_ACCEPTS[run[-1]]]
        shallow = [column for column in range(7) if len(down[column]) < column]
        if accepting and chance.random() < 0.3:
            up[chance.choice(accepting)] += (card,)
        elif shallow:
            down[max(chance.choices(shallow, k=2))] += (card,)
        else:
            talon += (card,)
    foundations = tuple(RANKS[height - 1] + suit for suit, height in heights.items())
    trip = chance.randint(1, rules.passes or 5)
    return Board(tuple(down), tuple(up), talon, chance.randint(0, len(talon)), foundations, trip)


def careless_game(chance, board, rules, length):
    """The boards along a line of random steps."""
    boards = [board]
    while len(boards) < length and (steps := steps_from(boards[-1], rules)) and not boards[-1].is_won:
        boards.append(boards[-1].after(chance.choice(steps), rules.draw))
    return boards


def position(text):
    """`foundations | waste / stock | seven columns`, with the face-down cards in lower case."""
    foundations, talon, *columns = (part.split() for part in text.split("|"))
    down = tuple(tuple(card.upper() for card in column if card.islower()) for column in columns)
    up = tuple(tuple(card for card in column if card.isupper()) for column in columns)
    return Board(down, up, tuple(card for card in talon if card != "/"), talon.index("/"), tuple(foundations))
