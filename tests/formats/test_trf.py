import unicodedata
from datetime import date

import pytest

from ledger.errors import BadFile, Refusal
from ledger.formats.reports.reader import read_report
from ledger.formats.trf.writer import write_trf
from ledger.formats.values import Bye, Entrant, Game, ReportFile
from tests.formats.samples import HEADER, messages, pair, player, round_dates

WIN = (Game(1, 0, 1, "1"),)


def read(text, **options):
    return read_report(text.encode(), "event.trf", **options)


def test_every_field_of_a_player():
    first = player(1, "Quill, Zoë", "2 w 1", id=11, rating=1650, points="1.0", sex_title="wWIM", born="1999/04/00")
    report = read(HEADER + first + player(2, "Marsh, Odo", "1 b 0", id=0, rating="0000", sex_title="f wc"))
    assert report.entrants == (
        Entrant(4, 11, "Quill, Zoë", 1650, birth_year=1999, sex="F", title="WIM", points=1, number=1),
        Entrant(5, None, "Marsh, Odo", None, sex="F", title="WCM", number=2),
    )
    assert (report.games, report.errors, report.warnings) == (WIN, (), ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, end):
    report = read_report((HEADER + pair()).replace("\n", end).encode(encoding), "event.trf")
    assert (report.entrants[0].name, report.entrants[0].line, report.games) == ("Quill, Zoë", 4, WIN)
    assert bool(report.warnings) == (encoding == "cp1252")


@pytest.mark.parametrize(("name", "encoding"), [("Перов, Иван", "cp1251"), ("Kołek, Ewa", "cp1250")])
def test_another_alphabet_needs_its_code_page(name, encoding):
    data = (HEADER + player(1, name, "2 w 1") + player(2, "Marsh", "1 b 0")).encode(encoding)
    (warning,) = read_report(data, "event.trf").warnings
    assert warning.line == 4 and f'"{name.encode(encoding).decode("cp1252")}"' in warning.message
    assert warning.message.cause == "encoding-in-doubt"
    assert read_report(data, "event.trf", encoding=encoding).entrants[0].name == name
    with pytest.raises(BadFile, match="not a known text encoding"):
        read_report(data, "event.trf", encoding="hex")


def test_names_padded_by_bytes_or_with_separate_accents():
    for text in (pair().replace("Zoë ", "Zoë"), unicodedata.normalize("NFD", pair())):
        report = read(HEADER + text)
        assert (report.entrants[0], report.games) == (Entrant(4, 11, "Quill, Zoë", 1650, number=1), WIN)


@pytest.mark.parametrize(
    ("white", "black", "game"),
    [
        ("2 w =", "1 b =", Game(1, 0, 1, "=")),
        ("2 W 0", "1 B 1", Game(1, 0, 1, "0")),
        ("2 - +", "1 - -", Game(1, 0, 1, "+", colours_known=False)),
        ("2 - 1", "1 - 0", Game(1, 0, 1, "1", colours_known=False)),
        ("2 w l", "1 b w", Game(1, 0, 1, "-", awarded="LW")),
        ("2 w D", "1 b D", Game(1, 0, 1, "d", awarded="DD")),
        ("2 w -", "1 b -", Game(1, 0, 1, "x")),
        ("2 w =", "1 b 0", Game(1, 0, 1, "x", awarded="=0")),
        ("2 w 0", "1 b 0", Game(1, 0, 1, "x", awarded="00")),
    ],
)
def test_results(white, black, game):
    report = read(HEADER + pair(white, black))
    assert (report.games, report.errors) == ((game,), ())


@pytest.mark.parametrize(
    ("code", "half_points", "kind"), [*zip("UF+H=Z-0", (2, 2, 2, 1, 1, 0, 0, 0), "UF+HHZZZ", strict=True)]
)
def test_a_bye_is_never_a_game(code, half_points, kind):
    report = read(HEADER + player(1, "Quill", "2 w 1", f"0000 - {code}") + player(2, "Marsh", "1 b 0"))
    assert (report.games, report.byes, report.errors) == (WIN, (Bye(2, 0, half_points, kind),), ())


@pytest.mark.parametrize(
    ("white", "black", "cause"),
    [
        ("2 w ?", "1 b ?", "unfinished"),
        ("2 w  ", "1 b  ", "unfinished"),
        ("2 w 1", "1 b 1", "contradicts"),
        ("2 w +", "1 b 0", "contradicts"),
        ("2 w 1", "1 w 0", "both have the colour"),
        ("2 w 1", "", "no opponent"),
        ("1 w 1", "", "themselves"),
        ("9 w 1", "", "cut short"),
        ("2 w Q", "1 b 0", "is not an opponent, a colour and a result"),
    ],
)
def test_a_bad_game_is_one_error_with_its_place(white, black, cause):
    (error,) = read(HEADER + pair(white, black)).errors
    assert cause in error.message
    assert (error.line, error.player, error.round) == (4, "Quill, Zoë", 1)


def test_all_faults_come_at_once():
    others = player(3, "Reed", "4 w 1", id=11) + player(4, "Sedge", "3 b =") + player(4, "Twin") + "001   5 Askew, Al\n"
    errors = read(HEADER + pair("2 w ?", "1 b ?") + others).errors
    assert [error.line for error in errors] == [4, 6, 6, 8, 9]


