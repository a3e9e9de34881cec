"""What the titles above a match card's boards say: the teams, the round and the day."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from ledger.formats import dates
from ledger.formats.faults import Faults, quoted
from ledger.formats.sheets import columns

TEAMS = ("home_team", "away_team")
TEAM_LABELS = {"home": "home_team", "hometeam": "home_team", "away": "away_team", "awayteam": "away_team"}
_OTHER_LABELS = {"date", "played", "time", "venue", "division", "match", "arbiter", "captain"}
_WORDS_OF_A_TITLE = {*TEAM_LABELS, *_OTHER_LABELS, "team", "v", "vs", "versus", "on", ""}
_ROUND = re.compile(r"\b(?:(?:round|runde|ronde|ronda):? ([0-9]{1,4})|([0-9]{1,4})\. ?(?:round|runde))\b", re.I)
_DATE = re.compile(
    r"[0-9]{1,4}([-./])\w{1,9}\1[0-9]{1,4}|[0-9]{1,2}\w{0,2} [^\W\d]{3,9},? [0-9]{4}(?![-./][0-9]+[-./])"
    r"|(?i:(?<=date )|(?<=date: ))[0-9]{5}\b"  # a spreadsheet's day number
)
_WHEN_WRITTEN = re.compile(r"\b(?:last update|updated|exported|printed|generated|created)\b:?\s?.*", re.I)
_NEW_LINE = re.compile(r"(?<!:)\n(?=.{4})")  # not one that only wraps a label's value, or a team's letter
_VERSUS = re.compile(r"(?:.*: )?(.+?) (?:v|vs|versus)\.? (.+)", re.I)
_LONGEST_TITLE, _MOST_TITLE_LINES = 300, 10


def read_title(filled: Sequence[str]) -> dict[str, str]:
    """What a row such as `Round 3 on 2026/09/08`, `Harbour v Hill` or `Home team: Harbour` says."""
    found = {}
    cells = [cell[:_LONGEST_TITLE] for cell in filled]
    lines = [_one_line(line) for cell in cells for line in (_NEW_LINE.split(cell) if ":" in cell else [cell])]
    for label, value in pairwise(piece for line in lines for piece in line.split(": ", 1)):
        if column := TEAM_LABELS.get(columns.key(label)):
            found[column] = value
    text = _one_line(_WHEN_WRITTEN.sub("", " ".join(cells)[:_LONGEST_TITLE]))
    if round := _ROUND.search(text):
        found["round"] = round[1] or round[2]
    if day := next((match[0] for match in _DATE.finditer(_ROUND.sub("", text)) if dates.is_date(match[0])), None):
        found["date"] = day
    # The teams may have a line of their own in a cell, or their names may be wrapped.
    own = [_one_line(line) for cell in cells if "\n" in cell for line in _NEW_LINE.split(cell)][:_MOST_TITLE_LINES]
    return found | next(filter(None, (_opposed_teams(line, day) for line in [*own, text])), {})


def _opposed_teams(line: str, day: str | None) -> dict[str, str]:
    rest = re.sub(rf"(?:\b(?:on|date):? )?{re.escape(day)}" if day else "$^", "", _ROUND.sub("", line), flags=re.I)
    versus = _VERSUS.fullmatch(rest.strip(" ,:;-"))
    return {"home_team": versus[1].strip(" ,"), "away_team": versus[2].strip(" ,")} if versus else {}


def name_doubtful_teams(filled: Sequence[str], title: Mapping[str, str], line: int, faults: Faults) -> None:
    """A line break may wrap a team's name, or begin a line about something else."""
    teams = [title[column] for column in TEAMS if column in title]
    for cell in (cell[:_LONGEST_TITLE] for cell in filled if "\n" in cell):
        text, loose = _one_line(cell), []
        unmet = [columns.key(word) for taken in (*teams, title.get("date", "")) for word in taken.split()]
        for word in _ROUND.sub("", text).split():
            if columns.key(word) in unmet:
                unmet.remove(columns.key(word))
            elif columns.key(word) not in _WORDS_OF_A_TITLE:
                loose.append(word)
        for word in loose:
            if any(f"{team} {word}" in text or f"{word} {team}" in text for team in teams):
                faults.warn_once(
                    f"The title has a line break, and {quoted(word)} is not taken for part of a team's name. "
                    "If it is, write that name on one line.",
                    line,
                )


def _one_line(text: str) -> str:
    return " ".join(text.split())
