"""What the page for programmers needs, so that its examples work on this very site."""

from dataclasses import dataclass
from typing import Any

from ledger.rules import Pool
from web.public.pages.clubs import clubs
from web.public.reader import Visit


@dataclass(frozen=True)
class DataPage:
    paths: dict[str, Any]  # as the OpenAPI description has them
    pool: Pool | None  # the first that has a list
    club: str | None  # the first that the site shows


def data(visit: Visit, description: dict[str, Any]) -> DataPage:
    club = next((line.name for line in clubs(visit).clubs), None)
    return DataPage(description["paths"], next(iter(visit.view.state.pools_in_use()), None), club)