def test_rulers_comments_and_an_empty_extra_round_change_nothing():
    noise = "### a comment\n0123456789012\nDDD SSSS sTTT NNNN\nXXR 1\n"
    report = read(noise + HEADER + player(1, "Quill", "2 w 1") + player(2, "Marsh", "1 b 0", "0000   -"))
    assert (report.name, report.games, report.errors, report.warnings) == ("Invented Open", WIN, (), ())


def test_headers_that_are_missing_or_misused_are_warnings():
    report = read("032 Internet\n042 Oct 3, 2021\n062 1\n" + pair())
    assert (report.start, report.errors) == (date(2021, 10, 3), ())
    for cause in ("no event name", "no end date", '"Internet" is invalid', "gives 1 players"):
        assert cause in messages(report.warnings)


@pytest.mark.parametrize(
    ("scoring", "points", "warning"),
    [
        ("", "1.5", ""),
        ("", "1.0", ""),
        ("162  W 3.0    D 1.0    L 0.0    A 0.0\n", "4.0", ""),
        ("162  W 3.0    D 1.0    L 0.0    Z 0.0\n", "4.0", ""),
        ("XXS W=3 D=1\n", "4.0", ""),
        ("BBW  2.0\nBBD  1.0\n", "3.0", ""),
        ("", "4.0", "3 points for a win"),
        ("", "2.5", "line 4, Quill: The total is 2.5, but the rounds add up to 1.5"),
    ],
)
def test_totals_never_change_the_games(scoring, points, warning):
    report = read(HEADER + scoring + player(1, "Quill", "2 w 1", "0000 - H", points=points) + player(2, "M", "1 b 0"))
    assert (report.games, report.errors) == (WIN, ())
    assert warning in messages(report.warnings) if warning else not report.warnings


@pytest.mark.parametrize(
    "text", ["2024-03-15", "15/03/2024", "03/15/2024", "15. 03. 2024", "March 15th, 2024", "15 März 2024", "20240315"]
)
def test_date_spellings(text):
    assert read(f"042 {text}\n" + pair()).start == date(2024, 3, 15)


def test_an_ambiguous_date_is_settled_by_evidence_or_not_at_all():
    text = "012 Open\n042 03/04/2024\n052 03/04/2024\n" + pair()
    april, march = date(2024, 4, 3), date(2024, 3, 4)
    assert read(text).start is None
    assert "could be 2024-03-04 or 2024-04-03" in messages(read(text).warnings)
    assert read(text, near=(april, april)).start == april
    assert read(text, date_order="mdy").start == march
    assert read(round_dates("24/03/04") + text).start == march
    assert read(text.replace("/", ".")).start == april


@pytest.mark.parametrize("text", ["24/03/16", "24.16.03", "16.03.24", "2024/03/16"])
def test_round_dates(text):
    assert read(HEADER + round_dates(text) + pair()).games[0].day == date(2024, 3, 16)


def test_a_round_date_in_the_wrong_year_is_not_used():
    report = read(HEADER + round_dates("23/03/16") + pair())
    assert report.games == WIN
    assert '"23/03/16" is not a date from 2024-03-15 to 2024-03-17' in messages(report.warnings)


def test_teams_in_both_forms():
    report = read(HEADER + pair() + "013 North".ljust(36) + "   1\n" + "310   2 South".ljust(73) + "   2\n")
    assert ([entrant.team for entrant in report.entrants], report.system) == (["North", "South"], "team")


def test_no_cut_loses_a_game_without_an_error():
    # The first two players only meet each other, so a cut after them leaves no opponent missing.
    cells = ("2 w 1", "1 b 0", "4 w =", "3 b =")
    text = HEADER + "062 4\n" + "".join(player(n, f"P{n}", cells[n - 1], rank=(1, 4, 2, 2)[n - 1]) for n in range(1, 5))
    assert not read(text).errors
    for length in range(len(HEADER), len(text) - 1):
        assert read(text[:length]).errors, length


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture"),
        (b"Dear rating officer,\nplease find attached", "no known format"),
        (b"012 Open\n001    1|m|Quill|1650|\n", "Vega"),
        (player(1, "Quill", *["0000 - Z"] * 1001).encode(), "1,000 rounds"),
    ],
    ids=range(5),
)
def test_not_a_report(data, cause):
    with pytest.raises(BadFile, match=cause):
        read_report(data, "event.trf")


def test_a_report_without_games_is_an_error():
    assert "no games" in messages(read(HEADER + pair("", "")).errors)


def test_written_columns_are_fides():
    entrants = (Entrant(0, 11, "Quill, Zoë", 1650, birth_year=1999, sex="F", title="IM"), Entrant(0, 12, "M" * 40))
    lines = write_trf(ReportFile(entrants, WIN, (Bye(3, 1, 1),))).decode().replace("\r\n", "\n").splitlines(True)
    assert lines[-2:] == [
        player(1, "Quill, Zoë", "2 w 1", id=11, rating=1650, points="1.0", sex_title="w IM", born="1999/00/00", rank=1),
        player(2, "M" * 33, "1 b 0", "", "0000 - H", id=12, points="0.5", rank=2),
    ]


def test_what_a_trf_cannot_hold_is_refused():
    with pytest.raises(Refusal, match="11 digits"):
        write_trf(ReportFile((Entrant(0, 10**11), Entrant(0, 2)), WIN))
    with pytest.raises(Refusal, match="one game per round"):
        write_trf(ReportFile((Entrant(0, 1), Entrant(0, 2)), WIN * 2))
