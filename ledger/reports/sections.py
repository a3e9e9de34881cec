"""The section that a report is for. It is added to its congress if the report is the first to name it."""

from collections.abc import Callable, Mapping
from typing import Any

from ledger import tournaments
from ledger.common.text import listed
from ledger.errors import Refusal
from ledger.events.tournaments import Registration
from ledger.formats.rates_of_play import from_words
from ledger.formats.values import ReportFile
from ledger.messages import Message
from ledger.office import Action, Caution, Decision
from ledger.projections.state.state import State
from ledger.reports.conditions import rate_of_play
from ledger.reports.confirmation import Unconfirmed
from ledger.rules.calendar import is_long
from ledger.rules.editions import PlayingRules, Pool


def in_section(
    action: Action,
    code: str,
    name: str | None,
    file: ReportFile,
    details: Mapping[str, Any],
    submit: Callable[[str], Decision],
) -> Decision:
    """`submit` is given the code under which to file the report."""
    state = action.state
    if name is None or tournaments.find_section(state, code, name):
        own = state.tournament(tournaments.code_for_report(state, code, name))
        if differing := [key for key, value in details.items() if getattr(own.now.registration, key) != value]:
            said = listed([key.replace("_", " ") for key in differing])
            raise Refusal(f"{own.code} is registered already, with another {said}.", cause="registered-otherwise")
        yield from submit(own.code)
        return
    congress = state.tournament(code)
    awaited = [other.section for other in tournaments.sections_of(state, code) if other.status == "registered"]
    yield from tournaments.add_section(
        action, code, name, _as_reported(state, congress.now.registration, file, details)
    )
    try:
        yield from submit(tournaments.code_of(state, code, name))
    except Refusal as refusal:
        raise _for_a_new_section(refusal, congress.code) from None
    if awaited:
        yield Caution(
            f"That is a new section of {congress.code}. Still without a report: {listed(awaited)}.",
            cause="other-sections-awaited",
        )


def _as_reported(state: State, congress: Registration, file: ReportFile, given: Mapping[str, Any]) -> dict[str, Any]:
    details: dict[str, Any] = {"pool": _pool(state, congress, file)}
    if file.system and not file.solutions:
        details["system"] = file.system
    if from_words(file.time_control or "") not in (None, from_words(congress.time_control or "")):
        details["time_control"] = file.time_control
    # Only a TRF states its dates, and that of a long event may be of the rounds so far.
    is_stated = file.format == "trf" and not is_long(state.book, congress.pool, congress.start, congress.end)
    if is_stated and file.start and file.end and congress.start <= file.start <= file.end <= congress.end:
        details |= {"start": file.start, "end": file.end}
    return details | dict(given)


def _pool(state: State, congress: Registration, file: ReportFile) -> Pool:
    """The congress's, unless the report's own rate of play suits only another that is in use."""
    rate, suitable = rate_of_play(congress.model_copy(update={"time_control": None}), file), []
    for pool in state.pools_in_use() if rate else ():
        edition = state.book.in_force(pool, congress.start)
        if rate and isinstance(edition, PlayingRules) and not tournaments.outside_the_pool(edition, pool, rate):
            suitable.append(pool)
    return suitable[0] if len(suitable) == 1 else congress.pool


def _for_a_new_section(refusal: Refusal, congress: str) -> Refusal:
    """The refusal takes the new section back too, so there is no registration to amend."""
    said = Message(*Message(refusal).parts)
    if isinstance(refusal, Unconfirmed) and refusal.question in ("pool", "system"):
        return Unconfirmed(
            refusal.question, said, cause="new-section-pool" if refusal.question == "pool" else "new-section-system"
        )
    if refusal.cause in ("match-length-unknown", "file-of-another-pool"):
        return Refusal(said, cause="new-section-needs-details", congress=congress)
    return refusal
