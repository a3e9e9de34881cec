"""Tournament reports: who their players are, submitting and correcting them, intake, and standings."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.reports.arrival import Submission
    from ledger.reports.cards.filing import withdraw_card
    from ledger.reports.cards.same_match import ONE_ROUND, is_same_time, match_in_words, teams_of
    from ledger.reports.conditions import lateness, rate_of_play, unmet
    from ledger.reports.confirmation import Question, Unconfirmed
    from ledger.reports.forwarding import FideReport, fide_report
    from ledger.reports.games_played import GameRecord, OwnGame, ScoreTally, own_games, record_of
    from ledger.reports.intake.batch import Intake
    from ledger.reports.intake.checking import checked
    from ledger.reports.intake.deliveries import correct_files, reports_for, submit_files
    from ledger.reports.intake.filing import end_of_part, unsettled_in
    from ledger.reports.intake.mailbox import (
        ANSWERS,
        MAP,
        answers_in,
        replies_folder,
        reports_in,
        write_map,
        write_questions,
        write_replies,
    )
    from ledger.reports.intake.naming import Expected
    from ledger.reports.intake.outcomes import FiledDelivery
    from ledger.reports.intake.receiving import Delivery, receive
    from ledger.reports.intake.sorting import SortedReport, sort_files
    from ledger.reports.intake.unregistered import free_code
    from ledger.reports.matching import Matching
    from ledger.reports.report_details import as_received
    from ledger.reports.report_warnings import is_routine
    from ledger.reports.section_clashes import DAYS_A_ROUND, clashes
    from ledger.reports.single_results import (
        FiledResult,
        correct_result,
        replace_player,
        result_on_file,
        results_on_file,
    )
    from ledger.reports.standings.crosstable import turns
    from ledger.reports.standings.honours import Honour, Honours, Series, Winner, WinningTeam, all_series, honours
    from ledger.reports.standings.pairings import BoardPairing, Match, PairingSide, Round, rounds_of
    from ledger.reports.standings.periods import Days
    from ledger.reports.standings.ranking import places
    from ledger.reports.standings.report_file import (
        JoinedPart,
        JoinedReport,
        joined_for_a_file,
        joined_report,
        ratings_at_start,
        with_the_register,
    )
    from ledger.reports.standings.rows import Cell, PlayerStanding, StandingsTable, TeamStanding
    from ledger.reports.standings.table import Standings, table_of, tournament_standings
    from ledger.reports.submitting import correct, submit, withdraw
    from ledger.reports.uploads import player_map, submission
    from ledger.reports.waiver_record import Waiver, waiver, waivers
    from ledger.reports.waiving import ask_for_waiver, grant, refuse
else:
    __getattr__ = on_first_use(__name__, __file__)
