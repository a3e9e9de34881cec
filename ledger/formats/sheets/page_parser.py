"""The tables and the lines of text of a web page, in the order in which a browser shows them.

The page is read as a stream, because a tree of it would take far more memory, and its depth has no bound.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property
from html.parser import HTMLParser

from ledger.errors import BadFile
from ledger.formats import limits

_UNSEEN = {"script", "style", "title", "select", "textarea", "template", "noscript"}
_ENDS_A_LINE = {"br", "p", "div", "li", "hr", "caption", "h1", "h2", "h3", "h4", "h5", "h6"}
_DEEPEST_TABLE = 50
_LONGEST_TAG = 200_000
_PICTURE = re.compile(";base64,[A-Za-z0-9+/=]+")  # written out inside a tag
_PIECE = 100_000


@dataclass(frozen=True)
class Block:
    """A table, or text with one cell for each line."""

    rows: list[list[str]]
    is_preformatted: bool = False
    is_table: bool = False

    @cached_property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)


@dataclass(slots=True)
class _Cell:
    columns: int = 1
    rows: int = 1
    content: list[str | Block] = field(default_factory=list)


@dataclass(slots=True)
class _Table:
    rows: list[list[_Cell]] = field(default_factory=list)
    open_cell: _Cell | None = None


def blocks_of(text: str, filename: str, most_cells: int) -> list[Block]:
    limits.check(filename, text.count("<"), most_cells // 2, "tags")
    parser, text = _Parser(filename, most_cells), _PICTURE.sub("", text)
    try:
        # The parser is never closed, since it then takes quadratic time over tags that do not end.
        for start in range(0, len(text), _PIECE):
            parser.feed(text[start : start + _PIECE])
            if parser.unseen not in ("script", "style"):
                limits.check(filename, len(parser.rawdata), _LONGEST_TAG, "characters in one tag")
    except (AssertionError, ValueError) as error:  # how the library reports broken markup
        raise BadFile(f"{filename} is a damaged web page. Save it again.", cause="damaged-page") from error
    if parser.tables and not parser.has_ended:
        raise BadFile(f"{filename} ends in the middle of a table. Save the page again.", cause="damaged-page")
    while parser.tables:
        parser.close_table()
    return _blocks(parser.page)


class _Parser(HTMLParser):
    def __init__(self, filename: str, most_cells: int) -> None:
        super().__init__()
        self.filename, self.most_cells, self.cells = filename, most_cells, 0
        self.page = _Cell()
        self.tables: list[_Table] = []
        self.preformatted: list[str] | None = None
        self.unseen: str | None = None
        self.has_ended = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self.unseen:
            return
        if tag in _UNSEEN:
            self.unseen = tag
        elif tag in _ENDS_A_LINE:
            self._add("\n")
        elif tag == "pre":
            self.preformatted = []
        elif tag == "table":
            self.tables.append(_Table())
            limits.check(self.filename, len(self.tables), _DEEPEST_TABLE, "tables inside one another")
        elif tag == "tr" and self.tables:
            self.tables[-1].rows.append([])
            self.tables[-1].open_cell = None
        elif tag in ("td", "th") and self.tables:
            self._open_cell(self.tables[-1], dict(attrs))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag != "br":
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if self.unseen:
            self.unseen = None if tag == self.unseen else self.unseen
        elif tag in _ENDS_A_LINE:
            self._add("\n")
        elif tag == "pre" and self.preformatted is not None:
            lines, self.preformatted = "".join(self.preformatted).strip("\n").split("\n"), None
            self._count(len(lines))
            self._current().content.append(Block([[line] for line in lines], is_preformatted=True))
        elif tag == "table" and self.tables:
            self.close_table()
        elif tag in ("td", "th", "tr") and self.tables:
            self.tables[-1].open_cell = None
        elif tag in ("body", "html"):
            self.has_ended = True

    def handle_data(self, data: str) -> None:
        if not self.unseen:
            self._add(data.replace("\n", " ") if self.preformatted is None else data)

    def close_table(self) -> None:
        rows = [row for row in self.tables.pop().rows if row]
        cells = [cell for row in rows for cell in row]
        content = self._current().content
        if any(isinstance(part, Block) and len(part.rows) > 1 for cell in cells for part in cell.content):
            # It only lays out the page, so its cells stand one below the other.
            content += [block for cell in cells for block in _blocks(cell)]
        elif rows:
            content.append(Block(self._grid(rows), is_table=True))

    def _open_cell(self, table: _Table, attrs: dict[str, str | None]) -> None:
        table.open_cell = _Cell(_span(attrs.get("colspan")), _span(attrs.get("rowspan")))
        self._count(table.open_cell.columns)
        table.rows = table.rows or [[]]
        table.rows[-1].append(table.open_cell)

    def _grid(self, rows: list[list[_Cell]]) -> list[list[str]]:
        """As in a workbook, a cell that is merged downwards belongs to each of its rows."""
        grid: list[dict[int, str]] = [{} for _ in rows]
        for top, row in enumerate(rows):
            left = 0
            for cell in row:
                while left in grid[top]:
                    left += 1
                text, covered = _text(cell), grid[top : top + cell.rows]
                self._count((len(covered) - 1) * (left + cell.columns + len(text) // 20))
                for texts in covered:
                    texts |= dict.fromkeys(range(left, left + cell.columns), "") | {left: text}
        return [[texts.get(at, "") for at in range(max(texts) + 1)] for texts in grid]

    def _add(self, text: str) -> None:
        (self._current().content if self.preformatted is None else self.preformatted).append(text)

    def _current(self) -> _Cell:
        """Text in a table and outside its cells, such as a caption, is shown above the table."""
        return next((table.open_cell for table in reversed(self.tables) if table.open_cell), self.page)

    def _count(self, cells: int) -> None:
        self.cells += cells
        limits.check(self.filename, self.cells, self.most_cells, "cells")


def _span(stated: str | None) -> int:
    return int(found[0]) if (found := re.match("[1-9][0-9]{0,3}", stated or "")) else 1


def _text(cell: _Cell) -> str:
    """A table of one row inside a cell, such as a flag beside a name, is part of the cell's text."""
    parts = (part if isinstance(part, str) else f" {' '.join(part.rows[0])} " for part in cell.content)
    return " ".join("".join(parts).split())


def _blocks(cell: _Cell) -> list[Block]:
    blocks: list[Block] = []
    pieces: list[str] = []
    for part in (*cell.content, Block([])):
        if isinstance(part, str):
            pieces.append(part)
        else:
            lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
            blocks += [Block([[line] for line in lines if line]), part]
            pieces = []
    return [block for block in blocks if block.rows]
