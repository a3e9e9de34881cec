"""Whether a list counted any game of a tournament that it took, for a page of tournaments."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date

from ledger.events.results import Crosstable
from ledger.explanations.entrants import counts_a_game, worked_parts
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import LATEST_LIST, NOW
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.view import View
from ledger.rating.method import AnyMethod
from ledger.rating.values import Contest
from ledger.rating.workings import Prepared
from ledger.tournaments import TournamentSummary

GAMES_TRIED_FIRST = 5


def with_games_checked(view: View, summaries: Sequence[TournamentSummary]) -> list[TournamentSummary]:
    """Marks those that a list took without counting a game. That can mean rating them, so give only a page of them."""
    rated = view.state.tournaments_coded(
        about.code for about in summaries if about.prospect == "rated" and not about.sections
    )
    uncounted = set()
    for pool in {tournament.now.registration.pool for tournament in rated}:
        listed, now = History(view.state, pool, LATEST_LIST), History(view.state, pool, NOW)
        own = [tournament for tournament in rated if tournament.now.registration.pool == pool]
        changed = [t for t in own if t.as_of(listed.as_of.counts) != t.now]
        for history, tournaments in (listed, [t for t in own if t not in changed]), (now, changed):
            sure = set(_surely_counted(history, tournaments))
            doubtful = (tournament for tournament in tournaments if tournament.code not in sure)
            uncounted |= {t.code for t in doubtful if not counts_a_game(history, t, worked_parts(history, t))}
    return [replace(about, prospect="nothing-counted") if about.code in uncounted else about for about in summaries]


def _surely_counted(history: History, tournaments: Iterable[Tournament]) -> Iterator[str]:
    """Most have an early game between two rated players. Whether that counts depends on no other player's rating."""
    by_list: defaultdict[date, list[Contest]] = defaultdict(list)
    for tournament in tournaments:
        for rated in tournament.rated[:1]:
            if isinstance(contest := history.contest(tournament.code, rated.part), Contest):
                by_list[rated.list_date].append(contest)
    for day, contests in by_list.items():
        if history.method(day).event_by_event:
            yield from (contest.code for contest in contests if _counts_whatever_came_before(history, contest, day))
            continue
        players = {contest.players[seat] for contest in contests for seat in _early_seats(contest)}
        for prepared in history.prepare_all(contests, day, players):
            if not isinstance(prepared, str) and _counts_between_rated_players(history.method(day), prepared):
                yield prepared.contest.code


def _counts_whatever_came_before(history: History, contest: Contest, day: date) -> bool:
    """This spares rating the period's earlier events."""
    alone = history.alone(contest, day)
    if isinstance(alone, str) or alone.may_become_unratable:
        return False
    return any(outcome.games for own in history.method(day).outcomes([alone]).values() for outcome in own)


def _early_seats(contest: Contest) -> tuple[int, ...]:
    if not isinstance(table := contest.report.table, Crosstable):
        return ()
    return table.games.white[:GAMES_TRIED_FIRST] + table.games.black[:GAMES_TRIED_FIRST]


def _counts_between_rated_players(method: AnyMethod, prepared: Prepared) -> bool:
    _, ratings, bases = prepared.seating
    seats = (seat for seat in _early_seats(prepared.contest) if bases[seat])
    lines = (line for seat in seats for line in method.game_lines(prepared, seat))
    return any(not line.left_out and ratings[line.pairing.opponent] is not None for line in lines)
