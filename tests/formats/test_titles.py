"""A note is not silently taken for the title of a round or of a match. All people are invented."""

import pytest

from ledger.formats import read_report
from tests.formats.test_line_breaks import doubts

PAIRINGS = "White,Result,Black\nFay,1-0,Vik"
BOARDS = "Board,Home,Result,Away\n1,Fay,1-0,Vik"
DATED = "Board,Date,Home,Result,Away"


def read(*lines):
    return read_report("".join(f"{line}\n" for line in lines).encode(), "sheet")


def days(report):
    return [str(game.day) for game in report.games]


@pytest.mark.parametrize("title", ["Round 2", "Round 2 at 14:00", "Round 2 on 2025/01/10 at 10:00"])
def test_a_new_round_is_named_unless_someone_played_the_round_above(title):
    doubt = f'"{title}" is taken for the title of round 2. If the games below it are of another round, correct it.'
    assert doubts(read("Round 1", title, PAIRINGS)) == [doubt]
    assert doubts(read("Round 1", PAIRINGS, title, "Reed,1-0,Ash")) == [doubt]
    assert doubts(read("Round 1", PAIRINGS, title, "Reed,1-0,Fay")) == []


def test_a_round_keeps_its_day_and_its_players_under_a_further_title():
    report = read("Round 1 on 2025/01/10", PAIRINGS, "Round 1 continued", "Reed,1-0,Ash", "Round 2", "Vik,1-0,Fay")
    assert days(report) == ["2025-01-10", "2025-01-10", "None"]
    assert doubts(report) == [
        'Round 1 has a further title, "Round 1 continued". From there on, its games are dated 2025/01/10.'
    ]


@pytest.mark.parametrize(("day", "warnings"), [("10", 0), ("11", 1)])
def test_a_rounds_second_day_is_named(day, warnings):
    report = read("Round 1 on 2025/01/10", PAIRINGS, f"Round 1 on 2025/01/{day}", "Reed,1-0,Ash")
    assert (days(report), len(doubts(report))) == (["2025-01-10", f"2025-01-{day}"], warnings)


@pytest.mark.parametrize(
    "deadline",
    [
        "Return this card by 2025-01-17",
        "Deadline: Friday, 17 January 2025",
        "Due date: 2025-01-17",
        "Send before Fri. 17 January 2025",
        "Season 2024-09-01 to 2025-06-30",
        "Winter League 1 September 2024 to 30 June 2025",
        "Saison 01.09.2024–30.06.2025",
    ],
)
def test_a_deadline_or_a_season_is_no_day_of_play(deadline):
    assert days(read("Quay v Moor", "Round 3 on 2025-01-10", deadline, BOARDS)) == ["2025-01-10"]
    assert days(read("Quay v Moor", "Round 3", deadline, BOARDS)) == ["None"]


@pytest.mark.parametrize("word", ["deadline", "by", "until", "ends"])
def test_the_last_day_for_a_round_dates_no_pairing(word):
    assert days(read(f"Round 1 {word} 2025/01/17", PAIRINGS)) == ["None"]


@pytest.mark.parametrize("note", ["Round 2 starts at 14:00", "Next: Hill v Dale", "Resumed on 2025-01-17"])
def test_a_title_that_changes_a_match_is_named(note):
    title = "Round 1 on 2025-01-10: Quay v Moor"
    doubt = (
        f'"{note}" is taken for a title that overrules what is above it. '
        "If it does not hold for the boards below it, delete it."
    )
    assert doubts(read(title, note, BOARDS)) == [doubt]
    assert doubts(read(title, BOARDS, note, "2,Reed,1-0,Ash"))[-1:] == [doubt]
    assert doubts(read(title, BOARDS, note)) == []


def test_the_title_of_a_match_whose_boards_begin_anew_is_not_in_doubt():
    report = read("Round 1", "Quay v Moor", BOARDS, "2,Elm,0-1,Yew", "Hill v Dale", "1,Reed,1-0,Ash")
    assert ([card.match.home for card in report.cards], doubts(report)) == (["Quay", "Hill"], [])


