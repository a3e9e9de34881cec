"""How well someone played: TPR, CPR, Missed Points and Game Intelligence.

No figure from here reaches a rating list, so floats are allowed. Only `pgn` needs python-chess.
"""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.analysis.attached import AnalysedEvent, analysed_play
    from ledger.analysis.attaching import Analyser, attach, detach
    from ledger.analysis.curves import curve_named
    from ledger.analysis.game_figures import GamesReport, report
    from ledger.analysis.games import AnalysedGame, Evaluations, GameFile, Side
    from ledger.analysis.performance_ratings import performance
    from ledger.analysis.pgn.analyse import analyse_file
    from ledger.analysis.pgn.engine import find_engine
    from ledger.analysis.pgn.journal import journal_for
    from ledger.analysis.pgn.reader import read_games
    from ledger.analysis.pgn.search import Settings
    from ledger.analysis.summary import means
    from ledger.analysis.tournament_play import GAMES_TO_RANK, PlayerStats, TournamentStats, tournament_stats
else:
    __getattr__ = on_first_use(__name__, __file__)
