"""Reports and lists that other programs have misrated. All players are invented."""

import pytest

from tests.rating.cast import column


def line(number, *cells, points="1.0", rank="", sex_and_title="m   ", rating=1900):
    """A player's line of a TRF report, whose id is 100 plus the starting number."""
    name = f"Invented {100 + number}"
    fixed = (
        f"001 {number:4} {sex_and_title} {name:33} {rating:04} IRL {100 + number:11} 1970/01/01 {points:>4} {rank:>4}"
    )
    return fixed + "".join(f"  {cell:>8}" for cell in cells)


def submit(office, code, *lines, act="run"):
    office.register(code, "2025-10-10")
    path = office.folder / f"{code}.trf"
    path.write_text("\n".join([f"012 Event {code}", *lines, ""]), encoding="utf-8")
    return getattr(office, act)("results", "submit", code, path, "--accept-duplicate", "--on", "2025-10-11")


WINNER, LOSER = line(1, "2 w 1"), line(2, "1 b 0", points="0.0")
ONE_RATED_GAME = {
    "full-point-bye": [line(1, "2 w 1", "0000 - F", points="2.0"), line(2, "1 b 0", "0000 - Z", points="0.0")],
    "pairing-bye": [line(1, "2 w 1", "0000 - U", points="2.0"), line(2, "1 b 0", "0000 - Z", points="0.0")],
    "empty-extra-round": ["XXR 1", WINNER, line(2, "1 b 0", "0000   -", points="0.0")],
    "odd-headers": ["022 https://example.org/a", "032 Online", "042 Oct 10, 2025", "052 Oct 10, 2025", WINNER, LOSER],
    "no-rank-and-out-of-order": [LOSER, WINNER],
    "sex-touches-title": [line(1, "2 w 1", sex_and_title="wWIM"), line(2, "1 b 0", points="0.0", sex_and_title="f wm")],
    "three-for-a-win-A": ["162  W 3.0    D 1.0    L 0.0    A 0.0", line(1, "2 w 1", points="3.0"), LOSER],
    "three-for-a-win-Z": ["162  W 3.0    D 1.0    L 0.0    Z 0.0", line(1, "2 w 1", points="3.0"), LOSER],
    "coming-bye-in-total": [line(1, "2 w 1", "0000 - H", points="1.5"), LOSER],
    "coming-bye-not-in-total": [line(1, "2 w 1", "0000 - H"), LOSER],
}


def test_oddities_of_a_report_leave_one_rated_game(fide):
    fide.open_with("2025-10-01", {101: 1900, 102: 1900})
    for code, lines in ONE_RATED_GAME.items():
        submit(fide, code, *lines)
        entrants = fide.entrants(code)
        assert column(entrants, "change", 101, 102) == [10, -10], code
        assert column(entrants, "games", 101, 102) == [1, 1], code


def test_an_adjourned_game_is_no_draw_and_a_rating_of_zero_is_none(fide):
    fide.open_with("2025-10-01", {101: 1900, 102: 1900, 103: None})
    adjourned = line(1, "2 w ?", points="0.5"), line(2, "1 b ?", points="0.5")
    assert "unfinished" in submit(fide, "ADJOURNED", *adjourned, act="refused")
    submit(fide, "ZERO", line(1, "3 w 1"), line(3, "1 b 0", points="0.0", rating=0))
    listed = fide.publish("2025-11-01")
    assert (listed[101]["rating"], listed[101]["games"], 103 in listed) == (1900, 0, False)


@pytest.mark.parametrize(("start", "gain"), [("2025-09-30", 0.8), ("2025-10-01", 0.4)])
def test_the_two_sides_of_a_game_differ_above_2650(fide, start, gain):
    fide.open_with("2025-09-01", {1: 2680, 2: 2180})
    fide.play("OPEN", start, [(1, 2, 1)])
    assert column(fide.entrants("OPEN"), "change", 1, 2) == [gain, -1.6]


def test_flags_and_zeros_in_fides_list(fide):
    rows = [
        ("ID Number", "Name", "Fed", "Sex", "Tit", "WTit", "OTit", "may15", "Gms", "K", "B-day", "Flag"),
        (1, "Invented, Una", "IRL", "F", "", "", "", 2050, 0, 20, 1980, "w"),
        (2, "Invented, Dora", "IRL", "F", "", "", "", 1950, 0, 20, 1980, "wi"),
        (3, "Invented, Troy", "IRL", "M", "", "", "", 0, 0, 0, 1980, ""),
    ]
    path = fide.folder / "list.txt"
    layout = "{:<15}{:<61}{:<4}{:<4}{:<5}{:<5}{:<15}{:<6}{:<4}{:<3}{:<6}{}\n"
    path.write_text("".join(layout.format(*row) for row in rows), encoding="utf-8")
    fide.run("list", "import", path, "--date", "2015-05-01")
    assert column(fide.publish("2015-06-01"), "status", 1, 2, 3) == ["active", "inactive", None]


def test_an_event_rated_late_is_worked_out_from_its_own_list(fide):
    fide.open_with("2025-01-01", {1: {"rating": 1900, "total_games": 29}, 2: 1900, 3: 1900})
    fide.play("PROMPT", "2025-01-20", [(1, 3, 1)])
    fide.play("LATE", "2025-01-10", [(1, 2, 1)], received="2025-03-15")
    march = fide.publish_through("2025-03-01")[1]
    assert (march["rating"], march["k"]) == (1920, 20)

    assert fide.publish("2025-04-01")[1]["rating"] == 1940  # with January's K of 40 and gap of 0
    explanation = fide.read("player", "explain", 1, "--date", "2025-04-01")
    assert (explanation["tournaments"][0]["rating_list"], explanation["previous_list"]) == ("2025-01-01", "2025-03-01")
