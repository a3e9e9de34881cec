"""A list's file, read for the decisions."""

from collections.abc import Mapping
from functools import partial
from hashlib import sha256

from ledger.formats.dates import DateOrder
from ledger.formats.files import Source, Upload, name_of, read_bytes
from ledger.formats.lists.reader import read_list
from ledger.lists.opening import OpeningList
from ledger.projections.state.register import IdKind
from ledger.rules.editions import Pool

NOBODY_RATED = Upload("the empty list", b"id,name,rating\n")


def opening_list(
    path: Source,
    pool: Pool = "standard",
    *,
    federation: str | None = None,
    encoding: str | None = None,
    skip_bad_rows: bool = False,
    ids: IdKind = "ledger",
    columns: Mapping[str, str] | None = None,
    date_order: DateOrder | None = None,
) -> OpeningList:
    """`columns` gives the heading of each field that is not to be found by its usual spellings."""
    name, data = name_of(path), read_bytes(path)
    read = partial(
        read_list,
        data,
        name,
        pool=pool,
        federation=federation,
        encoding=encoding,
        columns=columns,
        date_order=date_order,
        may_be_empty=True,
    )
    return OpeningList(
        name, sha256(data).hexdigest(), read(), skip_bad_rows, ids, lambda carries: read(carries=carries)
    )
