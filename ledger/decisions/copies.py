"""A report that is another event's: by its dates, or because its results are on file under another code."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping
from datetime import timedelta

from ledger.common.text import some
from ledger.decisions.confirmation import Question, Unconfirmed
from ledger.events.results import GUEST, Report, ResultsReported, Scoresheet
from ledger.events.tournaments import Registration
from ledger.formats.values import ReportFile
from ledger.projections.state.as_of import ids_of, survivors
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State

# An event may be moved within its weekend.
DAYS_APART = timedelta(2)
# A copy may have a few results mended, or rounds missing. Among so many games, such a share is no coincidence.
MANY_GAMES, NEARLY_ALL = 10, 0.9
_FOR_BLACK = str.maketrans("10+-", "01-+")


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
            f"{registration.end}. It may be another event's file. If the event was moved, use `tournament amend`.",
            file=(start, end),
            registered=(registration.start, registration.end),
        )


def require_no_copy(state: State, event: ResultsReported, accept: Collection[Question]) -> None:
    """For a report whose new players are not registered yet."""
    if "duplicate" in accept:
        return
    aliases, registration = survivors(state), state.tournament(event.code).now.registration
    own = _results(event.report, aliases)
    codes = []
    for other in _with_its_players(state, event, aliases):
        about = other.now.registration
        # Two players may well have the same result again on another day.
        if own.total() == 1 and (about.end < registration.start or registration.end < about.start):
            continue
        reports = [state.event(part.seq, ResultsReported).report for part in other.now.parts]
        is_same_file = any(part.file == event.file for part in other.now.parts)
        if is_same_file or _is_copy(own, reports, aliases):
            codes.append(other.code)
    if codes:
        raise Unconfirmed(
            "duplicate",
            f"These results are already the report of {some(codes)}, and would count twice. "
            "Check that each event has its own file.",
            codes=codes,
        )


def _with_its_players(state: State, event: ResultsReported, aliases: dict[int, int]) -> list[Tournament]:
    """Those in good standing that have the first and the last member who played in this one."""
    table, roster = event.report.table, event.report.roster
    seats = range(len(roster)) if isinstance(table, Scoresheet) else sorted({*table.games.white, *table.games.black})
    register = state.players.many(roster)
    members = [aliases.get(roster[seat], roster[seat]) for seat in seats if roster[seat] in register]
    if not members:
        return []
    first, last = (state.rosters.codes(ids_of(id, aliases)) for id in (members[0], members[-1]))
    return [other for other in state.tournaments_coded((first & last) - {event.code}) if other.now.approval == "good"]


def _is_copy(own: Counter[Hashable], reports: Collection[Report], aliases: Mapping[int, int]) -> bool:
    parts = [_results(report, aliases) for report in reports]
    whole: Counter[Hashable] = sum(parts, Counter())
    shared = (own & whole).total()
    is_nearly = shared >= MANY_GAMES and shared >= NEARLY_ALL * min(own.total(), whole.total())
    return bool(own) and (is_nearly or own == whole or own in parts)


def _results(report: Report, aliases: Mapping[int, int]) -> Counter[Hashable]:
    """Without rounds and colours, which not every kind of file gives. A guest is known by their rating."""
    who, table = [(aliases.get(id, id), 0) for id in report.roster], report.table
    for guest in report.guests:
        who[guest.seat] = GUEST, guest.rating or 0
    if isinstance(table, Scoresheet):
        return Counter(zip(who, table.scores, strict=True))
    games = zip(table.games.white, table.games.black, table.games.result, strict=True)
    return Counter(
        min((who[white], who[black], result), (who[black], who[white], result.translate(_FOR_BLACK)))
        for white, black, result in games
    )
