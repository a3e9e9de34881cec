"""Invented evaluations of invented games, in place of an engine's. The games have no moves."""

from hashlib import sha256
from random import Random

from ledger.analysis import AnalysedGame, Evaluations, GameFile, Side
from ledger.formats import Entrant, Game, ReportFile

ENGINE = "Invented evaluations"
# In centipawns: the range of a game's usual inaccuracy, and how much worse a lost game gets with each ply.
INACCURACY, DECLINE = (10, 45), 18


def evaluated(chance: Random, report: ReportFile) -> GameFile:
    games = [
        AnalysedGame(
            number=number,
            line=number,
            white=_side(report.entrants[game.white]),
            black=_side(report.entrants[game.black]),
            event=report.name,
            date=None,
            round=str(game.round),
            engine=ENGINE,
            depth=None,
            evaluations=_course(chance, game),
            moves=(),
            problem=None,
        )
        for number, game in enumerate(report.games, 1)
    ]
    return GameFile(games, [], sha256(repr(games).encode()).hexdigest())


def _side(entrant: Entrant) -> Side:
    return Side(entrant.name, None, entrant.rating)


def _course(chance: Random, game: Game) -> Evaluations:
    """Level until the turning point, and then towards the winner. A move can only lose ground."""
    winner, plies = {"1": 1, "0": -1}.get(game.result, 0), chance.randint(50, 110)
    turning_point, centipawns = chance.randint(20, plies - 25), [20]
    inaccuracy = chance.randint(*INACCURACY)
    for ply in range(2, plies + 1):
        mover = 1 if ply % 2 else -1
        lead = mover * (centipawns[-1] - winner * DECLINE * max(0, ply - turning_point))
        centipawns.append(centipawns[-1] - mover * round(max(0, lead) / 4 + chance.expovariate(1 / inaccuracy)))
    return Evaluations(tuple(centipawns), "1-0" if winner > 0 else "0-1" if winner else "1/2-1/2")
