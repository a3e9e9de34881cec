"""Files that stay in the folder, though what is on record has overtaken them."""

from dataclasses import replace

from ledger.events.results import GUEST, ResultsReported
from ledger.formats.values import ReportFile
from ledger.office import Action
from ledger.projections.state.lifecycle import Part, Tournament
from ledger.reports.intake.comparing import covers, outlines
from ledger.reports.report_details import as_received


def is_mended(action: Action, tournament: Tournament, file: ReportFile) -> bool:
    """The file has errors, and the whole report on file differs from it only there."""
    parts = tournament.now.parts
    if not file.errors or len(parts) != 1 or parts[0].is_one_of_several:
        return False
    return covers(*outlines([_as_registered(action, parts[0]), file]))


def _as_registered(action: Action, part: Part) -> ReportFile:
    """With each member's id and name, since another file may give either."""
    report = action.state.event(part.seq, ResultsReported).report
    file, names = as_received(action, report, action.state.details_of(part.seq)), action.names(report.roster)
    seats = zip(file.entrants, report.roster, strict=True)
    entrants = (one if id == GUEST else one._replace(id=id, name=one.name or names.get(id)) for one, id in seats)
    return replace(file, entrants=tuple(entrants))
