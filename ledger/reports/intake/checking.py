"""The reports in whatever was sent, for someone who only wants to see their faults. It needs no ledger."""

from collections.abc import Sequence
from dataclasses import replace

from ledger.formats.values import Fault, ReportFile
from ledger.messages import Message
from ledger.reports.intake.naming import Expected
from ledger.reports.intake.receiving import Delivery
from ledger.reports.intake.sorting import sort_files


def checked(deliveries: Sequence[Delivery]) -> list[tuple[str, ReportFile]]:
    """Each with its name. Rounds are joined, and a file that cannot be read is a report with that one error."""
    found = []
    for report in sort_files([file for delivery in deliveries for file in delivery.files], Expected()):
        question = report.question
        # Only the registration can tell which section a report is.
        doubts = [Fault(Message(*question.parts))] if question and question.cause != "section-unclear" else []
        are_rivals = question and question.cause == "rival-files"
        for one in [file.submission for file in report.files] if are_rivals else [report.submission]:
            found.append((one.filename, replace(one.file, warnings=(*one.file.warnings, *doubts))))
    found += [(one.name, _unread(one.why)) for delivery in deliveries for one in delivery.unreadable]
    return found or [(one.name, _unread(one.why_passed_over)) for one in deliveries]


def _unread(why: str) -> ReportFile:
    return ReportFile(errors=(Fault(why),))
