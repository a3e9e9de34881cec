"""Rates a pool's games under several books, and scores what each would have predicted. Nothing is written."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from statistics import fmean

from ledger.common.progress import Progress, silent
from ledger.errors import Refusal
from ledger.lists import junior_age
from ledger.overview.books.predicting import People, PredictedGame, games_by_member, played_games, predicted_games
from ledger.overview.books.scoring import Group, GroupName, Tally, added, scored, tallies
from ledger.projections import NOW, History, View
from ledger.projections.history.trial import Trial, parts_to_rate
from ledger.projections.state.state import State
from ledger.rating.values import HUNDREDTHS, Contest
from ledger.rules.editions import Pool, RuleBook


@dataclass(frozen=True)
class NotRated:
    code: str
    reason: str


@dataclass(frozen=True)
class BookFigures:
    name: str
    games: int  # that every book could predict, and so the same for each
    error: float | None  # the mean squared error over those
    margin: float | None
    could_predict: int  # the games that this book could, whatever the others could
    drift: float | None  # in rating points
    unrated: int  # of the members who played, after the last game
    unrated_share: float
    not_rated: list[NotRated]


@dataclass(frozen=True)
class BookComparison:
    pool: Pool
    since: date
    through: date
    played: int  # games, predicted or not
    players: int  # the members who played them
    drift_players: int  # those of them who were rated on the opening list, and still are under every book
    junior_age: int
    books: list[BookFigures]
    groups: list[Group]  # the first has all games


def compare_books(
    view: View, books: Mapping[str, RuleBook], pool: Pool = "standard", progress: Progress = silent
) -> BookComparison:
    """There is at least one book, and each is given under the name to show for it."""
    state = view.state
    _require_rules(books, pool)
    contests = _contests(state, pool)
    through = max(contest.end for contest in contests)
    trials = [Trial(state, pool, book, through) for book in books.values()]
    opening = max(listed.date for listed in state.lists(pool) if listed.imported)
    openings = [_ratings(trial, opening) for trial in trials]
    birth_years = {player.id: player.birth_year for player in state.players.all()}
    people = People(birth_years, junior_age(state, pool, through), openings[0].keys())

    by_event: defaultdict[GroupName, defaultdict[str, list[Tally]]] = defaultdict(lambda: defaultdict(list))
    could_predict: Counter[int] = Counter()
    for done, (contest, games) in enumerate(_predicted(contests, trials, people), 1):
        # The sections of a congress and the parts of a league are one event.
        event = contest.registration.congress or contest.code
        for name, tally in tallies(games).items():
            by_event[name][event].append(tally)
        could_predict.update(book for game in games for book, own in enumerate(game.newest) if own is not None)
        progress(done, len(contests))
    groups = [scored(name, list(books), [*map(added, by_event[name].values())]) for name in _groups_shown(trials)]

    members = {player for contest in contests for player in games_by_member(contest)}
    endings = [_ratings(trial, trial.dates[-1]) for trial in trials]
    regulars = members.intersection(*openings, *endings)
    figures = [
        BookFigures(
            name=own.name,
            games=groups[0].games,
            error=own.error,
            margin=own.margin,
            could_predict=could_predict[book],
            drift=_drift(openings[book], endings[book], regulars),
            unrated=(unrated := len(members.difference(endings[book]))),
            unrated_share=unrated / len(members),
            not_rated=[NotRated(code, reason) for code, reason in trials[book].not_rated.items()],
        )
        for book, own in enumerate(groups[0].books)
    ]
    played = sum(len(played_games(contest)) for contest in contests)
    return BookComparison(
        pool, contests[0].start, through, played, len(members), len(regulars), people.junior_age, figures, groups
    )


def _require_rules(books: Mapping[str, RuleBook], pool: Pool) -> None:
    if pool == "solving":
        raise Refusal("Rule books are compared by predicting games, and the solving pool has no games.")
    for name, book in books.items():
        if not book.editions(pool):
            raise Refusal(f"The rule book {name} has no {pool} rules. Leave it out, or compare another pool.")


def _contests(state: State, pool: Pool) -> list[Contest]:
    """Each report or part that has games, as it stands after corrections and merges. The earliest start is first."""
    history = History(state, pool, NOW)
    if not history.dates:
        raise Refusal(f"The {pool} pool has no opening list for the rule books to start from.", cause="no-opening-list")
    on_file = (history.contest(tournament.code, part.number) for tournament, part in parts_to_rate(state, pool))
    contests = [c for c in on_file if isinstance(c, Contest) and c.start >= history.dates[0] and played_games(c)]
    if not contests:
        raise Refusal(f"The ledger has no {pool} games of its members to rate, so there is nothing to predict.")
    return sorted(contests, key=lambda contest: (contest.start, contest.order))


def _predicted(
    contests: Sequence[Contest], trials: Sequence[Trial], people: People
) -> Iterator[tuple[Contest, list[PredictedGame]]]:
    """The books go through the history side by side, so that no prediction has to be kept."""
    in_step = zip(contests, zip(*(trial.known_before(contests) for trial in trials), strict=True), strict=True)
    earlier_games: Counter[int] = Counter()
    for _, same_start in groupby(in_step, key=lambda pair: pair[0].start):
        new_games: Counter[int] = Counter()
        for contest, known in same_start:
            yield contest, list(predicted_games(contest, known, people, earlier_games))
            new_games.update(games_by_member(contest))
        earlier_games.update(new_games)


def _groups_shown(trials: Sequence[Trial]) -> list[GroupName]:
    """The lists alone predict otherwise only under a book that has ratings between its lists."""
    if any(trial.method(day).event_by_event for trial in trials for day in trial.dates):
        return ["all", "juniors", "newcomers", "lists"]
    return ["all", "juniors", "newcomers"]


def _ratings(trial: Trial, list_date: date) -> dict[int, float]:
    rated = trial.rating_states(list_date).having("rating").as_dict()
    return {player: rating_state.hundredths / HUNDREDTHS for player, rating_state in rated.items()}


def _drift(opening: Mapping[int, float], ending: Mapping[int, float], players: Collection[int]) -> float | None:
    return fmean(ending[player] - opening[player] for player in players) if players else None
