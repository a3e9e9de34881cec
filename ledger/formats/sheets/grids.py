"""A file's cells as they stand, for tables whose meaning lies in their shape and not only in their headings."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import islice

from ledger.formats import decoding, limits

SEPARATORS = ",;\t|"
MOST_TITLE_ROWS = 100
SUMMARY = re.compile(r"(?:grand |sub)?totals?:?|average:?", re.IGNORECASE)
Row = tuple[int, list[str]]  # the number that an editor shows, and the cells
Lines = Iterator[Row]
Grid = Callable[[], Lines]  # gives them anew for each reader that asks

_NUMBERED = re.compile(r" *[0-9]{1,5}\.? ")
_HEADER = re.compile(r"[^,;\t|]{0,30}\b(?:name|player) [^,;\t|]*[ a-z]1\b[^,;\t|]*$", re.IGNORECASE)
_WIDEST = 1_000
_LONGEST_CELL = 2_000  # of those with a line break


def of_text(text: str) -> list[Grid]:
    """Each way in which the text could be cut into cells."""
    cut = (partial(separated, unpadded(text, mark), mark) for mark in SEPARATORS if mark in text)
    return [*cut, partial(_aligned, text)]


def unpadded(text: str, separator: str) -> str:
    """A spreadsheet program that took each line for one cell may have ended the lines with its own separator."""
    ended = f"{text}\n"
    padding = "".join(mark for mark in SEPARATORS if mark != separator and ended.count(f"{mark}\n") > 1)
    if not padding:
        return text
    quoted_cell = rf'(?<![^{separator}\n]) ?(?:"[^"]*"){{1,1000}}'
    return re.sub(rf"({quoted_cell})|(?<![{padding}])[{padding}]+$", r"\1", text, flags=re.MULTILINE)


def separated(text: str, separator: str) -> Lines:
    """Each row by itself, so that a stray quotation mark in a title cannot hide the header."""
    number = 1
    for row in _row_pattern(separator).finditer(text):
        lines = list(decoding.lines(row[0][:50_000].removesuffix("\n"))) or [""]
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            yield number, cells
        number += row[0].count("\n")


@cache
def _row_pattern(separator: str) -> re.Pattern[str]:
    """A row is a line, unless a quoted cell has a line break. A stray or a ditto mark joins no lines."""
    mark = re.escape(separator)
    opening_quote = rf'(?:(?<![^{mark}\n])|(?<={mark} ))"(?![{mark}\n])'
    closing_quote = rf'(?<!{mark})"(?![^{mark}\n])'
    # Where a line has two separators and no space after the first, the marks enclose further rows.
    inner_mark = rf'{mark}(?=\s|[^"{mark}\n]*["\n])'
    quoted_cell = rf'{opening_quote}(?:[^"{mark}]|""|{inner_mark}){{0,{_LONGEST_CELL}}}{closing_quote}'
    # The bound on the repeats saves memory.
    return re.compile(rf'(?!\Z)(?:[^"\n]+|{quoted_cell}|"){{0,{limits.MAX_COLUMNS}}}.*\n?')


def _aligned(text: str) -> Lines:
    """Numbered rows that are laid out with spaces, and the header above them, cut where all of them have a gap."""
    lines = ((number, line.rstrip()[:_WIDEST]) for number, line in enumerate(decoding.lines(text), 1))
    opening = islice(lines, MOST_TITLE_ROWS)
    header = next((line for line in opening if _HEADER.match(line[1])), None)
    if header:
        table = [header, *(line for line in lines if _NUMBERED.match(line[1]))]
        starts = _column_starts([line for _, line in table])
        for number, line in table:
            yield number, [line[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _column_starts(lines: Sequence[str]) -> list[int]:
    filled = {position for line in lines for position, letter in enumerate(line) if letter != " "}
    outline = "".join("x" if position in filled else " " for position in range(_WIDEST))
    # A piece without a heading is the rest of a name, unless it follows the first column: there it is a title.
    pieces = enumerate(re.finditer("x+", outline))
    return [piece.start() for index, piece in pieces if index < 2 or lines[0][piece.start() : piece.end()].strip()]
