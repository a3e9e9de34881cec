"""Drafts: files that are kept for their sender, and of which the log knows nothing."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from ledger.common.text import MAX_NAME
from ledger.errors import Refusal
from ledger.formats.files import Upload, name_of
from ledger.formats.limits import MEGABYTE
from ledger.inbox import kept, limits
from ledger.inbox.checking import check, filing_of, keep
from ledger.inbox.listing import JUDGE, upload
from ledger.inbox.values import UNSURE, Answers, UploadedReport
from ledger.office import Action, BaseLedger, Decision, Note, Receipt, drop_upload, may, require_account_may
from ledger.players import chosen_member, withheld
from ledger.projections.state.view import View


def start_draft(
    ledger: BaseLedger, account: str, code: str, files: Sequence[Upload], answers: Answers | None = None
) -> UploadedReport:
    """Keep one event's files and check them. The same files again give the same draft."""
    files = [Upload(name_of(file)[-MAX_NAME:], file.data) for file in files]
    _require_within_limits(files)
    ids = []

    def decide(action: Action) -> Decision:
        require_account_may(action.state, account, "send a report", code)
        own_code = action.state.tournament(code).code
        _drop_old(action)
        own = kept.of_account(action, account)
        alike = (one.id for one in own if one.is_draft and one.code == own_code)
        ids.append(next((id for id in alike if kept.files_of(action, id) == files), None) or secrets.token_hex(16))
        if all(one.id != ids[0] for one in own):
            _require_room(action, own, files)
            kept.add(action, ids[0], account, own_code, files, Answers())
        yield from ()

    ledger.write(decide, signed_in=account)
    return answer(ledger, account, ids[0], answers)


def replace_draft(
    ledger: BaseLedger, account: str, id: str, files: Sequence[Upload], answers: Answers
) -> UploadedReport:
    """Put mended files in a draft's place. What was said about a player who is still in doubt is kept."""
    with ledger.brief_reading() as view:
        old = upload(view, account, id)
    new, said = start_draft(ledger, account, old.code, files, answers), old.answers.players
    still_given = {
        doubt.label: said[doubt.label]
        for doubt in new.findings.doubts
        if said.get(doubt.label) in ("new", "guest", UNSURE, *(member.id for member in doubt.candidates))
    }
    if still_given:
        new = answer(ledger, account, new.id, replace(answers, players=still_given))
    if new.id != id:
        discard_draft(ledger, account, id)
    return new


def answer(ledger: BaseLedger, account: str, id: str, answers: Answers | None = None) -> UploadedReport:
    """Replace the answers, if any are given, and check again. Once a report is sent, only staff may answer."""
    with ledger.brief_reading() as view:
        before = upload(view, account, id)
        if not before.filenames:
            return before
        if before.stage != "draft" or (answers and answers.history_only is not None):
            require_account_may(view.state, account, JUDGE)
        answers = answers and _checked(answers, before)
        if answers and not may(view.state, account, JUDGE):
            _require_no_private_member(view, answers, before)
    filing = filing_of(ledger, account, id, answers)
    findings = check(ledger, account, filing)

    def decide(action: Action) -> Decision:
        # It may have been sent meanwhile, and then stays as it was sent.
        if upload(action, account, id).stage == before.stage:
            keep(action, filing, findings)
        yield from ()

    ledger.write(decide, signed_in=account)
    with ledger.brief_reading() as view:
        return upload(view, account, id)


def discard_draft(ledger: BaseLedger, account: str, id: str) -> Receipt:
    """Remove a draft with its files. Doing it twice does no harm."""

    def decide(action: Action) -> Decision:
        if any(one.id == id and one.is_draft for one in kept.of_account(action, account)):
            drop_upload(action, id)
            yield Note("Discarded the draft. Nothing was sent.")
        else:
            yield Note("That is no longer a draft. Nothing changed.")

    return ledger.write(decide, signed_in=account)


def drop_old_drafts(ledger: BaseLedger) -> None:
    """For a service's daily round. Each new upload does it too."""
    with ledger.changing_desk_tables() as view:
        _drop_old(view)


def _drop_old(view: View) -> None:
    for old in kept.drafts_before(view, view.today - timedelta(limits.DRAFT_DAYS)):
        drop_upload(view, old.id)


def _checked(answers: Answers, report: UploadedReport) -> Answers:
    """A form gives an id as text, and an empty text for no answer."""
    players = {
        label: int(choice) if isinstance(choice, str) and re.fullmatch("[0-9]{1,15}", choice) else choice
        for label, choice in answers.players.items()
        if choice
    }
    # The log says whether it came as a correction, and the reason is its sender's.
    correction = answers.correction if report.stage == "draft" else report.answers.correction
    return kept.validated(replace(answers, players=players, correction=correction))


def _require_no_private_member(view: View, answers: Answers, report: UploadedReport) -> None:
    """The check would name whoever is chosen. An organiser may choose a private member only as the report's match."""
    offered = {(doubt.label, member.id) for doubt in report.findings.doubts for member in doubt.candidates}
    others = [choice for _, choice in answers.players.items() - offered - report.answers.players.items()]
    members = (chosen_member(view.state, choice) for choice in others if choice not in ("new", "guest", UNSURE))
    if withheld(view.state, [id for id in members if id]):
        raise Refusal("One of the answers is not among its choices.", cause="bad-answer")


def _require_within_limits(files: Sequence[Upload]) -> None:
    if not files:
        raise Refusal("No file was chosen.", cause="no-files")
    if len(files) > limits.MAX_FILES:
        raise Refusal(f"There are {len(files):,} files, and the limit is {limits.MAX_FILES}.", cause="too-many-files")
    if sum(len(file.data) for file in files) > limits.MAX_UPLOAD_BYTES:
        most = limits.MAX_UPLOAD_BYTES // MEGABYTE
        raise Refusal(f"The files are over the limit of {most} MB in all.", cause="upload-too-large")


def _require_room(action: Action, own: Sequence[kept.Kept], files: Sequence[Upload]) -> None:
    if sum(one.is_draft for one in own) >= limits.MAX_DRAFTS:
        raise Refusal(
            f"You have {limits.MAX_DRAFTS} drafts, which is the limit. Send or discard one first.",
            cause="too-many-drafts",
        )
    size = kept.bytes_of(action, (one.id for one in own)) + sum(len(file.data) for file in files)
    if size > limits.MAX_ACCOUNT_BYTES or sum(not one.is_draft for one in own) >= limits.MAX_WAITING:
        raise Refusal(
            f"The desk keeps up to {limits.MAX_WAITING} waiting reports and {limits.MAX_ACCOUNT_BYTES // MEGABYTE} MB "
            "of files for you. Discard a draft, or try again once an officer has looked at your reports.",
            cause="too-much-waiting",
        )
