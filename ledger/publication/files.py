"""A list as the bytes of a file, and that file's name."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from operator import attrgetter
from typing import Any, Literal, get_args

from ledger.common.plain import plain
from ledger.common.text import counted, some
from ledger.errors import Refusal
from ledger.formats.lists.writers import ListSheet, SheetRow, write_list
from ledger.lists import PARTICULARS, ListPart, RatingList, rating_list
from ledger.messages import Message
from ledger.players import withheld
from ledger.projections.state.register import IdKind
from ledger.projections.state.view import View
from ledger.rules.editions import Pool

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
# The row stays, or the digest could not be checked. A FIDE id would give the name away, and the rest narrow it.
_NAMELESS: dict[str, Any] = dict.fromkeys(PARTICULARS)
_sheet_cells = attrgetter(*SheetRow._fields)


def file_name(pool: Pool, day: date, kind: str, *, revision: int | None = None, corrected: bool = False) -> str:
    """Such as `standard-2009-09-01.csv`, or `standard-2009-09-01-r2.csv` for the first reissue."""
    marks = [f"r{revision}"] if revision and revision > 1 else []
    marks += ["corrected"] if corrected else []
    return "-".join([pool, day.isoformat(), *marks]) + f".{kind}"


def bulletin_name(pool: Pool, day: date, *, revision: int | None = None) -> str:
    return file_name(pool, day, "txt", revision=revision).replace(".txt", "-bulletin.txt")


def outgoing_list(
    view: View,
    pool: Pool,
    day: date | None,
    *,
    revision: int | None = None,
    corrected: bool = False,
    public: bool = True,
) -> RatingList:
    """All that `render` needs, so that the database can be let go before a long file is built."""
    found = rating_list(view, pool, day, revision=revision, corrected=corrected)
    return without_private(view, found) if public else found


def without_private(view: View, found: RatingList) -> RatingList:
    private = withheld(view.state, [player.id for player in found.players])
    return replace(
        found, players=[replace(player, **_NAMELESS) if player.id in private else player for player in found.players]
    )


def render(found: RatingList | ListPart, kind: Kind, ids: IdKind = "ledger") -> bytes:
    if kind not in KINDS:
        raise Refusal(f"A list cannot be written as {kind!r}. The kinds are {', '.join(KINDS)}.")
    if kind == "json":
        return _json(found)
    sheet = list_sheet(found)
    if ids == "fide" and kind in ONE_ID_KINDS:
        sheet = replace(sheet, rows=under_fide_ids(sheet.rows))
    if isinstance(found, ListPart):
        sheet = replace(sheet, part=found.part, ranks=[player.rank for player in found.players])
    return write_list(sheet, kind)


def list_sheet(found: RatingList | ListPart) -> ListSheet:
    rows = [SheetRow._make(_sheet_cells(player)) for player in found.players]
    return ListSheet(found.pool, found.date, found.revision, found.digest or "", rows, found.kind == "corrected")


def title(found: RatingList | ListPart) -> str:
    revision = f", revision {found.revision}" if found.revision > 1 else ""
    return f"the {found.pool} list of {found.date}{revision}" + (", as corrected" if found.kind == "corrected" else "")


def id_caution(found: RatingList | ListPart, kind: Kind, ids: IdKind) -> str | None:
    """A pairing program takes the one id for a FIDE id, and copies it into its reports."""
    if kind not in ONE_ID_KINDS:
        return None
    if ids == "fide" and (lacking := sum(not player.fide_id for player in found.players)):
        return f"The file has the ledger's id for {counted(lacking, 'player')} without a FIDE id."
    if ids == "ledger" and (both := sum(player.fide_id not in (None, player.id) for player in found.players)):
        return Message(
            f"The file has the ledger's id for {counted(both, 'player')} with another FIDE id.",
            cause="ledger-ids-in-file",
        )
    return None


def nameless_cautions(private: int, unknown: int) -> Iterator[str]:
    """`private` players have a name that the file withholds. The `unknown` have none that an option could give."""
    if private:
        yield Message(f"The file does not name {counted(private, 'private player')}.", cause="private-players-unnamed")
    if unknown:
        yield f"The file does not name {counted(unknown, 'player')} whose name is erased or was never given."


def _json(found: RatingList | ListPart) -> bytes:
    """As staff see it, less the corrections since: they would change a published file after the event."""
    content = plain(found)
    del content["corrections_since"]
    return (json.dumps(content, ensure_ascii=False) + "\n").encode()


def under_fide_ids(rows: Iterable[SheetRow]) -> list[SheetRow]:
    """Whoever has no FIDE id keeps the ledger's, since a pairing program needs every member's rating."""
    renumbered = [row._replace(id=row.fide_id or row.id) for row in rows]
    if shared := sorted(id for id, count in Counter(row.id for row in renumbered).items() if count > 1):
        raise Refusal(
            f"Under FIDE ids two players would share a number: {some(shared, separator=', ')}. Each is one player's "
            "FIDE id and the ledger id of another, who has no FIDE id.",
            cause="fide-ids-shared",
        )
    return renumbered
