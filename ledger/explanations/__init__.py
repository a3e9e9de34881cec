"""How a rating came about: game by game, what a tournament did, and a newcomer's way to a first rating."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.explanations.corrected_games import CorrectedGame, CorrectedTournament, corrected_tournaments
    from ledger.explanations.counted import with_games_checked
    from ledger.explanations.entrants import EntrantFigures, PartFigures
    from ledger.explanations.events import EventExplanation, GameExplanation
    from ledger.explanations.figures import figures_of
    from ledger.explanations.newcomers import NewcomerProgress, ResultLine, newcomer_progress
    from ledger.explanations.player_tournaments import Appearance, LeftOut, Share, appearances, way_to_a_first_rating
    from ledger.explanations.points_moved import PointsMoved, has_rated_guest
    from ledger.explanations.ratings import Explanation, RatingStep, explain
    from ledger.explanations.solving_line import FittedLine
    from ledger.explanations.tournament_figures import (
        GuestFigures,
        PartSummary,
        SectionDetails,
        TournamentDetails,
        tournament_details,
    )
else:
    __getattr__ = on_first_use(__name__, __file__)
