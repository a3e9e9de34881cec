"""Publishing lists: in order, once each, and never before their date. Holds, and revisions of the latest."""

from collections.abc import Sequence
from datetime import date, timedelta

from ledger.common.text import counted, some
from ledger.errors import Refusal
from ledger.events.lists import ListHeld, ListPublished, ListReleased, RatedReport
from ledger.messages import Message
from ledger.office import Action, Caution, Decision, Note
from ledger.projections.history.proof import proven_list
from ledger.projections.state.as_of import latest_version
from ledger.projections.state.lifecycle import describe
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.projections.state.which_list import cutoff, due_reports, next_list
from ledger.rating.tables.rows import DIGEST_VERSION
from ledger.rules.calendar import closing_date, is_list_date
from ledger.rules.editions import Pool


def publish(action: Action, pool: Pool, list_date: date) -> Decision:
    state = action.state
    state.storage.prove()
    _require_next(state, pool, list_date)
    if action.on < list_date:
        raise Refusal(
            f"The list of {list_date} cannot be published on {action.on}, before its date.", cause="not-published-yet"
        )
    if waits := why_it_waits(state, pool, list_date):
        raise Refusal(f"The {pool} list of {list_date} ", waits, ".")
    if (hold := state.hold(pool, list_date)) and hold.released and action.on < hold.released:
        raise Refusal(f"The list of {list_date} was on hold until {hold.released}, and cannot be published before.")
    until = cutoff(state, pool, list_date)
    yield from _publication(state, pool, list_date, until, due_reports(state, pool, list_date, until))
    waiting = (state.tournament(one.about.code) for one in state.waiting_arrivals() if one.received.on < until)
    if codes := sorted({one.code for one in waiting if one.now.registration.pool == pool}):
        yield Caution(
            f"The list lacks reports that arrived before its cutoff, and still wait on the desk: {some(codes)}.",
            cause="reports-still-wait",
        )


def reissue(action: Action, pool: Pool, reason: str, include: Sequence[str] = ()) -> Decision:
    """A revision of the latest list from the corrected history, with the forgotten tournaments named."""
    action.state.storage.prove()
    state, lists = action.state, action.state.lists(pool)
    if not lists or lists[-1].imported:
        raise Refusal(f"No {pool} list has been computed yet.", cause="nothing-computed")
    latest = lists[-1]
    # A list that went out while the clock was ahead can be revised once its own date has come.
    if action.on < max(latest.date, min(latest.on, action.today)):
        raise Refusal(f"The list of {latest.date} was published on {latest.on}. A revision may not be dated before.")
    if waits := _waits_for_standard(state, pool, latest.date):
        raise Refusal(f"A revision of the {pool} list of {latest.date} ", waits, ".")
    until = revision_cutoff(action.on)
    due = due_reports(state, pool, latest.date, until)
    included = {_includable(state, code, pool, latest.date, due) for code in include}
    reports = revision_reports(state, pool, due, included)
    if proven_list(state, pool, latest.date, until, reports).digest == latest.digest and not included:
        raise Refusal(f"A revision would be the same as the list of {latest.date}. Record the corrections first.")
    yield from _publication(state, pool, latest.date, until, reports, latest.revision + 1, action.reason(reason))


def hold(action: Action, pool: Pool, reason: str, list_date: date | None = None) -> Decision:
    list_date = _require_next(action.state, pool, list_date)
    earlier = action.state.hold(pool, list_date)
    if earlier and not earlier.released:
        raise Refusal(f"The {pool} list of {list_date} has been on hold since {earlier.held}.")
    if earlier and earlier.released and action.on < earlier.released:
        raise Refusal(f"The list was released on {earlier.released}. A new hold may not be dated before.")
    yield ListHeld(pool=pool, date=list_date, reason=action.reason(reason))
    yield Note(f"The {pool} list of {list_date} is on hold.", cause="put-on-hold")


