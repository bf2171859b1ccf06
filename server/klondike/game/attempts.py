"""Looking back along a game's versions."""

from collections.abc import Sequence

from klondike.errors import NotFound
from klondike.game.events import Played, Redone, Undone
from klondike.game.state import Game


def versions_of(versions: Sequence[Game], attempt: int) -> list[Game]:
    """From its opening layout, which a later attempt owes to a restart."""
    found = [game for game in versions if game.attempt == attempt]
    if not found:
        raise NotFound("The game has no such attempt.")
    return found


def final_lines(versions: Sequence[Game]) -> set[int]:
    """The versions that open an attempt, or made a card action that was never undone."""
    final: set[int] = set()
    for game, following in zip(versions, [*versions[1:], None], strict=True):
        if not following or following.attempt != game.attempt:
            final.update(turn.version for turn in game.line()[1:])
        if following and following.attempt != game.attempt:
            final.add(following.version)
    return final | {1}


def progress(versions: Sequence[Game]) -> list[tuple[int, int, int, int]]:
    """Time, moves, foundation cards and face-down cards, at the opening and whenever the cards move."""
    moved = [game for game in versions[1:] if isinstance(game.last.event, Played | Undone | Redone)]
    return [
        (each.elapsed_ms, each.moves, each.board.foundation_cards, each.board.face_down)
        for each in [versions[0], *moved]
    ]
