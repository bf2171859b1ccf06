"""What `solve` and `autoplay` share: their options, a run over many deals, and the interval of a win rate."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from klondike.errors import BadRequest

if TYPE_CHECKING:
    from klondike.rules.cards import Cards
    from klondike.rules.options import Rules


Deals = Annotated[str, typer.Argument(metavar="NUMBER|FIRST-LAST|FILE", help="A deal, a range of them, or a file.")]
Draw = Annotated[int, typer.Option(metavar="1|3", help="Cards turned at a time.")]
Passes = Annotated[int | None, typer.Option(help="Trips through the stock, 1 to 99; no limit if left out.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print a line of JSON for each deal.")]


class Batch(NamedTuple):
    deals: Iterable[tuple[str, Cards]]  # Each deal comes with its name.
    size: int
    is_one_deal: bool  # False for a range, even a range of one deal.

    @classmethod
    def named(cls, text: str) -> Batch:
        from klondike.cli.deal import deals_named
        from klondike.rules.deals import numbered

        if numbers := _range(text):
            return cls(((str(number), numbered(number)) for number in numbers), numbers.stop - numbers.start, False)
        named = deals_named(text)
        return cls(named.items(), len(named), len(named) == 1)

    def with_progress(self, doing: str) -> Iterator[tuple[str, Cards]]:
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        console = Console(stderr=True, soft_wrap=True)
        with Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=console,
            transient=True,
            disable=not console.is_terminal,
            redirect_stdout=sys.stdout.isatty(),  # Output goes above the bar on a terminal, and stays in a pipe.
        ) as progress:
            yield from progress.track(self.deals, total=self.size, description=doing)


def rules_of(draw: int, passes: int | None) -> Rules:
    from klondike.rules.options import Rules

    if draw not in (1, 3):
        raise BadRequest(f"--draw is 1 or 3, not {draw}.")
    if passes is not None and not 1 <= passes <= 99:
        raise BadRequest(f"--passes is from 1 to 99, not {passes}.")
    return Rules(1 if draw == 1 else 3, passes=passes)


def win_rate(won: int, total: int, unknown: int = 0) -> str:
    """The interval allows for the unknown deals being all lost or all won."""
    from klondike.library.rates import wilson

    low, high = wilson(won, total)[0], wilson(won + unknown, total)[1]
    return f"Win rate {won / total:.2%} (95% interval {low:.2%} to {high:.2%})."


def _range(text: str) -> range | None:
    from klondike.rules.deals import deal_number

    if not (match := re.fullmatch(r"\s*([0-9]+)\s*[-–]\s*([0-9]+)\s*", text)):
        return None
    first, last = map(deal_number, match.groups())
    if not first or not last:
        raise BadRequest("Deals are numbered from 1, with up to 20 digits.")
    if first > last:
        raise BadRequest(f"A range runs upwards, as in {last}-{first}.")
    return range(first, last + 1)
