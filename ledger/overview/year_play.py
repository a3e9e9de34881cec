"""Who played how much in a year, in the tournaments that ended in it."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from ledger.events.results import GUEST, Crosstable, Report, ResultsReported
from ledger.formats.values import PLAYED
from ledger.projections.state.as_of import survivors
from ledger.projections.state.view import View
from ledger.rules.editions import Pool


@dataclass(frozen=True)
class PlayedEvent:
    pool: Pool
    end: date
    games: int
    games_by_player: Counter[int]  # under the ids that survive; a solver has 0, and guests are left out


def played_in(view: View, year: int) -> list[PlayedEvent]:
    """The tournaments that are over, in good standing and reported, with their reports as corrected."""
    state, aliases, found = view.state, survivors(view.state), []
    for tournament in state.tournaments.all():
        now, about = tournament.now, tournament.now.registration
        if now.approval != "good" or not now.parts or about.end.year != year or about.end > view.today:
            continue
        games, by_player = 0, Counter[int]()
        for part in now.parts:
            report = state.event(part.seq, ResultsReported).report
            by_seat = _games_by_seat(report)
            games += by_seat.total() // 2
            for seat, number in by_seat.items():
                if (id := report.roster[seat]) != GUEST:
                    by_player[aliases.get(id, id)] += number
        found.append(PlayedEvent(about.pool, about.end, games, by_player))
    return found


def _games_by_seat(report: Report) -> Counter[int]:
    """Forfeits and byes are no games, and who had only those did not play."""
    if not isinstance(report.table, Crosstable):
        return Counter(dict.fromkeys(range(len(report.roster)), 0))
    games = report.table.games
    pairings = zip(games.white, games.black, games.result, strict=True)
    return Counter(seat for white, black, result in pairings if result in PLAYED for seat in (white, black))
