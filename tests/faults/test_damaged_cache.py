"""Whatever is done to the cached tables, no wrong list is published or written out. All players are invented."""

import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from ledger.overview.consequences import Ledger
from ledger.projections.state.storage import Layer
from ledger.rating.tables.table import PlayerTable
from ledger.store import stored_layers
from tests.audit.sample import meddle
from tests.audit.tampering import changes
from tests.scheduler.steps import at
from tests.support.office import Office
from tests.support.scale import SOAK, report

REASON = ["--reason", "Mended"]
PUBLISH = ["list", "publish", "--date", "2024-07-01"]
RAPID = [*PUBLISH, "--pool", "rapid"]
LATEST = "list_date = '2024-06-01'"


@pytest.fixture(scope="module")
def eve(tmp_path_factory):
    """July's lists are due, and read something of every kind."""
    office = at(Office(tmp_path_factory.mktemp("eve")), "2024-07-01T12:00").init("--rulebook", "fide")
    junior = {"rating": 1800, "birth_year": 2012}
    office.open_with("2024-04-01", {1: 2000, 2: 2000, 3: junior, 4: 1900, 5: None})
    office.open_with("2024-04-01", {1: 2000, 2: 2000}, "--pool", "rapid")
    office.play("APRIL", "2024-04-10", [(1, 2, 1), (5, 1, 0.5)])
    for id in (6, 7):
        office.run("player", "add", "--id", id, "--name", f"Invented {id}", "--on", "2024-05-01")
    office.play("MAY", "2024-05-10", [(3, 4, 1), (6, 2, 1)])
    office.run("list", "publish", "--due", "--on", "2024-06-01")
    office.play("JUNE", "2024-06-10", [(1, 3, 0), (5, 2, 1)])
    office.play("FAST", "2024-06-10", [(1, 4, 0)], "--pool", "rapid")
    office.run("player", "merge", 6, "--into", 7, *REASON, "--on", "2024-06-12")
    office.run("player", "assign", 4, "--rating", 2100, "--from", "2024-07-01", *REASON, "--on", "2024-06-13")
    office.run("list", "hold", *REASON, "--on", "2024-06-14")
    office.run("list", "release", *REASON, "--on", "2024-07-01")
    office.right = outcome(copy_of(office, tmp_path_factory.mktemp("right")))
    return office


@pytest.fixture
def own(eve, tmp_path):
    return copy_of(eve, tmp_path)


def copy_of(office, folder):
    copy = Office(folder)
    copy.now = office.now
    shutil.copy(office.db, copy.db)
    return copy


def outcome(office):
    """The events of July's lists, as far as they get published."""
    head = office.head()
    office.invoke("list", "publish", "--due")
    with closing(sqlite3.connect(office.db)) as connection:
        return connection.execute("SELECT body FROM events WHERE seq > ? ORDER BY seq", [head]).fetchall()


def set_in(kind, place, value, where):
    return f"UPDATE layers SET value = json_set(value, '$[{place}]', {value}) WHERE kind = '{kind}' AND {where}"


def record(kind, old, new):
    return f"UPDATE records SET value = replace(value, '{old}', '{new}') WHERE kind = '{kind}' AND value LIKE '%{old}%'"


