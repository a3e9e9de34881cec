"""How far down a match card a title's date holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ledger.formats.faults import Faults
from ledger.formats.reports.card_titles import Title, agree
from ledger.formats.sheets.reader import TableRow


@dataclass(frozen=True, slots=True)
class Day:
    of_title: str = ""
    is_shared: bool = False  # it stands above a round's title, so it may be that of the next rounds too
    is_contradicted: bool = False  # by the latest board that has a date of its own

    def for_a_board(self, has_a_column: bool) -> str:
        """For a board without a date. In a column of dates, an empty cell may also stand for the date above it."""
        return "" if has_a_column and self.is_contradicted else self.of_title


def below(day: Day, titles: Sequence[Title], last: Mapping[str, str], board: TableRow, faults: Faults) -> Day:
    """`day` held for the board `last`, and `titles` stand between that and `board`."""
    own = board.cells.get("date")
    rounds = [title for title in titles if "round" in title.stated]
    if dated := [title for title in titles if "date" in title.stated]:
        day = Day(dated[-1].stated["date"], is_shared=bool(rounds) and dated[-1].line < rounds[0].line)
    elif not day.of_title:
        return day
    elif rounds and not agree("round", rounds[-1].stated["round"], last["round"]):
        day_above, day = day.of_title, day if day.is_shared else Day()
        if not own:
            _name_undated_round(rounds[-1], day_above, bool(day.for_a_board(own is not None)), faults)
    elif rounds and rounds[0] is titles[0] and not day.is_shared:
        # A match whose first title gives the round again has its own date, or none.
        return Day()
    if own:
        return replace(day, is_contradicted=bool(day.of_title) and not agree("date", own, day.of_title))
    if own == "" and day.is_contradicted:
        faults.warn_once(
            "The board has no date, and a board above it has another date than the title. Write each board's date.",
            board.line,
        )
    return day


def _name_undated_round(title: Title, day_above: str, is_taken: bool, faults: Faults) -> None:
    outcome = "take" if is_taken else "do not take"
    faults.warn(
        f"The title of round {title.stated['round']} gives no day of play. Its games {outcome} the date above it, "
        f'{day_above}. To give one, write a title such as "Round 2 on 2026-09-08".',
        title.line,
    )
