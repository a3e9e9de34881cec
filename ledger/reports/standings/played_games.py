"""The games that a tournament's players really played, with the rating that each had for them."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.events.results import Report
from ledger.formats.values import PLAYED, Game
from ledger.projections.history.corrected import History
from ledger.reports.standings.report_file import JoinedReport


@dataclass(frozen=True)
class PlayedGame:
    game: Game
    white_rating: int | None
    black_rating: int | None


def played_games(history: History, code: str, joined: JoinedReport) -> list[PlayedGame]:
    played = []
    for part in joined.parts:
        ratings = dict(zip(part.seats, ratings_at_start(history, code, part.part.number, part.report), strict=True))
        played += [PlayedGame(g, ratings[g.white], ratings[g.black]) for g in part.games() if g.result in PLAYED]
    return played


def ratings_at_start(history: History, code: str, part: int, report: Report) -> Sequence[int | None]:
    """By the part's own seats, as rating takes them. In a part that cannot be rated nobody has one."""
    contest = history.contest(code, part, whatever_its_approval=True)
    prepared = contest if isinstance(contest, str) else history.at_start(contest)
    return [None] * len(report.roster) if isinstance(prepared, str) else prepared.seating.ratings
