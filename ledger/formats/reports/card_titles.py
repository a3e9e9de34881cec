"""What the titles above a match card's boards say: the teams, the round and the day."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ledger.common.text import words
from ledger.formats import dates
from ledger.formats.faults import Faults, quoted
from ledger.formats.reports import title_days
from ledger.formats.reports.team_matches import team_key
from ledger.formats.reports.title_days import DATE, WEEKDAY
from ledger.formats.sheets import columns

TEAMS = ("home_team", "away_team")
TEAM_LABELS = {"home": "home_team", "hometeam": "home_team", "away": "away_team", "awayteam": "away_team"}
_ROUND = re.compile(r"\b(?:(?:round|runde|ronde|ronda):? ([0-9]{1,4})|([0-9]{1,4})\. ?(?:round|runde))\b", re.I)
_WHEN_WRITTEN = re.compile(r"\b(?:last update|updated|exported|printed|generated|created)\b:?\s?.*", re.I)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_LABELLED_DAY = re.compile(rf"\b(?:date|played|on):? (?:{WEEKDAY}[.,]? )?(?:{_MONTH}\.? )?[0-9]", re.I)
_NEW_LINE = re.compile(r"(?<!:)\n(?=.{4})")  # not one that only wraps a label's value, or a team's letter
_BEFORE_A_TEAMS_LETTER = re.compile(r"\n(?=\w$)", re.MULTILINE)
_EMPTY_BRACKETS = re.compile(r"\([ ,]*\)")
_VERSUS = re.compile(r"(?:.*: )?(.+?) (?:v|(?i:vs|versus))\.? (.+)")
_CAPITAL_VERSUS = re.compile(r"(?:.*: )?(.+?) V\.? (.+)")
_END_OF_A_NAME = re.compile(
    r"\b(?:(?:home|away)(?:\steam)?|date|played|time|venue|division|match|arbiter|captain):|:\s"
    rf"|\b(?:played on|on|date|division|{WEEKDAY}[.,]?)\s(?=[0-9])|\s(?-i:v|vs|versus)\.?\s",
    re.I,
)
_MORE_THAN_A_NAME = re.compile(
    rf"[,:;—|@\[]|\(..[^)]| [-–] |[0-9½] ?[-–/] ?[0-9½]|{WEEKDAY}$|\b(?:div|division|league)\b", re.I
)
_LONGEST_TITLE, _MOST_TITLE_LINES = 300, 10


class Title(NamedTuple):
    line: int
    cells: Sequence[str]  # the filled ones
    stated: dict[str, str]  # by a match card's column
    is_day_in_doubt: bool


def read_title(line: int, filled: Sequence[str]) -> Title | None:
    """A row such as `Round 3 on 2026/09/08`, `Harbour v Hill` or `Home team: Harbour`."""
    cells = [cell[:_LONGEST_TITLE] for cell in filled]
    stated = _labelled_teams(cells)
    # A capital V may be part of a name, as in King Edward V School.
    patterns = [_VERSUS] if stated else [_VERSUS, _CAPITAL_VERSUS]
    text = _one_line(_WHEN_WRITTEN.sub("", " ".join(cells)[:_LONGEST_TITLE]))
    if round := _ROUND.search(text):
        stated["round"] = round[1] or round[2]
    rest = _ROUND.sub("", text)
    day = title_days.day_of_play(rest)
    # The teams may have a cell or a line of their own, or their names may be wrapped.
    own = [part for cell in cells for part in _NEW_LINE.split(_WHEN_WRITTEN.sub("", cell))][:_MOST_TITLE_LINES]
    parts = [_without_round_and_day(_one_line(part), day) for part in [*own, text]]
    if versus := next(filter(None, (pattern.fullmatch(part) for pattern in patterns for part in parts)), None):
        stated |= {"home_team": versus[1].strip(" ,"), "away_team": versus[2].strip(" ,")}
    if day:
        return Title(line, cells, stated | {"date": day}, not title_days.is_sure(rest, names_a_match=bool(stated)))
    return Title(line, cells, stated, is_day_in_doubt=False) if stated else None


def mentions_a_date(cells: Sequence[str]) -> bool:
    """Whether it can be read or not. When the card was printed does not count."""
    text = _ROUND.sub("", _WHEN_WRITTEN.sub("", _one_line(" ".join(cells))[:_LONGEST_TITLE]))
    return bool(DATE.search(text) or _LABELLED_DAY.search(text))


def _labelled_teams(cells: Sequence[str]) -> dict[str, str]:
    lines = [_one_line(line) for cell in cells for line in (_NEW_LINE.split(cell) if ":" in cell else [cell])]
    pairs = pairwise(piece for line in lines for piece in line.split(": ", 1))
    return {column: value for label, value in pairs if (column := TEAM_LABELS.get(columns.key(label)))}


def _without_round_and_day(line: str, day: str | None) -> str:
    when = rf"(?:\b(?:on|date):? (?:{WEEKDAY}[.,]? )?)?{re.escape(day)}" if day else "$^"
    rest = _EMPTY_BRACKETS.sub("", re.sub(when, "", _ROUND.sub("", line), flags=re.I))
    return rest.lstrip().removeprefix(". ").strip(" ,:;-–—|")


def name_doubts(titles: Sequence[Title], earlier: Mapping[str, str], stated: Mapping[str, str], faults: Faults) -> None:
    """`titles` stand between two boards. `stated` holds below them, and `earlier` above, if the match is the same."""
    sure_days = {title.stated.get("date") for title in titles if not title.is_day_in_doubt}
    is_round_dated = any("round" in title.stated and "date" in title.stated for title in titles)
    for title in titles:
        kept = {column: text for column, text in title.stated.items() if stated.get(column) == text}
        written = " ".join(title.cells)
        if not all(agree(column, earlier.get(column, text), text) for column, text in kept.items()):
            faults.warn(
                f"{quoted(written)} is taken for a title that overrules what is above it. "
                "If it does not hold for the boards below it, delete it.",
                title.line,
            )
        elif "date" in kept and kept["date"] not in sure_days:
            doubt = f"The day of play is read from {quoted(written)}, as {kept['date']}."
            faults.warn(f"{doubt} If that is wrong, take that date out.", title.line)
        for team in (kept[column] for column in TEAMS if column in kept):
            if _is_in_doubt(team, title):
                faults.warn_once(
                    f"A team's name is read as {quoted(team)}. If that is wrong, take the teams out of the title, "
                    'and give each a row such as "Home team: Harbour".',
                    title.line,
                )
        # A round's own date may overrule a doubtful one, such as the first of an event's dates.
        is_passed_over = title.is_day_in_doubt and is_round_dated and "round" not in title.stated
        earlier = {
            **earlier,
            **{key: text for key, text in title.stated.items() if key != "date" or not is_passed_over},
        }


def agree(column: str, one: str, other: str) -> bool:
    if column == "date":
        return any(dates.read(one, order) == day for order in dates.ORDERS if (day := dates.read(other, order)))
    return team_key(one) == team_key(other) if column in TEAMS else one.lstrip("0") == other.lstrip("0")


def _is_in_doubt(team: str, title: Title) -> bool:
    """A line break or an unquoted comma may be within a name or after it, and a title may go on after a name."""
    cells = [_BEFORE_A_TEAMS_LETTER.sub(" ", _WHEN_WRITTEN.sub("", cell)) for cell in title.cells]
    if not any(team in _one_line(line) for cell in cells for line in cell.split("\n")):
        return True
    if team in _labelled_teams(cells).values():
        may_be_both = " V " in team and "team" not in words(" ".join(cells))
        return may_be_both or any(_adjoins_a_line(team, cell) for cell in cells)
    return bool(_MORE_THAN_A_NAME.search(team)) or _adjoins_a_line(team, "\n".join(cells)[:_LONGEST_TITLE])


def _adjoins_a_line(team: str, text: str) -> bool:
    """No round, date or label stands between the name and the words of another line."""
    stretches = DATE.sub("\0", _END_OF_A_NAME.sub("\0", _ROUND.sub("\0", text))).split("\0")
    return any("\n" in stretch.strip(" \n,:;-–") and set(words(team)) <= set(words(stretch)) for stretch in stretches)


def _one_line(text: str) -> str:
    return " ".join(text.split())
