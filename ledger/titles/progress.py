"""How far players have come towards the titles that they do not hold."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from ledger.common.progress import Progress, silent
from ledger.messages import Message
from ledger.projections.state.records import Player
from ledger.projections.state.state import State
from ledger.projections.state.titles import is_womens, outranks
from ledger.projections.state.view import View
from ledger.rules.editions import RuleBook, TitleEdition
from ledger.rules.titles import FIDE_TITLES, NORM_TITLES
from ledger.titles.conditions import Condition, norm_conditions, norms_for, rating_condition
from ledger.titles.held import HeldTitle, Holder, is_covered, titles_of, with_fides
from ledger.titles.reached import RatingReached, fides_marks, own_marks
from ledger.titles.record import NormLine, norm_lines, on_record
from ledger.titles.values import title_rules

OWN_RATINGS = Message("The ratings are this ledger's. FIDE's titles need FIDE's.", cause="own-ratings")
FIDES_RATINGS = "For FIDE's titles the ratings are those taken from FIDE's lists, which show no mid-period peak."


@dataclass(frozen=True)
class Towards:
    title: str
    kind: str  # "rating", "norms", "direct", "national" or "solving"
    complete: bool
    conditions: list[Condition]


@dataclass(frozen=True)
class TitleProgress:
    id: int
    name: str | None
    titles: list[HeldTitle]
    norms: list[NormLine]
    progress: list[Towards]  # the highest title first

    @property
    def goals(self) -> list[Towards]:
        """Without the titles under one that is earned."""
        earned = [towards.title for towards in self.progress if towards.complete]
        return [towards for towards in self.progress if not any(outranks(title, towards.title) for title in earned)]


def keeps_fides_ratings(state: State) -> bool:
    """Reading: a ledger under FIDE's book is taken to, until it takes FIDE's ratings from FIDE's own list."""
    return state.book.name.startswith("fide") and not state.fide_lists.all()


def rating_note(state: State) -> str:
    return OWN_RATINGS if keeps_fides_ratings(state) else FIDES_RATINGS


def marks_for_fide(state: State, player: Player, ours: Sequence[RatingReached]) -> list[RatingReached]:
    if keeps_fides_ratings(state):
        return list(ours)
    kept_under_fides_id = player.fide_id == player.id and state.book.name.startswith("fide")
    return [*fides_marks(state, player.id), *(ours if kept_under_fides_id else ())]


def titles_open_to(rules: TitleEdition, player: Player, held: Collection[str]) -> dict[str, int]:
    """With the rating that each needs."""
    is_woman = player.sex == "F" or any(map(is_womens, held))
    fide = {t: dict(rules.rating_to_reach)[t] for t in FIDE_TITLES if is_woman or not is_womens(t)}
    if any(title in FIDE_TITLES and not is_womens(title) for title in held):  # each needs more than these two
        fide = {title: rating for title, rating in fide.items() if title not in ("WFM", "WCM")}
    national: dict[str, int] = {}
    for ladder in (rules.national_titles, rules.national_womens_titles if is_woman else ()):
        above = max((rating for title, rating in ladder if title in held), default=-1)
        national |= {title: rating for title, rating in sorted(ladder, key=lambda pair: -pair[1]) if rating > above}
    return {title: rating for title, rating in fide.items() if not is_covered(title, held)} | national


def progress_of(
    view: View, players: Collection[int], since: date = date.min, progress: Progress = silent
) -> Iterator[TitleProgress]:
    """`players` are ids that survive any merge. Interim ratings are looked for in the periods from `since` on."""
    state = view.state
    rules, register = title_rules(state.book, view.today), state.players.many(players)
    holders, names = with_fides(state, titles_of(state, register)), view.names(register)
    open_to = {id: titles_open_to(rules, player, holders[id].on().held) for id, player in register.items()}
    ours = own_marks(state, "standard", {id: titles.values() for id, titles in open_to.items()}, since, progress)
    all_norms = norm_lines(view, on_record(state, register))
    for id, player in register.items():
        fides = marks_for_fide(state, player, ours[id])
        norms = [norm for norm in all_norms if norm.id == id]
        towards = [
            _towards(state, rules, title, rating, holders[id], fides if title in FIDE_TITLES else ours[id], norms)
            for title, rating in open_to[id].items()
        ]
        yield TitleProgress(id, names.get(id), holders[id].shown(), norms, towards)


def direct_rating(state: State, rules: TitleEdition, title: str, marks: Sequence[RatingReached]) -> Condition:
    """1.2: a direct title is conditional until this rating is reached."""
    needed = dict(rules.direct_title_rating)[title]
    return _fides_condition(state, "1.2", needed, marks, lambda mark: _rules_at(state.book, mark).direct_title_games)


def _towards(
    state: State,
    rules: TitleEdition,
    title: str,
    rating: int,
    holder: Holder,
    marks: Sequence[RatingReached],
    norms: Sequence[NormLine],
) -> Towards:
    book = state.book
    if title not in FIDE_TITLES:
        kind, conditions = "national", [rating_condition(None, rating, marks, lambda _: rules.national_title_games)]
    elif title in holder.on().conditional:
        kind, conditions = "direct", [direct_rating(state, rules, title, marks)]
    elif title in NORM_TITLES:
        reached = _fides_condition(state, "1.5.3", rating, marks, lambda _: 0)
        kind, conditions = "norms", [reached, *norm_conditions(book, rules, title, norms_for(title, norms))]
    else:
        reached = _fides_condition(state, "1.3", rating, marks, lambda mark: _rules_at(book, mark).rating_title_games)
        kind, conditions = "rating", [reached]
    return Towards(title, kind, all(condition.met for condition in conditions), conditions)


def _fides_condition(
    state: State, article: str, needed: int, marks: Sequence[RatingReached], games: Callable[[RatingReached], int]
) -> Condition:
    """Where the ledger's ratings are not FIDE's, it says which is meant."""
    return rating_condition(article, needed, marks, games, "rating" if keeps_fides_ratings(state) else "FIDE rating")


def _rules_at(book: RuleBook, mark: RatingReached) -> TitleEdition:
    return book.title_rules(mark.day) or book.titles[0]
