"""How well each player of a tournament played: performance ratings and, with evaluations attached, MP and GI."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal, NamedTuple

from ledger.analysis.attached import Analysis, analysis
from ledger.analysis.curves import DEFAULT_CURVE, curve_named
from ledger.analysis.intelligence import SideFigures
from ledger.analysis.performance_ratings import tpr_or_cpr
from ledger.analysis.summary import means
from ledger.common.text import counted, some
from ledger.errors import Refusal
from ledger.formats.values import Entrant, ReportFile
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import NOW
from ledger.projections.state.view import View
from ledger.rating.conversion import difference
from ledger.rating.pairings import WHITES_SCORE
from ledger.rating.rounding import half_up
from ledger.rating.values import WIN
from ledger.reports import JoinedReport, joined_report, places, ratings_at_start
from ledger.rules.editions import PlayingRules, Tables

GAMES_TO_RANK = 3


@dataclass(frozen=True)
class PlayerStats:
    id: int | None  # None for a guest
    name: str | None
    rating: int | None  # for the player's last game
    games: int  # played against rated opponents; the next five fields rest on these alone
    score: float
    average: float | None  # of the opponents' ratings
    performance: float | None
    performance_kind: Literal["TPR", "CPR"] | None
    fide_performance: int | None
    unrated_opponents: int  # games left out for this reason
    unplayed: int  # forfeits and byes
    analysed: int  # the games behind `mp` and `gi`, against any opponent
    mp: float | None
    gi: float | None
    performance_rank: int | None = None  # None with too few games to compare


@dataclass(frozen=True)
class TournamentStats:
    code: str
    name: str
    games: int  # played
    analysed: int
    model: str
    engines: list[str]
    notes: list[str]  # what was left out; nothing personal
    players: list[PlayerStats]  # highest performance first


class _Meeting(NamedTuple):
    rating: int | None
    opponent: int | None  # their rating
    score: int  # in hundredths


def tournament_stats(view: View, code: str, model: str = DEFAULT_CURVE.name) -> TournamentStats:
    """Raises `NotFound` without a report, and `Refusal` for a solving event."""
    tournament = view.state.tournament(code)
    registration = tournament.now.registration
    history = History(view.state, registration.pool, NOW)
    edition = history.edition(registration.start)
    if not isinstance(edition, PlayingRules):
        raise Refusal(
            f"{tournament.code} is a solving event, and has no games to measure.", cause="no-games-to-measure"
        )
    joined = joined_report(view, code)
    file, played, meetings = joined.file, joined.file.games_played, _meetings(history, code, joined)
    found, rounds = analysis(view, code, file, curve_named(model)), _rounds(file)
    tables = history.method(registration.start).tables(edition)
    players = [
        _player(entrant, meetings[seat], rounds[seat], found.by_seat.get(seat, ()), tables)
        for seat, entrant in enumerate(file.entrants)
    ]
    players.sort(key=lambda player: (player.performance is None, -(player.performance or 0)))
    players = _ranked(players)
    notes = [*_performance_notes(file, meetings), *_analysis_notes(found, played, model)]
    return TournamentStats(
        tournament.code, registration.name, played, found.games, model, found.engines, notes, players
    )


def _ranked(players: Sequence[PlayerStats]) -> list[PlayerStats]:
    comparable = {at: p.performance or 0 for at, p in enumerate(players) if p.games >= GAMES_TO_RANK}
    placed = places({at: (Decimal(performance),) for at, performance in comparable.items()})
    return [replace(p, performance_rank=placed[at].number) if at in placed else p for at, p in enumerate(players)]


def _meetings(history: History, code: str, joined: JoinedReport) -> defaultdict[int, list[_Meeting]]:
    """By seat: the games that were really played, with the rating that each player had for them."""
    meetings: defaultdict[int, list[_Meeting]] = defaultdict(list)
    for part in joined.parts:
        ratings = dict(zip(part.seats, ratings_at_start(history, code, part.part.number, part.report), strict=True))
        for game in part.games():
            if (score := WHITES_SCORE.get(game.result)) is not None:
                meetings[game.white].append(_Meeting(ratings[game.white], ratings[game.black], score))
                meetings[game.black].append(_Meeting(ratings[game.black], ratings[game.white], WIN - score))
    return meetings


def _rounds(file: ReportFile) -> Counter[int]:
    """By seat: the rounds with a pairing or a bye."""
    return Counter([*(seat for g in file.games for seat in (g.white, g.black)), *(bye.seat for bye in file.byes)])


def _player(
    who: Entrant, meetings: Sequence[_Meeting], rounds: int, analysed: Sequence[SideFigures], tables: Tables | None
) -> PlayerStats:
    rated = [meeting for meeting in meetings if meeting.opponent is not None]
    games, score, total = len(rated), sum(m.score for m in rated), sum(m.opponent or 0 for m in rated)
    performance = tpr_or_cpr(score / WIN, games, total / games) if games else None
    mp, gi = means(analysed)
    return PlayerStats(
        id=who.id,
        name=who.name,
        rating=meetings[-1].rating if meetings else who.rating,
        games=games,
        score=score / WIN,
        average=total / games if games else None,
        performance=performance.value if performance else None,
        performance_kind=performance.kind if performance else None,
        fide_performance=half_up(total, games) + difference(tables, score, games) if games and tables else None,
        unrated_opponents=len(meetings) - games,
        unplayed=rounds - len(meetings),
        analysed=len(analysed),
        mp=mp,
        gi=gi,
    )


def _performance_notes(file: ReportFile, meetings: Mapping[int, Sequence[_Meeting]]) -> Iterator[str]:
    unrated = sum(None in (one.rating, one.opponent) for own in meetings.values() for one in own) // 2
    unplayed = len(file.games) - file.games_played
    yield (
        "Performances leave out unrated opponents and unplayed games: here "
        f"{counted(unrated, 'game')} with an unrated player, {counted(unplayed, 'unplayed game')} "
        f"and {counted(len(file.byes), 'bye')}. One from fewer than {GAMES_TO_RANK} games is not ranked."
    )


def _analysis_notes(found: Analysis, games: int, model: str) -> Iterator[str]:
    if found.games:
        yield (
            f"MP and GI are means over {found.games:,} of {counted(games, 'game')}, "
            f"evaluated by {some(found.engines)}. Model {model}, GI unweighted."
        )
    if len(found.engines) > 1:
        yield "Figures from different engines or depths are not strictly comparable."
    if found.stale:
        yield f"Left out: the evaluations of {counted(found.stale, 'game')} that the report no longer has."
