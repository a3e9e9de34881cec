"""Sending a draft. The log records its arrival, and a clean report from someone trusted is recorded at once."""

from contextlib import suppress
from dataclasses import replace
from hashlib import sha256

from ledger.common.text import counted
from ledger.errors import BadFile, Refusal, StoreError
from ledger.events.arrivals import ReportReceived
from ledger.inbox import kept
from ledger.inbox.accepting import as_done, record, what_became_of
from ledger.inbox.checking import check, filing_of, keep
from ledger.inbox.listing import upload
from ledger.inbox.values import Done, Findings
from ledger.office import Action, BaseLedger, Decision, Note, drop_upload, may


def send(ledger: BaseLedger, account: str, id: str) -> Done:
    """Check a draft again and send it. If it is refused, the draft stays, with the new findings."""
    with ledger.brief_reading() as view:
        before = upload(view, account, id)
    if before.stage != "draft":
        return Done(before, False, (what_became_of(before),))
    filing = filing_of(ledger, account, id)
    findings, sent_as = check(ledger, account, filing), [id]

    def decide(action: Action) -> Decision:
        draft, files = upload(action, account, id), kept.files_of(action, id)
        if draft.stage != "draft":
            yield Note(what_became_of(draft))
            return
        keep(action, filing, findings)
        alike = (one for one in kept.of_account(action, account) if not one.is_draft and one.code == draft.code)
        if same := next(
            (o for o in alike if o.answers == filing.answers and kept.files_of(action, o.id) == files), None
        ):
            drop_upload(action, id)
            sent_as[0] = same.id
            yield Note(what_became_of(upload(action, account, same.id)))
        elif findings.can_send and not findings.is_repeat:
            hashes = tuple(sha256(file.data).hexdigest() for file in files)
            yield ReportReceived(code=draft.code, upload=id, files=hashes, correction=draft.is_correction)
            kept.note_arrival(action, id, action.state.head)
            yield Note(f"Received for {draft.code} on {action.on}. Its receipt has the number {action.state.head}.")

    receipt = ledger.write(decide, signed_in=account)
    if not receipt.notes:
        raise _why_not(findings)
    with ledger.brief_reading() as view:
        is_trusted = may(view.state, account, "record a report", filing.code)
    if receipt.entries and is_trusted and not findings.concerns:
        # It has arrived, whatever happens now. If it cannot be recorded at once, it waits like any other.
        with suppress(Refusal, BadFile, StoreError):
            recorded = record(ledger, account, id, only_if_clean=True)
            return replace(recorded, changed=True, notes=(*receipt.notes, *recorded.notes))
    done = as_done(ledger, account, sent_as[0], receipt)
    return replace(done, notes=(*done.notes, "It waits for an officer.")) if done.changed else done


def _why_not(findings: Findings) -> Refusal:
    if findings.is_repeat:
        return Refusal("These results are on file already, so there is nothing to send.", cause="already-on-file")
    if findings.refusal:
        return Refusal(findings.refusal)
    return Refusal(f"Say who {counted(len(findings.open_doubts), 'player')} in it may be.", cause="doubts-open")
