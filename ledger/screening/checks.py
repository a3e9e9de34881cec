"""Advice on whether a tournament deserves a closer look. It is for staff alone, and decides nothing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from functools import cache

from ledger.common.progress import Progress, silent
from ledger.common.text import counted
from ledger.events.results import GUEST, Crosstable, Report, ResultsReported
from ledger.events.tournaments import Registration
from ledger.formats.values import HALF_POINTS, PLAYED
from ledger.messages import Message
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import NOW, ids_of
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.view import View
from ledger.rating.values import UNRATED
from ledger.reports import JoinedPart, joined_report, ratings_at_start
from ledger.screening.chances import rated
from ledger.screening.conditions import rate_not_checked, unmet_conditions
from ledger.screening.duplicates import could_be_repeated, duplicates
from ledger.screening.groups import MEETINGS, closed_groups, is_recent
from ledger.screening.guests import unidentified_guests
from ledger.screening.scores import unlikely_scores
from ledger.screening.values import Meeting, People, ScreenedEvent, ScreeningFlag
from ledger.screening.whereabouts import days_present, two_places

# Up to this age, and under this many games, a rating is taken to lag behind strength.
JUNIOR_AGE, FEW_GAMES = 21, 30


@dataclass(frozen=True)
class _Filed:
    part: int
    start: date
    report: Report
    ids: list[int]  # by seat, after any merges
    unidentified: Mapping[int, str] = field(default_factory=dict)  # guests without an id, by seat


Ratings = Callable[[_Filed], Sequence[int | None]]  # by seat


@dataclass(frozen=True)
class Screening:
    code: str
    name: str
    compared: int  # other reports that share a player
    flags: list[ScreeningFlag]
    remarks: list[ScreeningFlag]  # findings with an ordinary explanation
    not_checked: list[str]


def screen(view: View, code: str, progress: Progress = silent) -> Screening:
    tournament = view.state.tournament(code)
    code, registration = tournament.code, tournament.now.registration
    waivers = list(_waivers(view, tournament))
    if not tournament.now.parts:
        return Screening(code, registration.name, 0, waivers, [], ["Results: there is no report on file."])
    history = History(view.state, registration.pool, NOW)
    joined = joined_report(view, code)
    reports = [
        replace(filed, unidentified=_unidentified(part))
        for filed, part in zip(_reports(history, tournament), joined.parts, strict=True)
    ]
    event = _record(tournament, reports, lambda filed: ratings_at_start(history, code, filed.part, filed.report))
    compared, others = _others(history, event, progress)
    standing = [record for record in others if record.status in ("reported", "rated", "history")]
    people = _people(view, history, event, standing)
    found = [
        *duplicates(event, others, people),
        *two_places(event, standing, people),
        *unlikely_scores(event, people),
        *closed_groups(event, standing, people),
        *unidentified_guests(event, people),
        *unmet_conditions(history, tournament, joined),
        *waivers,
    ]
    flags, remarks = [one for one in found if not one.excuse], [one for one in found if one.excuse]
    not_checked = [*_not_checked(event), *rate_not_checked(history, tournament, joined)]
    return Screening(code, registration.name, compared, flags, remarks, not_checked)


def _unidentified(part: JoinedPart) -> dict[int, str]:
    guests = {guest.seat: part.received.entrants[guest.seat] for guest in part.report.guests}
    return {seat: guest.name or "a guest" for seat, guest in guests.items() if not guest.id}


def _waivers(view: View, tournament: Tournament) -> Iterator[ScreeningFlag]:
    for step in tournament.story:
        if step.waiver and step.registration:
            days = (step.registration.start - step.on).days
            when = f"{counted(abs(days), 'day')} {'after' if days < 0 else 'before'} the start"
            reason = view.texts.get(step.waiver) or "(erased)"
            evidence = [f"Event {step.seq}, dated {step.on}", f"Reason: {reason}"]
            yield ScreeningFlag("waived-notice", f"{step.by} waived the notice, {when}.", evidence)


def _others(history: History, event: ScreenedEvent, progress: Progress) -> tuple[int, list[ScreenedEvent]]:
    """How many reports share a player, and those of them in which a check could find something.

    Ratings are slow to look up, so only those get them that the search for closed groups needs.
    """
    others = _sharing_a_player(history, event)
    recent = [(other, shared) for other, shared in others if _is_recent(event, other.now.registration)]
    regulars = _regular_opponents(history, event, [other for other, shared in recent if len(shared) > 1])
    of_groups = {other.code: _reports(history, other) for other, shared in recent if shared & regulars}
    everyone = {id for reports in of_groups.values() for filed in reports for id in filed.ids}
    standings = cache(lambda list_date: history.rating_states(list_date, everyone))

    def listed(filed: _Filed) -> list[int | None]:
        in_force = history.list_in_force(filed.start)
        known = standings(in_force.date) if in_force else {}
        return [known.get(id, UNRATED).rating for id in filed.ids]

    records = []
    for done, (other, shared) in enumerate(others, 1):
        r = other.now.registration
        if other.code in of_groups:
            records.append(_record(other, of_groups[other.code], listed))
        elif could_be_repeated(event, shared) or (r.start <= event.end and event.start <= r.end):
            records.append(_record(other, _reports(history, other), lambda filed: [None] * len(filed.ids)))
        progress(done, len(others))
    return len(others), records


def _sharing_a_player(history: History, event: ScreenedEvent) -> list[tuple[Tournament, set[int]]]:
    """The other tournaments in order of play, each with those of the event's players whom it has."""
    players = {*event.games, *event.scores}
    ids = {id for player in players for id in ids_of(player, history.aliases)}
    once_shared: defaultdict[str, set[int]] = defaultdict(set)
    for id, code in history.state.rosters.entries(ids):
        once_shared[code].add(history.aliases.get(id, id))
    others = []
    for other in sorted(history.state.tournaments_coded(once_shared), key=lambda t: (t.now.registration.start, t.code)):
        shared = once_shared[other.code]
        if sum(bool(step.part) for step in other.story) > len(other.now.parts):  # a correction may have taken them out
            shared = players.intersection(id for filed in _reports(history, other) for id in filed.ids)
        if shared and other.code != event.code:
            others.append((other, shared))
    return others


