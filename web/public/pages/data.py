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
    club: str | None  # one with members to show


def data(visit: Visit, description: dict[str, Any]) -> DataPage:
    largest = max(clubs(visit).clubs, key=lambda line: line.members, default=None)
    club = largest.name if largest and largest.members else None
    return DataPage(description["paths"], next(iter(visit.view.state.pools_in_use()), None), club)
