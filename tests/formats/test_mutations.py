"""Every reader is given damaged copies of the project's samples, and must give valid values or a clear refusal.

The samples are the files in examples/ and the constants of the tests in this folder. Each goes to every entry point
that reads it, so a new format is covered as soon as it has a test. SEED=N repeats a failure. Every player is invented.
"""

import random
from collections import Counter
from contextlib import suppress
from datetime import date
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from cli.support.remedies import worded
from ledger.analysis.pgn.reader import read_games
from ledger.common.text import clean
from ledger.errors import BadFile, LedgerError
from ledger.formats import Upload, read_fide_players, read_manifest, read_members, read_report, rulebooks, write_trf
from ledger.formats.containers.mail import reply_to
from ledger.formats.containers.unpacking import unpack
from ledger.formats.lists.reader import read_list
from ledger.formats.lists.writers import write_list
from ledger.formats.reports.player_map import read_map
from ledger.titles.sheet import read_sheet
from tests.formats import mutations
from tests.formats.samples import ods, pgn_game
from tests.formats.test_properties import random_report, random_sheet
from tests.support.office import Office
from tests.support.scale import report, seeds

HERE = Path(__file__).parent
FURTHER_SAMPLES = [
    write_trf(random_report(random.Random(3))) + b"162  W 3.0    D 1.0\r\n",
    *(write_list(random_sheet(random.Random(1)), kind) for kind in ("csv", "txt", "xml")),
    b"      11  Quill, Zoe".ljust(44) + b"wf  ISL  2150    7  05.06.79    wi\n",
    "round,white,black,result,white_name,date\n1,11,12,1-0,Zoë,03/04/24\n1,13,bye,½,,\n2.1,12,11,+-,Odo,4 May 2024\n",
    "id;name;r1;r2;total;time\n11;Zoë;1,5;2½;4;1:30:20\n;Odo;3;;3;95\n",
    "Round 1\nBo.;1;Rooks;Rtg;-;2;Pawns;Rtg;1:1\n1.1;;Quill;1650;-;;Marsh;0;1-0\n1.2;;Reed;0;-;;Vik;0;0-1\n",
    "round,home_team,away_team,home,result,away\n1,Rooks,Pawns,Quill,+-,\n1,Rooks,Pawns,Reed,1-0,default\n",
    pgn_game("Quill", "Marsh", moves="1. c4 {[%eval 0.2]} c5 {[%eval #-3]} (1... e5)", Round="1", Date="2024.03.04"),
    "code,name,start,end,system,registered,received,file\nA,B,1.2.2010,3.2.2010,rr,2010-01-01,4 Feb 10,a\n",
    "player,id,note\nQuill,11,a\nMarsh,new,\n",
]


def a_report(data):
    found = read_report(data, "sample")
    if not found.errors:
        assert_fit_to_rate(found)
    return found


def a_container(data):
    """Its names stay text, its sender can be answered, and each file in it gives a report or a refusal."""
    found = unpack(Upload("sample", data))
    for file in found.files:
        assert_clear(file.name)
        outcome(a_report, file.data)
    if found.envelope:
        head = reply_to(found.envelope, "Received.").partition(b"\r\n\r\n")[0]
        assert head.count(b"\nSubject:") == 1
    return found


def a_list(data):
    found = read_list(data, "sample")
    assert_valid_players([row for row in found.rows if not row.member_code])
    return found


def a_rule_book(data):
    return rulebooks.from_text(data.decode(errors="replace"), "sample", rulebooks.shipped("fide"))


def games_to_analyse(data):
    pytest.importorskip("chess")
    if not data.startswith(b"[Event"):
        raise BadFile("Any text is a game to this reader.")
    return read_games(Upload("sample", data))


READERS = {
    "report": a_report,
    "list": a_list,
    "members": lambda data: read_members(data, "sample"),
    "FIDE's download": lambda data: read_fide_players(Upload("sample", data), set(range(20))),
    "manifest": lambda data: read_manifest(data, "sample"),
    "map": lambda data: read_map(data, "sample"),
    "norm sheet": lambda data: read_sheet(Upload("sample", data)),
    "rule book": a_rule_book,
    "games to analyse": games_to_analyse,
}


def assert_fit_to_rate(found):
    seats = [(game.round, seat) for game in found.games for seat in (game.white, game.black)]
    seats += [(bye.round, bye.seat) for bye in found.byes]
    assert len(set(seats)) == len(seats) or found.in_card_form
    assert all(round >= 1 and 0 <= seat < len(found.entrants) for round, seat in seats)
    assert all(entrant.id or entrant.national_id or entrant.name for entrant in found.entrants)
    is_defaulted_match = found.cards and all(card.byes for card in found.cards)
    assert found.games or is_defaulted_match or len(found.solutions) == len(found.entrants) > 0
    assert all(game in found.games for card in found.cards for game in card.games)
    assert_valid_players(found.entrants)


