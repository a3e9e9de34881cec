"""Both sides of each boundary, from a report through the ledger."""

import pytest

from ledger.formats import rulebooks
from ledger.formats.values import Bye, Game
from ledger.titles.circumstances import is_open_swiss
from ledger.titles.values import NormOpponent
from tests.players.test_refresh import download
from tests.titles.events import (
    ANN,
    ANN_IN_REPORT,
    BOB,
    SIX,
    START,
    all_play_all,
    entrant,
    file,
    gauntlet,
    masters,
    trf,
    verdict,
)


def field(titles="GM " * 9, federations="NOR FRA HUN " * 3, ratings=(2480,) * 9):
    rows = zip(ratings, titles.split(), federations.split(), strict=True)
    return [entrant(n, rating, title.strip("-") or None, fed) for n, (rating, title, fed) in enumerate(rows, 2)]


# The results, the opponents, and the tests that fail.
CASES = [
    (SIX, field(ratings=[2475] * 9), []),
    (SIX, field(ratings=[2474] * 9), ["performance"]),
    ("1111111==", field(ratings=[2380] * 9), []),
    ("1111111==", field(ratings=[2379] * 9), ["average"]),
    ("=======00", field(ratings=[2750] * 9), []),
    ("======000", field(ratings=[2750] * 9), ["score"]),
    (SIX, field("GM GM GM FM WFM - - - -"), []),
    (SIX, field("GM GM GM FM CM - - - -"), ["titled"]),
    (SIX, field("GM GM IM IM IM IM IM IM IM"), ["qualifying"]),
    (SIX, field(federations="IRL " * 5 + "NOR NOR NOR FRA"), []),
    (SIX, field(federations="IRL " * 6 + "NOR NOR FRA"), ["own_federation"]),
    (SIX, field(federations="IRL " * 5 + "NOR NOR NOR FID"), ["federations"]),
    (SIX, field(federations="NOR " * 6 + "IRL IRL FRA"), []),
    (SIX, field(federations="NOR " * 7 + "IRL FRA"), ["one_federation"]),
    (SIX, field(federations="NOR FRA HUN " * 2 + "NOR FRA NON"), ["games"]),
    ("U111=====", field(), []),
    ("+111=====", field(), []),
    ("H111=====", field(), ["games"]),
    ("-111=====", field(), ["games"]),
]


def test_each_boundary(club):
    for number, (results, opponents, fails) in enumerate(CASES):
        start = f"2025-{number // 2 + 1:02}-{10 + number % 2:02}"
        file(club, f"E{number}", gauntlet(club, results, opponents, start=start), start=start)
        found = verdict(club, f"E{number}")
        assert (found["norm"], found["fails"]) == (not fails, fails), number


def test_norms_and_near_misses_are_found_unasked_for_guests_too(club):
    guest = entrant(1, 2400, "FM", "ENG")
    file(club, "OPEN", gauntlet(club, "11=======", player=guest, opponents=[ANN_IN_REPORT, *masters(8, rating=2490)]))
    found = [(v["id"], v["title"], v["norm"], v["lacking"]) for v in club.read("tournament", "norms", "OPEN")["norms"]]
    assert found == [(None, "IM", True, []), (None, "GM", False, ["½ point more"])]
    assert verdict(club, "OPEN", "IM", guest.name)["performance"] == 2481 + 80
    assert "licensed" in club.run("tournament", "norms", "OPEN").stdout


def test_fides_list_of_the_month_prevails_over_the_report_and_national_ratings_never_count(club):
    bob = entrant(2, 2480, None, "IRL", id=BOB, name="Invented, Bob")
    file(club, "OPEN", gauntlet(club, opponents=[bob, *masters()[1:]]))
    assert verdict(club)["rounds"][0]["rating"] == 2480
    for day, rating, title in ("2024-12-01", 2300, ""), ("2025-02-01", 2700, "GM"), ("2025-01-01", 2399, "IM"):
        assert verdict(club)["average"] == 2480
        listed = download(club, (BOB, "Invented, Bob", title, "", rating, ""))
        club.run("player", "refresh", listed, "--date", day, "--by", "Clerk")
    found = verdict(club)
    assert (found["average"], found["rounds"][0]["title"], found["norm"]) == (2471, "IM", False)


def test_a_sheet_has_no_fide_ratings_and_says_how_to_supply_them(club):
    club.register("SHEET", START, "--by", "Clerk")
    club.run("results", "submit", "SHEET", club.games([(ANN, BOB, 1)]), "--on", START, "--by", "Clerk")
    assert verdict(club, "SHEET")["rounds"][0]["rating"] is None
    assert "`player refresh FILE --date 2025-01-01`" in club.run("tournament", "norms", "SHEET").stdout


