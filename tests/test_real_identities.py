"""Players in real reports, against a register that has each of them as the earliest report describes them."""

from dataclasses import replace
from datetime import date

import pytest

from ledger import api
from ledger.common.names import spelt_plainly
from ledger.formats.reports.reader import read_report
from ledger.reports.entrants import judge_report
from tests.support.programs import SHARED, needs_shared

EVENT = api.Registration(name="Any", start=date(2026, 11, 5), end=date(2026, 11, 5))
NO_IDS = {"id": None, "national_id": None}


def real_reports():
    """Without the two generated files, whose players are called Test0001 and so on."""
    files = [read_report(path.read_bytes(), path.name) for path in sorted((SHARED / "data/reports").glob("*.trf"))]
    return sorted((f for f in files if not f.entrants[0].name.startswith("Test0")), key=lambda f: f.start or date.min)


def letters(entrant):
    return "".join(spelt_plainly(entrant.name))


@needs_shared
@pytest.mark.parametrize(
    ("hidden", "most_stopped"),
    [({}, 0), (NO_IDS, 1), (NO_IDS | {"rating": None, "birth_year": None, "federation": None}, 1)],
    ids=["as written", "without ids", "by name alone"],
)
def test_hardly_anyone_is_stopped_and_nobody_is_mistaken(office, hidden, most_stopped):
    files, register, ids = real_reports(), {}, {}
    for entrant in sorted((e for file in files for e in file.entrants), key=lambda e: not e.id):
        id = ids.setdefault(letters(entrant), entrant.id or 80_000_000_000 + len(ids))
        register.setdefault(id, {key: getattr(entrant, key) for key in ("name", "birth_year", "rating", "federation")})
    office.open_with("2026-11-01", register)
    outcomes = []
    with api.Ledger(office.db) as ledger, ledger.reading() as view:
        for file in files:
            entrants = tuple(entrant._replace(**hidden) for entrant in file.entrants)
            judged = judge_report(view, EVENT, replace(file, entrants=entrants), dict(enumerate(entrants)), None, {})
            for entrant, verdict in zip(entrants, judged.verdicts.values(), strict=True):
                is_right = verdict.member and verdict.member.id == ids[letters(entrant)]
                outcomes.append("stopped" if verdict.doubt else "right" if is_right else "mistaken")
    assert outcomes.count("mistaken") == 0 and outcomes.count("stopped") <= most_stopped
