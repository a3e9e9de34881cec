"""A report on its way out, to a pairing program or to FIDE."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ledger.common.text import counted, some
from ledger.formats.values import Entrant
from ledger.messages import Message
from ledger.players import childrens_seats, private_seats
from ledger.projections.state.register import IdKind
from ledger.projections.state.view import View
from ledger.publication.files import nameless_cautions
from ledger.reports import Days, FideReport, fide_report, joined_for_a_file, with_the_register


def outgoing_report(view: View, code: str, ids: IdKind, *, public: bool = True, days: Days | None = None) -> FideReport:
    """`public` withholds who the private players are, and their teams and children's.

    Their games stay, or the others' scores would not add up. With `days`, it has only the games of those days.
    """
    joined = joined_for_a_file(view, code, days)
    ours = with_the_register(view, code, joined.file)
    report = fide_report(view, code, days) if ids == "fide" else FideReport(ours, [])
    if joined.renumbered:
        rounds = some(list(joined.renumbered.values()), 30, ", ")
        renumbered = f"The file numbers its rounds anew, with one game in each for a player. In the event: {rounds}."
        report = FideReport(report.file, [*report.lacking, Message(renumbered, cause="rounds-renumbered")])
    if not public:
        return report
    entrants = list(report.file.entrants)
    private = private_seats(view, ours.entrants, [entrant.id for entrant in entrants])
    children = childrens_seats(view, ours.entrants)
    teamless = {seat for seat in private | children if entrants[seat].team}
    for seat in children:  # a national record has the region
        entrants[seat] = entrants[seat]._replace(national_records=())
    for seat in private:
        entrants[seat] = _nameless(entrants[seat], ids)
    for seat in teamless:
        entrants[seat] = entrants[seat]._replace(team=None, team_order=None)
    cautions = _cautions([ours.entrants[seat] for seat in private], len(teamless), ids)
    return FideReport(replace(report.file, entrants=tuple(entrants)), [*cautions, *report.lacking])


def _cautions(private: Sequence[Entrant], teamless: int, ids: IdKind) -> Iterator[str]:
    named = sum(bool(entrant.name) for entrant in private)
    yield from nameless_cautions(named, len(private) - named)
    if teamless:
        yield Message(
            f"The file leaves out the team of {counted(teamless, 'player')}, since a team may be the club of a child "
            "or a private player.",
            cause="teams-left-out",
        )
    if ids == "fide" and (named or teamless):
        yield Message("FIDE needs the whole report.", cause="fide-needs-names")


def _nameless(entrant: Entrant, ids: IdKind) -> Entrant:
    """As on a public list, the ledger's id and rating stay. FIDE's would give the name away."""
    played = {name: getattr(entrant, name) for name in ("line", "number", "points", "rank", "team", "team_order")}
    id, rating = (entrant.id, entrant.rating) if ids == "ledger" else (None, None)
    # A TRF needs a name where it has no id.
    return Entrant(id=id, name=None if id else f"Private player {entrant.line}", rating=rating, **played)
