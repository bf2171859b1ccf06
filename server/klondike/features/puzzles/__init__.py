"""Rated puzzles: by theme, one a day, and in a streak."""

from klondike.features.play import Play
from klondike.features.puzzles.choosing import Choosing
from klondike.features.puzzles.supply import Supply
from klondike.features.puzzles.trying import Trying
from klondike.features.puzzles.view import Views
from klondike.phrases import phrase
from klondike.runtime.context import Context
from klondike.runtime.feature import Feature, Preview


class Puzzles(Feature):
    def __init__(self, context: Context, play: Play) -> None:
        super().__init__(context)
        self.supply = Supply(context)
        self.views = Views(context)
        self.trying = Trying(context, Choosing(context, self.supply), play)
        play.games.endings["puzzle"] = self.trying.ending

    def start(self) -> None:
        self.supply.start()

    async def preview(self, path: list[str]) -> Preview | None:
        match path:
            case ["puzzles", "daily"]:
                return Preview(phrase("Daily puzzle"), phrase("Find a way to turn up a card."))
            case ["puzzles", *_]:
                return Preview(phrase("Puzzles"), phrase("Find a way to turn up a card."))
        return None
