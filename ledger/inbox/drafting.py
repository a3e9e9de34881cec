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
from ledger.inbox.values import Answers, UploadedReport
from ledger.office import Action, BaseLedger, Decision, Note, Receipt, drop_upload, require_account_may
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
            kept.add(action, ids[0], own_code, files, Answers())
        yield from ()

    ledger.write(decide, signed_in=account)
    return answer(ledger, account, ids[0], answers)


def answer(ledger: BaseLedger, account: str, id: str, answers: Answers | None = None) -> UploadedReport:
    """Replace the answers, if any are given, and check again. Once a report is sent, only staff may answer."""
    with ledger.brief_reading() as view:
        before = upload(view, account, id)
        if not before.filenames:
            return before
        if before.stage != "draft" or (answers and answers.history_only is not None):
            require_account_may(view.state, account, JUDGE)
    filing = filing_of(ledger, account, id, answers and _checked(answers, before))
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
