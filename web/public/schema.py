"""The shape of what `web.public.privacy` lets through, for the OpenAPI description."""

from dataclasses import is_dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from pydantic import create_model

from ledger.explanations import GuestFigures
from web.public.privacy import PERSONAL, PLACES, PLAYER_IDS, public_fields


@cache
def public_type(kind: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (list, tuple):
        return list[reduce(or_, (public_type(part) for part in parts if part is not ...))]  # type: ignore[misc]
    if origin in (Union, UnionType):
        return reduce(or_, map(public_type, parts))
    if kind in (Decimal, Fraction):
        return float  # as `plain` writes them. Pydantic would describe them as strings
    if not (isinstance(kind, type) and is_dataclass(kind)):
        return kind
    hints = get_type_hints(kind)
    is_about_a_player = kind is GuestFigures or not hints.keys().isdisjoint(PLAYER_IDS)
    may_be_withheld = (*PERSONAL, *PLACES) if is_about_a_player else ()
    shown: dict[str, Any] = {
        name: (public_type(hints[name] | None if name in may_be_withheld else hints[name]), ...)
        for name in public_fields(kind)
    }
    return create_model(kind.__name__, **shown)
