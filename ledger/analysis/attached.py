"""MP and GI from the evaluations attached to a tournament, read against its report as it now stands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ledger.analysis.curves import DEFAULT_CURVE, Curve
from ledger.analysis.games import Evaluations
from ledger.analysis.intelligence import SideFigures, game_intelligence, missed_points
from ledger.analysis.summary import means
from ledger.events.evaluations import EvaluationsAttached
from ledger.events.results import GUEST
from ledger.formats.values import ReportFile
from ledger.projections.state.as_of import survivors
from ledger.projections.state.state import State, tournament_key
from ledger.projections.state.view import View
from ledger.reports import joined_report, turns


@dataclass(frozen=True)
class Analysis:
    by_seat: dict[int, list[SideFigures]]
    games: int
    stale: int  # attached games that the report no longer has
    engines: list[str]  # each with its depth


@dataclass(frozen=True)
class AnalysedEvent:
    code: str
    games: int
    mp: float | None
    gi: float | None
    model: str
    engines: list[str]


@dataclass(frozen=True)
class _Attached:
    round: int
    white: int
    black: int
    evaluations: Evaluations
    engine: str


def attachments(state: State, code: str) -> list[EvaluationsAttached]:
    """The pieces of the file attached last."""
    return [state.event(seq, EvaluationsAttached) for seq in state.evaluations.get(tournament_key(code)) or ()]


def analysed_play(view: View, player: int, codes: Iterable[str]) -> tuple[list[AnalysedEvent], list[SideFigures]]:
    """A player's means in each of the tournaments that has any, and the games behind them all."""
    events, games = [], []
    for code in codes:
        if view.state.evaluations.get(tournament_key(code)) and view.state.tournament(code).now.parts:
            file = joined_report(view, code).file
            seat = next((seat for seat, entrant in enumerate(file.entrants) if entrant.id == player), None)
            found = analysis(view, code, file, only=player)
            if seat is not None and (own := found.by_seat.get(seat)):
                events.append(AnalysedEvent(code, len(own), *means(own), DEFAULT_CURVE.name, found.engines))
                games += own
    return events, games


def analysis(
    view: View, code: str, file: ReportFile, curve: Curve = DEFAULT_CURVE, only: int | None = None
) -> Analysis:
    """`file` is the joined report. Its results hold, so GI follows a corrected result. `only` is a player's id."""
    ids = [entrant.id or GUEST for entrant in file.entrants]
    played = {
        (turn.round, ids[turn.seat], ids[turn.opponent]): turn
        for turn in turns(file.games)
        if turn.kind == "played" and turn.opponent is not None
    }
    attached = [game for game in _attached(view.state, code) if only in (None, game.white, game.black)]
    current = [game for game in attached if (game.round, game.white, game.black) in played]
    by_seat: defaultdict[int, list[SideFigures]] = defaultdict(list)
    for game in current:
        sides = played[game.round, game.white, game.black], played[game.round, game.black, game.white]
        for turn, mp in zip(sides, missed_points(game.evaluations, curve), strict=True):
            by_seat[turn.seat].append(SideFigures(float(turn.points), mp, game_intelligence(float(turn.points), mp)))
    return Analysis(dict(by_seat), len(current), len(attached) - len(current), sorted({g.engine for g in current}))


def _attached(state: State, code: str) -> Iterator[_Attached]:
    aliases = survivors(state)
    for games in (event.games for event in attachments(state, code)):
        for index, (white, black) in enumerate(zip(games.white, games.black, strict=True)):
            engine, depth = games.engine[index], games.depth[index]
            yield _Attached(
                games.round[index],
                aliases.get(white, white),
                aliases.get(black, black),
                Evaluations(games.centipawns[index], None, games.white_first[index]),
                (engine or "an unnamed engine") + (f" at depth {depth}" if depth else ""),
            )
