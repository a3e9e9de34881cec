"""Compares a report with its registration and the lists. The registration decides; most differences only warn."""

from collections import Counter
from collections.abc import Collection, Iterator
from datetime import date

from ledger.common.text import counted, itemised, some
from ledger.errors import Refusal
from ledger.events.results import Crosstable, Games, ResultsReported
from ledger.events.tournaments import Registration
from ledger.formats.values import ReportFile
from ledger.office import Action, Caution
from ledger.players import label
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import LATEST_LIST, NOW
from ledger.projections.state.which_list import list_for, next_list
from ledger.rating.methods import has_one_method, method_of
from ledger.rating.pairings import WHITES_SCORE
from ledger.rating.values import Contest
from ledger.rating.workings import Prepared
from ledger.reports import conditions
from ledger.reports.building import seats_in_play
from ledger.reports.confirmation import Question, Unconfirmed
from ledger.reports.report_warnings import Listed, Routine
from ledger.rules.editions import PlayingRules
from ledger.tournaments import outside_the_pool

# A report of which under this share counts for a rated player draws a warning.
FEW_GAMES = 0.5


def check_against_registration(file: ReportFile, registration: Registration, whole: bool) -> Iterator[Caution]:
    if bool(file.solutions) != (registration.pool == "solving"):
        held = "scores without games, as standings or solving results do" if file.solutions else "games"
        raise Refusal(
            f"The file holds {held}, but the tournament is registered in the {registration.pool} pool.",
            cause="file-of-another-pool",
        )
    maximum = registration.max_score
    if over := [solution for solution in file.solutions if maximum and solution.score > maximum]:
        faults = [f"line {file.entrants[s.seat].line}, {label(file.entrants[s.seat])}: {s.score}" for s in over]
        raise Refusal(itemised(f"These scores are above the registered maximum of {maximum}:", faults))
    if doubts := [warning for warning in file.warnings if not warning.routine]:
        yield Listed("In the file:", items=doubts)
    if remarks := [warning for warning in file.warnings if warning.routine]:
        yield Routine("Details in the file that no rating depends on:", items=remarks, about="remarks on the file")
    for what, stated, registered in ("start", file.start, registration.start), ("end", file.end, registration.end):
        # Only a TRF states its dates. Any other file has those of its games, which may well fall short.
        is_stated = file.format == "trf" or not (stated and registration.start <= stated <= registration.end)
        if whole and stated and stated != registered and is_stated:
            yield Caution(f"The file gives {stated} as the {what}. The registered {registered} holds.")
    if file.system and file.system != registration.system and not file.solutions:
        yield Caution(f"The file calls its system {file.system}. The registered {registration.system} holds.")
    meetings = Counter(tuple(sorted((game.white, game.black))) for game in file.games)
    if registration.system == "swiss" and (repeats := [pair for pair, count in meetings.items() if count > 1]):
        pairs = [" and ".join(label(file.entrants[seat]) for seat in pair) for pair in repeats]
        yield Caution(f"In this Swiss {counted(len(pairs), 'pair')} of players met more than once: {some(pairs, 3)}.")


def check_against_ledger(
    action: Action, event: ResultsReported, file: ReportFile, accept: Collection[Question]
) -> Iterator[Caution]:
    """For a report that has just been applied, and the file with its seats. Refuses one that cannot be rated."""
    state = action.state
    pool = state.tournament(event.code).now.registration.pool
    now = History(state, pool, NOW)
    # Pending corrections are worth working out only where the ratings can make a report unratable.
    history = now if now.method(date.max).may_be_unratable else History(state, pool, LATEST_LIST)
    contest = now.contest(event.code, event.part, whatever_its_approval=True)
    prepared = contest if isinstance(contest, str) else _prepared(history, now, contest)
    if isinstance(prepared, str):
        no_list = not isinstance(contest, str) and not now.list_in_force(contest.start)
        raise Refusal(
            f"{event.code} cannot be rated: {prepared}." + " Import the list that was in force at its start." * no_list
        )
    yield from map(Caution, prepared.warnings)
    coming = next_list(state, pool)
    if coming and coming <= prepared.contest.start:
        yield Caution("The list in force at the start is not published yet, so the figures may still change.")
    else:
        yield from _ratings_that_differ(prepared, event, file)
    if isinstance(table := event.report.table, Crosstable):
        _require_fitting_registration(prepared, file, accept)
        yield from _few_games_count(prepared, table.games)
        yield from map(Caution, conditions.unmet(state, prepared, file))