@pytest.mark.parametrize(
    ("title", "named"),
    [
        ("Winter League,Quay v Moor", ["Quay"]),
        ("Quay v Moor,Town Hall", ["Moor"]),
        ("Quay v Moor,Venue: Town Hall", []),
        ("Quay,v,Moor", []),
        ("Quay V Moor", []),
        ("Round 3. Quay v Moor", []),
        ("Round 3 — Quay v Moor", []),
        ("Fixture:,Quay v Moor,Friday 10 January 2025", []),
        ("Signed match card: Quay v Moor", []),
        ("Quay v Moor (Round 3)", []),
        ('"Quay v Moor, printed 2025-02-01"', []),
        ("Round 3 – Quay v Moor on Friday 10 January 2025", []),
    ],
)
def test_a_titles_other_cells_and_its_day_are_no_part_of_a_team(title, named):
    report = read("Round 3", title, BOARDS)
    assert [(card.match.home, card.match.away) for card in report.cards] == [("Quay", "Moor")]
    assert [doubt.split('"')[1] for doubt in doubts(report)] == named


@pytest.mark.parametrize(
    ("title", "team"),
    [
        ("Quay v Moor at 19:30", "Moor at 19:30"),
        ("Quay v Moor Fri 10 January 2025", "Moor Fri"),
        ("Quay v Moor [Division 2]", "Moor [Division 2]"),
        ("Home team: Quay\nAway: Hill V Moor", "Hill V Moor"),
        ("Quay v Moor 1-0", "Moor 1-0"),
        ("Quay v Moor Division 2", "Moor Division 2"),
        ("Winter League Quay v Moor", "Winter League Quay"),
        ("Quay v Moor (Division 2)", "Moor (Division 2)"),
        ("Division 2 - Quay v Moor", "Division 2 - Quay"),
        ("Quay,v,Moor,Town Hall", "Moor Town Hall"),
    ],
)
def test_a_team_that_may_have_other_words_of_its_title_is_named(title, team):
    assert [doubt.split('"')[1] for doubt in doubts(read("Round 3", title, BOARDS))] == [team]


def test_a_team_in_a_row_of_its_own_is_not_in_doubt():
    report = read("Round 3", "Home team: Quay (Juniors)", "Away team: Moor - Park", BOARDS)
    assert (report.cards[0].match.home, doubts(report)) == ("Quay (Juniors)", [])


@pytest.mark.parametrize("again", ["Date: 10 January 2025", "Round 03", "Home team: QUAY"])
def test_titles_that_agree_are_not_in_doubt(again):
    assert doubts(read("Round 3 on 2025-01-10: Quay v Moor", again, BOARDS)) == []


def test_a_postponed_match_has_its_new_day():
    assert days(read("Quay v Moor", "Round 3 postponed until 2025-01-17", BOARDS)) == ["2025-01-17"]


def test_a_first_date_between_two_games_is_named():
    assert len(doubts(read("Round 1: Quay v Moor", BOARDS, "Resumed on 2025-01-17", "2,Reed,1-0,Ash"))) == 1
    assert len(doubts(read("Round 1: Quay v Moor", BOARDS, "Date: 2025-01-17", "2,Reed,1-0,Ash"))) == 1
    assert len(doubts(read("Round 1", PAIRINGS, "Round 1 resumed 2025/01/17", "Reed,1-0,Ash"))) == 1


@pytest.mark.parametrize(
    ("title", "warnings"),
    [
        ("Submitted by Ann on 2025-01-10", 1),
        ("Submitted by:,,Date:,2025-01-10", 1),
        ("Signed: Ann,Date:,2025-01-10", 1),
        ("2025 League - entries close 2025-01-10", 1),
        ("Round 1 to be played by 5pm on 2025-01-10", 1),
        ("Date: 2025-01-10 to 2025-01-12", 1),
        ("10.01.2025 - 11.01.2025", 1),
        ("Round 1 on 2025-01-03 to 2025-01-04\nDate: 2025-01-10", 1),
        ("Date received: 2025-01-10", 1),
        ("Captain:,Ann,Date:,2025-01-10", 1),
        ("Date:,2025-01-10,Arbiter:,Ann", 0),
        ("Home captain:,Ann,Match date:,2025-01-10", 0),
        ("Round 1 (2025-01-02 to 2025-02-20),Date:,2025-01-10", 1),
        ("Date: 2025-01-10\nRound 1 (2025-01-02 to 2025-02-20)", 0),
        ("Friday 3 January 2025 at Town Hall\nDate: 2025-01-10", 1),
        ("Season 2024-09-01 to 2025-06-30,Date:,2025-01-10", 1),
        ("Match date,2025-01-10", 0),
        ("Venue:,Town Hall,Date:,2025-01-10", 0),
        ("Friday 10 January 2025", 0),
    ],
)
def test_a_date_that_may_be_of_something_else_is_named(title, warnings):
    report = read("Round 1: Quay v Moor", title, BOARDS)
    assert (days(report), len(doubts(report))) == (["2025-01-10"], warnings)


