"""Mail, ZIP files and workbooks, as they are really sent. All people are invented."""

from base64 import encodebytes
from email import message_from_bytes, message_from_string, policy
from email.message import EmailMessage
from io import BytesIO

import pytest
from xlsxwriter import Workbook

from cli.lifelike.packing import mailed, zipped
from ledger.errors import BadFile
from ledger.formats import Upload, limits, read_report
from ledger.formats.containers.mail import reply_to
from ledger.formats.containers.unpacking import unpack

GAMES = b"round,white,black,result\n1,1,2,1-0\n"
HEADER = ["round", "white", "black", "result"]


def found(data, name="sent"):
    return {file.name: file.data for file in unpack(Upload(name, data)).files}


def workbook(sheets):
    file = BytesIO()
    with Workbook(file) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def forwarded(inner):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "secretary@example.org", "Fwd: results"
    mail.set_content("See below.")
    mail.add_attachment(message_from_bytes(inner, policy=policy.default))
    return bytes(mail)


@pytest.mark.parametrize("data", [GAMES, b"Date: 3 May\nFrom: 10:00\n" + GAMES, b""])
def test_a_plain_file_gives_itself(data):
    assert found(data) == {"sent": data}


@pytest.mark.parametrize(
    "saved",
    [bytes, lambda m: m.replace(b"\n", b"\r\n"), lambda m: b"\xef\xbb\xbf" + m, lambda m: b"From - Mon May 3\n" + m],
    ids=["plain", "CRLF", "byte-order mark", "from a mailbox"],
)
def test_a_mail_gives_its_reports_and_no_signature(saved):
    files = {"Résumé.csv": GAMES, "smime.p7s": b"0\x80", "orla.vcf": b"BEGIN:VCARD", "ATT00001.txt": b"\n"}
    unpacked = unpack(Upload("m.eml", saved(mailed("Orla Quill", "Open results", files))))
    assert [(file.name, file.data, file.subjects) for file in unpacked.files] == [
        ("m.eml/Résumé.csv", GAMES, ("Open results",))
    ]
    assert len(unpacked.passed_over) == 4 and unpacked.envelope.address == "orla.quill@example.org"


def test_a_forwarded_mail_is_opened_and_the_reply_is_for_whoever_forwarded_it():
    inner = mailed("Orla Quill", "Open", {"a.zip": zipped({"open.csv": GAMES})})
    encoded = (
        b"From: secretary@example.org\nSubject: Fwd: results\nContent-Type: message/rfc822\n"
        b"Content-Transfer-Encoding: base64\n\n" + encodebytes(inner)
    )
    for mail in forwarded(inner), encoded, mailed("Secretary", "Fwd: results", {"Open.eml": inner}):
        unpacked = unpack(Upload("m.eml", mail))
        assert [(file.data, file.subjects) for file in unpacked.files] == [(GAMES, ("Open", "Fwd: results"))]
        assert unpacked.envelope.address == "secretary@example.org"


def test_a_report_may_be_the_text_of_its_mail():
    head = b"From: a@example.org\nSubject: Open\n\n"
    assert list(found(head + GAMES).values()) == [GAMES]
    assert found(head + b"I forgot to attach it.") == {}


def test_a_zip_gives_its_files_by_folder_without_clutter():
    clutter = dict.fromkeys(["__MACOSX/Open/._r1.csv", "Open/.DS_Store", "Thumbs.db", "Open/", "~$open.xlsx"], b"x")
    files = {"Open/r1.csv": GAMES, "Minor\\r1.csv": GAMES, "../../up.csv": GAMES, "photo": b"\xff\xd8\xff\xe0"}
    assert list(found(zipped(clutter | files))) == ["sent/Open/r1.csv", "sent/Minor/r1.csv", "sent/up.csv"]


