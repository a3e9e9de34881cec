"""A tournament's entries, and where they leave it."""

from dataclasses import dataclass, field
from datetime import date

from checker.entries import Counts, Entry, Json, day, everything

APPROVAL_AFTER = {
    "tournament.rejected": "rejected",
    "tournament.declined": "declined",
    "tournament.cancelled": "cancelled",
    "tournament.reinstated": "good",
    "appeal.upheld": "good",
}
APPEAL_AFTER = {"appeal.lodged": "open", "appeal.dismissed": "dismissed", "appeal.withdrawn": None}
REPORTS = ("results.submitted", "results.corrected")
STEPS = {*APPROVAL_AFTER, *APPEAL_AFTER, *REPORTS, "results.withdrawn", "results.kept_as_history", "tournament.amended"}


def is_card(report: Entry) -> bool:
    return report.body.get("match") is not None


@dataclass
class Stage:
    registration: Json = field(default_factory=dict)
    approval: str = "good"
    decided_by: str = ""
    decided_on: date = date.min
    appeal: str | None = None
    ruling: str | None = None  # the entry's type, while the approval is as an appeal left it
    parts: dict[int, Entry] = field(default_factory=dict)  # the reports on file
    history_only: set[int] = field(default_factory=set)  # the parts on file that move no rating

    def to_rate(self) -> dict[int, Entry]:
        """The parts that may contribute to a list."""
        parts = self.parts if self.approval == "good" else {}
        return {number: part for number, part in parts.items() if number not in self.history_only}

    def dates(self, part: Json) -> tuple[date, date]:
        """A part's first and last day."""
        start, end = self.registration["start"], self.registration["end"]
        return day(max(part["began"] or start, start)), day(min(part["through"] or end, end))

    def reported_through(self) -> date:
        """Match cards do not count, because an earlier match can always follow."""
        ends = [self.dates(part.body)[1] for part in self.parts.values() if not is_card(part)]
        return max(ends, default=date.min)


@dataclass
class Tournament:
    story: list[Entry] = field(default_factory=list)
    rated: set[int] = field(default_factory=set)  # the parts that a list has taken

    def stage(self, counts: Counts = everything) -> Stage:
        stage = Stage()
        for entry in filter(counts, self.story):
            body = entry.body
            if entry.type in APPROVAL_AFTER or entry.type in APPEAL_AFTER:
                stage.ruling = entry.type if entry.type in ("appeal.upheld", "appeal.dismissed") else None
            if entry.type in APPROVAL_AFTER:
                stage.approval, stage.appeal = APPROVAL_AFTER[entry.type], None
                stage.decided_by, stage.decided_on = entry.by, entry.on
            elif entry.type in APPEAL_AFTER:
                stage.appeal = APPEAL_AFTER[entry.type]
            elif entry.type == "results.withdrawn" and body.get("alone"):
                stage.parts.pop(body["from_part"], None)
                stage.history_only &= stage.parts.keys()
            elif entry.type == "results.withdrawn":
                stage.parts = {number: part for number, part in stage.parts.items() if number < body["from_part"]}
                stage.history_only &= stage.parts.keys()
            elif entry.type == "results.kept_as_history":
                stage.history_only.add(body["part"])
            elif entry.type in REPORTS:
                stage.parts[body["part"]] = entry
            else:
                stage.registration = body["registration"]
        return stage
