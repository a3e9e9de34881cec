"""What the files of one event are, told from their contents. All players are invented."""

import pytest

from cli.lifelike.packing import mailed, zipped
from ledger import reports
from ledger.formats import Entrant, Game, ReportFile, Upload, write_trf

NAMES = dict(
    enumerate(["Ash, Tom", "Birch, Una", "Cedar, Vic", "Damson, Wen", "Elm, Xia", "Fir, Yul", "Gorse, Zoe"], 1)
)
# The round, White, Black and the result.
OPEN = [(1, 1, 2, "1"), (1, 3, 4, "0"), (2, 4, 1, "="), (2, 2, 3, "1"), (3, 1, 3, "1"), (3, 2, 4, "0")]
MINOR = [(1, 5, 6, "1"), (2, 7, 5, "0"), (3, 6, 7, "=")]
CHANGED = [*OPEN[:-1], (3, 2, 4, "1")]
WRITTEN = {"1": "1-0", "=": "1/2-1/2", "0": "0-1", "+": "+-", "*": "*"}


def sheet(games, by=str):
    rows = "".join(f'{round},"{by(white)}","{by(black)}",{WRITTEN[result]}\n' for round, white, black, result in games)
    return f"round,white,black,result\n{rows}".encode()


def pgn(games, event="Harbour Congress", day="2009.07.20"):
    return "".join(
        f'[Event "{event}"]\n[Date "{day}"]\n[Round "{round}"]\n[White "{NAMES[white]}"]\n[Black "{NAMES[black]}"]\n'
        f'[Result "{WRITTEN[result]}"]\n\n1. e4 e5 *\n\n'
        for round, white, black, result in games
    ).encode()


def trf(games, event="Harbour Congress", **header):
    ids = sorted({id for _, *pair, _ in games for id in pair})
    played = tuple(Game(round, ids.index(white), ids.index(black), result) for round, white, black, result in games)
    return write_trf(ReportFile(tuple(Entrant(0, id, NAMES[id]) for id in ids), played, name=event, **header))


def rounds(games, name="r{}.pgn", **header):
    return {name.format(n): pgn([game for game in games if game[0] == n], **header) for n, *_ in games}


def sort(files, answers=None, **event):
    """It must make no difference in which order they come."""
    received = [file for name, data in files.items() for file in reports.receive(Upload(name, data)).files]
    expected = reports.Expected(**{"code": "HARB", "name": "Harbour Congress"} | event)
    found = reports.sort_files(received, expected, answers)
    assert found == reports.sort_files(received[::-1], expected, answers)
    return found


def told(files, answers=None, **event):
    """Each report's section and number of games, or the cause of its question."""
    found = sort(files, answers, **event)
    return [r.question.cause if r.question else (r.section, len(r.submission.file.games)) for r in found]


def test_rounds_give_the_report_that_one_file_gives():
    (joined,), (whole,) = sort(rounds(OPEN)), sort({"all.pgn": pgn(OPEN)})
    assert joined.submission.file.games == whole.submission.file.games
    assert [entrant.name for entrant in joined.submission.file.entrants] == list(NAMES.values())[:4]
    renamed = sort(rounds(OPEN, "Runde {} (1).pgn"))
    assert renamed[0].submission.sha256 == joined.submission.sha256


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ("harbour_open_2009.trf", "HARB minor results (1).trf", ["Minor", "Open"]),
        ("U-12 girls.trf", "Under 2000.trf", ["U12 Girls", "Under 2000"]),
        ("section A.trf", "section B.trf", ["A", "B"]),
        ("gold final.trf", "silver final.trf", ["Gold", "Silver"]),
    ],
)
def test_sections_are_named_by_their_files(first, second, names):
    assert sorted(section for section, _ in told({first: trf(OPEN), second: trf(MINOR)})) == names


def test_sections_are_named_by_headers_folders_and_the_registration():
    both = [("Open", 6), ("Minor", 3)]
    assert told({"1.trf": trf(OPEN, "Harbour Open"), "2.trf": trf(MINOR, "48th Harbour Minor")}) == both
    assert told({"a.zip": zipped(rounds(OPEN, "Open/r{}.pgn") | rounds(MINOR, "Minor/r{}.pgn"))}) == both[::-1]
    assert told(rounds(OPEN, "open{}.pgn") | rounds(MINOR, "minor_{}.pgn")) == both[::-1]
    assert told({"open.csv": sheet(OPEN), "minor.csv": sheet(MINOR)}, code="OPEN", name="Harbour Open") == both[::-1]
    assert told({"under 12.trf": trf(MINOR)}, sections=["Open", "U12"]) == [("U12", 3)]
    assert told({"m.eml": mailed("A", "Re: Harbour Minor", {"x.trf": trf(MINOR)})}, sections=["Minor"]) == [both[1]]


