"""Learning from the engine and the solver: hints, reviews, Retry, a player's form, and lessons."""

from klondike.features.coach.background import Background
from klondike.features.coach.exercises import Exercises
from klondike.features.coach.hints import Hints
from klondike.features.coach.lessons import Lessons
from klondike.features.coach.peeks import Peeks
from klondike.features.coach.practice import Practising
from klondike.features.coach.retries import Retries
from klondike.features.coach.reviews import ReviewProgress, Reviews
from klondike.features.deals import Deals
from klondike.features.history import History
from klondike.features.play import Play
from klondike.runtime.context import Context
from klondike.runtime.feature import Feature

HINTED_GAMES = 2000


class Coach(Feature):
    pushes = (ReviewProgress,)

    def __init__(self, context: Context, deals: Deals, history: History, play: Play) -> None:
        super().__init__(context)
        # The line of play behind each game's last hint. The next hint keeps to it, so following hints never loops.
        lines = context.cache("hint_lines", HINTED_GAMES)
        self.hints = Hints(context.quick_solver, history.outlines, lines)
        self.peeks = Peeks(context.quick_solver, deals.access, lines)
        self.reviews = Reviews(context, history.outlines, deals)
        self.practising = Practising(history.outlines, deals.access, play.games)
        self.background = Background(context, history.outlines)
        exercises = Exercises(context)
        self.retries = Retries(context, history.outlines, deals, exercises)
        self.lessons = Lessons(context.store, exercises)
        self.access, self.viewers = deals.access, play.viewers
        play.games.advise = lambda game, hint, player: (self.hints if hint.fair else self.peeks).advise(game, player)

    def start(self) -> None:
        self.background.start()
