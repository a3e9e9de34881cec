"""Builders of small files. Every player here is invented."""

import zipfile
from io import BytesIO

import openpyxl

HEADER = "012 Invented Open\n042 2024/03/15\n052 2024/03/17\n"


def player(number, name, *rounds, id="", rating="", points="", sex_title="", born="", rank=""):
    """A TRF player record, placed by the columns of FIDE's paper, which count from 1."""
    line = [" "] * 89
    fields = {1: "001", 5: f"{number:4}", 10: sex_title, 15: name, 49: f"{rating:>4}", 58: f"{id:>11}", 70: born}
    for column, text in (fields | {81: f"{points:>4}", 86: f"{rank:>4}"}).items():
        line[column - 1 : column - 1 + len(text)] = text
    return "".join(line) + "".join(f"  {cell:>8}" for cell in rounds) + "\n"


def round_dates(*days):
    return "132".ljust(91) + "".join(f"{day:10}" for day in days) + "\n"


def pair(white="2 w 1", black="1 b 0"):
    return player(1, "Quill, Zoë", white, id=11, rating=1650) + player(2, "Marsh, Odo", black, id=12)


def xlsx(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return saved(book)


def saved(book):
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(members):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def ods(rows):
    def cell(value):
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        kind = ' office:string-value="" calcext:value-type="error"' if value.startswith("#") else ""
        return f'<table:table-cell office:value-type="string"{kind}><text:p>{value}</text:p></table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text", "calcext"))
    content = (
        f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="One">{body}'
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def pgn_game(white, black, result="1-0", moves="1. c4 c5", **tags):
    stated = {"Event": "Invented Cup", "White": white, "Black": black, "Result": result} | tags
    return "".join(f'[{tag} "{value}"]\n' for tag, value in stated.items()) + f"\n{moves} {result}\n\n"


def messages(faults):
    return "\n".join(map(str, faults))


def html_table(text):
    """From lines whose cells are divided by semicolons."""
    rows = ("".join(f"<td>{cell}</td>" for cell in line.split(";")) for line in text.splitlines())
    return "<table>" + "".join(f"<tr>{row}</tr>\n" for row in rows) + "</table>"


def web_page(content, charset="utf-8"):
    """As a results server lays it out: inside another table, beside a menu."""
    return (
        f'<!DOCTYPE html><html><head><meta charset="{charset}"><title>Results</title>'
        "<script>if (1<2) document.write('<table><tr><td>1')</script></head><body><table><tr>"
        f"<td>{html_table('Home;News;Links')}</td><td><h1>Spring Open</h1>{content}</td></tr>"
        "<tr><td>Last update</td><td>15.03.2024</td></tr></table></body></html>"
    ).encode(charset)
