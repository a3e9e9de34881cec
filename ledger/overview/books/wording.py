"""A comparison of rule books in sentences, which the terminal and the paper share."""

from dataclasses import dataclass

from ledger.common.text import counted, listed, some
from ledger.overview.books.comparing import BookComparison, BookFigures
from ledger.overview.books.margins import CONFIDENCE, FEWEST_EVENTS
from ledger.overview.books.predicting import NEWCOMER_GAMES
from ledger.overview.books.scoring import Group, Verdict

VERDICTS: dict[Verdict, str] = {
    "clear": "more than chance",
    "chance": "may be chance",
    "equal": "the same error in every event",
    "too-few-events": "too few events to tell",
}


@dataclass(frozen=True)
class GroupInWords:
    group: Group
    title: str
    about: str
    finding: str


@dataclass(frozen=True)
class ComparisonInWords:
    scope: str
    groups: list[GroupInWords]
    verdicts: dict[Verdict, str]
    error: str
    margins: str
    drift: str
    warnings: list[str]


def comparison_in_words(found: BookComparison) -> ComparisonInWords:
    scope = (
        f"From {found.since} to {found.through} the ledger has {counted(found.played, f'{found.pool} game')}, played "
        f"by {counted(found.players, 'member')}. A game is scored only if each book could predict it, which takes an "
        "earlier rating for both players."
    )
    error = (
        "The error is the mean squared error: a game's result less its expected score, squared, and averaged over the "
        "games. Lower is better."
    )
    drift = (
        "Drift is the average change in rating since the opening list. It follows the members who played, had a rating "
        f"on that list and still have one under each book: {counted(found.drift_players, 'member')}. The unrated are "
        "the members who played, and have no rating once all games are rated."
    )
    groups = [GroupInWords(group, *_heading(group, found.junior_age), _finding(group)) for group in found.groups]
    warnings = [_not_rated(book) for book in found.books if book.not_rated]
    return ComparisonInWords(scope, groups, VERDICTS, error, _margins(len(found.books)), drift, warnings)


def _heading(group: Group, junior_age: int) -> tuple[str, str]:
    match group.name:
        case "all":
            title, about = "All games", "Each book predicts from its newest ratings before the event began."
        case "juniors":
            title, about = "Games with a junior", f"A junior was under {junior_age} on 1 January of the event's year."
        case "newcomers":
            title = "Games with a newcomer"
            about = f"A newcomer had no rating on the opening list, and fewer than {NEWCOMER_GAMES} earlier games."
        case "lists":
            title, about = "From the lists alone", "Here no book may use a rating that is newer than its last list."
    return title, f"{about} Scored: {counted(group.games, 'game')} in {counted(group.events, 'event')}."


def _finding(group: Group) -> str:
    if not group.games:
        return "No game could be scored."
    if not group.differences:
        return "Only one book was given, so there is no difference to judge."
    if all(difference.verdict == "equal" for difference in group.differences):
        return "The books have the same error in every event."
    if group.events < FEWEST_EVENTS:
        return f"It takes at least {FEWEST_EVENTS} events to tell a difference between books from chance."
    best = group.differences[0].lower
    rivals = [difference for difference in group.differences if difference.lower == best]
    tied = [rival.higher for rival in rivals if rival.verdict == "equal"]
    leads = f"The lowest error is that of {listed([best, *tied])}."
    for verdict, words in ("clear", "is more than chance"), ("chance", "may be chance"):
        if others := [rival.higher for rival in rivals if rival.verdict == verdict]:
            leads += f" The lead over {listed(others)} {words}."
    return leads


def _not_rated(book: BookFigures) -> str:
    reasons = some([f"{event.code}, because {event.reason}" for event in book.not_rated], most=3)
    return f"The book {book.name} could not rate games of {counted(len(book.not_rated), 'tournament')}: {reasons}."


def _margins(books: int) -> str:
    words = (
        f"A margin shows how far chance may have moved a figure, with {CONFIDENCE:.0%} confidence. Games of one event "
        "are not independent, so margins are worked out from whole events."
    )
    if books > 1:
        words += (
            " To choose between two books, read their difference and not their own margins. It compares them on the "
            "same games, so most of the luck cancels. A difference that is larger than its margin is more than chance."
        )
    if books > 2:
        words += " The margins of the differences are widened, because several pairs are compared at once."
    return words
