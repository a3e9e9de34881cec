"""`rules compare`. Expected figures are worked out here, from the logistic curve and FIDE's table."""

import csv
from collections import Counter
from math import floor
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import pytest

from tests.rating.test_irish import CHAIN
from tests.support.office import Office, shift

OPENING = "2025-01-01"
EQUALS = dict.fromkeys(range(1, 7), 1800)


def curve(gap):
    return 1 / (1 + 10 ** (-gap / 400))


def opened(folder, players=EQUALS, book="fide"):
    office = Office(folder).init("--rulebook", book)
    office.open_with(OPENING, players)
    return office


def compare(office, *words):
    return office.read("rules", "compare", *words)


def errors(found, group="all"):
    return [book["error"] for book in group_of(found, group)["books"]]


def group_of(found, name):
    return next(group for group in found["groups"] if group["name"] == name)


def book_file(office, name, text):
    path = office.folder / f"{name}.toml"
    path.write_text(text)
    return path


def plain_elo(office, k):
    """Under the Irish method, established adults have one K and no bonus."""
    edition = f"[[standard]]\neffective = 2020-01-01\nk_others = {k}\nk_high = {k}\nlowest_shown = 1\n"
    return book_file(office, f"k{k}", f'name = "k{k}"\nextends = "irish"\n{edition}')


# Invented players whose true strengths are known.


def invented(folder, opening_is_off_by):
    """Twenty players, and 21 weekly events of 50 games without draws."""
    chance = Random(7)
    strengths = {player: 1400 + 30 * player for player in range(1, 21)}
    opening = {player: round(chance.gauss(true, opening_is_off_by)) for player, true in strengths.items()}
    office, events = opened(folder, opening), []
    for week in range(21):
        pairs = [chance.sample(sorted(strengths), 2) for _ in range(50)]
        events.append([(w, b, int(chance.random() < curve(strengths[w] - strengths[b]))) for w, b in pairs])
        office.play(f"W{week}", shift("2025-03-01", 7 * week), events[-1])
    return office, strengths, opening, events


def by_plain_elo(opening, events, k):
    """Each event's mean squared error, and the last ratings."""
    ratings, by_event = dict(opening), []
    for games in events:
        surprises = [(white, black, score - curve(ratings[white] - ratings[black])) for white, black, score in games]
        by_event.append(fmean(surprise**2 for _, _, surprise in surprises))
        changes = Counter()
        for white, black, surprise in surprises:
            changes.update({white: k * surprise, black: -k * surprise})
        ratings = {player: rating + floor(changes[player] + 0.5) for player, rating in ratings.items()}
    return by_event, ratings


def test_a_book_that_learns_clearly_beats_one_that_keeps_a_wrong_opening_list(tmp_path):
    office, _, opening, events = invented(tmp_path, opening_is_off_by=250)
    (stiff, _), (learning, last) = by_plain_elo(opening, events, 1), by_plain_elo(opening, events, 32)
    found = compare(office, plain_elo(office, 1), plain_elo(office, 32))

    assert [(book["name"], book["games"]) for book in found["books"]] == [("k1", 1050), ("k32", 1050)]
    assert [book["error"] for book in found["books"]] == pytest.approx([fmean(stiff), fmean(learning)])
    assert found["books"][1]["drift"] == pytest.approx(fmean(last.values()) - fmean(opening.values()))
    t_for_21_events, gaps = 2.086, [one - other for one, other in zip(stiff, learning, strict=True)]
    assert found["books"][0]["margin"] == pytest.approx(t_for_21_events * stdev(stiff) / 21**0.5, rel=0.001)
    assert group_of(found, "all")["differences"] == [
        {
            "lower": "k32",
            "higher": "k1",
            "difference": pytest.approx(fmean(gaps)),
            "margin": pytest.approx(t_for_21_events * stdev(gaps) / 21**0.5, rel=0.001),
            "verdict": "clear",
        }
    ]


