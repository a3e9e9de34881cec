"""B.01, 1.3 and 1.5: what a title needs, and how much of it a player has."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ledger.common.text import counted
from ledger.rules.editions import RuleBook, TitleEdition
from ledger.rules.titles import NormTitle
from ledger.titles.norms import qualifying_titles
from ledger.titles.reached import RatingReached
from ledger.titles.record import NormLine


@dataclass(frozen=True)
class Condition:
    key: str
    article: str | None
    what: str
    met: bool
    so_far: str | None = None
    short: int | None = None  # in rating points or games


def rating_condition(
    article: str | None,
    needed: int,
    marks: Sequence[RatingReached],
    games_needed: Callable[[RatingReached], int] = lambda mark: 0,
    noun: str = "rating",
) -> Condition:
    """Later results do not undo a rating that was reached."""
    high_enough = [mark for mark in marks if mark.rating >= needed]
    reached = [mark for mark in high_enough if mark.games is None or mark.games >= games_needed(mark)]
    best = max(marks, key=lambda mark: mark.rating, default=None)
    if reached:
        first = min(reached, key=lambda mark: (mark.source == "pending", mark.day))
        is_unseen = first.games is None and games_needed(first)
        so_far = f"{first}, if {games_needed(first)} games were rated by then" if is_unseen else str(first)
    elif high_enough:
        last = high_enough[-1]
        so_far = f"{last}, but with only {last.games} of {games_needed(last)} rated games"
    else:
        so_far = f"{needed - best.rating} short, from {best}" if best else f"no {noun} on record"
    short = max(needed - best.rating, 0) if best else None
    return Condition("rating", article, f"A {noun} of {needed}", bool(reached), so_far, short)


def norms_for(title: NormTitle, on_record: Sequence[NormLine]) -> list[NormLine]:
    """One from each event. A norm serves for the lower titles too, and none serves while it is in doubt."""
    valid = (n for n in on_record if n.title in qualifying_titles(title) and not (n.revoked or n.in_doubt))
    weakest_first = sorted(valid, key=lambda n: (n.credited, n.open_event, n.single_round_days, not n.needs_exemption))
    best = {(n.start, n.end, n.tournament.casefold()): n for n in weakest_first}
    return sorted(best.values(), key=lambda norm: norm.start)


def norm_conditions(book: RuleBook, rules: TitleEdition, title: NormTitle, norms: list[NormLine]) -> list[Condition]:
    """For the choice of norms that leaves least to do. At most one may be a game short (1.4.1c)."""
    full = [norm for norm in norms if not norm.one_game_short]
    choices = [[*full, short] for short in norms if short.one_game_short] or [full]
    earlier = [[norm for norm in choice if not _asks_for_open_event(book, norm)] for choice in choices]
    if complete := [choice for choice in earlier if _games(choice) >= rules.title_games]:
        choices += complete
    judged = [(list(_conditions(book, rules, title, choice)), _games(choice)) for choice in choices]
    return min(judged, key=lambda pair: (sum(not condition.met for condition in pair[0]), -pair[1]))[0]


def _conditions(book: RuleBook, rules: TitleEdition, title: NormTitle, norms: list[NormLine]) -> Iterator[Condition]:
    games, needed = _games(norms), rules.title_games
    so_far = f"{counted(games, 'game')} in {counted(len(norms), 'norm')}" + f", {needed - games} short" * (
        games < needed
    )
    yield Condition("games", "1.5", f"Norms that cover {needed} games", games >= needed, so_far, max(needed - games, 0))
    international = any(not norm.needs_exemption for norm in norms)
    yield Condition("federations", "1.4.3e", "A norm that needs no exemption for federations", international)
    if title in ("GM", "WGM") and rules.single_round_days:
        what = f"A norm from an event with a single round on {counted(rules.single_round_days, 'day')}"
        yield Condition("single_round_days", "1.1.3a", what, any(norm.single_round_days for norm in norms))
    # While games are missing, a norm under today's rules is still to come.
    if any(_asks_for_open_event(book, norm) for norm in norms) or (games < needed and rules.open_swiss_players):
        what = "A norm from a large Swiss, a national final or a listed FIDE event"
        yield Condition("open_event", "1.5.6", what, any(norm.open_event for norm in norms))


def _games(norms: Sequence[NormLine]) -> int:
    return sum(norm.credited for norm in norms)


def _asks_for_open_event(book: RuleBook, norm: NormLine) -> bool:
    rules = book.title_rules(norm.end)
    return bool(rules and rules.open_swiss_players)
