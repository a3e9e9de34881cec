"""FIDE's downloads, as TXT, XML or ZIP. They hold over a million players, and so are read in pieces."""

import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from typing import IO

from ledger.common.progress import Progress, silent
from ledger.errors import BadFile
from ledger.formats import archives, decoding, fields, files, limits
from ledger.formats.faults import Faults, in_file_order
from ledger.formats.lists import fide_txt, fide_xml
from ledger.formats.lists.fide_txt import Keep
from ledger.formats.sheets.reader import TableRow
from ledger.formats.values import Fault, Sex

POOLS = ("standard", "rapid", "blitz")
_FILE_NAME = re.compile(r"(standard|rapid|blitz)_(?:[a-z]{3}[0-9]{2}frl|rating_list)")
_PIECE = 16 * limits.MEGABYTE


@dataclass(frozen=True, slots=True)
class FidePlayer:
    id: int
    name: str | None
    federation: str | None
    birth_year: int | None
    sex: Sex | None
    title: str | None
    womens_title: str | None
    ratings: Mapping[str, int | None]  # for each pool that the file has; None is unrated


@dataclass(frozen=True, slots=True)
class FideDownload:
    players: Mapping[int, FidePlayer]
    warnings: tuple[Fault, ...]


def read_fide_players(
    source: files.Source,
    wanted: Set[int],
    *,
    pool: str | None = None,
    encoding: str | None = None,
    progress: Progress = silent,
) -> FideDownload:
    """The wanted players. A file with one rating is of `pool`, or else of the pool in its name, or else standard."""
    faults, ids = Faults(), {str(id) for id in wanted}
    with (
        files.reading(source) as packed,
        archives.content(packed, files.name_of(source), limits.MAX_FILE_BYTES) as (file, name),
    ):
        size, seen = len(source.data) if isinstance(source, files.Upload) else source.stat().st_size, 0

        def keep(id: str) -> bool:
            nonlocal seen
            if (seen := seen + 1) % 10_000 == 0:
                progress(packed.tell(), size)
            return id.strip().lstrip("0") in ids

        rows = read_rows(file, name, encoding, faults, keep)
        players = [_player(row, pool or pool_named(name) or "standard", faults) for row in rows or ()]
    if not seen:
        raise BadFile(f"{name} is not one of FIDE's rating lists. Give the TXT, XML or ZIP as it was downloaded.")
    faults.refuse_errors(name)
    return FideDownload({player.id: player for player in players}, in_file_order(faults.warnings))


def pool_named(filename: str) -> str | None:
    return found[1] if (found := _FILE_NAME.search(filename.lower())) else None


def read_rows(
    file: IO[bytes], filename: str, encoding: str | None, faults: Faults, keep: Keep = lambda id: True
) -> Iterator[TableRow] | None:
    """None if the file is in none of FIDE's layouts. A combined list has cells such as `rapid_rating`."""
    is_xml = fide_xml.is_xml(file.read(400))
    file.seek(0)
    if is_xml:
        return fide_xml.read_rows(iter(lambda: file.read(limits.MEGABYTE), b""), filename, encoding, keep)
    return fide_txt.read_rows(_lines(file, filename, encoding, faults), filename, faults, keep)


def _lines(file: IO[bytes], filename: str, encoding: str | None, faults: Faults) -> Iterator[str]:
    before, warned = 0, False
    while piece := file.read(_PIECE) + file.readline(limits.MAX_ROW_LENGTH):
        if before and piece.isspace():
            continue
        found = Faults()
        text = decoding.decode(piece, filename, encoding, found)
        if found.warnings and not warned:
            warned = True
            faults.warn(found.warnings[0].message, before + (found.warnings[0].line or 0))
        before += text.count("\n")
        limits.check(filename, before, limits.MAX_LIST_PLAYERS, "lines")
        yield from decoding.lines(text)


def _player(row: TableRow, pool: str, faults: Faults) -> FidePlayer:
    line, cells = row
    columns = {pool: "rating"} if "rating" in cells else {name: f"{name}_rating" for name in POOLS}
    return FidePlayer(
        id=int(cells["id"]),
        name=faults.optional(fields.name, cells["name"], line),
        federation=faults.optional(fields.federation, cells["federation"], line),
        birth_year=faults.optional(fields.birth_year, cells["birth_year"], line),
        sex=faults.optional(fields.sex, cells.get("sex", ""), line),
        title=faults.optional(fields.title, cells.get("title", ""), line),
        womens_title=faults.optional(fields.title, cells.get("womens_title", ""), line),
        ratings={name: faults.needed(fields.rating, cells[at], line) for name, at in columns.items() if at in cells},
    )