def test_a_book_that_keeps_the_true_strengths_has_the_error_of_luck_and_beats_one_that_chases_results(tmp_path):
    office, strengths, _, events = invented(tmp_path, opening_is_off_by=0)
    books = [plain_elo(office, k) for k in (1, 2, 100)]
    found = compare(office, *books)

    chances = [curve(strengths[white] - strengths[black]) for games in events for white, black, _ in games]
    steady = found["books"][0]
    assert abs(steady["error"] - fmean(chance * (1 - chance) for chance in chances)) < steady["margin"]
    verdicts = {frozenset((d["lower"], d["higher"])): d["verdict"] for d in group_of(found, "all")["differences"]}
    assert verdicts[frozenset(("k1", "k2"))] == "chance"
    assert "The lead over k100 is more than chance." in office.run("rules", "compare", *books).stdout


# Only what was known before a game predicts it.


@pytest.mark.parametrize("book", ["fide", "us-chess", "irish"])
@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("2025-03-10", "2025-03-10"),  # it ends on the first day
        ("2025-03-12", "2025-03-12"),  # it is rated first, but was played later
        ("2025-03-01", "2025-03-15"),  # it began earlier, but was not over
        ("2025-06-01", "2025-06-01"),
    ],
)
def test_no_game_is_predicted_from_its_own_event_or_from_one_that_had_not_ended(tmp_path, book, start, end):
    office = opened(tmp_path, EQUALS | {2: {"rating": 1800, "birth_year": 2012}})
    office.play("OTHER", start, [(1, 3, 1), (1, 4, 1), (1, 5, 1)], end=end)
    office.play("OURS", "2025-03-10", [(1, 2, 1), (1, 2, 1)], end="2025-04-05")
    # Only OURS has a junior. Any knowledge of these wins would make player 1 the favourite.
    assert errors(compare(office, book), "juniors") == [0.25]


def test_a_leagues_later_part_is_not_predicted_from_itself_and_the_league_is_one_event(tmp_path):
    office = opened(tmp_path)
    office.register("L", "2025-03-01", end="2025-06-20")
    for number, through in enumerate(["2025-03-20", "2025-04-30", "2025-06-20"], 1):
        games = office.table("round,white,black,result", [[number, 1, 2, "1-0"]])
        office.run("results", "submit", "L", games, "--through", through, "--on", through)
    found = compare(office, "irish")
    # The first two parts go on the May list as one event, so only the third is predicted from a gap.
    assert errors(found) == pytest.approx([(0.25 + 0.25 + curve(-48) ** 2) / 3])
    assert group_of(found, "all")["events"] == 1


def test_each_book_predicts_from_its_newest_ratings_and_also_from_its_own_lists(tmp_path):
    office = opened(tmp_path)
    office.play("A", "2025-03-01", [(1, 2, 1), (3, 4, 1)])
    office.play("B", "2025-03-02", [(1, 2, 0)])
    office.play("C", "2025-04-10", [(3, 4, 1)])
    found = compare(office, "fide", "irish")

    # FIDE's K of 20 gives a gap of 20 on the April list, which its table reads as 0.53. The Irish K gives 24 at once.
    fide, irish = 3 * 0.25 + 0.47**2, 2 * 0.25 + curve(24) ** 2 + curve(-24) ** 2
    assert errors(found) == pytest.approx([fide / 4, irish / 4])
    assert errors(found, "lists") == pytest.approx([fide / 4, 0.25])  # the next Irish list is that of May
    assert [group["name"] for group in compare(office, "fide")["groups"]] == ["all", "juniors", "newcomers"]


def test_an_event_after_the_closing_date_is_not_known_until_the_list_after(tmp_path):
    office = opened(tmp_path)
    office.play("A", "2025-03-31", [(1, 2, 1)])
    office.play("B", "2025-04-10", [(1, 2, 1)])
    office.play("C", "2025-05-01", [(1, 2, 1)], end="2025-05-02")
    # By May both wins are on the list, so the gap is 40, which FIDE's table reads as 0.56.
    assert errors(compare(office, "fide")) == pytest.approx([(0.25 + 0.25 + 0.44**2) / 3])


