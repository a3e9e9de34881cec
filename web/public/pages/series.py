"""The series of tournaments, and their winners."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Path

from ledger.common.text import MAX_NAME
from ledger.reports import Honours, Series, all_series, honours
from web.public.paging import Paging, paged
from web.public.parameters import PER_PAGE, PageNumber, PageSize
from web.public.reader import Visit


@dataclass(frozen=True)
class SeriesIndex:
    series: list[Series]
    paging: Paging


def every_series(visit: Visit, page: PageNumber = 1, per_page: PageSize = PER_PAGE) -> SeriesIndex:
    """Every series, in order of their names."""
    shown, paging = paged(all_series(visit.view), page, per_page)
    return SeriesIndex(list(shown), paging)


def series(visit: Visit, name: Annotated[str, Path(max_length=MAX_NAME)]) -> Honours:
    """The winners of each of a series' tournaments."""
    return honours(visit.view, name)
