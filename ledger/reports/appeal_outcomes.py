"""A report may not undo the outcome of an appeal, unless a chairman files it."""

from ledger.events.results import GUEST, Crosstable, Report, ResultsReported
from ledger.formats.values import PLAYED
from ledger.office import Action
from ledger.reports.building import findings
from ledger.tournaments import respect_the_appeal


def respect_appeals(action: Action, event: ResultsReported) -> None:
    """A report can go against an appeal too: by taking games away, or by bringing them back under another code."""
    state, tournament = action.state, action.state.tournament(event.code)
    replaced = [state.event(p.seq, ResultsReported).report for p in tournament.now.parts if p.number == event.part]
    if any(_played(event.report) < _played(report) for report in replaced):
        respect_the_appeal(action, tournament, "upheld", "a report with fewer games")
    members = [id for id in event.report.roster if id != GUEST]
    for other in state.tournaments_of(members[:1]):
        if other.code != event.code and other.now.appeal == "dismissed":
            ever_filed = (state.event(step.seq, ResultsReported).report for step in other.story if step.part)
            if any(findings(report, {}) == findings(event.report, {}) for report in ever_filed):
                respect_the_appeal(action, other, "dismissed", "filing its results under another code")


def _played(report: Report) -> int:
    table = report.table
    return (
        sum(result in PLAYED for result in table.games.result) if isinstance(table, Crosstable) else len(table.scores)
    )
