"""An edition's conditions for rating an event. One that is not met is a warning and a screening flag: staff decide."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from fractions import Fraction
from math import ceil

from ledger.common.text import counted, some
from ledger.events.tournaments import Registration
from ledger.formats import rates_of_play
from ledger.formats.rates_of_play import RateOfPlay
from ledger.formats.reports.roster import label
from ledger.formats.values import PLAYED, Game, ReportFile
from ledger.messages import Message
from ledger.projections.state.state import State
from ledger.rating.values import Contest
from ledger.rating.workings import Prepared
from ledger.rules.calendar import list_dates, report_due
from ledger.rules.editions import Edition, PlayingRules, RuleBook
from ledger.tournaments import congress_of, unsuitable_rate

LONGEST_MONTH = 31


def unmet(state: State, prepared: Prepared, file: ReportFile) -> Iterator[str]:
    """`file` is one part, with the seats of its report."""
    contest, edition, ratings = prepared.contest, prepared.contest.edition, prepared.seating.ratings
    if not isinstance(edition, PlayingRules):
        return
    games = [game for game in file.games if game.result in PLAYED]
    rate = rate_of_play(contest.registration, file)
    if rate:
        yield from unsuitable_rate(edition, contest.registration, rate, _levels(edition, games, ratings))
    yield from _too_much_in_a_day(edition, contest, games, rate)
    yield from _elite_notice(state, edition, prepared, file)
    yield from _too_long(edition, contest)
    yield from _match_in_disguise(edition, contest.registration, file, games)
    if contest.registration.system == "match" and len(contest.players) > 2:
        yield f"It is registered as a match, which has two players, but its report has {len(contest.players)}."


def rate_of_play(registration: Registration, file: ReportFile) -> RateOfPlay | None:
    """As the report gives it, or else the registration."""
    coded = rates_of_play.from_seconds(file.coded_time_control or "")
    stated = (rates_of_play.from_words(text) for text in (file.time_control, registration.time_control) if text)
    return coded or next(filter(None, stated), None)


def lateness(book: RuleBook, registration: Registration, edition: Edition, end: date, received: date) -> Iterator[str]:
    if (due := report_due(edition, end)) and received > due:
        yield f"The report is late: it was due by {due}."
    if not isinstance(edition, PlayingRules):
        return
    if 0 < edition.report_late_days < (days := (received - end).days):
        yield f"The report came {days} days after the end. After {edition.report_late_days} it may be refused."
    if edition.own_list_days:
        own_list = next(list_dates(book, registration.pool, end + timedelta(edition.own_list_days + 1)))
        if received >= own_list:
            yield f"The report is late: it was due by {own_list - timedelta(1)}, for the list of {own_list}."


def _levels(edition: PlayingRules, games: Sequence[Game], ratings: Sequence[int | None]) -> list[int]:
    levels = [max(ratings[game.white] or 0, ratings[game.black] or 0) for game in games]
    return [max(levels, default=0)] * len(levels) if edition.minutes_set_by == "field" else levels


def _too_much_in_a_day(
    edition: PlayingRules, contest: Contest, games: Sequence[Game], rate: RateOfPlay | None
) -> Iterator[str]:
    """Without dates, the games are taken as spread evenly. Without a rate of play, it is the fastest allowed."""
    on_a_day = Counter([(seat, game.day) for game in games if game.day for seat in (game.white, game.black)])
    in_all = Counter([game.white for game in games] + [game.black for game in games])
    days = (contest.end - contest.start).days + 1
    rounds = max([ceil(Fraction(max(in_all.values(), default=0), days)), *on_a_day.values()])
    if 0 < edition.rounds_per_day < rounds:
        yield f"{rounds} rounds in 1 day are more than the {edition.rounds_per_day} a day allowed."
    minutes = rate.minutes if rate else min((least for _, least in edition.least_minutes), default=0)
    if 0 < edition.hours_per_day < (hours := Fraction(rounds * 2 * minutes, 60)):
        yield (
            f"{counted(rounds, 'round')} in 1 day can take {float(hours):.3g} hours, at {float(minutes):g} minutes a "
            f"player. At most {edition.hours_per_day} hours of play a day are allowed."
        )


def _elite_notice(state: State, edition: PlayingRules, prepared: Prepared, file: ReportFile) -> Iterator[str]:
    contest = prepared.contest
    story = congress_of(state, contest.code).story
    notice = (contest.registration.start - story[0].on).days
    is_waived = any(step.waiver for step in (*story, *state.tournament(contest.code).story))
    if notice >= edition.elite_notice_days or (contest.registration.elite and is_waived):
        return
    register, elite = state.players.many(contest.players), []
    for id, entrant, listed in zip(contest.players, file.entrants, prepared.seating.ratings, strict=True):
        is_woman = "F" in (entrant.sex, register[id].sex if id in register else None)
        limit = edition.elite_womens_rating if is_woman and edition.elite_womens_rating else edition.elite_rating
        if 0 < limit < (rating := max(listed or 0, entrant.rating or 0)):
            elite.append(f"{entrant.name or f'player {id}'}, {rating}")
    if elite:
        given = f"{counted(notice, 'day')} ahead" if notice >= 0 else "after the start"
        yield (
            f"An event with elite players needs {edition.elite_notice_days} days' notice, and this was registered "
            f"{given}: {some(elite, 3)}."
        )


def _too_long(edition: PlayingRules, contest: Contest) -> Iterator[str]:
    days, limit = (contest.end - contest.start).days + 1, edition.long_event_days
    if limit and days > (max(limit, LONGEST_MONTH) if contest.in_parts else limit):
        yield Message(
            f"The report covers {days} days. An event of over {limit} days reports monthly.", cause="report-too-long"
        )


def _match_in_disguise(
    edition: PlayingRules, registration: Registration, file: ReportFile, games: Sequence[Game]
) -> Iterator[str]:
    if registration.system in ("match", "team") or not (edition.match_needs_ratings or edition.match_ends_when_won):
        return
    met: defaultdict[int, list[int]] = defaultdict(list)
    for game in games:
        met[game.white].append(game.black)
        met[game.black].append(game.white)
    only = {seat: others[0] for seat, others in met.items() if len(others) > 1 and len(set(others)) == 1}
    pairs = [(one, other) for one, other in only.items() if one < other and only.get(other) == one]
    if pairs:
        who = some([" and ".join(label(file.entrants[seat]) for seat in pair) for pair in pairs], 3)
        yield Message(
            f"{who} played only each other, but the rules for matches are not applied to a {registration.system}.",
            cause="match-in-disguise",
        )