def test_one_person_may_be_in_two_sections_and_all_may_be_in_a_rapid_and_a_blitz():
    assert told({"a.csv": sheet(OPEN[:1]), "b.csv": sheet([(1, 1, 5, "0")])}) == [("A", 1), ("B", 1)]
    assert told({"blitz.trf": trf(OPEN), "rapid.trf": trf(CHANGED)}) == [("Blitz", 6), ("Rapid", 6)]


@pytest.mark.parametrize(
    "others",
    [{"a.pgn": pgn(OPEN)}, {"a.pgn": pgn(OPEN[::2])}, {"a.csv": sheet(OPEN)}, rounds(OPEN), {"a.trf": trf(OPEN[:4])}],
    ids=["all games", "top boards", "ids only", "each round", "after two rounds"],
)
def test_of_one_report_in_two_forms_the_richer_is_taken(others):
    (report,) = sort(others | {"z.trf": trf(OPEN)})
    assert (report.submission.filename, {copy.name for copy in report.copies}) == ("z.trf", set(others))


@pytest.mark.parametrize(
    "other",
    [trf(CHANGED), pgn(CHANGED), trf(OPEN[:-1]), pgn([*OPEN[:-1], (3, 4, 2, "1")]), trf([(1, 1, 2, "+"), *OPEN[1:]])],
    ids=["a result", "another format", "a game less", "colours", "a forfeit"],
)
def test_two_versions_are_a_question(other):
    files = {"a": trf(OPEN), "b": other}
    assert told(files) == ["rival-files"]
    assert told(files, {"b": "skip"}) == [(None, 6)]
    assert [section for section, _ in told(files, {"a": "Gold", "b": "Silver"})] == ["Gold", "Silver"]


def test_names_alone_and_ids_alone_are_not_taken_for_two_sections():
    assert told({"a.csv": sheet(OPEN), "b.pgn": pgn(OPEN)}) == ["rival-files"]


def test_rounds_that_are_all_numbered_one_are_a_question():
    files = {
        f"day{n}.pgn": pgn([(1, *game[1:]) for game in OPEN if game[0] == r]) for r, n in [(1, 8), (2, 9), (3, 10)]
    }
    assert told(files) == ["rival-files"]
    (report,), (whole,) = sort(files, {"*": "round"}), sort({"all.pgn": pgn(OPEN)})
    assert report.submission.file.games == whole.submission.file.games


@pytest.mark.parametrize("missing", [1, 2])
def test_a_missing_round_is_a_question(missing):
    files = rounds([game for game in OPEN if game[0] != missing])
    assert sort(files)[0].question.facts["rounds"] == [missing]
    assert told(files, {"*": "round"}) == [(None, 4)]


def test_a_fault_in_one_round_holds_the_report_until_that_round_is_mended():
    files = rounds([*OPEN[:-1], (3, 2, 4, "*")])
    (error,) = sort(files)[0].submission.file.errors
    assert error.round == 3 and "r3.pgn" in error.message
    (report,) = sort(files | {"r3 again.pgn": pgn(OPEN[-2:])})
    assert (report.submission.file.errors, len(report.submission.file.games)) == ((), 6)


def test_a_selection_of_games_does_not_replace_a_faulty_report():
    (report,) = sort({"all.csv": sheet([*OPEN[:-1], (3, 2, 4, "*")], NAMES.get), "top.pgn": pgn(OPEN[::2])})
    assert report.submission.file.errors


def test_a_section_without_a_name_is_a_question():
    files = {"export.trf": trf(OPEN), "export (1).trf": trf(MINOR)}
    assert told(files) == ["section-unclear"] * 2
    assert told({"export.trf": trf(OPEN)}, sections=["Open"]) == ["section-unclear"]
    # Two files that came apart may be of two events.
    assert told({"gold.csv": sheet(OPEN), "silver.csv": sheet(MINOR)}, is_named=False) == ["section-unclear"] * 2
