"""Everything that the coach can say about a slip or a mistake. `explanations` chooses among these."""

from typing import Literal, TypeAlias

from msgspec import Struct

from klondike.phrases import Phrase, phrase, sentences, translatable
from klondike.rules.cards import Card, spoken

FaultKind: TypeAlias = Literal[
    "blind", "place", "buried", "shallow", "foundation", "king", "shift", "draw", "order", "unclear"
]

# What the move cost. The first such claim of an explanation decides its kind.
COSTS: dict[str, tuple[FaultKind, str]] = {
    "blind": ("blind", translatable("You played the {card} before you had seen the whole stock.")),
    "took_place": ("place", translatable("The {card} took the place that the {other} needed.")),
    "took_last_place": ("place", translatable("The {card} took the only place for the {other}.")),
    "took_unseen_place": (
        "place",
        translatable("The {card} took the only place for the other card of its rank and colour, still hidden."),
    ),
    "covered": ("buried", translatable("The {card} covered the {other}, which had to go up.")),
    "covered_next": ("buried", translatable("The {card} covered the {other}, the next card for its foundation.")),
    "shallow": ("shallow", translatable("The {card} turned up a card in a column that hid only {count}.")),
    "sent_place": ("foundation", translatable("The {card} went up, but the {other} needed it as a place.")),
    "sent_onto": ("foundation", translatable("The {card} went up onto the {other}, which had to come back down.")),
    "sent_early": ("foundation", translatable("The {card} went up while the {other} may need it as a place.")),
    "sent_blindly": (
        "foundation",
        translatable("The {card} went up while a hidden card may need it as a place."),
    ),
    "took_column": ("king", translatable("The {card} took the empty column that the {other} needed.")),
    "took_last_column": ("king", translatable("The {card} took the last empty column, so the {other} has to wait.")),
    "took_unseen_column": ("king", translatable("The {card} took the last empty column while a King is still hidden.")),
    "shifted": (
        "shift",
        translatable("Taking the {card} shifted the stock, so the {other} is not on top when it is needed."),
    ),
    "shifted_away": (
        "shift",
        translatable("Taking the {card} shifted the stock. The {other} fits, but no longer comes to the top."),
    ),
    "spent_shift": (
        "shift",
        translatable("Taking the {card} turned nothing up, and changed which cards of the stock come to the top."),
    ),
    "drew_past": ("draw", translatable("After this turn of the stock, the {other} is out of reach when it is needed.")),
    "spent_pass": ("draw", translatable("You turned past the {other}. Coming back to it uses up a pass.")),
    "drew_early": ("draw", translatable("Passes are limited, and you turned the stock while the {other} could move.")),
    "blocked": ("order", translatable("With the {card} played first, the {other} cannot be played in its turn.")),
    "unclear": ("unclear", translatable("The engine wins less often after this move, but has no plain reason why.")),
}

# What the better line gains, and then what it keeps.
GAINS = {
    "wins": translatable("The better line is a certain win."),
    "turns_up": translatable("The better line turns up the card under the {card}."),
    "turns_up_deeper": translatable("The better line turns up the card under the {card}, where {count} are hidden."),
    "uses": translatable("The better line uses the {other} to turn up the card under the {card}."),
    "uses_deeper": translatable(
        "The better line uses the {other} to turn up the card under the {card}, where {count} are hidden."
    ),
    "plays_first": translatable("The better line plays the {card} before it turns the stock."),
    "looks_first": translatable("The better line looks through the stock first."),
    "free_look": translatable("With no pass limit, that is free."),
    "can_wait": translatable("The move can wait."),
    "keeps_place": translatable("It keeps that place free."),
    "keeps_column": translatable("It keeps a column empty."),
    "keeps_down": translatable("It keeps the {card} in play."),
    "keeps_uncovered": translatable("It does not cover the {card}."),
    "keeps_in_stock": translatable("It keeps the {card} in the stock, for when a shift will help."),
    "keeps_pass": translatable("It saves that pass."),
    "clears_stock": translatable("It also plays {count} cards from the stock."),
    "no_plain_edge": translatable("The engine wins more often that way, but has no plain reason why."),
}


class Claim(Struct, frozen=True, array_like=True):
    """One sentence. It is stored by its name, so that its words can change."""

    name: str
    card: Card | None = None
    other: Card | None = None
    count: int = 0

    def said(self) -> Phrase:
        text = COSTS[self.name][1] if self.name in COSTS else GAINS[self.name]
        values: dict[str, str | int] = {"count": self.count}
        values |= {name: spoken(card) for name, card in (("card", self.card), ("other", self.other)) if card}
        used = {name: value for name, value in values.items() if f"{{{name}}}" in text}
        return phrase(text, **used)


def paragraph(claims: tuple[Claim, ...]) -> Phrase:
    return sentences(*(claim.said() for claim in claims))
