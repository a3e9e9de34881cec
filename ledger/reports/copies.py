"""A report that is another event's: by its dates, or because its results are on file under another code."""

from collections.abc import Collection
from datetime import timedelta

from ledger.common.text import some
from ledger.events.results import ResultsReported
from ledger.events.tournaments import Registration
from ledger.formats.values import ReportFile
from ledger.projections.state.state import State
from ledger.reports.confirmation import Question, Unconfirmed
from ledger.tournaments import with_same_results

# An event may be moved within its weekend.
DAYS_APART = timedelta(2)


def require_dates_near(
    filename: str, file: ReportFile, registration: Registration, accept: Collection[Question]
) -> None:
    start, end = file.start or file.end, file.end or file.start
    if not (start and end) or "dates" in accept:
        return
    if start - registration.end > DAYS_APART or registration.start - end > DAYS_APART:
        raise Unconfirmed(
            "dates",
            f"{filename} is dated {start} to {end}, but the event runs from {registration.start} to "
            f"{registration.end}. It may be another event's file.",
            cause="unconfirmed-dates",
            file=(start, end),
            registered=(registration.start, registration.end),
        )


def require_no_copy(state: State, event: ResultsReported, accept: Collection[Question]) -> None:
    """For a report whose new players are not registered yet."""
    if "duplicate" not in accept and (codes := with_same_results(state, event)):
        raise Unconfirmed(
            "duplicate",
            f"These results are already the report of {some(codes)}, and would count twice.",
            cause="unconfirmed-duplicate",
            codes=codes,
        )
