"""Bytes to text, and text to lines."""

import codecs
import logging
import re
from collections.abc import Iterator

from ledger.errors import BadFile
from ledger.formats import limits
from ledger.formats.faults import Faults, quoted
from ledger.messages import Message

_LINE = re.compile(".*\n|.+")
_ACCENTED = re.compile("[^\x00-\x7f\xa0¼½¾–—]")
_BETWEEN_CELLS = re.compile(r'[\n\t;|"]|,(?! )|  ')

# The library's own note on replaced characters would stand beside our warning.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def decode(
    data: bytes,
    filename: str,
    encoding: str | None,
    faults: Faults,
    only_utf8: bool = False,
    declared: str | None = None,
) -> str:
    """The text of a file, with each line end as one newline. A byte-order mark overrides `encoding`.

    `declared` is what a web page says of itself. An editor that saves it as UTF-8 leaves that as it was.
    """
    from bs4 import UnicodeDammit

    expected = known_encoding(encoding or "utf-8")
    read = UnicodeDammit(data, user_encodings=[expected, "utf-8", declared or "utf-8", "windows-1252"])
    # DOS programs end a file with Ctrl-Z, and files that were joined keep a mark in the middle.
    text = (read.unicode_markup or "").rstrip("\x1a\0").replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise BadFile(f"{filename} is not a text file.", cause="not-text")
    if not text or text.isspace():
        raise BadFile(f"{filename} is empty.")
    limits.check(filename, text.count("\n"), limits.MAX_LINES, "lines")
    if read.contains_replacement_characters:
        sample, line = _sample(text, text.find("\ufffd"))
        doubt = f"Some characters could not be read, as in {sample}."
    elif read.original_encoding == "windows-1252" and expected != "cp1252" and declared != "windows-1252":
        sample, line = _sample(text, found.start() if (found := _ACCENTED.search(text)) else 0)
        doubt = f"The file is not {expected.upper()}, so it is read as Western European (cp1252), which gives {sample}."
    else:
        return text
    faults.warn(Message(doubt, cause="not-utf-8" if only_utf8 else "encoding-in-doubt"), line)
    return text


def known_encoding(name: str) -> str:
    """Python's own name for a text encoding."""
    try:
        "".encode(name)
    except (LookupError, ValueError) as error:
        raise BadFile(f"{quoted(name)} is not a known text encoding. Examples: utf-8, cp1252, cp1250.") from error
    return codecs.lookup(name).name


def lines(text: str) -> Iterator[str]:
    """Lines with their ends, one at a time. `str.splitlines` would also break at characters inside damaged names."""
    return (found[0] for found in _LINE.finditer(text))


def padded_by_characters(line: str, end: int) -> str:
    """Realigns a fixed-width line whose writer counted UTF-8 bytes in the columns before `end`."""
    raw = line.encode(errors="replace")
    return raw[:end].decode(errors="ignore").ljust(end) + raw[end:].decode(errors="ignore")


def _sample(text: str, position: int) -> tuple[str, int]:
    """The name around a position, and its line."""
    before = _BETWEEN_CELLS.split(text[max(position - 25, 0) : position])[-1]
    after = _BETWEEN_CELLS.split(text[position : position + 25])[0]
    return quoted((before + after).lstrip("0123456789")), text.count("\n", 0, position) + 1
