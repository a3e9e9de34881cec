"""How a report was cut into parts changes no rating. Parts are joined before they are rated."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import groupby
from operator import attrgetter

from ledger.events.results import GUEST, Byes, Crosstable, Games, Guest, Report
from ledger.rating.contest import edition_for_contest, list_in_force
from ledger.rating.values import WHOLE_REPORT, Contest
from ledger.rules.editions import RuleBook

# For the bulletin, in the methods whose first version lacked this.
FIX = "reports are rated in the order of play, and one that came in parts as it would have been whole"


def as_rated(
    parts: Sequence[Contest],
    book: RuleBook,
    list_dates: Sequence[date],
    all_parts: Callable[[], Sequence[Contest]] | None,
) -> Iterator[Contest]:
    """Reading: parts that began under one list, and go on one list, are one contest.

    `parts` are those of one tournament that a list rates, and `list_dates` are the lists before it. With `all_parts`,
    the whole report follows the last part if the parts were rated apart, so that newcomers lose nothing by that.
    """
    by_list = sorted(parts, key=lambda part: (list_in_force(list_dates, part.start) or date.min, part.part))
    for _, together in groupby(by_list, key=lambda part: list_in_force(list_dates, part.start)):
        contest = joined(list(together), book, list_dates)
        yield contest
        if all_parts and contest.is_last and len(everything := all_parts()) > len(contest.parts):
            yield joined(everything, book, list_dates)._replace(part=WHOLE_REPORT, in_parts=False, follows=contest)


def joined(parts: Sequence[Contest], book: RuleBook, list_dates: Sequence[date]) -> Contest:
    """Reading: all of a tournament's parts are its whole report, and are rated from its registered start."""
    first, last = parts[0], parts[-1]
    contest = first._replace(end=last.end, is_last=last.is_last)
    if any(part.is_card for part in parts):
        # Cards are numbered as they arrive, which is in any order.
        earliest = min(parts, key=attrgetter("start"))
        contest = contest._replace(start=earliest.start, edition=earliest.edition, end=max(part.end for part in parts))
    if len(parts) > 1:
        report = joined_report(parts)
        contest = contest._replace(players=report.roster, report=report, joins=tuple(parts))
    if not last.is_last or len(parts) < last.part:
        return contest
    start = first.registration.start
    edition = edition_for_contest(book, first.registration.pool, start)
    if edition and list_in_force(list_dates, start):
        contest = contest._replace(start=start, edition=edition)
    return contest._replace(in_parts=False)


def joined_report(parts: Sequence[Contest]) -> Report:
    """Reading: each person has one seat, and a guest has the rating that their first part gives."""
    seats: dict[int, int] = {}  # by a member's id, or a guest's number made negative
    guests: dict[int, Guest] = {}
    games: list[tuple[int, int, int]] = []
    results = ""
    round_dates: dict[int, date] = {}
    for part in parts:
        numbers = part.report.guest_numbers()
        people = [-numbers[seat] if seat in numbers else player for seat, player in enumerate(part.players)]
        seat_of = [seats.setdefault(person, len(seats)) for person in people]
        for guest in part.report.guests:
            seat = seat_of[guest.seat]
            guests.setdefault(seat, guest.model_copy(update={"seat": seat, "number": numbers[guest.seat]}))
        if isinstance(table := part.report.table, Crosstable):
            rows = zip(table.games.round, table.games.white, table.games.black, strict=True)
            games += [(in_round, seat_of[white], seat_of[black]) for in_round, white, black in rows]
            results += table.games.result
            round_dates = dict(table.round_dates) | round_dates
    if any(part.is_card for part in parts):
        ratings = _earliest_ratings(parts)
        guests = {seat: one.model_copy(update={"rating": ratings.get(one.number)}) for seat, one in guests.items()}
    rounds, whites, blacks = zip(*games, strict=True) if games else ((), (), ())
    return Report(
        roster=tuple(GUEST if seat in guests else player for player, seat in seats.items()),
        guests=tuple(guests.values()),
        table=Crosstable(
            games=Games(round=rounds, white=whites, black=blacks, result=results),
            byes=Byes.of([]),
            round_dates=tuple(round_dates.items()),
        ),
    )


def _earliest_ratings(parts: Sequence[Contest]) -> dict[int | None, int]:
    """Reading: among match cards, a guest has the rating from the earliest match that gives one. By guests' numbers."""
    ratings: dict[int | None, int] = {}
    for part in sorted(parts, key=attrgetter("start")):
        numbers = part.report.guest_numbers()
        ratings = {numbers[guest.seat]: guest.rating for guest in part.report.guests if guest.rating} | ratings
    return ratings