def test_each_book_has_its_own_expectancy(tmp_path):
    office = opened(tmp_path, {1: 2100, 2: 1500})
    office.play("A", "2025-03-01", [(2, 1, 1)])
    # FIDE counts the gap as 400, which its table reads as 0.92.
    assert errors(compare(office, "fide", "us-chess", "irish")) == pytest.approx([0.92**2, *[curve(600) ** 2] * 2])


# Whose games count.


def test_only_games_that_every_book_could_predict_are_scored(tmp_path):
    office = opened(tmp_path, EQUALS | {7: None, 8: None})
    office.play("A", "2025-03-01", [(7, 1, 0.5), (7, 2, 0.5), (3, 4, 1), (5, 6, "+/-")])
    office.play("B", "2025-04-10", [(7, 1, 1)])
    found = compare(office, "fide", "irish")

    shown = [(b["games"], b["could_predict"], b["unrated"], b["unrated_share"]) for b in found["books"]]
    assert shown == [(1, 1, 1, 0.2), (1, 2, 0, 0)]
    assert (found["played"], found["players"], errors(found, "newcomers")) == (4, 5, [None, None])
    assert errors(compare(office, "irish"), "newcomers") == [0.25]


def test_a_newcomer_is_one_for_thirty_games(tmp_path):
    office = opened(tmp_path, EQUALS | {7: None})
    office.play("A", "2025-03-01", [(7, 1, 0.5)] * 29)
    office.play("B", "2025-03-08", [(7, 2, 0.5)])
    office.play("C", "2025-03-15", [(7, 3, 1)])
    found = compare(office, "irish")
    assert (found["books"][0]["games"], errors(found, "newcomers")) == (2, [0])


def test_a_guest_has_the_rating_in_the_report_and_two_guests_are_not_scored(tmp_path):
    office = opened(tmp_path)
    office.register("A", "2025-03-01")
    rows = [[1, 1, "", "Visitor One", 1900, "", "1-0"], [2, "", "Visitor Two", "Visitor One", 1900, 1700, "1-0"]]
    games = office.table("round,white,white_name,black_name,black_rating,white_rating,result", rows)
    office.run("results", "submit", "A", games, "--guests", "--on", "2025-03-01")
    found = compare(office, "irish")
    assert (found["played"], found["players"], errors(found)) == (1, 1, pytest.approx([curve(100) ** 2]))


def test_reports_count_as_they_stand_after_corrections_withdrawals_and_merges(tmp_path):
    office = opened(tmp_path, EQUALS | {7: None})
    office.play("A", "2025-03-01", [(7, 2, 0)])
    office.play("GONE", "2025-03-02", [(1, 2, 0), (3, 4, 0)])
    office.play("DECLINED", "2025-03-03", [(2, 1, 1)])
    office.play("B", "2025-03-08", [(1, 2, 1)])
    office.publish_through("2025-04-01")
    office.run("results", "correct", "A", office.games([(7, 2, 1)]), "--reason", "The wrong way round")
    office.run("results", "withdraw", "GONE", "--reason", "Never played")
    office.run("tournament", "decline", "DECLINED", "--reason", "Too fast")
    office.run("player", "merge", 7, "--into", 1, "--reason", "One person")
    assert errors(compare(office, "irish")) == pytest.approx([(0.25 + curve(-24) ** 2) / 2])


def test_an_assigned_rating_holds_from_the_books_next_list(tmp_path):
    office = opened(tmp_path, EQUALS | {7: None})
    office.run("player", "assign", 7, "--rating", 2000, "--from", "2025-02-01", "--reason", "Abroad", "--on", OPENING)
    office.play("A", "2025-05-10", [(7, 1, 1)])
    # FIDE's table reads a gap of 200 as 0.76.
    assert errors(compare(office, "fide", "irish")) == pytest.approx([0.24**2, curve(-200) ** 2])


