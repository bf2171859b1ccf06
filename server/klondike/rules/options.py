"""The options that are fixed when a game is dealt."""

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

DrawCount: TypeAlias = Literal[1, 3]
Scoring: TypeAlias = Literal["standard", "timed", "vegas"]
Passes: TypeAlias = Annotated[int, Meta(ge=1, le=99)]


class Rules(Struct, frozen=True, gc=False):
    draw: DrawCount = 1
    scoring: Scoring = "standard"
    passes: Passes | None = None


class Choices(Struct, frozen=True):
    """Options as a player gives them: any may be left out."""

    draw: DrawCount = 1
    scoring: Scoring = "standard"
    passes: Passes | UnsetType | None = UNSET

    def rules(self) -> Rules:
        usual_passes = self.draw if self.scoring == "vegas" else None
        return Rules(self.draw, self.scoring, usual_passes if self.passes is UNSET else self.passes)
