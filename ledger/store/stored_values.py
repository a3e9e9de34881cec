"""The state's values to the JSON of the cached tables, and back."""

from collections.abc import Callable, Collection
from functools import cache
from itertools import repeat
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from ledger.store.checksums import damaged


def decoded(value_type: Any, texts: Collection[str]) -> list[Any]:
    if hasattr(value_type, "_fields"):
        return list(map(tuple.__new__, repeat(value_type), decoded(plain_type(value_type), texts)))
    try:
        values: list[Any] = _adapter(value_type).validate_json(f"[{','.join(texts)}]") if texts else []
    except (TypeError, ValueError) as error:
        raise damaged("a value cannot be read") from error
    if len(values) != len(texts):
        raise damaged("a value cannot be read")
    return values


@cache
def plain_type(named: Any) -> Any:
    """The type of tuple with the same JSON as a named one, which is read without calling a constructor."""
    return tuple[*get_type_hints(named).values()]  # type: ignore[misc]


@cache
def _adapter(value_type: Any) -> TypeAdapter[Any]:
    """For lists of the type. Making one takes a noticeable part of a command's time, so it also serves for writing."""
    return TypeAdapter(list[value_type])


def dumper(value_type: Any) -> Callable[[Any], str]:
    to_json = _adapter(value_type).serializer.to_json
    return lambda value: to_json([value]).decode()[1:-1]
