"""A long answer, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from ledger.errors import NotFound

T = TypeVar("T")


@dataclass(frozen=True)
class Paging:
    page: int
    pages: int
    per_page: int
    total: int  # items on all the pages


def paged(items: Sequence[T], page: int, per_page: int) -> tuple[Sequence[T], Paging]:
    pages = max(1, -(-len(items) // per_page))
    if page > pages:
        raise NotFound(f"There is no page {page}: the last is page {pages}.")
    return items[(page - 1) * per_page : page * per_page], Paging(page, pages, per_page, len(items))
