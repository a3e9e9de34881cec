"""The spreadsheet in which staff say what a file is, where intake cannot tell."""

from collections.abc import Mapping
from typing import NamedTuple

from ledger.formats.faults import Faults
from ledger.formats.sheets import reader as sheets
from ledger.formats.sheets.columns import Layout
from ledger.formats.sheets.csv_writer import csv_text

_LAYOUT = Layout(
    kind="table of answers",
    spellings={"file": "file", "answer": "answer", "code": "code"},
    needs=(("file",), ("answer",)),
    ignored="note",
)


class FileAnswer(NamedTuple):
    answer: str = ""
    code: str = ""  # of its event


def write_answers(notes: Mapping[str, str], filled_in: Mapping[str, FileAnswer]) -> str:
    """The rows that are filled in already come last."""
    rows = [(label, *filled_in.get(label, FileAnswer()), notes.get(label)) for label in {**notes, **filled_in}]
    return csv_text([("file", "answer", "code", "note"), *rows])


def read_answers(data: bytes, filename: str) -> dict[str, FileAnswer]:
    """The rows that are filled in."""
    faults = Faults()
    rows = [cells for _, cells in sheets.small_table(data, filename, _LAYOUT, faults)]
    faults.refuse_errors(filename)
    answers = {cells["file"]: FileAnswer(cells["answer"], cells.get("code", "")) for cells in rows}
    return {label: answer for label, answer in answers.items() if any(answer)}
