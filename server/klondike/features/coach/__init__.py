"""Learning from the engine and the solver: hints, reviews, and another try from the losing move."""

from klondike.features.coach.hints import Hints
from klondike.features.coach.peeks import Peeks
from klondike.features.coach.practice import Practising
from klondike.features.coach.reviews import ReviewProgress, Reviews
from klondike.features.deals import Deals
from klondike.features.history import History
from klondike.features.play import Play
from klondike.runtime.context import Context
from klondike.runtime.feature import Feature


class Coach(Feature):
    pushes = (ReviewProgress,)

    def __init__(self, context: Context, deals: Deals, history: History, play: Play) -> None:
        super().__init__(context)
        self.hints = Hints(context.quick_solver, history.readings)
        self.peeks = Peeks(context.quick_solver, deals.access)
        self.reviews = Reviews(context, history.readings, deals)
        self.practising = Practising(history.readings, deals.access, play.games)
        self.viewers = play.viewers
        play.games.advise = lambda game, hint, player: (self.hints if hint.fair else self.peeks).advise(game, player)

    def age(self) -> None:
        self.hints.lines.age()
        self.peeks.lines.age()

    def sizes(self) -> dict[str, int]:
        return {"hint_lines": len(self.hints.lines) + len(self.peeks.lines)}