def release(action: Action, pool: Pool, reason: str, list_date: date | None = None) -> Decision:
    list_date = _require_next(action.state, pool, list_date)
    held = action.state.hold(pool, list_date)
    if not held or held.released:
        raise Refusal(f"The {pool} list of {list_date} is not on hold.")
    if action.on < held.held:
        raise Refusal(f"The list was put on hold on {held.held}. Its release may not be dated before.")
    if list_date < action.on == action.today:
        yield Caution(
            f"A release dated today moves the cutoff of the list of {list_date} to {action.on + timedelta(1)}.",
            cause="release-dated-today",
        )
    yield ListReleased(pool=pool, date=list_date, reason=action.reason(reason))
    before = cutoff(action.state, pool, list_date)
    yield Note(f"Released the {pool} list of {list_date}. It takes entries dated before {before}.")


def why_it_waits(state: State, pool: Pool, list_date: date) -> str | None:
    """What stops the pool's next list from being published on or after its date."""
    if (held := state.hold(pool, list_date)) and not held.released:
        return Message(f"has been on hold since {held.held}", cause="on-hold")
    return _waits_for_standard(state, pool, list_date)


def _waits_for_standard(state: State, pool: Pool, list_date: date) -> str | None:
    standard = next_list(state, "standard")
    if state.book.reads_standard(pool) and standard and standard <= list_date:
        return f"waits for the standard list of {standard}"
    return None


def revision_cutoff(on: date) -> date:
    return on + timedelta(1)


def forgotten(view: View, pool: Pool) -> list[str]:
    """The codes of the tournaments that a revision of the latest list could include today."""
    latest = view.state.lists(pool)[-1]
    due = due_reports(view.state, pool, latest.date, revision_cutoff(view.today))
    return list(dict.fromkeys(report.code for report in due))


def revision_reports(
    state: State, pool: Pool, due: Sequence[RatedReport], included: set[str]
) -> tuple[RatedReport, ...]:
    """Those of the latest revision, then the due ones that are included."""
    earlier = state.periods.get(state.lists(pool)[-1].seq) or ()
    return (*earlier, *(report for report in due if report.code in included))


def _publication(
    state: State,
    pool: Pool,
    day: date,
    until: date,
    reports: tuple[RatedReport, ...],
    revision: int = 1,
    reason: str | None = None,
) -> Decision:
    computed = proven_list(state, pool, day, until, reports)
    yield ListPublished(
        pool=pool,
        date=day,
        revision=revision,
        cutoff=until,
        engine=latest_version(state, pool, day),
        reports=reports,
        rows=computed.columns,
        digest_version=DIGEST_VERSION,
        digest=computed.digest,
        reason=reason,
    )
    what = f"revision {revision} of the {pool} list" if revision > 1 else f"the {pool} list"
    size = f"{counted(computed.size, 'player')}, {counted(len(reports), 'report')} rated"
    yield Note(f"Published {what} of {day}: {size}. Digest {computed.digest}")


def _require_next(state: State, pool: Pool, list_date: date | None) -> date:
    coming = next_list(state, pool)
    if coming is None:
        raise Refusal(f"The {pool} pool has no opening list.", cause="no-opening-list")
    if list_date in (None, coming):
        return coming
    if any(publication.date == list_date for publication in state.lists(pool)):
        raise Refusal(f"The {pool} list of {list_date} is already published. The next is that of {coming}.")
    if list_date and not is_list_date(state.book, pool, list_date):
        raise Refusal(f"{list_date} is not a list date under the rules. The next {pool} list is that of {coming}.")
    raise Refusal(f"Lists are published in order, and the next {pool} list is that of {coming}.")


def _includable(state: State, code: str, pool: Pool, list_date: date, due: Sequence[RatedReport]) -> str:
    tournament, edition = state.tournament(code), state.book.in_force(pool, list_date)
    if any(report.code == tournament.code for report in due):
        return tournament.code
    registration = tournament.now.registration
    closes = closing_date(edition, list_date, registration.official) if edition else list_date
    if tournament.status != "reported":
        why = f"it is {describe(tournament)}"
    elif registration.pool != pool:
        why = f"it is in the {registration.pool} pool"
    elif all(part.dates(registration)[1] > closes for part in tournament.waiting):
        why = f"it ended after the closing date, {closes}"
    else:
        why = "its entries are dated after this revision"
    raise Refusal(f"{tournament.code} cannot be included in the list of {list_date}: {why}.")
