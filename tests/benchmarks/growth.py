"""Moves a second with 1 million events stored, and with 10 million."""

from tests.benchmarks.load import DATABASES, Bot, empty, run, serving, throughput
from tests.benchmarks.seeding import scattered, seed, series

MILLIONS, EVENTS_PER_GAME = (1, 10), 100
FIGURES = "player, deal, draw, scoring, passes, counts, version, status, attempt, moves, score, elapsed_ms"
FIGURES += ", foundation_cards, down, played_at, board"


async def template(url):
    """One real game, which is then copied."""
    async with serving(url, settle=0) as server:
        bot = await Bot.join(server.port)
        while bot.view.version < EVENTS_PER_GAME:
            await bot.move()
        return bot.view.game


def copies(game, first, last):
    return [
        f"""{series(first, last)} INSERT INTO events (stream, version, at, format, body, request)
            SELECT 'game/' || {scattered("i")}, version, at, format, body, request
            FROM n CROSS JOIN events WHERE stream = 'game/{game}'""",
        f"""{series(first, last)} INSERT INTO games (id, {FIGURES})
            SELECT {scattered("i")}, {FIGURES} FROM n CROSS JOIN games WHERE id = '{game}'""",
    ]


async def main():
    for database in DATABASES:
        async with empty(database) as small, empty(database) as large:
            for url, millions in zip((small, large), MILLIONS, strict=True):
                await seed(url, *copies(await template(url), 1, millions * 10**6 // EVENTS_PER_GAME))
            async with serving(small) as one, serving(large) as other:
                measured = await throughput(one, other)
        for millions, (rate, cost) in zip(MILLIONS, measured, strict=True):
            figures = f"{rate:,.0f} moves/s ({rate / measured[0][0]:.0%}), {cost:.0f} µs CPU each"
            print(f"{database}, {millions} million events: {figures}")


if __name__ == "__main__":
    run(main)
