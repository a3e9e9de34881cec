"""A report beside its registration and the lists. The registration decides; most differences only warn."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date

from ledger.common.text import counted, itemised, some
from ledger.decisions.desk import Caution, Desk
from ledger.decisions.matching import label
from ledger.decisions.reports import findings
from ledger.errors import Refusal
from ledger.events.results import GUEST, ResultsReported
from ledger.events.tournaments import Registration
from ledger.formats.values import Entrant, ReportFile
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import LATEST_LIST, NOW
from ledger.projections.state.state import State
from ledger.projections.state.which_list import next_list
from ledger.rating import methods
from ledger.rating.prepared import WHITES_SCORE, PreparedGames

# A report of which under this share counts for a rated player draws a warning.
FEW_GAMES = 0.5
MOST_SHOWN = 20


def check_against_registration(file: ReportFile, registration: Registration, whole: bool) -> Iterator[Caution]:
    if bool(file.solutions) != (registration.pool == "solving"):
        held = "solving scores" if file.solutions else "games"
        raise Refusal(
            f"The file holds {held}, but the tournament is registered in the {registration.pool} pool. "
            "Submit another file, or use `tournament amend --pool`."
        )
    maximum = registration.max_score
    if over := [solution for solution in file.solutions if maximum and solution.score > maximum]:
        faults = [f"line {file.entrants[s.seat].line}, {label(file.entrants[s.seat])}: {s.score}" for s in over]
        raise Refusal(itemised(f"These scores are above the registered maximum of {maximum}:", faults))
    if file.start and file.end and (file.start > registration.end or file.end < registration.start):
        yield Caution(f"Is this the right file? It is dated {file.start} to {file.end}, outside the registered dates.")
    if file.warnings:
        yield Caution(itemised("In the file:", file.warnings, MOST_SHOWN))
    for what, stated, registered in ("start", file.start, registration.start), ("end", file.end, registration.end):
        if whole and stated and stated != registered:
            yield Caution(f"The file gives {stated} as the {what}. The registered {registered} holds.")
    if file.system and file.system != registration.system and not file.solutions:
        yield Caution(f"The file calls its system {file.system}. The registered {registration.system} holds.")
    meetings = Counter(frozenset((game.white, game.black)) for game in file.games)
    if registration.system == "swiss" and (repeats := sum(count > 1 for count in meetings.values())):
        yield Caution(f"In this Swiss {counted(repeats, 'pair')} of players met more than once.")


def check_against_ledger(desk: Desk, event: ResultsReported, entrants: Mapping[int, Entrant]) -> Iterator[Caution]:
    """For a report that has just been applied. Refuses one that cannot be rated."""
    state = desk.state
    pool = state.tournament(event.code).now.registration.pool
    now = History(state, pool, NOW)
    # Only a solving report can be refused for its ratings. For warnings, pending corrections are not worth working out.
    history = now if pool == "solving" else History(state, pool, LATEST_LIST)
    contest = now.contest(event.code, event.part, whatever_its_approval=True)
    prepared = contest if isinstance(contest, str) else history.prepare(contest, date.max, contest.players)
    if isinstance(prepared, str):
        no_list = not isinstance(contest, str) and not now.list_in_force(contest.start)
        raise Refusal(
            f"{event.code} cannot be rated: {prepared}." + " Import the list that was in force at its start." * no_list
        )
    yield from map(Caution, prepared.warnings)
    if twins := _same_report_elsewhere(state, event):
        yield Caution(f"These results are already the report of {some(twins)}. As things stand they count twice.")
    coming = next_list(state, pool)
    if coming and coming <= prepared.contest.start:
        yield Caution("The list in force at the start is not published yet, so the figures are provisional.")
    else:
        yield from _ratings_that_differ(prepared, event, entrants)
    if isinstance(prepared, PreparedGames):
        yield from _few_games_count(prepared)
        yield from _format_of_play(prepared)


def _same_report_elsewhere(state: State, event: ResultsReported) -> list[str]:
    members = [id for id in event.report.roster if id != GUEST]
    shared = (state.rosters.codes(members[:1]) & state.rosters.codes(members[-1:])) - {event.code}
    others = (
        (other.code, state.event(part.seq, ResultsReported).report)
        for other in state.tournaments_coded(shared)
        for part in other.now.parts
        if other.now.approval == "good"
    )
    ids = set(members)
    return [
        code
        for code, report in others
        if ids <= set(report.roster) and findings(report, {}) == findings(event.report, {})
    ]


def _ratings_that_differ(
    prepared: methods.PreparedTournament, event: ResultsReported, entrants: Mapping[int, Entrant]
) -> Iterator[Caution]:
    differences = [
        f"line {entrant.line}, {label(entrant)}: {entrant.rating} in the report, {listed or 'unrated'} on the list"
        for id, listed in zip(event.report.roster, prepared.seating.ratings, strict=True)
        if id != GUEST and (entrant := entrants.get(id)) and entrant.rating and entrant.rating != listed
    ]
    if differences:
        yield Caution(
            itemised("The list in force at the start holds, where the report differs:", differences, MOST_SHOWN)
        )


def _few_games_count(field: PreparedGames) -> Iterator[Caution]:
    games, rated = field.games, [rating is not None for rating in field.opposition]
    reasons = Counter(
        field.left_out.get(index) or ("" if rated[white] and rated[black] else "an unrated player took part")
        for index, (white, black, result) in enumerate(zip(games.white, games.black, games.result, strict=True))
        if result in WHITES_SCORE
    )
    played, counting = reasons.total(), reasons.pop("", 0)
    if not counting or counting < played * FEW_GAMES or len(reasons) > ("an unrated player took part" in reasons):
        why = some([f"{reason} ({count})" for reason, count in reasons.most_common()]) or "none was played"
        yield Caution(f"Games that count for rated players: {counting} of {played}. Left out: {why}.")


def _format_of_play(field: PreparedGames) -> Iterator[Caution]:
    contest, edition, rounds = field.contest, field.edition, len(set(field.games.round))
    days = (contest.end - contest.start).days + 1
    if edition.rounds_per_day and rounds > edition.rounds_per_day * days:
        yield Caution(
            f"{rounds} rounds in {counted(days, 'day')} are more than the {edition.rounds_per_day} a day allowed."
        )
    if "the match was already won" in field.left_out.values() and not contest.registration.match_games:
        yield Caution("The match is taken to be as long as its report. If not, `tournament amend --match-games N`.")
