"""Bytes to text, whatever the encoding and the line ends."""

import codecs
import re
from collections.abc import Iterator

from ledger.errors import BadFile
from ledger.formats import limits
from ledger.formats.faults import Faults, quoted

# UTF-32 comes first, because its mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_HINT = "Give its code page with --encoding (cp1250 is Central European, cp1251 Cyrillic), or save it as UTF-8."
# What other alphabets look like when read as Western European: runs of accents, and symbols inside words.
_NOT_WESTERN = re.compile("[À-ÿ]{4}|[A-Za-z][£¥³¹¼¾¿¯ƒ†‡ˆ‰‹›¢¤¦¨¬¸][a-z]|\ufffd")
_LINE = re.compile(".*\n|.+")


def evident_encoding(data: bytes) -> str | None:
    """The encoding that a byte-order mark shows, or the zero bytes of UTF-16."""
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name
    even, odd = data[0:400:2], data[1:400:2]
    for name, high, low in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        if high.count(0) > len(high) / 2 and low.count(0) <= len(low) / 10:
            return name
    return None


def decode(data: bytes, filename: str, encoding: str | None, faults: Faults) -> str:
    """The text of a file, with each line end as one newline."""
    name = evident_encoding(data) or encoding
    if (name is None and b"\0" in data[:4096].rstrip(b"\0")) or data.startswith((b"%PDF", b"{\\rtf", b"\x1f\x8b")):
        raise _not_text(filename)
    text = _decode_as(data, filename, name) if name else _decode_unlabelled(data, filename, faults)
    # DOS programs end a file with Ctrl-Z, and files that were joined keep a mark in the middle.
    text = text.rstrip("\x1a\0").replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise _not_text(filename)
    if not text or text.isspace():
        raise BadFile(f"{filename} is empty.")
    limits.check(filename, text.count("\n"), limits.MAX_LINES, "lines")
    return text


def lines(text: str) -> Iterator[str]:
    """Lines with their ends, one at a time. `str.splitlines` would also break at characters inside damaged names."""
    return (found[0] for found in _LINE.finditer(text))


def padded_by_characters(line: str, end: int) -> str:
    """Realigns a fixed-width line whose writer counted UTF-8 bytes in the columns before `end`."""
    raw = line.encode(errors="replace")
    return raw[:end].decode(errors="ignore").ljust(end) + raw[end:].decode(errors="ignore")


def unknown_encoding(name: str) -> BadFile:
    return BadFile(f"{quoted(name)} is not a known text encoding. Examples: utf-8, cp1252, cp1250, cp1251.")


def wrong_encoding(filename: str, name: str, line: int | None = None) -> BadFile:
    place = f"{filename}, line {line}," if line else filename
    return BadFile(f"{place} is not valid in the encoding {name.removesuffix('-sig')}. {_HINT}")


def _decode_as(data: bytes, filename: str, name: str) -> str:
    try:
        return data.decode(name)
    except UnicodeDecodeError as error:
        raise wrong_encoding(filename, name, data.count(b"\n", 0, error.start) + 1) from error
    except (LookupError, ValueError) as error:
        raise unknown_encoding(name) from error


def _decode_unlabelled(data: bytes, filename: str, faults: Faults) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        limits.check(filename, max(data.count(b"\n"), data.count(b"\r")), limits.MAX_LINES, "lines")
    # Line by line, since a file that was edited on two machines may hold both encodings.
    decoded, warned = [], False
    for number, raw in enumerate(data.splitlines(keepends=True), 1):
        try:
            decoded.append(raw.decode())
        except UnicodeDecodeError:
            decoded.append(line := raw.decode("cp1252", errors="replace"))
            if _NOT_WESTERN.search(line):
                raise BadFile(
                    f"{filename}, line {number}, is in neither UTF-8 nor the Western European encoding. {_HINT}"
                ) from None
            if not warned:
                warned = True
                faults.warn(_western_warning(line), number)
    return "".join(decoded)


def _western_warning(line: str) -> str:
    word = next((word for word in re.split(r"[ \t,;|]", line) if not word.isascii()), line)
    return (
        f"The file is not UTF-8, so it is read as Western European (cp1252), which gives {quoted(word)}. "
        "If that is wrong, give the code page with --encoding."
    )


def _not_text(filename: str) -> BadFile:
    return BadFile(
        f"{filename} holds binary data, and is neither text nor a spreadsheet. Export it again as text or XLSX."
    )
