"""The reports on file, in the form that the checks look at."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cache

from ledger.events.results import GUEST, Crosstable, Report, ResultsReported, TeamMatch
from ledger.formats.values import HALF_POINTS, PLAYED
from ledger.projections.history.corrected import History
from ledger.projections.state.lifecycle import Tournament
from ledger.screening.values import Meeting, ScreenedEvent


@dataclass(frozen=True)
class SeatedPart:
    part: int
    start: date
    report: Report
    ids: list[int]  # by seat, after any merges
    unidentified: Mapping[int, str] = field(default_factory=dict)  # guests without an id, by seat
    match: TeamMatch | None = None


Ratings = Callable[[SeatedPart], Sequence[int | None]]  # by seat


class Reports:
    """Reads each tournament's reports once, however many events are compared with them."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.ending_from = cache(history.state.keys_once_ending_from)
        self._parts: dict[str, list[SeatedPart]] = {}
        self._without_ratings: dict[str, ScreenedEvent] = {}

    def parts(self, tournament: Tournament) -> list[SeatedPart]:
        if tournament.code not in self._parts:
            self._parts[tournament.code] = list(self._read(tournament))
        return self._parts[tournament.code]

    def without_ratings(self, tournament: Tournament) -> ScreenedEvent:
        if tournament.code not in self._without_ratings:
            event = screened_event(tournament, self.parts(tournament), lambda filed: [None] * len(filed.ids))
            self._without_ratings[tournament.code] = event
        return self._without_ratings[tournament.code]

    def _read(self, tournament: Tournament) -> Iterator[SeatedPart]:
        for part in tournament.now.parts:
            report = self.history.state.event(part.seq, ResultsReported).report
            ids = [self.history.aliases.get(id, id) for id in report.roster]
            yield SeatedPart(part.number, part.dates(tournament.now.registration)[0], report, ids, match=part.match)


def screened_event(tournament: Tournament, reports: Sequence[SeatedPart], ratings: Ratings) -> ScreenedEvent:
    games: defaultdict[int, list[Meeting]] = defaultdict(list)
    scores: dict[int, Decimal] = {}
    dates: dict[int, date] = {}
    match_days: defaultdict[int, set[date]] = defaultdict(set)
    for filed in reports:
        if isinstance(table := filed.report.table, Crosstable):
            # The matches of a league's round are played on different days.
            dates.update(() if filed.match else table.round_dates)
            for player, meeting in _meetings(table, filed, ratings(filed)):
                games[player].append(meeting)
                match_days[player].update([filed.match.day] if filed.match and filed.match.day else ())
        else:
            scores.update((id, score) for id, score in zip(filed.ids, table.scores, strict=True) if id != GUEST)
    r = tournament.now.registration
    return ScreenedEvent(
        tournament.code,
        r.pool,
        tournament.status,
        r.start,
        r.end,
        r.place,
        dict(games),
        scores,
        dates,
        dict(match_days),
    )


def _meetings(table: Crosstable, filed: SeatedPart, ratings: Sequence[int | None]) -> Iterator[tuple[int, Meeting]]:
    games, ids = table.games, filed.ids
    for number, white, black, result in zip(games.round, games.white, games.black, games.result, strict=True):
        if result in PLAYED:
            for seat, other, half_points in zip((white, black), (black, white), HALF_POINTS[result], strict=True):
                if ids[seat] != GUEST:
                    stranger = filed.unidentified.get(other)
                    yield ids[seat], Meeting(number, ids[other], half_points, ratings[seat], ratings[other], stranger)
