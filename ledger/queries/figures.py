"""Some players' figures for one list, from just the tournaments that they played in."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import ids_of
from ledger.projections.state.which_list import list_for
from ledger.rating import methods, period
from ledger.rating.contest import Outcome
from ledger.rating.values import WIN, Contest, Exact

PartKey = tuple[str, int]  # a tournament's code, and the number of the part


@dataclass(frozen=True)
class Figures:
    prepared: dict[PartKey, methods.PreparedTournament]
    unrated: dict[PartKey, str]  # why a part contributes nothing
    outcomes: dict[int, list[Outcome]]  # of the players asked for; K is right if their parts were all given


def parts_played(history: History, list_date: date, players: Collection[int]) -> list[PartKey]:
    """The parts on a list, published or to come, that may have any of the players in them; in the order rated."""
    state = history.state
    ids = {id for player in players for id in ids_of(player, history.aliases)}
    if publication := next((p for p in history.lists if p.date == list_date), None):
        codes = state.rosters.codes(ids)
        return [(report.code, report.part) for report in history.reports(publication) or () if report.code in codes]
    awaited = [
        (part.dates(tournament.now.registration)[::-1], tournament.code, part.number)
        for tournament in state.tournaments_of(ids)
        for part in tournament.now.parts
        if tournament.now.registration.pool == history.pool and list_for(state, tournament, part) == list_date
    ]
    return [(code, number) for _, code, number in sorted(awaited)]


def figures(
    history: History,
    list_date: date,
    parts: Collection[PartKey],
    players: Collection[int],
    whatever_its_approval: str | None = None,
) -> Figures:
    """`whatever_its_approval` is the code of a tournament to work out even if it was rejected or declined."""
    history.state.tournaments_coded(code for code, _ in parts)  # one read for all of them
    contests = {(code, number): history.contest(code, number, code == whatever_its_approval) for code, number in parts}
    known = {key: contest for key, contest in contests.items() if isinstance(contest, Contest)}
    entrants = {player for contest in known.values() for player in contest.players}
    ready = contests | dict(zip(known, history.prepare_all(known.values(), list_date, entrants), strict=True))
    prepared = {key: one for key, one in ready.items() if not isinstance(one, str | Contest)}
    unrated = {key: why for key, why in ready.items() if isinstance(why, str)}
    return Figures(prepared, unrated, period.outcomes_by_player(prepared.values(), players))


def points(hundredths: Exact) -> float:
    """For display only."""
    return float(Fraction(hundredths, WIN))


def number(value: Exact | None) -> float | None:
    return value if value is None or isinstance(value, int) else int(value) if value.denominator == 1 else float(value)