DAMAGE = {
    "a rating": set_in("standings", 0, 2100, "player = 1"),
    "a rating that a correction replaces": set_in("standings", 0, 2100, f"player = 3 AND {LATEST}"),
    "a count of games": set_in("standings", 1, 3, "player = 2"),
    "a peak": set_in("standings", 2, 2500, "player = 2"),
    "a newcomer's results": "DELETE FROM layers WHERE kind = 'standings' AND player = 5",
    "a player from nowhere": "INSERT INTO layers SELECT kind, seq, list_date, 99, value FROM layers WHERE player = 4",
    "a published row": set_in("rows", 0, 1700, f"player = 3 AND {LATEST}"),
    "a whole layer": f"DELETE FROM layers WHERE {LATEST}",
    "a story": record("tournaments", '"start":"2024-06-10"', '"start":"2024-05-10"'),
    "a tournament": "DELETE FROM records WHERE kind = 'tournaments' AND key = 'JUNE'",
    "a birth year": record("players", "2012", "1970"),
    "the rule book": record("adoptions", "400", "401"),
    "no rule book": "DELETE FROM records WHERE kind = 'adoptions'",
    "a hold": record("holds", "2024-07-01", "2024-06-20"),
    "a merge from nowhere": "INSERT INTO records SELECT kind, '99', value FROM records WHERE kind = 'merges'",
    "the rosters": "DELETE FROM rosters",
    **{
        f"the {kind}": f"DELETE FROM records WHERE kind = '{kind}'"
        for kind in ("unsettled", "merges", "assignments", "corrections", "periods", "publications", "checksum")
    },
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_nothing_is_published_until_the_cache_is_rebuilt(eve, own, damage):
    meddle(own, DAMAGE[damage])
    assert "`db rebuild`" in own.refused(*PUBLISH)
    checked = own.invoke("status", "--check", "--format", "json")
    assert checked.exit_code == 1 and "`db rebuild`" in checked.stderr
    assert "`db rebuild`" in json.loads(checked.stdout)["proof_faults"][0]
    own.run("db", "rebuild")
    assert outcome(own) == eve.right and len(eve.right) == 2


@pytest.mark.parametrize("table", ["records", "layers", "rosters"])
def test_no_single_change_reaches_a_list(eve, tmp_path, table):
    counts = Counter()
    for change in list(changes(eve.db, table))[:: 1 if SOAK else 29]:
        office = copy_of(eve, tmp_path)
        with closing(sqlite3.connect(office.db)) as connection, connection:
            columns = [column[1] for column in connection.execute(f"PRAGMA table_info({table})")]
            match = " AND ".join(f'"{column}" = ?' for column in columns)
            connection.executemany(f"DELETE FROM {table} WHERE {match}", change.before)
            connection.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", change.after)
        check = office.invoke("status", "--check").exit_code
        published = outcome(office)
        assert published == eve.right[: len(published)], change
        assert check == 1 or published == eve.right, change
        counts["harmless" if published == eve.right else "refused"] += 1
    assert counts["refused"]
    report(f"Single changes to the cached {table}", counts)


def test_writing_over_the_damage_does_not_hide_it(own):
    meddle(own, DAMAGE["a story"])
    own.run("tournament", "amend", "JUNE", "--name", "Renamed", *REASON)
    assert "damaged (tournaments)" in own.refused(*PUBLISH)


def test_rapid_proves_the_standard_list_that_it_reads(own):
    own.run(*PUBLISH)
    meddle(own, set_in("standings", 0, 1500, "player = 4"))
    assert "`db rebuild`" in own.refused(*RAPID)


def test_a_reissue_a_backfill_and_the_scheduler_are_refused_too(own):
    own.run("scheduler", "enable")
    meddle(own, DAMAGE["a rating"])
    row = ["LATE", "Late", "2024-06-20", "2024-06-20", "2024-05-01", "2024-06-21", own.games([(1, 2, 1)]).name]
    manifest = own.table("code,name,start,end,registered,received,file", [row])
    for words in (["list", "reissue", *REASON], ["backfill", manifest], ["scheduler", "run", "--once"]):
        assert "`db rebuild`" in own.refused(*words)


def test_an_altered_report_is_not_rated(own):
    meddle(own, "UPDATE events SET body = replace(body, '\"roster\":[1,', '\"roster\":[4,') WHERE body LIKE '%JUNE%'")
    assert "damaged-record" in own.refusal(*PUBLISH)


@pytest.mark.parametrize("name", ["list.csv", "list.json", "list.xlsx", "list.txt", "list.xml", "bulletin.txt"])
def test_no_file_is_written_from_a_changed_row(own, tmp_path, name):
    meddle(own, DAMAGE["a published row"])
    assert "`db rebuild`" in own.refused("list", "export", tmp_path / name)
    assert not (tmp_path / name).exists()


def test_the_folder_gets_the_sound_lists_and_not_the_damaged_one(own, tmp_path):
    meddle(own, DAMAGE["a published row"])
    own.refused("list", "publish", "--due", "--on", "2024-06-01", "--out", tmp_path / "out")
    assert {path.name[:19] for path in (tmp_path / "out").glob("standard-*")} == {"standard-2024-05-01"}


def rewrite(office, container, field):
    """Raise player 3's figure on the latest list as a bug in the program would: with a checksum that fits."""
    with Ledger(office.db) as ledger, ledger.reading() as view:
        latest, layers = view.state.lists("standard")[-1], getattr(view.state, container)
        layer, name = Layer(latest.seq, latest.date), {"rows": "rows", "rating_states": "standings"}[container]
        values = layers.merged([layer]).as_dict()
    values[3] = values[3]._replace(**{field: getattr(values[3], field) + 100})
    with closing(sqlite3.connect(office.db)) as connection, connection:
        rows = stored_layers.layer_rows(name, layer, PlayerTable.of(layers.blank, values))
        connection.executemany("REPLACE INTO layers VALUES (?, ?, ?, ?, ?)", rows)


def test_rows_with_a_fitting_checksum_are_still_held_to_the_digest_in_the_log(own, tmp_path):
    rewrite(own, "rows", "rating")
    for words in (PUBLISH, ["list", "show"], ["list", "export", tmp_path / "list.csv"], ["status", "--check"]):
        assert "list-unproven" in own.refusal(*words)


def test_a_correction_needs_a_cause_even_if_every_checksum_fits(office):
    office.open_with("2009-07-01", {3: 2000})
    rewrite(office, "rating_states", "rating")
    for words in (["list", "publish", "--date", "2009-09-01"], ["status", "--check"]):
        assert "would correct 1 rating with no correction on record (ids 3)" in office.refused(*words)