def test_a_floor_set_by_staff_holds_only_under_a_book_that_has_such_floors(tmp_path):
    office = opened(tmp_path, book="us-chess")
    office.run("player", "assign", 1, "--floor", 2000, "--from", "2025-02-01", "--reason", "A prize", "--on", OPENING)
    office.play("A", "2025-05-10", [(1, 2, 0.5)])
    office.play("B", "2025-05-20", [(1, 3, 1)])
    assert errors(compare(office, "current", "irish")) == pytest.approx([curve(-200) ** 2 / 2, 0.25 / 2])


def test_a_match_card_is_predicted_from_the_cards_of_earlier_lists_only(tmp_path):
    office = opened(tmp_path)
    office.register("L", "2025-03-01", "--system", "team", end="2025-06-20")
    for number, day in enumerate(["2025-03-10", "2025-04-10", "2025-06-10"], 1):
        row = [number, day, "Harbour", f"Club {number}", 1, "1-0", number + 1]
        card = office.table("round,date,home_team,away_team,home_id,result,away_id", [row])
        office.run("results", "submit", "L", card, "--on", day)
    # With K = 24, the two wins that the May list rates are worth 24 points.
    assert errors(compare(office, "irish")) == pytest.approx([(0.25 + 0.25 + curve(-24) ** 2) / 3])


def test_a_game_is_not_predicted_from_a_later_opening_list(tmp_path):
    office = opened(tmp_path)
    office.open_with("2025-05-01", EQUALS | {1: 2200})
    office.register("A", "2025-03-10")
    office.run("results", "submit", "A", office.games([(1, 2, 1)]), "--rate", "--on", "2025-05-02")
    assert errors(compare(office, "fide", "us-chess", "irish")) == [0.25] * 3


def test_the_sections_of_a_congress_are_one_event(tmp_path):
    office = opened(tmp_path)
    office.register("A", "2025-03-01")
    for section, game in ("Open", (1, 2, 1)), ("Minor", (3, 4, 1)):
        office.run("results", "submit", "A", office.games([game]), "--section", section, "--on", "2025-03-01")
    everything = group_of(compare(office, "fide"), "all")
    assert (everything["games"], everything["events"]) == (2, 1)


def test_rapid_reads_the_standard_list_that_the_same_book_would_have_given(tmp_path):
    office = opened(tmp_path)
    office.open_with(OPENING, {3: 1500}, "--pool", "rapid")
    office.play("SLOW", "2026-03-01", [(1, 2, 1)])
    office.play("QUICK", "2026-04-10", [(1, 2, 1)], "--pool", "rapid")
    lively = book_file(office, "lively", 'extends = "fide"\n[[standard]]\neffective = 2026-02-01\nk_established = 40')
    # FIDE's table reads gaps of 20 and 40 as 0.53 and 0.56.
    assert errors(compare(office, "fide", lively, "--pool", "rapid")) == pytest.approx([0.47**2, 0.44**2])


def test_the_ledgers_own_book_ends_with_its_published_ratings(tmp_path):
    office = opened(tmp_path, EQUALS | {1: {"rating": 1700, "birth_year": 2012}}, book="us-chess")
    for month in "345":
        office.play(f"M{month}", f"2025-0{month}-10", [(1, 2, 1), (1, 3, 1), (1, 4, 1), (5, 6, 0.5)])
    office.publish_through("2025-06-01")
    published = fmean(office.ratings("2025-06-01").values()) - fmean(office.ratings(OPENING).values())
    assert published > 10
    assert compare(office, "current")["books"][0]["drift"] == pytest.approx(published, abs=0.5)


# Books that cannot rate everything.


