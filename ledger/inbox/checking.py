"""Checking an upload: a dry run of its acceptance. The findings are kept with it, so that the inbox opens at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ledger import lists, reports
from ledger.errors import BadFile, Refusal
from ledger.explanations import tournament_details
from ledger.inbox import kept
from ledger.inbox.concerns import concerns, flags_of, new_players
from ledger.inbox.doubts import answered, doubts
from ledger.inbox.filing import Filing
from ledger.inbox.listing import FILES_GONE, JUDGE, upload
from ledger.inbox.nameless import members_by_id
from ledger.inbox.reading import names_in, received
from ledger.inbox.values import Answers, Concern, Findings, Move
from ledger.inbox.withholding import without_others_names
from ledger.messages import Message
from ledger.office import Action, BaseLedger, Decision, may
from ledger.players import Unmatched, Unsettled
from ledger.projections.state.as_of import survivors
from ledger.projections.state.view import View
from ledger.projections.state.which_list import list_for
from ledger.tournaments import MayBeCounted


def filing_of(ledger: BaseLedger, account: str, id: str, answers: Answers | None = None) -> Filing:
    with ledger.brief_reading() as view:
        report, files = upload(view, account, id), kept.files_of(view, id)
        about = view.state.tournament(report.code).now.registration
    if not files:
        raise Refusal("It is settled already." if report.settled else FILES_GONE.text, cause="upload-gone")
    report = replace(report, answers=answers or report.answers)
    arrived = report.day if report.receipt else None
    return Filing(id, report.code, received(report, files, about), report.answers, arrived)


def check(ledger: BaseLedger, account: str, filing: Filing) -> Findings:
    """Nothing is stored. `keep` does that."""
    inspection = Inspection(filing, with_moves=True)
    receipt = ledger.rehearse(inspection.decide_or_note, account)
    findings = inspection.findings
    if not (findings.refusal or findings.open_doubts or inspection.unsettled):
        findings = replace(findings, notes=list(receipt.notes), warnings=list(receipt.warnings))
    with ledger.brief_reading() as view:
        return findings if may(view.state, account, JUDGE) else without_others_names(view, filing, findings)


def keep(action: Action, filing: Filing, findings: Findings) -> None:
    kept.note_check(action, filing.id, filing.answers, findings, names_in(filing.sent))


@dataclass
class Inspection:
    """Files an upload, and looks at the ledger with the results in it."""

    filing: Filing
    with_moves: bool = False
    findings: Findings = field(default_factory=Findings)
    settled: Sequence[Unsettled] = ()
    unsettled: Sequence[Unsettled] = ()

    def decide(self, action: Action) -> Decision:
        filing, head = self.filing, action.state.head
        self.settled = answered(action, filing)
        yield from filing.decide(action)
        found, flags = doubts(action, filing, self.settled, ()), flags_of(action, filing)
        parts = [(action.state.tournament(event.code), event.part) for event in filing.results]
        days = (list_for(action.state, t, p) for t, n in parts for p in t.waiting if p.number == n)
        self.findings = Findings(
            **_size(filing),
            can_send=True,
            is_repeat=not filing.events,
            subjects=sorted({_subject(event) for event in filing.results}),
            doubts=found,
            members_by_id=members_by_id(action, filing),
            new_players=new_players(action, filing),
            list_date=max(filter(None, days), default=None),
            concerns=list(concerns(action, filing, found, flags)),
            flags=flags,
            moves=sorted(_moves(action, filing, head), key=_largest_first) if self.with_moves else [],
        )

    def decide_or_note(self, action: Action) -> Decision:
        """A refusal is a finding too. What only an officer can answer does not stop the report from being sent."""
        try:
            yield from self.decide(action)
        except Unmatched as unmatched:
            self.unsettled = unmatched.players
            found = doubts(action, self.filing, self.settled, self.unsettled)
            concern = Concern("doubt", "It has players whom nobody has settled.")
            can_send = all(doubt.answer is not None for doubt in found)
            self.findings = Findings(**_size(self.filing), can_send=can_send, doubts=found, concerns=[concern])
        except (Refusal, BadFile) as refusal:
            self.findings = Findings(
                **_size(self.filing),
                can_send=isinstance(refusal, MayBeCounted),
                refusal=Message(refusal),
                question=refusal.question if isinstance(refusal, reports.Unconfirmed) else None,
                doubts=doubts(action, self.filing, self.settled, ()),
                concerns=[Concern("refused", "It cannot be recorded as it stands.")],
            )


def _size(filing: Filing) -> dict[str, Any]:
    files = [one.submission.file for one in filing.sorted_out]
    return {"players": sum(len(file.entrants) for file in files), "games": sum(file.games_played for file in files)}


def _subject(event: Any) -> str:
    match = event.match
    return f"{event.code}: {sorted([match.home, match.away])}, {match.round or match.day}" if match else str(event.code)


def _moves(view: View, filing: Filing, head: int) -> Iterator[Move]:
    """Of rated results, on the latest list as corrected. Of others, what they are expected to bring."""
    for diff in lists.moved_since(view, head):
        yield from (Move(one.id, one.name, one.before, one.difference) for one in diff.players)
    aliases = survivors(view.state)
    unrated = [event for event in filing.results if not view.state.tournament(event.code).rated_on(event.part)]
    for code in dict.fromkeys(event.code for event in unrated):
        numbers = [event.part for event in unrated if event.code == code]
        seated = {aliases.get(id, id) for event in unrated if event.code == code for id in event.report.roster}
        for one in tournament_details(view, code).players:
            parts = [part for part in one.parts if any(part.part <= n <= part.last_part for n in numbers)]
            changes = [part.change for part in parts if part.change is not None] if one.parts else [one.change]
            if one.id in seated:
                change = round(sum(filter(None, changes)), 2) if changes and changes != [None] else None
                yield Move(one.id, one.name, one.rating, change, one.first_rating)


def _largest_first(move: Move) -> tuple[float, int]:
    return -abs(move.change or 0), move.id
