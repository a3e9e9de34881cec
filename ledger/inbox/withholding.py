"""A check compares an upload with the results on file, whose private members its sender may have no right to see."""

from collections.abc import Collection
from dataclasses import replace

from ledger import reports, tournaments
from ledger.events.results import GUEST, ResultsReported
from ledger.inbox.filing import Filing
from ledger.inbox.reading import names_in
from ledger.inbox.values import Findings
from ledger.messages import replaced
from ledger.players import label, withheld
from ledger.projections.state.view import View

WITHHELD = "a private member"


def without_others_names(view: View, filing: Filing, findings: Findings) -> Findings:
    """Leaves out the private members whom the upload has only as an id or not at all, as in a game that it removes."""
    own = {id for event in filing.results for id in event.report.roster}
    by_id = view.names(withheld(view.state, set(findings.members_by_id.values())))
    names = {*_private_names(view, filing.code, own), *by_id.values()} - set(names_in(filing.sent))

    def hidden(text: str) -> str:
        for name in sorted(names, key=len, reverse=True):
            text = replaced(text, name, WITHHELD)
        return text

    return replace(
        findings,
        refusal=findings.refusal and hidden(findings.refusal),
        notes=list(map(hidden, findings.notes)),
        warnings=list(map(hidden, findings.warnings)),
    )


def _private_names(view: View, code: str, but: Collection[int]) -> set[str]:
    """In each way that a message may write them."""
    state, names = view.state, set[str | None]()
    parts = [part for one in (state.tournament(code), *tournaments.sections_of(state, code)) for part in one.now.parts]
    filed = {part.seq: state.event(part.seq, ResultsReported).report for part in parts}
    private = withheld(state, {id for report in filed.values() for id in report.roster} - {GUEST, *but})
    known_as = view.names(private)
    for seq, report in filed.items():
        entrants = reports.as_received(view, report, state.details_of(seq)).entrants if private else ()
        for id, entrant in zip(report.roster, entrants, strict=False):
            if id in private and id in known_as:
                spellings = {entrant.name, known_as[id]}
                names |= {*spellings, *(f"{name} ({id})" for name in spellings), entrant.name and label(entrant)}
    return set(filter(None, names))
