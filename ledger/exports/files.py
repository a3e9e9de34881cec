"""A list as the bytes of a file, and that file's name."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import date
from operator import attrgetter
from typing import Literal, get_args

from ledger.decisions.desk import View
from ledger.errors import Refusal
from ledger.exports.privacy import without_private_details
from ledger.formats.list_writers import ListSheet, SheetRow, write_list
from ledger.plain import plain
from ledger.projections.register import IdKind
from ledger.queries.lists import RatingList, rating_list
from ledger.rules.editions import Pool
from ledger.text import some

Kind = Literal["csv", "json", "xlsx", "txt", "xml"]
KINDS: tuple[Kind, ...] = get_args(Kind)
# FIDE's layouts have room for one id. The others show both.
ONE_ID_KINDS: tuple[Kind, ...] = ("txt", "xml")
MEDIA_TYPES: dict[Kind, str] = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "txt": "text/plain; charset=utf-8",
    "xml": "application/xml",
}
_sheet_cells = attrgetter(*(field.name for field in fields(SheetRow)))


def list_file(
    view: View,
    pool: Pool,
    day: date | None,
    kind: Kind,
    *,
    revision: int | None = None,
    corrected: bool = False,
    public: bool = False,
    ids: IdKind = "ledger",
) -> bytes:
    """By default the latest list, in its latest revision. `public` withholds who the private players are."""
    return render(outgoing_list(view, pool, day, revision=revision, corrected=corrected, public=public), kind, ids)


def file_name(pool: Pool, day: date, kind: str, *, revision: int | None = None, corrected: bool = False) -> str:
    """Such as `standard-2009-09-01.csv`, or `standard-2009-09-01-r2.csv` for the first reissue."""
    marks = [f"r{revision}"] if revision and revision > 1 else []
    marks += ["corrected"] if corrected else []
    return "-".join([pool, day.isoformat(), *marks]) + f".{kind}"


def outgoing_list(
    view: View,
    pool: Pool,
    day: date | None,
    *,
    revision: int | None = None,
    corrected: bool = False,
    public: bool = False,
) -> RatingList:
    """All that `render` needs, so that the database can be let go before a long file is built."""
    found = rating_list(view, pool, day, revision=revision, corrected=corrected)
    return replace(found, players=without_private_details(view.state, found.players)) if public else found


def render(found: RatingList, kind: Kind, ids: IdKind = "ledger") -> bytes:
    if kind not in KINDS:
        raise Refusal(f"A list cannot be written as {kind!r}. The kinds are {', '.join(KINDS)}.")
    if kind == "json":
        return _json(found)
    rows = [SheetRow(*_sheet_cells(player)) for player in found.players]
    if ids == "fide" and kind in ONE_ID_KINDS:
        rows = _under_fide_ids(rows)
    corrected = found.kind == "corrected"
    return write_list(ListSheet(found.pool, found.date, found.revision, found.digest, rows, corrected), kind)


def _json(found: RatingList) -> bytes:
    """As `list show` prints it, less the corrections since: they would change a published file after the event."""
    content = plain(found)
    del content["corrections_since"]
    return (json.dumps(content, ensure_ascii=False) + "\n").encode()


def _under_fide_ids(rows: Sequence[SheetRow]) -> list[SheetRow]:
    """Whoever has no FIDE id keeps the ledger's, since a pairing program needs every member's rating."""
    renumbered = [replace(row, id=row.fide_id or row.id) for row in rows]
    if shared := sorted(id for id, count in Counter(row.id for row in renumbered).items() if count > 1):
        raise Refusal(
            f"Under FIDE ids two players would share a number: {some(shared, separator=', ')}. Each is one player's "
            "FIDE id and the ledger id of another, who has no FIDE id. Use --ids ledger, or enter the missing FIDE id."
        )
    return renumbered
