"""How far down a match card a title's date holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ledger.formats import fields
from ledger.formats.faults import Faults
from ledger.formats.reports.card_titles import Title, agree, mentions_a_date
from ledger.formats.reports.match_cards import has_a_player
from ledger.formats.sheets.reader import TableRow


@dataclass(frozen=True, slots=True)
class Day:
    of_title: str = ""
    is_shared: bool = False  # it stands above a round's title, so it may be that of the next rounds too
    of_board: str = ""  # of the latest board below that title to have a date of its own

    @property
    def is_contradicted(self) -> bool:
        return bool(self.of_board) and not agree("date", self.of_board, self.of_title)

    def for_a_board(self, has_a_column: bool) -> str:
        """For a board without a date. In a column of dates, an empty cell may also stand for the date above it."""
        if not (has_a_column and self.of_board):
            return self.of_title
        return "" if self.is_contradicted else self.of_board


def below(day: Day, titles: Sequence[Title], last: Mapping[str, str], board: TableRow, faults: Faults) -> Day:
    """`day` held for the board `last`, and `titles` stand between that and `board`."""
    own = board.cells.get("date", "")
    rounds = [title for title in titles if "round" in title.stated]
    if dated := [title for title in titles if "date" in title.stated]:
        day = Day(dated[-1].stated["date"], is_shared=bool(rounds) and dated[-1].line < rounds[0].line)
    elif not day.of_title:
        return day
    elif rounds and not agree("round", rounds[-1].stated["round"], last["round"]):
        if not fields.is_empty(own):
            return Day()
        _name_undated_round(rounds[-1], day, faults)
        return replace(day, of_board="") if day.is_shared else Day()
    elif rounds and rounds[0] is titles[0] and not day.is_shared:
        # A match whose first title gives the round again has its own date, or none.
        return Day()
    if not fields.is_empty(own):
        return replace(day, of_board=own)
    if board.cells.get("date") == "" and day.is_contradicted and has_a_player(board):
        faults.warn_once(
            "The board has no date, and a board above it has another date than the title. Write each board's date.",
            board.line,
        )
    return day


def name_unread_date(above: Sequence[tuple[int, Sequence[str]]], faults: Faults) -> None:
    """A date above an undated board was mistyped, or passed over as a deadline or a season."""
    if unread := [line for line, cells in above if mentions_a_date(cells)]:
        advice = 'To give one, put a row such as "Date: 2026-09-08" below it.'
        faults.warn(f"No day of play is read from this row. {advice}", unread[-1])


def _name_undated_round(title: Title, above: Day, faults: Faults) -> None:
    outcome = "take" if above.is_shared else "do not take"
    faults.warn(
        f"The title of round {title.stated['round']} gives no day of play. Its games {outcome} the date above it, "
        f'{above.of_title}. To give one, write a title such as "Round 2 on 2026-09-08".',
        title.line,
    )
