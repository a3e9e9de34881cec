"""Seeded damage to a file, and the forms in which a file may arrive."""

import csv
import re
import zipfile
from email.message import EmailMessage
from html import escape
from io import BytesIO

from tests.formats.samples import web_page, xlsx, zipped

JUNK = [bytes([byte]) for byte in b"\0\t\n\r\x1b\xff \"',;|.:-/<>&[]{}()#*=+0199w"]
JUNK += [letter.encode() for letter in "²٣½\u200b\u00a0\u2028İß"]
WORDS = ["", "0", "1", "-1", "1000", "45366", "9" * 30, "9" * 5000, "1e400", "²", "٣", "½", "x" * 300, "BYE", "*"]
WORDS += ["0000-00-00", "9999-12-31", "1850-01-01", "29/02/23", "#N/A", "=1+1", "+-", "0-0", "Total", "Round 1", "A1"]
WORDS += ["<table>", "</table>", "<td rowspan=99>", "<pre>", "<![", "<!--", "&#x110000;", "&#xD800;", "\x1b[2J"]
WORDS += ["=?utf-8?q?a=0ASubject:_b?=", "=?none?b?/w?=", "message/rfc822", "multipart/mixed", "utf-16", "x-uuencode"]
_WORD = re.compile(rb"[^\s,;|\"<>]+")


def mutated(data, rng):
    for _ in range(rng.choice([1, 1, 2, 4])):
        data = rng.choice([_bytes_changed, _line_changed, _word_changed, _word_changed, _column_changed])(data, rng)
    return data


def _bytes_changed(data, rng):
    at, junk = rng.randrange(len(data) + 1), rng.choice(JUNK)
    head, tail, size = data[:at], data[at:], rng.randint(1, 20)
    return head + rng.choice([junk + tail[1:]] * 3 + [junk + tail, tail[size:], tail[:size] + tail, b""])


def _line_changed(data, rng):
    """A line is lost, moved or repeated."""
    lines = data.splitlines(keepends=True) or [b""]
    line = lines.pop(rng.randrange(len(lines)))
    for _ in range(rng.randrange(3)):
        lines.insert(rng.randint(0, len(lines)), line)
    return b"".join(lines)


def _word_changed(data, rng):
    """Into an awkward word or another from the file, in one place or in all."""
    if not (words := list(_WORD.finditer(data))):
        return data
    old, new = rng.choice(words), rng.choice([rng.choice(WORDS).encode(), rng.choice(words)[0]])
    if rng.random() < 0.2 and len(new) < 100:
        return data.replace(old[0], new)
    return data[: old.start()] + rng.choice([new, new.rjust(len(old[0]))]) + data[old.end() :]


def _column_changed(data, rng):
    """A column is lost, doubled or emptied."""
    separator = max([b",", b";", b"|", b"\t"], key=data.count)
    rows, at, way = [line.split(separator) for line in data.split(b"\n")], rng.randrange(9), rng.randrange(3)
    for row in rows:
        row[at : at + 1] = [[], row[at : at + 1] * 2, [b""] * len(row[at : at + 1])][way]
    return b"\n".join(map(separator.join, rows))


def damaged(data, rng):
    """A checksum would stop most changes to a ZIP before they reached a reader, so most are made inside it."""
    if not data.startswith(b"PK") or rng.random() < 0.3:
        return mutated(data, rng)
    with zipfile.ZipFile(BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    target = rng.choice([name for name in members if not re.search("theme|docProps", name)])
    return zipped(members | {target: damaged(members[target], rng)})


def _rows(data):
    text = re.sub("[\0-\x09\x0b-\x1f]", " ", data.decode(errors="replace"))
    return list(csv.reader(text.split("\n"), delimiter=max(",;", key=text.count)))


def as_page(data):
    rows = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in _rows(data))
    return web_page(f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>")


def as_workbook(data):
    return xlsx(_rows(data))


def as_two_sheets(data):
    return xlsx(_rows(data), _rows(data))


def as_utf16(data):
    return data.decode(errors="replace").encode("utf-16")


def as_zip(data):
    return zipped({"Open/report.txt": data})


def as_mail(data):
    mail = EmailMessage()
    mail["From"], mail["Subject"], mail["Message-ID"] = "Zoë Quill <zoe@example.org>", "Résultats", "<1@example.org>"
    mail.set_content("Attached.")
    mail.add_attachment(data, "application", "octet-stream", filename="Résultats.txt")
    mail.set_boundary("PART")
    return bytes(mail)


def as_mailed_zip(data):
    return as_mail(zipped({"Open/1.txt": data, "Open/2.eml": as_mail(data)}))
