"""Which games of a file belong to which part of a long event.

A game with a date belongs to the part in which it was played. Any other goes with its round.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from ledger.errors import Refusal
from ledger.events.results import GUEST, Crosstable, Report, ResultsReported
from ledger.events.tournaments import Registration
from ledger.formats.values import Bye, Game, ReportFile
from ledger.projections.state.lifecycle import Part, Tournament, TournamentState
from ledger.projections.state.state import State
from ledger.reports.building import games_in, round_dates


@dataclass(frozen=True)
class Filed:
    """A part on file, with the rounds that it stands for."""

    part: Part
    report: Report
    end: date
    rounds: range
    pairings: Counter[int]  # by round

    @property
    def is_whole(self) -> bool:
        return self.part.number == 1 and not self.part.through


def on_file(state: State, stage: TournamentState) -> list[Filed]:
    """Without the match cards."""
    filed: list[Filed] = []
    for part in (part for part in stage.parts if not part.match):
        report = state.event(part.seq, ResultsReported).report
        pairings = Counter(round for round, *_ in games_in(report))
        first = filed[-1].rounds.stop if filed else 0
        final = part is stage.parts[-1] and stage.fully_reported
        rounds = range(first, sys.maxsize if final else max([*pairings, first - 1]) + 1)
        filed.append(Filed(part, report, part.dates(stage.registration)[1], rounds, pairings))
    return filed


def new_rounds(file: ReportFile, registration: Registration, filed: Sequence[Filed], through: date | None) -> range:
    """The rounds after those on file, up to the first that the file dates after `through`."""
    first = filed[-1].rounds.stop if filed else 0
    days = _first_days(file, registration)
    later = [number for number, day in days.items() if through and number >= first and day > through]
    return range(first, min(later, default=sys.maxsize))


def split(
    file: ReportFile, registration: Registration, filed: Sequence[Filed], through: date | None
) -> list[ReportFile]:
    """What the file has of each part on file, and then what is new up to `through`."""
    if not filed and not through:
        return [file]
    new = len(filed)
    rounds = [*(old.rounds for old in filed), new_rounds(file, registration, filed, through)]
    first_days, pairings = _first_days(file, registration), Counter(game.round for game in file.games)

    def with_its_round(number: int) -> int | None:
        return next((index for index, own in enumerate(rounds) if number in own), None)

    def part_of(game: Game) -> int | None:
        if not game.day or not registration.start <= game.day <= registration.end:
            return with_its_round(game.round)
        for index, old in enumerate(filed):
            # Earlier releases filed a round whole, with its earliest game. Such a round stays as it is.
            filed_whole = old.pairings[game.round] == pairings[game.round] and first_days[game.round] <= old.end
            has_room = game.round in old.pairings or old.end >= registration.end
            if filed_whole or (game.day <= old.end and has_room):
                return index
        return new if game.day <= (through or registration.end) else None

    games: dict[int | None, list[Game]] = {}
    for game in file.games:
        games.setdefault(part_of(game), []).append(game)
    played_now = {game.round for game in games.get(new, ())}

    def part_of_bye(bye: Bye) -> int | None:
        holders = (index for index, old in enumerate(filed) if bye.round in _bye_rounds(old.report))
        return next(holders, new if bye.round in played_now else with_its_round(bye.round))

    byes = [(part_of_bye(bye), bye) for bye in file.byes]
    return [
        replace(file, games=tuple(games.get(index, ())), byes=tuple(bye for part, bye in byes if part == index))
        for index in range(new + 1)
    ]


def require_one_game_a_round(filename: str, report: Report, filed: Sequence[Filed]) -> None:
    """A game that was put off joins a round that is on file. Its players cannot have played in that round already."""
    played = {(round, id) for old in filed for round, *ids, _ in games_in(old.report) for id in ids if id != GUEST}
    for round, *ids, _ in games_in(report):
        if any((round, id) in played for id in ids):
            raise differs(filename, round)


def differs(filename: str, round: int) -> Refusal:
    return Refusal(f"Round {round} in {filename} differs from the one on file.", cause="round-differs")


def began(file: ReportFile, registration: Registration, earlier: Sequence[Filed], through: date | None) -> date | None:
    """A part begins with its earliest game or, if its first round has no date, the day after the part before it."""
    if not earlier and not through:
        return None
    first_days = _first_days(file, registration)
    after_earlier = earlier[-1].end + timedelta(1) if earlier else None
    day = min(first_days.values()) if min(game.round for game in file.games) in first_days else after_earlier
    return day and min(day, through or registration.end)


def require_next_in_line(through: date, registration: Registration, filed: Sequence[Filed]) -> None:
    if registration.pool == "solving" or registration.system == "match":
        raise Refusal("A solving event or a match is reported whole.", cause="reported-whole")
    if not registration.start <= through <= registration.end:
        raise Refusal(
            f"The part's last day, {through}, is outside the tournament, {registration.start} to {registration.end}.",
            cause="part-outside-the-event",
        )
    if filed and through <= filed[-1].end:
        raise Refusal(f"The results through {filed[-1].end} are already on file.", cause="part-on-file")


def require_same_period(tournament: Tournament, number: int, end: date) -> None:
    """A part that comes back after a withdrawal returns to its first list, so it may not reach beyond that."""
    earlier = [step.part.through for step in tournament.story if step.part and step.part.number == number]
    rated_on = tournament.rated_on(number)
    if rated_on and end >= rated_on and (through := next(filter(None, earlier), None)):
        raise Refusal(
            f"Part {number} of {tournament.code} was rated on the list of {rated_on}, and goes back to it.",
            cause="part-was-rated",
            through=through,
        )


def _first_days(file: ReportFile, registration: Registration) -> dict[int, date]:
    """Each round's earliest date. A date outside the tournament is ignored."""
    return round_dates(game for game in file.games if game.day and registration.start <= game.day <= registration.end)


def _bye_rounds(report: Report) -> Sequence[int]:
    return report.table.byes.round if isinstance(report.table, Crosstable) else ()
