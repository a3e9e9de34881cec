"""What an address may hold. Anything else is answered with 422 before the ledger is read."""

import re
from datetime import date
from typing import Annotated, Literal

from fastapi import Path, Query
from pydantic import AfterValidator, BeforeValidator, PlainValidator

from ledger.common.text import MAX_NAME
from ledger.tournaments import CODE

PER_PAGE, MOST_PER_PAGE = 50, 500


def _day(text: str) -> date:
    """Pydantic alone would take a bare number for a timestamp."""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise ValueError("it should be a date written as YYYY-MM-DD, such as 2009-09-01") from None
    if not 1900 <= day.year <= 2200:
        raise ValueError("it should be in the years 1900 to 2200")
    return day


def _code(text: str) -> str:
    if not CODE.fullmatch(text):
        raise ValueError("it should be up to 64 letters, digits, dots, hyphens or underscores")
    return text


def _federation(text: str) -> str:
    if not re.fullmatch("[A-Za-z]{3}", text):
        raise ValueError("it should be three letters, such as IRL")
    return text.upper()


Day = Annotated[date, BeforeValidator(_day)]
# A page takes a `ListDate`. Its address may say `latest`, and `routes.py` then finds the pool's latest date.
ListDate = Annotated[Day, "of a list"]
ListDateOrLatest = Annotated[
    date | Literal["latest"],
    PlainValidator(
        lambda text: text if text == "latest" else _day(text), json_schema_input_type=date | Literal["latest"]
    ),
    Path(description="The list's date, or `latest`"),
]
PlayerId = Annotated[int, Path(ge=1, lt=10**15, description="The ledger's id, a FIDE id or a merged id")]
Code = Annotated[str, AfterValidator(_code), Path(description="The tournament's code, in any letter case")]
Federation = Annotated[str, AfterValidator(_federation)]
Words = Annotated[str, Query(max_length=MAX_NAME, description="Words to look for, whatever their case and accents")]
Revision = Annotated[int | None, Query(ge=1, description="Of a reissued list. Default: the latest")]
PageNumber = Annotated[int, Query(ge=1)]
PageSize = Annotated[int, Query(ge=1, le=MOST_PER_PAGE)]
