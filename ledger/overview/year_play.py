"""Who played how much in the tournaments that ended between two days."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from datetime import date

from ledger.events.results import GUEST, Crosstable, Report, ResultsReported
from ledger.formats.values import PLAYED
from ledger.projections.state.as_of import survivors
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.view import View
from ledger.rules.editions import Pool
from ledger.tournaments import sections_of


@dataclass(frozen=True)
class PlayedEvent:
    event: str  # the code of the tournament or, for a section, of its congress
    pool: Pool
    end: date
    games: int
    games_by_player: Counter[int]  # under the ids that survive; a solver has 0, and guests are left out
    guests: int


def ended_between(view: View, since: date, until: date) -> list[Tournament]:
    """Those that are over. A congress stands for its sections, and ends on its own last day."""
    return [
        tournament
        for tournament in view.state.tournaments_ending_from(since)
        if not tournament.congress and tournament.now.registration.end <= min(until, view.today)
    ]


def in_good_standing(view: View, event: Tournament) -> list[Tournament]:
    """Of a tournament and any sections that it has."""
    return [each for each in (event, *sections_of(view.state, event.code)) if each.now.approval == "good"]


def played_in(view: View, since: date, until: date) -> list[PlayedEvent]:
    """Of those that are reported, with their reports as corrected."""
    aliases = survivors(view.state)
    return [
        replace(play_of(view, each, aliases), end=event.now.registration.end)
        for event in ended_between(view, since, until)
        for each in in_good_standing(view, event)
        if each.now.parts
    ]


def play_of(view: View, tournament: Tournament, aliases: Mapping[int, int], rated_only: bool = False) -> PlayedEvent:
    """`rated_only` leaves out the parts that are kept as history."""
    now = tournament.now
    games, by_player, guests = 0, Counter[int](), set[Hashable]()
    for part in now.parts_to_rate if rated_only else now.parts:
        report = view.state.event(part.seq, ResultsReported).report
        by_seat, guest_numbers = _games_by_seat(report), report.guest_numbers()
        games += by_seat.total() // 2
        for seat, number in by_seat.items():
            if (id := report.roster[seat]) == GUEST:
                guests.add(guest_numbers.get(seat))
            else:
                by_player[aliases.get(id, id)] += number
    about = now.registration
    return PlayedEvent(tournament.event_code, about.pool, about.end, games, by_player, len(guests))


def _games_by_seat(report: Report) -> Counter[int]:
    """Forfeits and byes are no games, and who had only those did not play."""
    if not isinstance(report.table, Crosstable):
        return Counter(dict.fromkeys(range(len(report.roster)), 0))
    games = report.table.games
    pairings = zip(games.white, games.black, games.result, strict=True)
    return Counter(seat for white, black, result in pairings if result in PLAYED for seat in (white, black))
