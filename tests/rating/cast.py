"""Invented players for a test. Each game gets an opponent of its own, so one tournament can hold many cases."""

from itertools import combinations

from tests.support.office import Office


class Cast:
    def __init__(self):
        self.players = {}

    def player(self, rating=None, **columns):
        """An established adult unless the columns say otherwise; without a rating, a newcomer."""
        id = len(self.players) + 1
        self.players[id] = {"rating": rating} | columns
        return id

    def meets(self, player, opponents, scores):
        return [(player, self.player(rating), score) for rating, score in zip(opponents, scores, strict=True)]

    def scores(self, player, points, games, against):
        """So many points from so many games, all against one rating."""
        return self.meets(player, [against] * games, [min(1, max(0, points - n)) for n in range(games)])

    def opens(self, folder, day, book="fide-2009"):
        office = Office(folder).init("--rulebook", book)
        office.open_with(day, self.players)
        return office


def all_play_all(players, results=None):
    """Each player beats those named after them, unless `results` gives the pair another result."""
    return [(*pair, (results or {}).get(pair, 1)) for pair in combinations(players, 2)]


def publish_next(office):
    return office.publish(office.read("status")["pools"][0]["next_list"])


def publish_due(office, day):
    office.run("list", "publish", "--due", "--on", day)
    return office.listed(day)


def column(rows, name, *players):
    """None for a player who has no row."""
    return [rows[player][name] if player in rows else None for player in players]