@pytest.mark.parametrize(("days", "rating"), [(29, 2300), (30, 2600)])
def test_an_event_of_over_30_days_takes_the_rating_on_the_day_of_each_game(club, days, rating):
    bob = entrant(2, 2300, None, "IRL", id=BOB, name="Invented, Bob")
    file(
        club,
        "OPEN",
        gauntlet(club, opponents=[*masters(9)[1:], bob], start="2025-01-25"),
        start="2025-01-25",
        days=days,
    )
    listed = download(club, (BOB, "Invented, Bob", "", "", 2600, ""))
    club.run("player", "refresh", listed, "--date", "2025-02-01", "--by", "Clerk")
    assert verdict(club)["rounds"][8]["rating"] == rating


@pytest.mark.parametrize(("start", "norm"), [("2009-06-30", False), ("2009-07-01", True)])
def test_the_edition_at_the_start_applies(office, start, norm):
    office.open_with("2009-04-01", {ANN: {"rating": 1900, "name": "Invented, Ann"}})
    file(office, "OPEN", gauntlet(office, opponents=masters(rating=2475), start=start), start=start)
    found = verdict(office)
    assert (found["performance"], found["norm"], found["tests"][-1]["unconfirmed"]) == (2600, norm, True)


@pytest.mark.parametrize(("host", "norm"), [("IRL", True), ("ENG", False)])
def test_a_national_final_exempts_its_own_players(club, host, norm):
    report = gauntlet(club, opponents=masters(federation=host), host=host)
    file(club, "OPEN", report, "--championship", "national")
    assert verdict(club)["norm"] == norm


def big_swiss(club, foreigners=20, titled=10, federations=("NOR", "FRA", "HUN"), absent=()):
    """Ann meets nine compatriots. The foreigners play each other, or a spare local while one is away."""
    abroad = [entrant(n + 11, 2300, "IM" if n < titled else None, federations[n % len(federations)]) for n in range(20)]
    abroad[foreigners:] = [player._replace(federation="IRL") for player in abroad[foreigners:]]
    games = [Game(number, 0, number, result) for number, result in enumerate(SIX, 1)]
    for number, pairs in zip(range(1, 10), all_play_all(20), strict=False):
        games += [Game(number, 10 + a, 30 if b == 19 and number in absent else 10 + b, "=") for a, b in pairs]
    byes = [Bye(number, 29, 2, "U") for number in absent if number == 1] + [Bye(2, 29, 1, "H")] * (2 in absent)
    spare = [entrant(31, 2000, None, "IRL")] * bool(absent)
    return trf(club, [ANN_IN_REPORT, *masters(federation="IRL"), *abroad, *spare], games, byes)


@pytest.mark.parametrize(
    ("changes", "counts"),
    [
        ({}, None),
        ({"absent": [1]}, None),  # the pairing's bye is no miss
        ({"absent": [2]}, (19, 3, 10)),
        ({"foreigners": 19}, (19, 3, 10)),
        ({"titled": 9}, (20, 3, 9)),
        ({"federations": ("NOR", "FRA")}, (20, 2, 10)),
    ],
)
def test_exemption_d_is_worked_out(club, changes, counts):
    file(club, "OPEN", big_swiss(club, **changes))
    found = club.read("tournament", "norms", "OPEN", "--player", ANN)
    assert tuple(found["from_abroad"].values()) == (counts or (20, 3, 10))
    assert next(one for one in found["norms"] if one["title"] == "GM")["norm"] == (counts is None)


def round_robin(club, opponents, results, cycles=1, unrated_scores=False):
    """Ann's results are by opponent, a cycle after another. The rated draw with each other, and beat the unrated."""
    players, games = [ANN_IN_REPORT, *opponents], []
    for number, pairs in enumerate(list(all_play_all(len(players) + len(players) % 2)) * cycles, 1):
        for a, b in (pair for pair in pairs if pair[1] < len(players)):
            cycle = (number - 1) // (len(players) - 1 + len(players) % 2)
            other = "=" if players[b].rating or unrated_scores else "1"
            games.append(Game(number, a, b, other if a else results[cycle * len(opponents) + b - 1]))
    return trf(club, players, games)


@pytest.mark.parametrize(("scores", "games"), [(False, 9), (True, 10)])
def test_an_unrated_player_without_a_point_is_left_out_of_a_round_robin(club, scores, games):
    opponents = [*masters(), entrant(11, None, None)]
    file(club, "OPEN", round_robin(club, opponents, SIX + "1", unrated_scores=scores), "--system", "round-robin")
    found = verdict(club)
    assert (found["norm"], found["games"], found["ignored"]) == (True, games, [])


