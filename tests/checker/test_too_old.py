"""A file from a later release: the checker says that it is too old, and calls nothing wrong that it cannot judge."""

import json

import pytest

from checker.command import main
from ledger.store.chain import text_digest
from tests.checker.federation import SOME_DIGEST, body_of, checked, lines_of, with_entries
from tests.checker.test_conduct import ACKNOWLEDGED, LATE, registration
from tests.checker.test_history import raise_by_100, reverse_a_game


def the_report(lines):
    return next(line for line in lines[1:] if line["type"] == "results.submitted")


LATER = {
    "version 99 of the arithmetic": lambda lines: body_of(lines, "list.published").update(engine=99),
    "version 99 of a list's digest": lambda lines: body_of(lines, "list.published").update(digest_version=99),
    "version 99 of results.submitted": lambda lines: the_report(lines).update(version=99),
    "entries of the type results.foreseen": lambda lines: the_report(lines).update(type="results.foreseen"),
    "the format of": lambda lines: lines[0].update(format="rating-ledger history 2"),
}


@pytest.mark.parametrize("unknown", LATER)
def test_it_says_that_it_is_too_old_and_how_to_get_another(federation, tmp_path, capsys, unknown):
    lines = lines_of(federation.history)
    reverse_a_game(lines)  # so the list is not what the known rules give
    LATER[unknown](lines)
    (history := tmp_path / "history.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    federation.run("list", "export", bulletin := tmp_path / "bulletin.txt")

    assert main([str(history), str(bulletin)]) == 1
    first, *advice = capsys.readouterr().out.splitlines()
    assert f"too old: it does not know {unknown}" in first
    assert len(advice) == 2 and "/verify" in advice[1]

    main([str(history), "--format", "json"])
    found = json.loads(capsys.readouterr().out)
    assert (found["ok"], found["problems"]) == (False, [])
    assert unknown in found["too_old"]


def test_a_fault_before_the_unknown_entry_is_still_found(federation, tmp_path):
    lines = lines_of(federation.history)
    raise_by_100(body_of(lines, "list.published")["rows"])
    lines.append(lines[-1] | {"seq": 999, "type": "results.foreseen"})
    lines[0]["entries"] += 1
    verdict = checked(tmp_path, lines)
    assert verdict.too_old and "gives player 1 " in verdict.problems[0].message


def test_a_fault_that_is_acknowledged_after_the_unknown_entry_is_shown_apart(federation, tmp_path):
    late = registration("LATE", **LATE)
    faulty = with_entries(federation.export, [late])[-1]
    noted = ACKNOWLEDGED | {"event": faulty["seq"], "hash": faulty["hash"], "covers": ["entry"]}
    entries = [late, ("results.foreseen", {}), ("fault.acknowledged", noted)]
    verdict = checked(tmp_path, with_entries(federation.export, entries))
    assert verdict.too_old and verdict.acknowledged and not verdict.problems


def test_personal_text_in_an_unknown_field_is_no_fault(federation, tmp_path):
    header, *rows = lines_of(federation.export)
    later = with_entries(federation.export, [("note.foreseen", {"remark": SOME_DIGEST})])[-1]
    later["texts"] = [{"digest": text_digest("0" * 32, "A remark"), "salt": "0" * 32, "text": "A remark"}]
    verdict = checked(tmp_path, [header | {"events": later["seq"], "hash": later["hash"]}, *rows, later])
    assert verdict.too_old and not verdict.problems
