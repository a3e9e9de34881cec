"""Gathers the faults of a file, so that one reading shows them all."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from ledger.common.printable import excerpt
from ledger.common.text import itemised
from ledger.errors import BadFile
from ledger.formats.values import Fault
from ledger.messages import Message

S = TypeVar("S")
T = TypeVar("T")
_MOST_LISTED = 200


class BadValue(BadFile):
    """One cell cannot be read. The reader that catches this adds the line."""


@dataclass(slots=True)
class Faults:
    errors: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)
    said: set[str] = field(default_factory=set)
    most_errors: int | None = None  # reading stops after so many, to save time and memory

    def error(
        self,
        message: str,
        line: int | None = None,
        player: str | None = None,
        round: int | None = None,
        day: date | None = None,
    ) -> None:
        self.errors.append(Fault(message, line, player, round, day=day))
        if self.most_errors and len(self.errors) > self.most_errors:
            heading = f"The file has over {self.most_errors:,} errors, and is read no further. The first:"
            raise BadFile(itemised(heading, self.errors[:20]))

    def warn(self, message: str, line: int | None = None, player: str | None = None, round: int | None = None) -> None:
        self.warnings.append(Fault(message, line, player, round))

    def remark(self, message: str, line: int | None = None, player: str | None = None) -> None:
        """A routine warning."""
        self.warnings.append(Fault(message, line, player, routine=True))

    def warn_once(
        self, message: str, line: int | None = None, player: str | None = None, routine: bool = False
    ) -> None:
        """For a fault that may recur on many lines. Only the first of them is named."""
        if message not in self.said:
            self.said.add(message)
            self.warnings.append(Fault(message, line, player, routine=routine))

    def optional(
        self, read: Callable[[str], T | None], text: str, line: int, player: str | None = None, routine: bool = True
    ) -> T | None:
        """A detail: if it cannot be read, it is left out with a warning."""
        try:
            return read(text)
        except BadValue as fault:
            self.warn_once(Message(fault, " It is left out."), line, player, routine)
            return None

    def needed(
        self, read: Callable[[S], T], stated: S, line: int, player: str | None = None, round: int | None = None
    ) -> T | None:
        """A cell or a whole row: if it cannot be read, that is an error."""
        try:
            return read(stated)
        except BadValue as fault:
            self.error(str(fault), line, player, round)
            return None

    def take(self, others: "Faults") -> None:
        """A reader keeps its faults apart until it knows that the file is of its kind."""
        self.errors += others.errors
        self.warnings += others.warnings

    def refuse_errors(self, filename: str) -> None:
        if self.errors:
            raise BadFile(itemised(f"{filename} cannot be used as it is:", in_file_order(self.errors), _MOST_LISTED))


def in_file_order(faults: Iterable[Fault]) -> tuple[Fault, ...]:
    return tuple(sorted(faults, key=lambda fault: (fault.line or 0, fault.round or 0)))


def quoted(text: str) -> str:
    return f'"{excerpt(text)}"'
