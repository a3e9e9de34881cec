"""The kinds of value that an edition's keys hold."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field

Count = Annotated[int, Field(ge=0, le=1000)]
Positive = Annotated[int, Field(ge=1, le=1000)]
Points = Annotated[int, Field(ge=0, le=4000)]
Rating = Annotated[int, Field(ge=1, le=4000)]
Amount = Annotated[Decimal, Field(ge=0, le=100, decimal_places=2)]


def rule(meaning: str, default: Any = ...) -> Any:
    return Field(default, description=meaning)
