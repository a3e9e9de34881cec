"""What all events share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from ledger.common.frozen import Frozen

Sha256 = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
# The digest of a personal text. The text itself is kept beside the log, where it can be erased.
Sealed = Sha256
PlayerId = Annotated[int, Field(gt=0, lt=10**15)]

# Events that describe many players are cut to this many.
MAX_PLAYERS_PER_EVENT = 5000


class Event(Frozen):
    """One fact. `TYPE` and `VERSION` are stored with it and never change."""

    TYPE: ClassVar[str]
    VERSION: ClassVar[int] = 1

    def sealed(self) -> Iterator[str]:
        """The digests of the personal texts that the event refers to."""
        for name in ("reason", "waiver"):
            if digest := getattr(self, name, None):
                yield digest


class Columns(Frozen):
    """A table stored as parallel arrays, which are read many times faster than an object for each row."""

    @model_validator(mode="after")
    def _same_length(self) -> Self:
        if len(set(map(len, vars(self).values()))) > 1:
            raise ValueError("the columns differ in length")
        return self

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