@pytest.mark.parametrize(("titles", "fails"), [("GM GM GM IM IM", []), ("GM GM IM IM IM", ["qualifying"])])
def test_a_double_round_robin(club, titles, fails):
    opponents = field(titles, "NOR FRA HUN NOR FRA", [2530] * 5)
    file(club, "OPEN", round_robin(club, opponents, "11========", cycles=2), "--system", "round-robin")
    assert verdict(club)["fails"] == fails


@pytest.mark.parametrize(("system", "ignored"), [("swiss", [10, 11]), ("round-robin", [])])
def test_the_last_rounds_may_be_ignored_unless_the_pairings_were_fixed(club, system, ignored):
    swiss, results = system == "swiss", SIX + "00"
    report = gauntlet(club, results) if swiss else round_robin(club, masters(11), results)
    file(club, "OPEN", report, "--system", system)
    assert (verdict(club)["norm"], verdict(club)["ignored"]) == (swiss, ignored)


@pytest.mark.parametrize(
    ("header", "obstacle"),
    [({"rounds_a_day": 2}, None), ({"rounds_a_day": 3}, "3 rounds on one day"), ({"time_control": "89+30"}, "119 min")],
)
def test_what_the_ledger_can_see_of_the_event(club, header, obstacle):
    file(club, "OPEN", gauntlet(club, **header))
    found = club.read("tournament", "norms", "OPEN")
    assert bool(found["norms"]) == (obstacle is None)
    assert [obstacle in text for text in found["obstacles"]] == [True] * bool(obstacle)


def test_an_unfinished_event_says_what_is_needed(club):
    file(club, "OPEN", gauntlet(club, "111====="), submit=("--through", "2025-01-17"))
    assert "Score ½ of 1, if each new opponent is rated 2431 or more." in club.run("tournament", "norms", "OPEN").stdout


def test_a_declined_event_gives_no_norm(club):
    file(club, "OPEN", gauntlet(club))
    club.run("tournament", "decline", "OPEN", "--reason", "clocks", "--by", "Chair")
    assert "it was declined" in club.refused("tournament", "norms", "OPEN")


def test_solving_norms_are_candidates(office):
    """Scores lie on the line (rating - 2000) / 10, but for one solver's. She is unrated, so she does not move it."""
    ratings = [2450, 2460, 2470, 2480, 2490, *range(2200, 2400, 20)]
    solvers = {n: {"rating": r, "federation": ("IRL", "NOR", "FRA")[n % 3]} for n, r in enumerate(ratings, 1)}
    office.open_with("2025-01-01", solvers | {99: None}, "--pool", "solving")
    for code, day, score in ("MADE", "2025-01-10", 55), ("MISSED", "2025-01-20", 54.9), ("AGAIN", "2025-02-10", 56):
        office.register(code, day, "--pool", "solving", "--max-score", 90, "--coefficient", 1)
        rows = [[n, (r - 2000) / 10] for n, r in enumerate(ratings, 1)] + [[99, score]]
        office.run("results", "submit", code, office.table("id,score", rows), "--accept-duplicate", "--on", day)
        (found,) = (v for v in office.read("tournament", "norms", code)["norms"] if (v["id"], v["title"]) == (99, "IM"))
        assert (found["performance"], found["norm"]) == (2000 + round(10 * score), code != "MISSED")
    assert "candidates only" in office.run("tournament", "norms", "MADE").stdout
    office.publish_through("2025-04-01", "solving")
    found = office.read("title", "candidates", "--pool", "solving")["candidates"]
    assert [(one["title"], one["complete"]) for one in found if one["id"] == 99] == [("IM", True)]
    assert "only standard games count" in office.refused("norm", "certify", "MADE", 99, "--title", "IM")


@pytest.mark.parametrize(("players", "rating", "is_open"), [(40, 2000, True), (40, 1999, False), (39, 2200, False)])
def test_a_large_swiss_needs_forty_rated_players_averaging_2000(players, rating, is_open):
    rules = rulebooks.shipped("fide").titles[-1]
    strong, weak = NormOpponent(0, rating, frozenset(), "IRL"), NormOpponent(1, 1400, frozenset(), "IRL")
    assert is_open_swiss(rules, [[strong] * 40 + [weak] * 100, [strong] * players]) == is_open


@pytest.mark.parametrize(("all_met", "ignored"), [(True, []), (False, [10])])
def test_a_league_in_which_all_teams_met_has_fixed_pairings(club, all_met, ignored):
    opponents = [one._replace(team="Rooks" if all_met or one.line % 2 else "Pawns") for one in masters(10)]
    report = gauntlet(club, SIX + "0", opponents, player=ANN_IN_REPORT._replace(team="Knights"))
    file(club, "OPEN", report, "--system", "team")
    assert verdict(club)["ignored"] == ignored