def test_an_event_that_does_not_settle_is_predicted_and_named_but_moves_no_rating(tmp_path):
    office = opened(tmp_path, EQUALS | dict.fromkeys(range(11, 23)))
    office.play("A", "2025-03-01", [(1, 2, 1), *CHAIN])
    office.play("B", "2025-03-08", [(1, 2, 1)])
    found = compare(office, "irish")
    assert [event["code"] for event in found["books"][0]["not_rated"]] == ["A"]
    assert (found["books"][0]["games"], errors(found)) == (2, [0.25])
    assert "irish could not rate games of 1 tournament: A, because" in office.run("rules", "compare", "irish").stderr


def test_a_book_that_begins_after_all_games_scores_none_and_says_why(tmp_path):
    office = opened(tmp_path)
    office.play("A", "2025-03-01", [(1, 2, 1)])
    late = book_file(office, "late", '[[standard]]\neffective = 2026-01-01\nbased_on = "irish"')
    result = office.run("rules", "compare", "fide", late, "--out", tmp_path / "paper.html")
    assert "No game could be scored." in result.stdout
    assert "A, because the book has no standard rules for 2025-03-01" in result.stderr


# The command.


@pytest.fixture
def played(tmp_path):
    office = opened(tmp_path)
    office.play("A", "2025-03-01", [(1, 2, 1)])
    office.play("B", "2025-03-08", [(1, 2, 1)])
    return office


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("fide nonesuch", "nonesuch is neither a file nor a shipped rule book"),
        ("fide --pool solving", "the solving pool has no games"),
        ("fide irish --pool rapid", "irish has no rapid rules"),
        ("fide --pool rapid", "The rapid pool has no opening list"),
    ],
)
def test_what_cannot_be_compared_is_refused(played, words, told):
    assert told in played.refused("rules", "compare", *words.split())


def test_a_ledger_without_games_is_refused(tmp_path):
    assert "nothing to predict" in opened(tmp_path).refused("rules", "compare", "fide", "irish")


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("fide", "Only one book was given"),
        ("fide fide", "fide is given more than once"),
        ("fide current", "The books have the same error in every event."),
        ("fide irish", "It takes at least 5 events"),
    ],
)
def test_no_book_is_said_to_lead_without_grounds(played, words, told):
    output = played.run("rules", "compare", *words.split()).output
    assert told in output
    assert "lead" not in output


def test_a_file_does_not_pass_for_the_book_that_it_amends(played):
    amended = book_file(played, "ours", 'extends = "current"\n[[standard]]\neffective = 2026-02-01\nk_top = 12')
    assert [book["name"] for book in compare(played, amended, "irish")["books"]] == ["ours.toml", "irish"]
    (played.folder / "older").mkdir()
    namesake = book_file(played, "older/ours", amended.read_text())
    assert [book["name"] for book in compare(played, amended, namesake)["books"]] == [str(amended), str(namesake)]


def test_the_spreadsheet_has_each_book_in_each_group(played):
    rows = list(csv.DictReader(played.run("rules", "compare", "fide", "irish", "--format", "csv").stdout.splitlines()))
    shown = [(row["group"], row["name"], row["games"], row["error"]) for row in rows]
    assert (shown[0], shown[3], len(shown)) == (("all", "fide", "2", "0.25"), ("juniors", "irish", "0", ""), 8)


def test_the_paper_keeps_a_files_name_as_text_and_the_ledger_stays_as_it_was(played):
    before, paper = Path(played.db).read_bytes(), played.folder / "paper.html"
    marked_up = book_file(played, "<b>ours", 'extends = "current"\n[[standard]]\neffective = 2026-02-01\nk_top = 12')
    played.run("rules", "compare", marked_up, "irish", "--out", paper)
    page = paper.read_text()
    assert "&lt;b&gt;ours" in page
    assert "<b>" not in page
    assert f"{(0.25 + curve(-24) ** 2) / 2:.5f}" in page
    assert Path(played.db).read_bytes() == before
