"""Writes FIDE's combined list, which has a player's standard, rapid and blitz ratings in one row."""

from collections.abc import Mapping, Sequence
from typing import Literal

from ledger.formats.lists import writers
from ledger.formats.lists.writers import ListSheet, SheetRow

_XML_PREFIXES = {"standard": "", "rapid": "rapid_", "blitz": "blitz_"}
_FIGURE_LABELS = ("SRtng", "SGm", "SK", "RRtng", "RGm", "Rk", "BRtng", "BGm", "BK")

Pools = Mapping[str, SheetRow]  # one player's rows


def write_combined(sheets: Sequence[ListSheet], kind: Literal["txt", "xml"]) -> bytes:
    """`sheets` has one list for each pool in use."""
    by_id: dict[int, dict[str, SheetRow]] = {}
    for sheet in sheets:
        for row in sheet.rows:
            by_id.setdefault(row.id, {})[sheet.pool] = row
    players = [by_id[id] for id in sorted(by_id)]
    if kind == "txt":
        return writers.txt_list(_FIGURE_LABELS, map(_txt_line, players))
    return writers.xml_list(sheets, map(_elements, players))


def _txt_line(pools: Pools) -> str:
    figures = [figure for pool in _XML_PREFIXES for figure in writers.txt_figures(pools.get(pool))]
    return writers.txt_line(_person(pools), figures)


def _elements(pools: Pools) -> dict[str, object]:
    figures: dict[str, object] = {}
    for pool, prefix in _XML_PREFIXES.items():
        figures |= writers.xml_figures(pools.get(pool), prefix)
    return writers.xml_elements(_person(pools), figures)


def _person(pools: Pools) -> SheetRow:
    """A row has only one flag for inactivity, and it describes standard play."""
    return pools.get("standard") or next(iter(pools.values()))._replace(status="active")
