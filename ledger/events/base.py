"""What all events share. The types of an event's fields say which personal text it has, and whom it concerns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, ClassVar, Self, get_args, get_type_hints

from pydantic import Field, model_validator

from ledger.common.frozen import Frozen


class Holds(Enum):
    PERSONAL_TEXT = auto()
    PLAYER = auto()


Sha256 = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
# The digest of a personal text. The text itself is kept beside the log, where it can be erased.
Sealed = Annotated[Sha256, Holds.PERSONAL_TEXT]
FideId = Annotated[int, Field(gt=0, lt=10**15)]
PlayerId = Annotated[int, Field(gt=0, lt=10**15), Holds.PLAYER]
PlayerOrGuest = Annotated[int, Field(ge=0, lt=10**15), Holds.PLAYER]  # a guest is 0

# Events that describe many players are cut to this many.
MAX_PLAYERS_PER_EVENT = 5000


class Event(Frozen):
    """One fact. `TYPE` and `VERSION` are stored with it and never change."""

    TYPE: ClassVar[str]
    VERSION: ClassVar[int] = 1

    def sealed(self) -> Iterator[str]:
        """The digests of the personal texts that the event refers to."""
        return _held(self, Holds.PERSONAL_TEXT)

    def concerns(self) -> Iterator[int]:
        """The ids of the players in it, a player perhaps more than once."""
        return _held(self, Holds.PLAYER)


class Columns(Frozen):
    """A table stored as parallel arrays, which are read many times faster than an object for each row."""

    @model_validator(mode="after")
    def _same_length(self) -> Self:
        if len(set(map(len, vars(self).values()))) > 1:
            raise ValueError("the columns differ in length")
        return self

    def texts_by_player(self) -> Iterator[tuple[int, str]]:
        """The digest of each personal text in a player's row, with that player. Guests' rows are left out."""
        for players in _fields_holding(type(self), Holds.PLAYER):
            for texts in _fields_holding(type(self), Holds.PERSONAL_TEXT):
                yield from filter(all, zip(getattr(self, players), getattr(self, texts), strict=True))

    @classmethod
    def of(cls, rows: Sequence[tuple[object, ...]]) -> Self:
        columns = zip(*rows, strict=True) if rows else [()] * len(cls.model_fields)
        return cls(**dict(zip(cls.model_fields, columns, strict=True)))


@dataclass(frozen=True, slots=True)
class Entry:
    """An event in its place in the log."""

    seq: int
    on: date  # the business date
    recorded_at: str  # UTC, from the store's clock
    by: str
    account: str
    event: Event


def _held(value: object, what: Holds) -> Iterator[Any]:
    if isinstance(value, Frozen):
        for name in _fields_holding(type(value), what):
            yield from _held(getattr(value, name), what)
    elif isinstance(value, tuple):
        for item in value:
            yield from _held(item, what)
    elif value:
        yield value


@cache
def _fields_holding(model: type[Frozen], what: Holds) -> list[str]:
    def holds(annotation: object) -> bool:
        if isinstance(annotation, type) and issubclass(annotation, Frozen):
            return bool(_fields_holding(annotation, what))
        return annotation is what or any(map(holds, get_args(annotation)))

    annotations = get_type_hints(model, include_extras=True)
    return [name for name in model.model_fields if holds(annotations[name])]
