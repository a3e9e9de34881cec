"""Some refusals are questions, which name the option that answers them. The simulation's officer answers each."""

import re

from checker.entries import day

CONFIRMATION = re.compile(r"--accept-[a-z]+")


def answer(rng, record, command, refusal):
    """The option to add, or None if the refusal is final."""
    if confirmation := CONFIRMATION.search(refusal):
        return confirmation[0]
    if "--history-only" not in refusal or "If they do not" not in refusal:
        return None
    if command.type != "results.submitted":
        return rng.choice(["--history-only", "--rate"])
    stage = record.tournament(command.body["code"]).stage()
    (start, end), imported = stage.dates(command.body), record.pools[stage.registration["pool"]].openings
    return "--history-only" if end < max(imported) and (start < min(imported) or rng.random() < 0.5) else "--rate"


def ended_in_time_for_an_import(record, report):
    """Such a report may be in the imported ratings already, so it must not be taken without a question."""
    registration = record.tournament(report["code"]).stage().registration
    pool, end = registration["pool"], day(report["through"] or registration["end"])
    return end <= record.book().closing_date(pool, max(record.pools[pool].openings), registration["official"])
