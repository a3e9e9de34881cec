"""A report on its way out, to a pairing program or to FIDE."""

from collections.abc import Sequence
from dataclasses import replace

from ledger.common.text import counted
from ledger.exports.fide_report import FideReport, fide_report
from ledger.features.standings.report_file import report_file
from ledger.formats.values import Entrant
from ledger.projections.state.register import IdKind
from ledger.projections.state.view import View
from ledger.queries.private_names import is_among, names_ever
from ledger.queries.withheld import withheld


def outgoing_report(view: View, code: str, ids: IdKind, *, public: bool = True) -> FideReport:
    """`public` withholds who the private players are. Their games stay, or the others' scores would not add up."""
    ours = report_file(view, code)
    report = fide_report(view, code) if ids == "fide" else FideReport(ours, [])
    private = _private_seats(view, ours.entrants) if public else set()
    if not private:
        return report
    entrants = tuple(
        _nameless(entrant, ids) if seat in private else entrant for seat, entrant in enumerate(report.file.entrants)
    )
    caution = f"The file does not name {counted(len(private), 'private or erased player')}."
    advice = "FIDE needs every name, so add --name-private." if ids == "fide" else "--name-private names the private."
    return FideReport(replace(report.file, entrants=entrants), [f"{caution} {advice}", *report.lacking])


def _private_seats(view: View, entrants: Sequence[Entrant]) -> set[int]:
    """A guest with the name of a private member may be that member."""
    members = withheld(view.state, [entrant.id for entrant in entrants if entrant.id])
    seats = {seat for seat, entrant in enumerate(entrants) if entrant.id in members}
    if guests := {seat: entrant.name for seat, entrant in enumerate(entrants) if entrant.name and not entrant.id}:
        hidden = names_ever(view, withheld(view.state, [player.id for player in view.state.players.all()]))
        seats |= {seat for seat, name in guests.items() if is_among(name, hidden)}
    return seats


def _nameless(entrant: Entrant, ids: IdKind) -> Entrant:
    """As on a public list, the ledger's id and rating stay. FIDE's would give the name away."""
    played = {name: getattr(entrant, name) for name in ("line", "number", "points", "rank", "team", "team_order")}
    id, rating = (entrant.id, entrant.rating) if ids == "ledger" else (None, None)
    # A TRF needs a name where it has no id.
    return Entrant(id=id, name=None if id else f"Private player {entrant.line}", rating=rating, **played)