def assert_valid_players(players):
    ids = [player.id for player in players if player.id is not None]
    assert len(set(ids)) == len(ids)
    assert all(1 <= id < 10**12 for id in ids)
    for player in players:
        assert player.name is None or clean(player.name, "name") == player.name
        assert player.rating is None or 1 <= player.rating <= 4000
        assert player.birth_year is None or 1850 <= player.birth_year <= 2200


def assert_clear(said):
    """It is short, has its remedy, and does nothing to a terminal."""
    for line in worded(said).split("\n"):
        assert len(line) < 3000 and not any(letter < " " for letter in line), ascii(line[:300])


def outcome(read, data):
    try:
        found = read(data)
    except LedgerError as refusal:
        assert_clear(refusal)
        return "refused"
    for fault in (*getattr(found, "errors", ()), *getattr(found, "warnings", ())):
        assert_clear(fault)
    return "read with errors" if getattr(found, "errors", ()) else "read"


def texts_in(value):
    if isinstance(value, str | bytes):
        yield value.encode() if isinstance(value, str) else value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)


@cache
def all_samples():
    """Workbooks are made from these, because each takes a process to open."""
    modules = [import_module(f"tests.formats.{path.stem}") for path in sorted(HERE.glob("test_*.py"))]
    constants = [value for module in modules for name, value in vars(module).items() if name.isupper()]
    examples = [path.read_bytes() for path in sorted(HERE.parents[1].glob("examples/**/*.*"))]
    texts = dict.fromkeys(texts_in([constants, examples]))
    return [text for text in texts if 20 < len(text) < 10_000 and not text.startswith((b"PK", b"\xd0\xcf"))]


@cache
def samples_for(reader):
    samples = [data for data in all_samples() if outcome(READERS[reader], data) == "read"]
    assert samples
    return samples


def try_each(title, read, make, quick, soak):
    outcomes = Counter()
    for seed in seeds(quick, soak):
        data = make(random.Random(seed))
        try:
            outcomes[outcome(read, data)] += 1
        except Exception as error:
            error.add_note(f"SEED={seed}: {data[:3000]!r}")
            raise
    report(f"Mutations: {title}", outcomes)


@pytest.mark.parametrize("reader", READERS)
def test_a_damaged_text(reader):
    def make(rng):
        return mutations.mutated(rng.choice(samples_for(reader)), rng)

    weight = {"report": 10, "list": 3}.get(reader, 1)
    try_each(reader, READERS[reader], make, 40 * weight, 2000 * weight)


@pytest.mark.parametrize("reader", ["report", "list"])
@pytest.mark.parametrize(
    ("form", "quick"),
    [(mutations.as_page, 60), (mutations.as_utf16, 20), (mutations.as_zip, 20), (mutations.as_workbook, 6)],
)
def test_damage_in_another_form(reader, form, quick):
    def make(rng):
        sample = rng.choice(samples_for(reader))
        return mutations.damaged(form(sample), rng) if rng.random() < 0.5 else form(mutations.mutated(sample, rng))

    try_each(f"{reader} {form.__name__}", READERS[reader], make, quick, 50 * quick)


@pytest.mark.parametrize(
    ("form", "quick"),
    [(mutations.as_mail, 60), (mutations.as_mailed_zip, 20), (mutations.as_zip, 20), (mutations.as_two_sheets, 3)],
)
def test_a_damaged_container(form, quick):
    """A short report leaves most of the damage to the container."""
    data = form(min(samples_for("report"), key=len))
    try_each(form.__name__, a_container, lambda rng: mutations.damaged(data, rng), quick, 50 * quick)


@pytest.mark.parametrize("kind", ["ods", "xls"])
def test_a_damaged_workbook_of_another_kind(kind):
    data = ods([["id", "rating"], [1, 1500]]) if kind == "ods" else (HERE / "invented_list.xls").read_bytes()
    try_each(kind, a_list, lambda rng: mutations.damaged(data, rng), 4, 200)


def test_a_damaged_report_that_is_read_is_recorded_or_refused(tmp_path):
    """What a reader lets through must not break a command. `Office` fails the test at any traceback."""
    office = Office(tmp_path).init("--rulebook", "national")
    office.open_with("2009-01-01", dict.fromkeys(range(1, 14), 1500))
    outcomes, path = Counter(), tmp_path / "report"
    for seed in seeds(25, 1500):
        rng = random.Random(seed)
        path.write_bytes(mutations.mutated(rng.choice(samples_for("report")), rng))
        with suppress(BadFile):
            if (found := read_report(path.read_bytes(), "report")).errors:
                continue
            start = min(max(found.start or date(2024, 3, 15), date(2010, 1, 1)), date(2026, 1, 1))
            system = "team" if found.cards else found.system or "swiss"
            solving = ["--pool", "solving", "--coefficient", "1", "--max-score", "100"] * bool(found.solutions)
            office.register(f"E{seed}", str(start), "--system", system, *solving)
            answers = "--guests", "--accept-dates", "--accept-duplicate", "--accept-system", "--dry-run"
            done = office.invoke("results", "submit", f"E{seed}", path, *answers, "--on", start)
            assert done.exit_code in (0, 1), seed
            outcomes["refused" if done.exit_code else "recorded"] += 1
    report("Mutations: submitted", outcomes)
