"""The shape of what `web.public.privacy` lets through, for the OpenAPI description."""

from dataclasses import is_dataclass
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from pydantic import create_model

from web.public.privacy import PERSONAL, public_fields


@cache
def public_type(kind: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (list, tuple):
        return list[public_type(parts[0])]  # type: ignore[misc]
    if origin in (Union, UnionType):
        return reduce(or_, map(public_type, parts))
    if not (isinstance(kind, type) and is_dataclass(kind)):
        return kind
    hints = get_type_hints(kind)
    shown: dict[str, Any] = {
        name: (public_type(hints[name] | None if name in PERSONAL and "id" in hints else hints[name]), ...)
        for name in public_fields(kind)
    }
    return create_model(kind.__name__, **shown)