@pytest.mark.parametrize(
    ("between", "day"),
    [
        (["Date: 2025-01-17", "Round 2", "Hill v Dale"], "2025-01-17"),
        (["Signed 2025-01-11", "Round 2 on 2025-01-17: Hill v Dale"], "2025-01-17"),
        (["Hill v Dale", "Round 01"], "2025-01-10"),
        (["Round 1: Hill v Dale"], "None"),
    ],
)
def test_the_next_match_has_the_day_of_its_own_round(between, day):
    report = read("Round 1 on 2025-01-10: Quay v Moor", BOARDS, *between, "1,Reed,1-0,Ash")
    assert (days(report), doubts(report)) == (["2025-01-10", day], [])


@pytest.mark.parametrize("between", ["Hill v Dale\nRound 2", "Round 2\nHill v Dale"])
@pytest.mark.parametrize(
    ("first", "day", "outcome"),
    [
        ("Round 1 on 2025-01-10: Quay v Moor", "None", "do not take"),
        ("Round 1: Quay v Moor\nDate: 2025-01-10", "None", "do not take"),
        ("Date: 2025-01-10\nQuay v Moor\nRound 1", "2025-01-10", "take"),
        ("Quay v Moor on 2025-01-10\nRound 1", "2025-01-10", "take"),
    ],
)
def test_a_round_without_a_date_takes_only_one_that_stands_above_an_earlier_round(first, between, day, outcome):
    report = read(first, BOARDS, between, "1,Reed,1-0,Ash")
    assert days(report) == ["2025-01-10", day]
    assert doubts(report) == [
        f"The title of round 2 gives no day of play. Its games {outcome} the date above it, 2025-01-10. "
        'To give one, write a title such as "Round 2 on 2026-09-08".'
    ]


def test_a_rounds_own_date_ends_the_date_above_all_rounds():
    rounds = ["Round 1: Quay v Moor", BOARDS, "Round 2 on 2025-01-17", BOARDS, "Round 3", BOARDS]
    assert days(read("Date: 2025-01-10", *rounds)) == ["2025-01-10", "2025-01-17", "None"]


@pytest.mark.parametrize(
    "title", ["Round 1 on 2025-01-10 to 2025-02-20", "Return by 2025-01-24", "Date:,2025-02-30", "Played on January 17"]
)
def test_a_date_that_leaves_a_card_undated_is_named(title):
    assert doubts(read("Round 1: Quay v Moor", title, BOARDS)) == [
        'No day of play is read from this row. To give one, put a row such as "Date: 2026-09-08" below it.'
    ]
    mended = read("Round 1: Quay v Moor", title, "Date: 2025-01-17", BOARDS)
    assert (days(mended), doubts(mended)) == (["2025-01-17"], [])


@pytest.mark.parametrize(("first", "round"), [("Round 1 on 2025-01-10", 1), ("Round 1", 2)])
def test_a_later_matchs_mistyped_date_is_named(first, round):
    above = [f"{first}: Quay v Moor", BOARDS, f"Round {round} on 2025-02-30: Hill v Dale"]
    assert [warning.line for warning in read(*above, "1,Reed,1-0,Ash").warnings] == [4]
    mended = read(*above, "Date: 2025-02-03", "1,Reed,1-0,Ash")
    assert (days(mended)[-1], doubts(mended)) == ("2025-02-03", [])


@pytest.mark.parametrize("row", ["Date:,", "Date:,,Round 1", "Last update 17.01.2025", "Stow on Sea 2024/25"])
def test_a_card_needs_no_date(row):
    assert doubts(read("Round 1: Quay v Moor", row, BOARDS)) == []


def test_a_column_of_dates_leaves_no_round_without_its_day():
    first, second = "1,2025-01-10,Fay,1-0,Vik", "1,2025-01-17,Fay,0-1,Vik"
    report = read("Round 1 on 2025-01-10: Quay v Moor", DATED, first, "Round 2", second)
    assert (days(report), doubts(report)) == (["2025-01-10", "2025-01-17"], [])


