"""The rating points that an entry moved: all players' gains and losses added up, both as positive numbers.

Only the tournaments that it touched are rated again, with it and without, from the corrected history as it stands.
So nothing is replayed, and what followed in later tournaments is not counted.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import date
from functools import cache

from ledger.events.results import ResultsReported
from ledger.projections.history.corrected import BirthYears, History
from ledger.projections.history.publication import corrected_rows, published_rows
from ledger.projections.state.as_of import NOW, survivors
from ledger.projections.state.lifecycle import Tournament, TournamentState
from ledger.projections.state.records import Assignment, Correction, Publication
from ledger.projections.state.state import State
from ledger.rating.listing import Rows
from ledger.rating.methods import method_of
from ledger.rating.values import Contest
from ledger.rating.workings import Prepared

Changes = Mapping[int, float]  # by player, before rounding


class PointsMoved:
    """Weighs entries against one corrected history for each pool, which is worked out once."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._aliases = survivors(state)
        self._history = cache(lambda pool: History(state, pool, NOW))
        self._pending = cache(self._pending_corrections)

    def worth(self, code: str) -> float:
        """Of a tournament's latest report, which a decision let in or kept out."""
        tournament = self.state.tournament(code)
        reported = [step.seq for step in tournament.story if step.part]
        stage = tournament.now if tournament.now.parts else _after(tournament, max(reported, default=0))
        return _distance({}, self._changes(tournament, stage))

    def step(self, code: str, seq: int) -> float:
        """A step that replaced or withdrew a report, or amended the registration."""
        tournament = self.state.tournament(code)
        return _distance(*(self._changes(tournament, _after(tournament, last)) for last in (seq - 1, seq)))

    def gains_from_guests(self, code: str, seq: int) -> Changes:
        """Who has more than if the report's guests had no ratings, while that report is in force."""
        tournament = self.state.tournament(code)
        stage = tournament.now._replace(parts=tuple(part for part in tournament.now.parts if part.seq == seq))
        if stage.approval != "good":
            return {}
        real, without = self._changes(tournament, stage), self._changes(tournament, stage, _with_guests_unrated)
        return {player: gain for player, change in real.items() if (gain := change - without.get(player, 0)) > 0}

    def birth_years(self, before: BirthYears, after: BirthYears) -> float:
        """Through K, in all those players' games."""
        played = (t for t in self.state.tournaments_of(self._with_merged(after)) if t.now.approval == "good")
        return sum(_distance(*(self._changes(t, t.now, born=years) for years in (before, after))) for t in played)

    def assignment(self, made: Assignment) -> float:
        """From each player's rating on the list before or, for one who had none, from the lowest rating."""
        history = self._history(made.pool)
        earlier = history.rating_states_before(made.list_date, made.rows.id)
        floor = history.edition(made.list_date).floor
        ratings = ((new, earlier.get(id)) for id, new in zip(made.rows.id, made.rows.rating, strict=True) if new)
        return sum(abs(new - (old.rating if old and old.rating else floor)) for new, old in ratings)

    def revision(self, publication: Publication) -> float:
        same_list = (publication.pool, publication.date, publication.revision - 1)
        replaced = next(p for p in self.state.ever_published() if (p.pool, p.date, p.revision) == same_list)
        return _distance(*_ratings_on_both(*(published_rows(self.state, p) for p in (replaced, publication))))

    def carried(self, correction: Correction) -> float:
        """What the next list showed, or will show, as corrections. Others on the same list are counted with it."""
        moved, players = 0.0, self._with_merged(correction.players)
        for pool in [correction.pool] if correction.pool else self.state.pools_in_use():
            computed = (p for p in self.state.publications.all() if p.pool == pool and not p.imported)
            if carrier := next((p for p in computed if p.seq > correction.seq and p.cutoff > correction.on), None):
                rows = published_rows(self.state, carrier, players or None)
                moved += sum(abs(row.correction) for row in rows.values())
            elif self.state.lists(pool):
                pending = self._pending(self.state.lists(pool)[-1])
                moved += sum(abs(pending.get(player, 0)) for player in players or pending)
        return moved

    def _with_merged(self, players: Collection[int]) -> set[int]:
        people = {self._aliases.get(player, player) for player in players}
        return people | {duplicate for duplicate, survivor in self._aliases.items() if survivor in people}

    def _pending_corrections(self, latest: Publication) -> Changes:
        published, corrected = _ratings_on_both(published_rows(self.state, latest), corrected_rows(self.state, latest))
        return {player: corrected[player] - rating for player, rating in published.items()}

    def _changes(
        self,
        tournament: Tournament,
        stage: TournamentState | None,
        altered: Callable[[Contest], Contest] = lambda contest: contest,
        born: BirthYears | None = None,
    ) -> Changes:
        changes: Counter[int] = Counter()  # in hundredths
        for prepared in self._prepared(tournament, stage, altered, born) if stage else ():
            for player, outcomes in method_of(prepared.contest.edition).outcomes([prepared]).items():
                changes[player] += round(sum(outcome.change for outcome in outcomes))
        return {player: change / 100 for player, change in changes.items()}

    def _prepared(
        self,
        tournament: Tournament,
        stage: TournamentState,
        altered: Callable[[Contest], Contest],
        born: BirthYears | None,
    ) -> Iterator[Prepared]:
        history = self._history(stage.registration.pool)
        by_list: defaultdict[date, list[Contest]] = defaultdict(list)
        for part in stage.parts_to_rate:
            contest = history.contest_at(stage, tournament.code, part.number, whatever_its_approval=True)
            if not isinstance(contest, str):
                after_it = (listed.date for listed in history.lists if listed.date > contest.end)
                by_list[tournament.rated_on(part.number) or next(after_it, date.max)].append(altered(contest))
        for list_date, parts in by_list.items():
            for contest in history.as_rated(parts, list_date):
                [prepared] = history.prepare_all([contest], list_date, contest.players, born)
                if not isinstance(prepared, str):
                    yield prepared


def has_rated_guest(event: ResultsReported) -> bool:
    return any(guest.rating for guest in event.report.guests)


def _with_guests_unrated(contest: Contest) -> Contest:
    guests = tuple(guest.model_copy(update={"rating": None}) for guest in contest.report.guests)
    return contest._replace(report=contest.report.model_copy(update={"guests": guests}))


def _after(tournament: Tournament, last: int) -> TournamentState | None:
    return tournament.as_of(lambda seq, on: seq <= last)


def _ratings_on_both(one: Rows, other: Rows) -> tuple[Changes, Changes]:
    both = one.keys() & other.keys()
    return {p: one[p].rating or 0 for p in both}, {p: other[p].rating or 0 for p in both}


def _distance(one: Changes, other: Changes) -> float:
    return sum(abs(one.get(player, 0) - other.get(player, 0)) for player in sorted({*one, *other}))