def test_a_workbook_gives_each_sheet_that_is_a_report():
    sheets = {"Open": [HEADER, [1, 'Ash, "Tom"', "Birch,\nUna", "1-0"]], "Minor": [HEADER, [1, 3, 4, "0-1"]]}
    others = {"Notes": [["Thank you"]], "Standings": [["name", "score"], ["Ash, Tom", 1]], "Spare": [HEADER]}
    unpacked = unpack(Upload("c.xlsx", workbook(sheets | others)))
    open, minor = (read_report(file.data, file.name) for file in unpacked.files)
    assert [entrant.name for entrant in open.entrants] == ['Ash, "Tom"', "Birch, Una"]
    assert [entrant.id for entrant in minor.entrants] == [3, 4]
    assert unpacked.unread_sheets == [f"c.xlsx/{name}" for name in others]
    single = workbook({"Open": sheets["Open"]} | others)
    assert found(single) == {"sent": single}


def nested(depth, pack):
    data = GAMES
    for _ in range(depth):
        data = pack({"inner": data})
    return data


@pytest.mark.parametrize("pack", [zipped, lambda files: mailed("A", "B", files)], ids=["ZIP", "mail"])
def test_the_limits_count_over_all_levels(pack):
    assert list(found(nested(limits.MAX_NESTING, pack)).values()) == [GAMES]
    many = zipped({f"{number}.csv": GAMES for number in range(300)})
    large = zipped({"zeros.csv": bytes(26 * limits.MEGABYTE)})
    for data, limit in [
        (nested(limits.MAX_NESTING + 1, pack), "5 mails or ZIP files"),
        (pack({"a.zip": many, "b.zip": many}), "500 files"),
        (pack({"a.zip": large, "b.zip": large}), "50,000,000 bytes"),
    ]:
        with pytest.raises(BadFile, match=f"^sent is over the limit of {limit}"):
            found(data)


def test_a_mail_of_endless_parts_is_refused():
    head = b"From: a@example.org\nSubject: x\n"
    for data in head + b"Content-Type: message/rfc822\n\n" * 5000, head + b"\n" + b"--x\n" * 5000:
        with pytest.raises(BadFile, match="over the limit"):
            found(data)


@pytest.mark.parametrize("whole", [mailed("A", "B", {"a.csv": GAMES * 50}), zipped({"a.csv": GAMES})])
def test_a_container_that_is_cut_short_gives_no_half_report(whole):
    with pytest.raises(BadFile, match="cut short"):
        found(whole[: len(whole) // 2])


@pytest.mark.parametrize(
    ("headers", "to"),
    [
        ("From: =?utf-8?q?=C3=93rla=2C_Q?= <o@example.org>", [("Órla, Q", "o@example.org")]),
        ("From: Órla <ó@example.org>", [("Órla", "ó@example.org")]),
        ("From: o@example.org\nReply-To: club@example.org, x@example.org", [("", "club@example.org")]),
        ('From: "a\\" <x@example.org>, \\"b" <o@example.org>', [('a" <x@example.org>, "b', "o@example.org")]),
        ("From: =?utf-8?q?a=0ABcc=3A_x=40example=2Eorg?= <o@example.org>", []),
        ("From: <", []),
    ],
)
@pytest.mark.parametrize(
    "subject",
    ["=?utf-8?q?a=0D=0ABcc:_x@example.org?=", "=?utf-8?q?=3D=3Futf-8=3Fq=3Fa=3D0ABcc:x=3F=3D?=", "é" * 3000],
    ids=["line break", "encoded twice", "long"],
)
def test_a_senders_text_stays_text_in_the_reply(headers, to, subject):
    sent = f"{headers}\nSubject: {subject}\nMessage-ID: <{'m' * 90}@example.org>\n\nText".encode()
    written = reply_to(unpack(Upload("m.eml", sent)).envelope, "Thank you.")
    reply = message_from_string(written.decode(), policy=policy.default)
    assert [(a.display_name, a.addr_spec) for a in (reply["To"].addresses if to else ())] == to
    assert "Bcc" not in reply and reply["Subject"].startswith("Re: ") and reply.get_content().strip() == "Thank you."
    assert f"In-Reply-To: <{'m' * 90}@example.org>".encode() in written
