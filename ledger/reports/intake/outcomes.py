"""What became of each file of an intake."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ledger.common.text import some
from ledger.players import Unsettled
from ledger.reports.intake import replies
from ledger.reports.intake.receiving import Delivery


@dataclass(frozen=True)
class FileOutcome:
    outcome: Literal["recorded", "repeat", "waiting", "faulty"]
    why: str
    reply: str | None = None  # for its arbiter
    unsettled: Sequence[Unsettled] = ()
    warnings: Sequence[str] = ()
    needs_an_answer: bool = False  # the officer can settle it by saying what the file is
    code: str | None = None
    section: str | None = None

    @property
    def is_left_over(self) -> bool:
        return self.outcome in ("waiting", "faulty")


@dataclass(frozen=True)
class FiledReport:
    name: str
    sha256: str
    report: str  # the name of the report that it is part of, which a map's rows give
    result: FileOutcome


@dataclass(frozen=True)
class FiledDelivery:
    delivery: Delivery
    files: list[FiledReport]
    skipped: list[str]


def faulty(faults: Sequence[object]) -> FileOutcome:
    return FileOutcome("faulty", some(faults, 2, " "), replies.faults(faults))
