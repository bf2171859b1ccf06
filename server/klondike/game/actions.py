"""What a player can ask of a game. Moves and draws come from the rules; the rest are here."""

from typing import TypeAlias

from msgspec import Struct

from klondike.rules.steps import Draw, Move


class _Action(Struct, frozen=True, gc=False, tag_field="do"): ...


class AutoMove(_Action, frozen=True, tag="auto_move"): ...


class Finish(_Action, frozen=True, tag="finish"): ...


class Undo(_Action, frozen=True, tag="undo"): ...


class Redo(_Action, frozen=True, tag="redo"): ...


class Restart(_Action, frozen=True, tag="restart"): ...


class Pause(_Action, frozen=True, tag="pause"): ...


class Resume(_Action, frozen=True, tag="resume"): ...


class Resign(_Action, frozen=True, tag="resign"): ...


class Hint(_Action, frozen=True, tag="hint", omit_defaults=True):
    fair: bool = False  # A fair hint comes from the engine, which sees no hidden card, and not from the solver.


CardAction: TypeAlias = Move | Draw | AutoMove | Finish
Action: TypeAlias = CardAction | Undo | Redo | Restart | Pause | Resume | Resign | Hint