@pytest.mark.parametrize(
    ("written", "taken", "warnings"),
    [
        (["", "", ""], ["10", "10", "10"], 0),
        (["10", "", "17"], ["10", "10", "17"], 0),
        (["", "17", ""], ["10", "17", "17"], 1),
        (["11", "", ""], ["11", "11", "11"], 1),
    ],
)
def test_an_empty_date_is_the_titles_and_is_named_below_a_board_with_another(written, taken, warnings):
    rows = ["1,{},Fay,1-0,Vik", "2,{},Elm,1-0,Yew", "3,{},Lee,1-0,Orr"]
    boards = [row.format(day and f"2025-01-{day}") for row, day in zip(rows, written, strict=True)]
    next_round = ["Round 2 on 2025-01-24: Hill v Dale", "1,,Reed,1-0,Ash"]
    report = read("Round 1 on 2025-01-10: Quay v Moor", DATED, *boards, *next_round)
    assert (days(report), len(doubts(report))) == ([f"2025-01-{day}" for day in [*taken, "24"]], warnings)


@pytest.mark.parametrize("title", ["Date: 10/01/2025", "Date: 10 January 2025"])
def test_a_boards_date_serves_below_it_however_the_title_spells_it(title):
    report = read("Quay v Moor", title, DATED, "1,2025-01-10,Fay,1-0,Vik", "2,,Lee,1-0,Orr")
    assert (days(report), len(report.cards), report.errors) == (["2025-01-10", "2025-01-10"], 1, ())


@pytest.mark.parametrize("rows", ["2,-,Lee,1-0,Orr\n3,,Elm,1-0,Yew", "2,2025-01-17,Lee,1-0,Orr\n3,,,,"])
def test_neither_a_dash_nor_an_unused_board_puts_a_date_in_doubt(rows):
    assert doubts(read("Round 1 on 2025-01-10: Quay v Moor", DATED, "1,,Fay,1-0,Vik", rows)) == []


def test_a_board_that_repeats_the_titles_day_leaves_it_to_the_next_match():
    first = ["Quay v Moor", DATED, "1,2025-01-10,Fay,1-0,Vik"]
    report = read("Date: 2025-01-10", *first, "Hill v Dale", "1,,Reed,1-0,Ash")
    assert (days(report), doubts(report), report.errors) == (["2025-01-10", "2025-01-10"], [], ())


def test_a_dash_is_no_date_of_a_rounds_own():
    second = ["Round 2: Hill v Dale", "1,-,Reed,1-0,Ash", "2,,Elm,1-0,Yew"]
    report = read("Date: 2025-01-10", "Round 1: Quay v Moor", DATED, "1,,Fay,1-0,Vik", *second)
    assert (days(report)[-1], len(doubts(report))) == ("2025-01-10", 1)


def test_a_round_with_dated_boards_ends_the_date_above_all_rounds():
    second = ["Round 2: Hill v Dale", DATED, "1,2025-02-10,Reed,1-0,Ash", "Moor v Quay", BOARDS]
    assert days(read("Date: 2025-01-10", "Round 1: Quay v Moor", BOARDS, *second)) == [
        "2025-01-10",
        "2025-02-10",
        "None",
    ]


def test_one_postponed_match_leaves_the_titles_day_to_a_card_without_a_column_of_dates():
    postponed = ["Quay v Moor", DATED, "1,2025-01-17,Reed,1-0,Ash"]
    assert days(read("Round 1 on 2025-01-10", *postponed, "Hill v Dale", BOARDS)) == ["2025-01-17", "2025-01-10"]


def test_a_footer_on_a_dated_round_is_not_in_doubt():
    assert doubts(read("Round 1 on 2025/01/10", PAIRINGS, "Round 1 results are final")) == []


@pytest.mark.parametrize(
    "title", ["George V College v Moor", "George V College,v,Moor", "Home team: George V College\nAway team: Moor"]
)
def test_a_capital_v_may_be_part_of_a_name(title):
    report = read("Round 3", title, BOARDS)
    assert (report.cards[0].match.home, report.cards[0].match.away, doubts(report)) == ("George V College", "Moor", [])


@pytest.mark.parametrize("day", ["2025/01/10", "2025/01/17"])
def test_an_events_dates_above_a_dated_round_are_not_in_doubt(day):
    report = read("Date,2025/01/10 to 2025/04/01", f"Round 1 on {day}: Quay v Moor", BOARDS)
    assert (days(report), doubts(report)) == ([day.replace("/", "-")], [])


def test_a_teams_name_may_begin_with_a_dot():
    assert read("Round 1", ".Com Knights v Moor", BOARDS).cards[0].match.home == ".Com Knights"
