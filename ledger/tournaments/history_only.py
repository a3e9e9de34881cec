"""Games that an imported list may have counted already. Staff say whether to rate them, or to keep them as history."""

from collections.abc import Iterator
from datetime import date

from ledger.common.text import counted, some
from ledger.errors import Refusal
from ledger.events.results import ResultsKeptAsHistory
from ledger.events.tournaments import Registration
from ledger.messages import Message
from ledger.office import Caution, Dated, Decision, Note
from ledger.projections.state.lifecycle import Part, Tournament
from ledger.projections.state.state import State
from ledger.rating.period import edition_for_list
from ledger.rules.calendar import closing_date, is_long
from ledger.rules.editions import Pool


class MayBeCounted(Refusal):
    """Nobody has said whether an opening list has counted these tournaments' games."""


def imported_list(state: State, pool: Pool) -> date | None:
    """The latest, from which rating goes on."""
    return max((publication.date for publication in state.lists(pool) if publication.imported), default=None)


def may_be_counted(state: State, registration: Registration, start: date, end: date, list_date: date | None) -> bool:
    """Whether the games ended in time for the list or, in a long event, began in time for it."""
    if list_date is None:
        return False
    is_whole_only = registration.system == "match" or registration.pool == "solving"
    may_be_in_parts = not is_whole_only and is_long(state.book, registration.pool, registration.start, registration.end)
    return (start if may_be_in_parts else end) <= _closing_date(state, registration, list_date)


def require_choice(state: State, tournament: Tournament, start: date, end: date, history_only: bool | None) -> Decision:
    """For a report of the games from `start` to `end`."""
    code, registration = tournament.code, tournament.now.registration
    list_date = imported_list(state, registration.pool)
    in_time = may_be_counted(state, registration, start, end, list_date)
    if history_only and not (list_date and end < list_date):
        raise Refusal(_not_history(state, tournament, start, end, list_date))
    if history_only and list_date and end > (closes := _closing_date(state, registration, list_date)):
        yield Caution(
            f"Under the rule book, the list of {list_date} closed on {closes}, before these games ended.",
            cause="history-after-closing",
        )
    if history_only is None and list_date and in_time:
        doubt = f"in time for the opening list of {list_date}, whose ratings may include its games already."
        if end < list_date:
            subject = code if end == registration.end else f"This part of {code}"
            to_keep = Message(f"{subject} ended {doubt}", cause="may-be-counted")
        else:
            closes = _closing_date(state, registration, list_date)
            to_keep = Message(f"{code} began {doubt}", cause="may-be-partly-counted", closes=closes)
        to_rate = _how_to_rate(state, registration.pool, start)
        raise MayBeCounted(to_keep, to_rate, codes=[code], list_date=list_date)


def require_answer_on_file(tournament: Tournament, part: int, history_only: bool | None) -> None:
    """For a report that is sent again."""
    is_history = part in tournament.now.history_only
    if history_only not in (None, is_history):
        raise Refusal(
            f"This report is on file for {tournament.code}, {'as history only' if is_history else 'for rating'}.",
            cause="other-answer-on-file",
        )


def overtaken(state: State, pool: Pool, list_date: date, history_only: bool | None) -> Decision:
    """The same question for the reports that are waiting when a list is imported."""
    waiting = list(_waiting_and_in_time(state, pool, list_date))
    codes = sorted({tournament.code for tournament, _ in waiting})
    if waiting and history_only is None:
        raise MayBeCounted(
            f"The ratings of this list may include games that are waiting to be rated here: {some(codes)}.",
            cause="waiting-may-be-counted",
            codes=codes,
            list_date=list_date,
        )
    if not waiting or not history_only:
        return
    for tournament, part in waiting:
        if part.dates(tournament.now.registration)[1] >= list_date:
            raise Refusal(
                f"The report of {tournament.code} has games from before {list_date} and after. Withdraw it, import "
                "the list, and submit it again."
            )
        # It takes the date of the tournament's last entry, so that no list that is overdue rates the report.
        yield Dated(ResultsKeptAsHistory(code=tournament.code, part=part.number), tournament.story[-1].on)
    yield Note(f"Kept {counted(len(waiting), 'report')} as history only: {some(codes)}.")


def require_same_answer(state: State, tournament: Tournament, amended: Registration) -> None:
    """Other dates, or another pool, may put a report on the other side of an imported list."""
    stage = tournament.now
    for part in stage.parts:
        before, after = (
            may_be_counted(state, registration, *part.dates(registration), imported_list(state, registration.pool))
            for registration in (stage.registration, amended)
        )
        if before != after and (after or part.number in stage.history_only):
            raise Refusal(
                f"That changes whether an opening list may have counted the games of {tournament.code}. "
                "Withdraw its report, amend it, and enter the report again."
            )


def _waiting_and_in_time(state: State, pool: Pool, list_date: date) -> Iterator[tuple[Tournament, Part]]:
    for tournament in state.unsettled_tournaments():
        registration = tournament.now.registration
        for part in tournament.waiting if registration.pool == pool else ():
            if may_be_counted(state, registration, *part.dates(registration), list_date):
                yield tournament, part


def _not_history(state: State, tournament: Tournament, start: date, end: date, list_date: date | None) -> Message:
    code, registration = tournament.code, tournament.now.registration
    if list_date and may_be_counted(state, registration, start, end, list_date):
        return Message(
            f"The opening list of {list_date} cannot have counted the later games of {code}.",
            cause="later-games-not-history",
            closes=_closing_date(state, registration, list_date),
        )
    return Message(
        f"No {registration.pool} opening list can have counted {code}, which runs to {end}.", cause="not-history"
    )


def _how_to_rate(state: State, pool: Pool, start: date) -> Message:
    lists = state.lists(pool)
    if lists[0].date <= start:
        return Message(cause="can-be-rated")
    needs = f"rating them needs the list that was in force on {start}"
    if lists[-1].imported:
        return Message(f" If they do not, {needs}.", cause="earlier-list-needed")
    return Message(f" If they do not, they cannot be rated: {needs}, and no list can be imported any more.")


def _closing_date(state: State, registration: Registration, list_date: date) -> date:
    return closing_date(edition_for_list(state.book, registration.pool, list_date), list_date, registration.official)
