"""US Chess prints a crosstable with two lines for each player. They are joined into the rows of an ordinary one."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from ledger.formats.sheets.grids import Lines

_SIGNATURE = re.compile(r"\bNum\s{0,9}\|.{0,40}Pre\s?->\s?Post", re.IGNORECASE)
_ID_AND_RATING = re.compile(r"([0-9]{1,12})? */? *(?:[A-Z]{1,2}: *([0-9]+|Unrated))?", re.IGNORECASE)
_HEADINGS = ["No", "Name", "ID", "Rating", "Total"]
_SCORES = {"W": "1", "D": "=", "L": "0", "X": "+", "F": "-"}


def is_us_crosstable(text: str) -> bool:
    return _SIGNATURE.search(text) is not None


def joined_rows(lines: Lines) -> Lines:
    """`lines` are cut at the bars."""
    for line, first, second in _pairs(lines):
        if first[0].lower() == "pair":
            yield line, [*_HEADINGS, *filter(None, second[3:])]
        else:
            found = _ID_AND_RATING.match("".join(second[1:2]))
            id, rating = found.groups("") if found else ("", "")
            yield line, [*first[:2], id, rating, first[2], *_results(first[3:], second[3:])]


def _pairs(lines: Lines) -> Iterator[tuple[int, list[str], list[str]]]:
    """A third line, with the rating of another pool, is passed over."""
    opening: tuple[int, list[str]] | None = None
    for line, raw in lines:
        cells = [" ".join(cell.split()) for cell in raw]
        is_first = len(cells) > 3 and (cells[0].isdigit() or cells[0].lower() == "pair")
        if opening and any(cells):
            yield *opening, [] if is_first else cells
            opening = None
        if is_first:
            opening = line, cells
    if opening:
        yield *opening, []


def _results(results: list[str], colours: list[str]) -> list[str]:
    if "*" in results:  # a round-robin, with a column for each opponent
        return [_SCORES.get(result[:1], "" if result[:1] == "U" else result) for result in results]
    cells = zip_longest(results, colours[: len(results)], fillvalue="")
    return [f"{result} ({colour})" if colour and result[:1] in ("W", "D", "L") else result for result, colour in cells]
