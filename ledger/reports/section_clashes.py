"""Members who are in two sections of a congress, with games that seem to have been played at the same time.

Reports give no hours, so a clash is never certain and stops nothing. A player who enters another section after leaving
one, or plays the evening's blitz, is fine.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from ledger.common.text import counted, itemised, listed
from ledger.events.results import GUEST, ResultsReported
from ledger.events.tournaments import Registration
from ledger.formats.values import PLAYED, Game
from ledger.office import Caution
from ledger.projections.state.as_of import survivors
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.view import View
from ledger.reports.report_warnings import MOST_SHOWN
from ledger.reports.standings.report_file import joined_report
from ledger.tournaments import congress_of, sections_of

# An event that takes more days a round than this is a league or a club event, whose games get moved.
DAYS_A_ROUND = 3


@dataclass(frozen=True)
class Clash:
    other: Tournament
    when: dict[int, str]  # by player, in words

    def lines(self, view: View) -> list[str]:
        names = view.names(self.when)
        return [f"{names.get(id, 'Player')} ({id}): {when}" for id, when in self.when.items()]

    @property
    def summary(self) -> str:
        other = f"the section {self.other.section}" if self.other.section else self.other.code
        return f"{counted(len(self.when), 'player')} may have played here and in {other} at the same time"


@dataclass(frozen=True)
class _Schedule:
    about: Registration
    games: Sequence[Game]  # forfeits too, as they show that a round took place
    played: dict[int, list[Game]]  # by member
    rounds_known: bool

    @property
    def is_dated(self) -> bool:
        return all(game.day for game in self.games)

    def rounds(self, day: date | None = None) -> int:
        return len({game.round for game in self.games if day in (None, game.day)})

    def sessions(self, own: Sequence[Game], day: date) -> set[int]:
        """The places of these games' rounds among the rounds of that day."""
        rounds = sorted({game.round for game in self.games if game.day == day})
        return {rounds.index(game.round) for game in own}


def clashes(view: View, code: str) -> Iterator[Clash]:
    """With each other section that is in good standing and in the same pool."""
    own, congress = view.state.tournament(code), congress_of(view.state, code)
    for other in (congress, *sections_of(view.state, congress.code)):
        is_comparable = other.now.approval == "good" and other.now.registration.pool == own.now.registration.pool
        if other.code != own.code and is_comparable and (both := _members(view, own) & _members(view, other)):
            here, there = _schedule(view, own), _schedule(view, other)
            if when := {id: words for id in sorted(both) if (words := _when(id, here, there))}:
                yield Clash(other, when)


def warn_of_clashes(view: View, code: str) -> Iterator[Caution]:
    for clash in clashes(view, code):
        yield Caution(itemised(f"{clash.summary}:", clash.lines(view), MOST_SHOWN), cause="sections-clash")


def _members(view: View, tournament: Tournament) -> set[int]:
    aliases = survivors(view.state)
    reports = (view.state.event(part.seq, ResultsReported).report for part in tournament.now.parts)
    return {aliases.get(id, id) for report in reports for id in report.roster} - {GUEST}


def _schedule(view: View, tournament: Tournament) -> _Schedule:
    file, played = joined_report(view, tournament.code).file, defaultdict(list)
    for game in file.games:
        for seat in (game.white, game.black) if game.result in PLAYED else ():
            played[file.entrants[seat].id or GUEST].append(game)
    return _Schedule(tournament.now.registration, file.games, dict(played), file.rounds_known)


def _when(player: int, here: _Schedule, there: _Schedule) -> str | None:
    ones, others = here.played.get(player, []), there.played.get(player, [])
    if not ones or not others:
        return None
    if here.is_dated and there.is_dated:
        days = sorted({game.day for game in ones if game.day} & {game.day for game in others})
        clashing = [day for day in days if _on(day, here, there, ones, others)]
        return f"on {listed(clashing)}" if clashing else None
    outer, inner = sorted((here, there), key=lambda each: each.about.start - each.about.end)
    rounds, length = max(here.rounds(), there.rounds()), (outer.about.end - outer.about.start).days + 1
    if inner.about.start < outer.about.start or outer.about.end < inner.about.end or length > DAYS_A_ROUND * rounds:
        return None
    is_in_step = (here.about.start, here.about.end, here.rounds()) == (
        there.about.start,
        there.about.end,
        there.rounds(),
    )
    if is_in_step and (shared := _same_rounds(here, there, ones, others)):
        return f"in round{'s' * (len(shared) > 1)} {listed(shared)}"
    games = len(ones) + len(others)
    return f"{games} games in {counted(rounds, 'round')}" if games > rounds else None


def _on(day: date, here: _Schedule, there: _Schedule, ones: Sequence[Game], others: Sequence[Game]) -> bool:
    """More games than the day had rounds or, if both sections had as many rounds, the same one of them in both."""
    ones, others = [game for game in ones if game.day == day], [game for game in others if game.day == day]
    is_too_many = len(ones) + len(others) > max(here.rounds(day), there.rounds(day))
    is_in_step = here.rounds_known and there.rounds_known and here.rounds(day) == there.rounds(day)
    return is_too_many or (is_in_step and bool(here.sessions(ones, day) & there.sessions(others, day)))


def _same_rounds(here: _Schedule, there: _Schedule, ones: Sequence[Game], others: Sequence[Game]) -> list[int]:
    shared = {game.round for game in ones} & {game.round for game in others}
    return sorted(shared) if here.rounds_known and there.rounds_known else []