def _regular_opponents(history: History, event: ScreenedEvent, others: Sequence[Tournament]) -> set[int]:
    """The event's players who were paired with another of them often enough to be a group, here or in the others."""
    paired = Counter((player, meeting.opponent) for player, own in event.games.items() for meeting in own)
    for filed in (filed for other in others for filed in _reports(history, other)):
        if isinstance(table := filed.report.table, Crosstable):
            seats = {seat: id for seat, id in enumerate(filed.ids) if id in event.games}
            for white, black in zip(table.games.white, table.games.black, strict=True):
                if white in seats and black in seats:
                    paired.update([(seats[white], seats[black]), (seats[black], seats[white])])
    return {player for (player, opponent), times in paired.items() if times >= MEETINGS and opponent != GUEST}


def _is_recent(event: ScreenedEvent, other: Registration) -> bool:
    return is_recent(event, other.pool, other.start, other.end)


def _reports(history: History, tournament: Tournament) -> list[_Filed]:
    stage, filed = tournament.now, []
    for part in stage.parts:
        report = history.state.event(part.seq, ResultsReported).report
        ids = [history.aliases.get(id, id) for id in report.roster]
        filed.append(_Filed(part.number, part.dates(stage.registration)[0], report, ids))
    return filed


def _record(tournament: Tournament, reports: Sequence[_Filed], ratings: Ratings) -> ScreenedEvent:
    games: defaultdict[int, list[Meeting]] = defaultdict(list)
    scores: dict[int, Decimal] = {}
    dates: dict[int, date] = {}
    for filed in reports:
        if isinstance(table := filed.report.table, Crosstable):
            dates.update(table.round_dates)
            for player, meeting in _meetings(table, filed, ratings(filed)):
                games[player].append(meeting)
        else:
            scores.update((id, score) for id, score in zip(filed.ids, table.scores, strict=True) if id != GUEST)
    r = tournament.now.registration
    return ScreenedEvent(
        tournament.code, r.pool, tournament.status, r.start, r.end, r.place, dict(games), scores, dates
    )


def _meetings(table: Crosstable, filed: _Filed, ratings: Sequence[int | None]) -> Iterator[tuple[int, Meeting]]:
    games, ids = table.games, filed.ids
    for number, white, black, result in zip(games.round, games.white, games.black, games.result, strict=True):
        if result in PLAYED:
            for seat, other, half_points in zip((white, black), (black, white), HALF_POINTS[result], strict=True):
                if ids[seat] != GUEST:
                    stranger = filed.unidentified.get(other)
                    yield ids[seat], Meeting(number, ids[other], half_points, ratings[seat], ratings[other], stranger)


def _people(view: View, history: History, event: ScreenedEvent, others: Sequence[ScreenedEvent]) -> People:
    players = {*event.games, *event.scores}
    met = players | {m.opponent for record in others for p in players for m in record.games.get(p, ()) if m.rating}
    in_force = history.list_in_force(event.start)
    standings = history.rating_states(in_force.date, met) if in_force else {}
    born = {id: player.birth_year for id, player in view.state.players.many(met).items()}
    juniors = {id for id, year in born.items() if year and event.start.year - year <= JUNIOR_AGE}
    new = {id for id in born if id not in standings or standings[id].total_games < FEW_GAMES}
    return People(view.names(players), frozenset(juniors | new))


def _not_checked(event: ScreenedEvent) -> Iterator[str]:
    if event.scores:
        yield Message("Unlikely scores and closed groups: these are for games.", cause="solving-not-screened")
    elif untested := sum(not rated(meetings) for meetings in event.games.values()):
        yield f"The scores of {counted(untested, 'player')} without a rating or without rated opponents."
    if not any(days_present(event).values()):
        yield "Two places on one day: the report does not show on which days anyone played."