def _prepared(history: History, now: History, contest: Contest) -> Prepared | str:
    """Event by event, the period's earlier events are worked out only if they can decide whether it is ratable."""
    if has_one_method(now.book, now.pool) and not now.method(date.max).event_by_event:
        return history.prepare(contest, date.max, contest.players)
    tournament = now.state.tournament(contest.code)
    part = next(part for part in tournament.now.parts if part.number == contest.part)
    day = list_for(now.state, tournament, part) or date.max
    alone = history.alone(contest, day)
    if not isinstance(alone, str) and not alone.may_become_unratable:
        return alone
    # A part is rated together with the tournament's others on its list, so those decide.
    own = now.contests(day, [key for key in now.parts_on(day) if key[0] == contest.code])
    joined = next((one for one in own if contest.part in (part.part for part in one.parts)), contest)
    in_its_place = now.prepare(joined, day)
    if isinstance(in_its_place, str) or joined.parts == [contest]:
        return in_its_place
    return now.at_start(contest) if isinstance(alone, str) else alone


def _ratings_that_differ(prepared: Prepared, event: ResultsReported, file: ReportFile) -> Iterator[Caution]:
    """Guests play at the report's rating, and those just added have a warning of their own."""
    how = event.details.matched_by(len(file.entrants)) if event.details else []
    differing = []
    for seat in sorted(seats_in_play(file)):
        entrant, listed = file.entrants[seat], prepared.seating.ratings[seat]
        if how[seat] not in ("guest", "added") and entrant.rating and entrant.rating != listed:
            both = f"{entrant.rating} in the report, {listed or 'unrated'} on the list"
            differing.append(f"line {entrant.line}, {label(entrant)}: {both}")
    if differing:
        by_event = method_of(prepared.contest.edition).event_by_event
        holds = "The ledger's own rating" if by_event else "The list in force at the start"
        heading = f"{holds} holds, where the report differs:"
        yield Routine(heading, items=differing, about="ratings that differ from the list")


def _few_games_count(prepared: Prepared, games: Games) -> Iterator[Caution]:
    rated = [rating is not None for rating in prepared.opposition]
    reasons = Counter(
        prepared.left_out.get(index) or ("" if rated[white] and rated[black] else "an unrated player took part")
        for index, (white, black, result) in enumerate(zip(games.white, games.black, games.result, strict=True))
        if result in WHITES_SCORE
    )
    played, counting = reasons.total(), reasons.pop("", 0)
    if not played:
        yield Caution("No game counts for a rating: none was played, or each has a result that is not rated.")
    elif counting < played * FEW_GAMES or len(reasons) > ("an unrated player took part" in reasons):
        why = some([f"{reason} ({count})" for reason, count in reasons.most_common()])
        yield Caution(f"Games that count for rated players: {counting} of {played}. Left out: {why}.")


def _require_fitting_registration(prepared: Prepared, file: ReportFile, accept: Collection[Question]) -> None:
    """The registration decides how an event is rated, and may have kept a default. Staff settle any doubt first."""
    code, registration, edition = prepared.contest.code, prepared.contest.registration, prepared.contest.edition
    rate = conditions.rate_of_play(registration, file)
    if "pool" not in accept and rate and isinstance(edition, PlayingRules):
        pool, minutes = registration.pool, float(rate.minutes)
        if why := outside_the_pool(edition, pool, rate):
            raise Unconfirmed("pool", why, cause="unconfirmed-pool", code=code, pool=pool, minutes=minutes)
    if (
        "system" not in accept
        and registration.system == "swiss"
        and method_of(edition).differs_as_round_robin(prepared)
    ):
        raise Unconfirmed(
            "system",
            f"{code} is registered as a Swiss, but every player met every other. With an unrated player in the field, "
            "a round robin gives other ratings.",
            cause="unconfirmed-system",
            code=code,
        )
    _require_length_of_match(prepared)


def _require_length_of_match(prepared: Prepared) -> None:
    """A match that ends 3½-½ was either of four games, and won after three, or of more, and won in its last."""
    contest = prepared.contest
    if contest.registration.system != "match" or contest.registration.match_games:
        return
    if isinstance(table := contest.report.table, Crosstable) and method_of(contest.edition).is_won_early(prepared):
        games = len(table.games.result)
        raise Refusal(
            f"The registration of {contest.code} does not say how many games were scheduled. Games after a match is "
            f"won are not rated, and in a match of {games} games that would leave some out.",
            cause="match-length-unknown",
            code=contest.code,
        )
