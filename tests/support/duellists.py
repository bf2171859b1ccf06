"""Players of a known strength, duelling in memory."""

from klondike.game.duellist import Opponent, Performance, Started, decided, evolve
from klondike.game.rating import HOUSE_RATINGS, NEAR, Rating, house_level
from klondike.game.records import Record

ONE_CARD, TWO_CARDS, THREE_CARDS = (Performance((1000,) * cards, 5) for cards in (1, 2, 3))


class Player:
    def __init__(self, name, strength, chance, account=True):
        self.name, self.strength, self.chance, self.account, self.duellist = name, strength, chance, account, None

    @property
    def rating(self):
        return self.duellist.tally(1).rating if self.duellist else Rating()

    def play(self, own, opponent):
        started = Started("duel", 1, "deal", 0, 0, opponent)
        self.duellist = evolve(self.name, self.duellist, Record(0, 0, started))
        self.duellist = evolve(self.name, self.duellist, Record(0, 0, decided(self.duellist, started, own)))

    def duel(self, name, rating, wins, house=None):
        self.play(THREE_CARDS if wins else ONE_CARD, Opponent(name, "game", rating, TWO_CARDS, house))

    def beats(self, strength):
        return self.chance.random() < 1 / (1 + 10 ** ((strength - self.strength) / 400))

    def duel_the_house(self, wins=None):
        level = house_level(1, self.rating, self.chance)
        points = HOUSE_RATINGS[1][level]
        self.duel(f"house{level}", Rating(points, 0), self.beats(points) if wins is None else wins, level)

    def is_near(self, other):
        return abs(self.rating.points - other.rating.points) <= NEAR


def alone(strength, chance, duels=30):
    player = Player("ann", strength, chance)
    for _ in range(duels):
        player.duel_the_house()
    return player


def club(strengths, chance, duels=30):
    """All begin together. A settled player's duel against the house is recorded, and is then dealt once."""
    players, recorded = [Player(str(number), strength, chance) for number, strength in enumerate(strengths)], []
    for player in players * duels:
        if near := [other for other in recorded if other is not player and player.is_near(other)]:
            recorded.remove(other := chance.choice(near))
            player.duel(other.name, other.rating, player.beats(other.strength))
        else:
            recorded += [player] * (not player.rating.provisional)
            player.duel_the_house()
    return players


def farmed(chance, fresh_accounts, wins=30):
    """What a settled player gains from a second account that throws its duels, and is met whenever it is near.

    With `fresh_accounts`, one that has sunk out of reach is replaced by another, settled by 30 duels of honest play.
    """
    player, second = alone(1500, chance), alone(1500, chance)
    before = player.rating.points
    for number in range(wins):
        if fresh_accounts and not player.is_near(second):
            second = alone(1500, chance)
            second.name = f"account {number}"
        second.duel_the_house(wins=False)
        if player.is_near(second):
            player.duel(second.name, second.rating, wins=True)
    return player.rating.points - before


def one_ace_farm(chance, guests, accounts, duels=40):
    """The best rating among players who only send one Ace home, each a little faster than those before.

    They lose to the house, which always gets further, and meet each other's recordings whenever one is near.
    """
    farm = [Player(str(number), 0, chance, account=number >= guests) for number in range(guests + accounts)]
    recorded, best = [], 0
    for turn, player in enumerate(farm * duels):
        ace = Performance((600_000 - turn,), 1)
        if near := [each for each in recorded if each[0] is not player and player.is_near(each[0])]:
            recorded.remove(recording := chance.choice(near))
            player.play(ace, Opponent(recording[0].name, "game", recording[0].rating, recording[1]))
        else:
            recorded += [(player, ace)] * (player.account and not player.rating.provisional)
            level = house_level(1, player.rating, chance)
            player.play(ace, Opponent(f"house{level}", "game", Rating(HOUSE_RATINGS[1][level], 0), TWO_CARDS, level))
        best = best if player.rating.provisional else max(best, player.rating.points)
    return best


def farmed_in_step(chance, wins=30):
    """The same, were the second identity somehow kept settled and level with the first."""
    player = alone(1500, chance)
    before = player.rating.points
    for _ in range(wins):
        player.duel("second", player.rating, wins=True)
    return player.rating.points - before


def earned(chance, wins=30):
    player = alone(1500, chance)
    before = player.rating.points
    for _ in range(wins):
        player.duel_the_house(wins=True)
    return player.rating.points - before
