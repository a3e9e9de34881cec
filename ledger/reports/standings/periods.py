"""Some days of a long event, such as the month that is reported to FIDE, and rounds that a TRF can hold."""

from collections import Counter
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from ledger.errors import Refusal
from ledger.events.results import Report
from ledger.formats.values import Game, ReportFile
from ledger.reports.building import seats_in_play


class Days(NamedTuple):
    first: date = date.min
    last: date = date.max

    def has(self, day: date) -> bool:
        return self.first <= day <= self.last


def within(days: Days, part: Days, report: Report, received: ReportFile) -> tuple[Report, ReportFile]:
    """A part's games of those days, with their players alone. Of the report, only the roster and teams are cut."""
    round_days = {game.round: game.day for game in reversed(received.games) if game.day}

    def is_taken(game: Game) -> bool:
        if day := game.day or round_days.get(game.round):
            return days.has(min(max(day, part.first), part.last))
        if not (days.has(part.first) and days.has(part.last)) and part.first <= days.last and days.first <= part.last:
            raise Refusal(
                f"The games of round {game.round} have no date, and were played from {part.first} to {part.last}. "
                "Choose days that include all of that time, or none of it.",
                cause="games-without-dates",
            )
        return days.has(part.last)

    games = tuple(filter(is_taken, received.games))
    # A bye goes with the first game of its round, so that no two months have it.
    firsts = {game.round: game for game in sorted(received.games, key=lambda game: game.day or date.max, reverse=True)}
    byes = [b for b in received.byes if (is_taken(firsts[b.round]) if b.round in firsts else days.has(part.last))]
    file = replace(received, games=games, byes=tuple(byes), teams=(), unplayed_matches=())
    kept = sorted(seats_in_play(file))
    entrants = tuple(received.entrants[seat]._replace(points=None, rank=None, number=None) for seat in kept)
    file = replace(file.with_only(kept), entrants=entrants)
    teams = tuple(report.teams[seat] for seat in kept) if report.teams else ()
    return report.model_copy(update={"roster": tuple(report.roster[seat] for seat in kept), "teams": teams}), file


def with_one_game_a_round(file: ReportFile, from_one: bool) -> tuple[ReportFile, dict[int, int]]:
    """A player's second game of a round goes into a round of its own. With `from_one`, no round is left empty.

    Also gives the event's round for each round of the file, if any differ.
    """
    taken: set[tuple[int, int, int]] = set()

    def place(round: int, *seats: int) -> tuple[int, int]:
        extra = 0
        while any((round, extra, seat) in taken for seat in seats):
            extra += 1
        taken.update((round, extra, seat) for seat in seats)
        return round, extra

    in_order = sorted(file.games, key=lambda game: game.day or date.max)
    games = [(place(game.round, game.white, game.black), game) for game in in_order]
    byes = [(place(bye.round, bye.seat), bye) for bye in file.byes]
    places = sorted({(round, extra) for round, extra, _ in taken})
    added = Counter(round for round, extra in places if extra)
    if not (added or from_one):
        return file, {}
    numbers = {
        (round, extra): at if from_one else round + extra + sum(added[earlier] for earlier in added if earlier < round)
        for at, (round, extra) in enumerate(places, 1)
    }
    rounds = {number: round for (round, _), number in numbers.items()}
    renumbered = replace(
        file,
        games=tuple(game._replace(round=numbers[at]) for at, game in games),
        byes=tuple(replace(bye, round=numbers[at]) for at, bye in byes),
    )
    return renumbered, rounds if any(number != round for number, round in rounds.items()) else {}
