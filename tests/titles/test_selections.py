"""The search for the best selection, against trying every one that the regulations permit."""

from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.formats import rulebooks
from ledger.titles import norms
from ledger.titles.selections import NO_NORM, best_selection, merit
from ledger.titles.values import Attempt, NormGame, NormOpponent, NormRound

RULES = rulebooks.shipped("fide").titles[-1]


def permitted(attempt):
    """Straight from 1.4.1e, 1.4.1f and 1.4.2c."""
    games, last = attempt.games, attempt.rounds[-1]
    is_round_robin = "round-robin" in attempt.system
    field_passes = all(not test.shortfall for test in norms.field_tests(attempt, games))
    cuts = [len(attempt.rounds)] if is_round_robin or attempt.fixed_pairings else range(len(attempt.rounds) + 1)
    for cut in cuts:
        played = [game for game in games if game.place < cut]
        wins = [game for game in played if game.score == 100] if field_passes or not is_round_robin else []
        for size in range(min(len(wins), max(len(played) - 7, 0)) + 1):
            for dropped in combinations(wins, size):
                yield tuple(game for game in played if game not in dropped)
    if last.result == "+" and last.opponent.federation != "NON":
        needed = 7 if attempt.kind and len(attempt.rounds) <= 9 else 9
        if len(games) + 1 == needed or (len(attempt.rounds), len(games)) == (9, 8):
            yield (*games, NormGame(len(attempt.rounds) - 1, 0, last.opponent))


@st.composite
def attempts(draw):
    """Close to several limits at once, so that the choice of wins matters."""
    random = draw(st.randoms(use_true_random=True))
    system = random.choice(["swiss", "swiss", "team", "round-robin", "double-round-robin"])
    size = random.randint(5, 6) if system == "double-round-robin" else random.randint(9, 13)
    opponents = [
        NormOpponent(
            key,
            random.choice([None, 1800, 2000, 2000, *range(2150, 2600, 35)]),
            frozenset(random.choice([[], [], ["CM"], ["FM"], ["IM"], ["GM"], ["IM", "WGM"]])),
            random.choices(["IRL", "ENG", "NOR", "FID", "NON", None], [18, 12, 5, 2, 1, 1])[0],
        )
        for key in range(size)
    ] * (2 if system == "double-round-robin" else 1)
    results = random.choices("1=0+", [12, 5, 2, 1], k=len(opponents))
    rounds = tuple(map(NormRound, range(1, len(opponents) + 1), results, opponents))
    kind = random.choice([None, "team-championship"]) if system == "team" else None
    fixed, exemption = system == "team" and random.random() < 0.5, random.choice([None, None, "d"])
    return Attempt(RULES, "IM", "IRL", rounds, len(rounds), system, fixed, "IRL", exemption, kind)


def test_the_search_agrees_with_trying_every_permitted_selection():
    outcomes = set()

    @settings(max_examples=200, deadline=None, database=None)
    @given(attempts())
    def agrees(attempt):
        every = {games: merit(attempt, games) for games in permitted(attempt)}
        best = best_selection(attempt)
        assert (every[best] if best else NO_NORM) == max(every.values())
        outcomes.add("none" if not best else "all games" if best == attempt.games else "some ignored")

    agrees()
    assert outcomes == {"none", "all games", "some ignored"}


def test_a_long_league_is_searched_without_trying_each_of_its_millions_of_selections():
    """Only three of 40 beaten opponents are masters, and they are the lowest rated. So nine games is the most."""
    strong = [NormOpponent(n, 2400 + n, frozenset(["FM"]), ("NOR", "FRA")[n % 2]) for n in range(37)]
    masters = [NormOpponent(n, 2300, frozenset(["IM"]), "HUN") for n in range(37, 40)]
    rounds = tuple(NormRound(n, "1", opponent) for n, opponent in enumerate(strong + masters, 1))
    best = best_selection(Attempt(RULES, "IM", "IRL", rounds, 40, "team", fixed_pairings=True))
    assert [game.opponent.key for game in best] == list(range(31, 40))
