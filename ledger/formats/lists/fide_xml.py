"""FIDE's XML rating lists, read as a stream because the full list is hundreds of megabytes."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

from ledger.errors import BadFile
from ledger.formats import decoding, limits
from ledger.formats.lists.fide_txt import Keep
from ledger.formats.sheets.reader import TableRow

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
_COMBINED_FIGURES = {"standard_rating": "rating", "standard_k": "k"}
_COMBINED_FIGURES |= {name: name for name in ("rapid_rating", "rapid_k", "blitz_rating", "blitz_k")}
_MOST_ELEMENTS = 1_000  # inside one player, or inside one another


def is_xml(data: bytes) -> bool:
    return data[:400].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")  # after any byte-order mark


def read_rows(pieces: Iterator[bytes], filename: str, encoding: str | None, keep: Keep) -> Iterator[TableRow]:
    for line, values in _players(pieces, filename, encoding, keep):
        cells = {column: values.get(element, "") for column, element in _ELEMENTS.items()}
        is_combined = "rapid_rating" in values or "blitz_rating" in values
        figures = _COMBINED_FIGURES if is_combined else {"rating": "rating", "k": "k"}
        yield TableRow(line, cells | {column: values.get(element, "") for column, element in figures.items()})


class _Players:
    """Takes the parser's events, and keeps each wanted player as a line number and the text of its elements."""

    def __init__(self, parser: Any, filename: str, keep: Keep) -> None:
        self.parser, self.filename, self.keep = parser, filename, keep
        self.finished: list[TableRow] = []
        self.values: dict[str, str] = {}
        self.text: list[str] = []
        self.line = self.depth = 0
        self.tag = ""  # of a player, as this file writes it
        parser.ordered_attributes, parser.DefaultHandlerExpand = False, None
        self.listen(self.start, self.text.append, self.end)

    def listen(self, start: Any, text: Any, end: Any) -> None:
        self.parser.StartElementHandler, self.parser.EndElementHandler = start, end
        self.parser.CharacterDataHandler = text

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.text.clear()
        self.depth += 1
        limits.check(self.filename, self.depth, _MOST_ELEMENTS, "nested elements")
        if _local_name(tag) == "player":
            self.line, self.tag = self.parser.CurrentLineNumber, tag
            self.values = {name.lower(): value.strip() for name, value in attributes.items()}

    def end(self, tag: str) -> None:
        self.depth -= 1
        name = _local_name(tag)
        if name == "player":
            if self.keep(self.values.get("fideid", "")):
                self.finished.append(TableRow(self.line, self.values))
            self.values = {}
        else:
            self.values[name] = "".join(self.text).strip()
            if name == "fideid" and not self.keep(self.values[name]):
                self.listen(None, None, self.pass_over)  # most of the time would go on unwanted players

    def pass_over(self, tag: str) -> None:
        if tag == self.tag:
            self.depth -= 1
            self.listen(self.start, self.text.append, self.end)


@lru_cache(maxsize=256)
def _local_name(tag: str) -> str:
    return tag.rpartition("}")[2].lower()


def _players(pieces: Iterator[bytes], filename: str, encoding: str | None, keep: Keep) -> Iterator[TableRow]:
    from xml.parsers.expat import ErrorString, ExpatError

    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser

    # The guards against entities sit on the inner parser, which is used directly because it knows line numbers.
    # It also reads the encoding, which XML declares.
    parser = DefusedXMLParser(encoding=encoding and decoding.known_encoding(encoding)).parser
    players = _Players(parser, filename, keep)
    try:
        for piece in chain([next(pieces, b"").lstrip()], pieces):
            parser.Parse(piece, False)
            limits.check(filename, len(players.values), _MOST_ELEMENTS, "elements for a player")
            yield from players.finished
            players.finished.clear()
        parser.Parse("", True)
        yield from players.finished
    except DefusedXmlException as error:
        raise BadFile(f"{filename} declares XML entities, which are never expanded. FIDE's lists have none.") from error
    except ExpatError as error:
        raise BadFile(
            f"{filename}, line {error.lineno}: the XML is damaged or cut short ({ErrorString(error.code)}).",
            cause="damaged-xml",
        ) from error
    except (LookupError, ValueError) as error:
        raise BadFile(f"{filename} is in an encoding that cannot be read as XML. Save it as UTF-8.") from error
