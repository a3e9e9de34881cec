"""A program of its own: a workbook on standard input, and its visible sheets as JSON on standard output.

A workbook of a few hundred bytes can make the library reserve gigabytes, and it then ends the whole process.
So it runs here, where the system refuses it more memory and time than it is given.
"""

import json
import sys
from datetime import datetime, time, timedelta
from io import BytesIO

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

DAMAGED = 3  # the exit status; any other but 0 means that a limit was reached


def main(most_cells: int, most_characters: int, most_memory: int, most_seconds: int) -> None:
    _restrict(most_memory, most_seconds)
    book = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
    sheets, cells, characters = {}, 0, 0
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        if not sheet.height or not sheet.end:
            continue
        if (cells := cells + (sheet.end[0] + 1) * (sheet.end[1] + 1)) > most_cells:
            raise MemoryError
        sheets[sheet.name] = rows = _rows(sheet)
        if (characters := characters + sum(len(cell) for row in rows for cell in row)) > most_characters:
            raise MemoryError
    sys.stdout.buffer.write(json.dumps(sheets, ensure_ascii=False).encode())


def _restrict(memory: int, seconds: int) -> None:
    if sys.platform == "linux":
        import resource

        for kind, wanted in ((resource.RLIMIT_AS, memory), (resource.RLIMIT_CPU, seconds), (resource.RLIMIT_CORE, 0)):
            given = resource.getrlimit(kind)[0]
            if given == resource.RLIM_INFINITY or wanted < given:
                resource.setrlimit(kind, (wanted, wanted))


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    rows = [[_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    # A cell merged downwards, such as a round's number, belongs to each of its rows.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if left == right:
            for row in rows[top + 1 : bottom + 1]:
                row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits that a spreadsheet shows, without the noise of binary fractions
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, timedelta):
        minutes, seconds = divmod(int(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)


if __name__ == "__main__":
    try:
        main(*map(int, sys.argv[1:]))
    except MemoryError:
        raise
    except BaseException:  # the library reports some damage as a Rust panic, which is no Exception
        sys.exit(DAMAGED)
