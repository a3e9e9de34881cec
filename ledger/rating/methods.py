"""The choice of method. No code outside this package asks which one was chosen."""

from collections.abc import Sequence
from datetime import date

from ledger.rating.contest import Outcome
from ledger.rating.fide.method import Fide
from ledger.rating.irish.method import Irish
from ledger.rating.method import AnyMethod
from ledger.rating.period import edition_for_list
from ledger.rating.rounding import rounded
from ledger.rating.solving.method import Solving
from ledger.rating.us_chess.method import UsChess
from ledger.rating.values import FIRST_VERSION, Contest
from ledger.rules.editions import Edition, Pool, RuleBook

FIDE, SOLVING, US_CHESS, IRISH = Fide(), Solving(), UsChess(), Irish()


def method_of(edition: Edition) -> AnyMethod:
    match edition.method:
        case "elo":
            return FIDE
        case "regression" | "proportional":
            return SOLVING
        case "us-chess":
            return US_CHESS
        case "irish":
            return IRISH


def latest_version(book: RuleBook, pool: Pool, list_date: date) -> int:
    """Of the arithmetic of a list's method and of any before it, as far as this release has them."""
    editions = book.editions(pool)
    begun = [edition for edition in editions if (edition.effective or date.min) <= list_date] or editions[:1]
    used = {method_of(edition) for edition in begun}
    return max((max(method.fixes, default=method.first_version) for method in used), default=FIRST_VERSION)


def under_method_of_list(book: RuleBook, pool: Pool, list_date: date, contest: Contest) -> Contest:
    """Reading: a list has one method. An event that began under another is rated under the edition of the list."""
    edition = edition_for_list(book, pool, list_date)
    return contest if method_of(contest.edition) is method_of(edition) else contest._replace(edition=edition)


def has_one_method(book: RuleBook, pool: Pool) -> bool:
    """Whether all of a pool's lists, and any standard lists that they read, are under the same method."""
    editions = book.editions(pool) + (book.standard if book.reads_standard(pool) else ())
    return len({method_of(edition) for edition in editions}) == 1


def reads_birth_years(book: RuleBook, pool: Pool) -> bool:
    return any(method_of(edition).reads_birth_years(edition) for edition in book.editions(pool))


def event_ru(outcomes: Sequence[Outcome]) -> int | None:
    """A newcomer's figure for one event, rounded."""
    edition = outcomes[-1].contest.edition
    ru = method_of(edition).event_ru(outcomes)
    return None if ru is None else rounded(edition.rounding, ru)
