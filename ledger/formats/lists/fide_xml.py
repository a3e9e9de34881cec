"""FIDE's XML rating lists, read as a stream because the full list is hundreds of megabytes."""

import re
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO, TextIOWrapper
from typing import Any

from ledger.errors import BadFile
from ledger.formats import decoding, limits
from ledger.formats.sheets.reader import Row

_ELEMENTS = {
    "id": "fideid",
    "name": "name",
    "federation": "country",
    "sex": "sex",
    "title": "title",
    "womens_title": "w_title",
    "birth_year": "birthday",
    "status": "flag",
}
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")
_PIECE = 1_000_000
_MOST_ELEMENTS = 1_000  # inside one player, or inside one another


def is_xml(data: bytes) -> bool:
    return data[:400].decode(decoding.evident_encoding(data) or "utf-8", errors="ignore").lstrip().startswith("<")


def read_rows(data: bytes, filename: str, pool: str, encoding: str | None) -> Iterator[Row]:
    for line, values in _players(data, filename, encoding):
        is_combined = "rapid_rating" in values or "blitz_rating" in values
        prefix = f"{pool}_" if is_combined and pool != "standard" else ""
        if is_combined and pool not in ("standard", "rapid", "blitz"):
            raise BadFile(f"{filename} has no {pool} ratings.")
        cells = {column: values.get(element, "") for column, element in _ELEMENTS.items()}
        cells["rating"], cells["k"] = values.get(f"{prefix}rating", ""), values.get(f"{prefix}k", "")
        yield Row(line, cells)


class _Players:
    """Takes the parser's events, and keeps each finished player as a line number and the text of its elements."""

    def __init__(self, parser: Any, filename: str) -> None:
        self.parser, self.filename = parser, filename
        self.finished: list[Row] = []
        self.values: dict[str, str] = {}
        self.text: list[str] = []
        self.line = self.depth = 0
        parser.ordered_attributes = False
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler = self.text.append

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.text.clear()
        self.depth += 1
        if self.depth > _MOST_ELEMENTS:
            limits.check(self.filename, self.depth, _MOST_ELEMENTS, "nested elements")
        if _local_name(tag) == "player":
            self.line = self.parser.CurrentLineNumber
            self.values = {name.lower(): value.strip() for name, value in attributes.items()}

    def end(self, tag: str) -> None:
        self.depth -= 1
        name = _local_name(tag)
        if name == "player":
            self.finished.append(Row(self.line, self.values))
            self.values = {}
        else:
            self.values[name] = "".join(self.text).strip()


@lru_cache(maxsize=256)
def _local_name(tag: str) -> str:
    return tag.rpartition("}")[2].lower()


def _players(data: bytes, filename: str, encoding: str | None) -> Iterator[Row]:
    from xml.parsers.expat import ErrorString, ExpatError

    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser

    # The guards against entities sit on the inner parser, which is used directly because it knows line numbers.
    parser = DefusedXMLParser().parser
    players = _Players(parser, filename)
    try:
        for piece in _pieces(data, filename, encoding):
            parser.Parse(piece, False)
            limits.check(filename, len(players.values), _MOST_ELEMENTS, "elements for a player")
            yield from players.finished
            players.finished.clear()
        parser.Parse("", True)
        yield from players.finished
    except DefusedXmlException as error:
        raise BadFile(f"{filename} declares XML entities, which are never expanded. FIDE's lists have none.") from error
    except ExpatError as error:
        cause = ErrorString(error.code)
        raise BadFile(f"{filename}, line {error.lineno}: the XML is damaged or cut short ({cause}).") from error


def _pieces(data: bytes, filename: str, encoding: str | None) -> Iterator[str]:
    declared = _DECLARED.match(data[:400])
    # A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    stated = declared[1].decode() if declared and b"16" not in declared[1] else "utf-8"
    name = decoding.evident_encoding(data) or encoding or stated
    try:
        stream = TextIOWrapper(BytesIO(data), name)
        piece = stream.read(_PIECE).lstrip()
        while piece:
            piece.encode()  # the parser takes no half of a surrogate pair
            yield piece
            piece = stream.read(_PIECE)
    except UnicodeError as error:
        raise decoding.wrong_encoding(filename, name) from error
    except (LookupError, ValueError) as error:
        raise decoding.unknown_encoding(name) from error
