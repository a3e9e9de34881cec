"""A report on its way out, to a pairing program or to FIDE."""

from dataclasses import replace

from ledger.common.text import counted
from ledger.exports.fide_report import FideReport, fide_report
from ledger.features.standings.report_file import report_file
from ledger.formats.values import Entrant
from ledger.projections.state.register import IdKind
from ledger.projections.state.view import View
from ledger.queries.withheld import withheld


def outgoing_report(view: View, code: str, ids: IdKind, *, public: bool = True) -> FideReport:
    """`public` withholds who the private players are. Their games stay, or the others' scores would not add up."""
    ours = report_file(view, code)
    report = fide_report(view, code) if ids == "fide" else FideReport(ours, [])
    private = withheld(view.state, [entrant.id for entrant in ours.entrants if entrant.id]) if public else set()
    if not private:
        return report
    entrants = tuple(
        _nameless(entrant, ids) if own.id in private else entrant
        for entrant, own in zip(report.file.entrants, ours.entrants, strict=True)
    )
    caution = f"The file does not name {counted(len(private), 'private or erased player')}."
    advice = "FIDE needs every name, so add --name-private." if ids == "fide" else "--name-private names the private."
    return FideReport(replace(report.file, entrants=entrants), [f"{caution} {advice}", *report.lacking])


def _nameless(entrant: Entrant, ids: IdKind) -> Entrant:
    """As on a public list, the ledger's id and rating stay. FIDE's would give the name away."""
    played = {name: getattr(entrant, name) for name in ("line", "number", "points", "rank", "team", "team_order")}
    if ids == "ledger":
        return Entrant(id=entrant.id, rating=entrant.rating, **played)
    return Entrant(name=f"Private player {entrant.line}", **played)
