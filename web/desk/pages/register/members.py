"""Loading the membership sheet: how the file is read, who is who, and a preview of what changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any

from ledger import formats, players
from ledger.common.text import MAX_NAME, counted, listed
from ledger.errors import BadFile, Refusal
from ledger.formats import Fault, MemberFile
from ledger.messages import Message
from ledger.office import Action, Decision
from ledger.players import Unsettled
from web.desk.fields import Choice, Files, Form, Tick
from web.desk.forms import decision_page
from web.desk.pages.register.finding import REGISTER
from web.desk.remedies import FOR_THE_MEMBERSHIP_SHEET, worded
from web.desk.routing import desk, page
from web.desk.visit import Answer, Done, Notice, Visit

MOST_QUESTIONS, MOST_FAULTS = 50, 200  # on the page at one time
# The answer for a row is in the field with one of these before the row's label.
CHOSEN, TYPED = "who:", "id:"
NOT_READ = "-"
COLUMNS = {
    "name": "Whole name",
    "surname": "Surname",
    "given_name": "Given names",
    "id": "Id in the ledger",
    "member_code": "Member code",
    "fide_id": "FIDE id",
    "birth_year": "Year or date of birth",
    "sex": "Sex",
    "federation": "Federation",
    "title": "Title",
    "club": "Club",
    "region": "Region",
    "member_until": "Last day of membership",
    "membership": "Membership: member (paid up), lapsed or deceased",
}
DATE_ORDERS = {"": "Automatic", "dmy": "Day, month, year", "mdy": "Month, day, year", "ymd": "Year, month, day"}
ENCODINGS = {
    "": "Automatic",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "mac-roman": "Western European, from a Mac",
    "cp850": "Western European, from DOS",
}


class _Sheet(Form):
    sheet = Files("Membership sheet", "A CSV, Excel or OpenDocument file with a row for each member.", several=False)
    date_order = Choice("Order of dates", choices=DATE_ORDERS, optional=True)
    encoding = Choice("Alphabet of a CSV file", choices=ENCODINGS, optional=True)
    skip = Tick("Load the rest, and leave out the rows that have a fault or no answer")


Sheet: Any = type("Sheet", (_Sheet,), {key: Choice(label, optional=True) for key, label in COLUMNS.items()})


@dataclass
class Findings:
    """What the page shows beside the form. It is filled in as the file is read and tried."""

    sheet: MemberFile | None = None
    unreadable: BadFile | None = None
    questions: list[Unsettled] = field(default_factory=list)
    faults: Sequence[Fault] = ()

    def take(self, facts: Mapping[str, Any]) -> None:
        self.questions, self.faults = facts["players"], facts["faults"]


@page("/members", REGISTER)
def members(visit: Visit) -> Answer:
    form, answers = visit.form(Sheet), _answers(visit)
    visit.stop_reading()
    found = _read(form)

    def decide(action: Action) -> Decision:
        if not found.sheet:
            raise BadFile(_worded(found.unreadable))
        file = form.sheet.data[0]
        digest = sha256(file.data).hexdigest()
        try:
            for step in players.import_members(action, found.sheet, file.name, digest, form.skip.data, answers):
                if isinstance(step, Message) and step.cause == "rows-skipped":
                    found.take(step.facts)
                yield step
        except BadFile as error:
            found.take(error.facts)
            raise Refusal(_what_is_open(found)) from error

    answer = decision_page(
        visit,
        form,
        decide,
        then=desk("players"),
        title="Load the membership sheet",
        intro="It adds new members and updates the others. An empty cell, or a player without a row, changes nothing.",
        button="Load the sheet",
        preview=True,
        template="register/members.html",
        found=found,
        answers=answers,
        columns=COLUMNS,
        with_remedy=_worded,
        players=players,
        CHOSEN=CHOSEN,
        TYPED=TYPED,
        MOST_QUESTIONS=MOST_QUESTIONS,
        MOST_FAULTS=MOST_FAULTS,
    )
    return _in_brief(answer, found) if isinstance(answer, Done) else answer


def _read(form: Any) -> Findings:
    """Also gives the form's columns their choices, which are the file's headings."""
    found, headings = Findings(), {}
    encoding = form.encoding.data if form.encoding.data in ENCODINGS else None
    order = form.date_order.data if form.date_order.data in DATE_ORDERS else None
    try:
        for file in form.sheet.data[:1]:
            headings = formats.member_headings(file.data, file.name, encoding)
            # A choice that was made for another file gives way.
            chosen = {key: form[key].data for key in COLUMNS if form[key].data in (*headings, NOT_READ)}
            columns = {key: "" if heading == NOT_READ else heading for key, heading in chosen.items()}
            found.sheet = formats.read_members(
                file.data, file.name, encoding=encoding, columns=columns, date_order=order
            )
    except BadFile as error:
        found.unreadable = error
    for key in COLUMNS:
        automatic = "Automatic"
        if found.sheet and not form[key].data:
            automatic = f"{found.sheet.headings.get(key, 'None')} (automatic)"
        form[key].choices = {"": automatic, **headings, NOT_READ: "Do not read it"}
        form[key].data = form[key].data if form[key].data in form[key].choices else None
    return found


def _answers(visit: Visit) -> dict[str, int | str]:
    """By the row's label: "new", an id or a member code. What was typed goes before what was chosen."""
    answers: dict[str, int | str] = {}
    for prefix in CHOSEN, TYPED:
        for name, value in visit.typed.multi_items():
            if name.startswith(prefix) and (text := value.strip()[:MAX_NAME]):
                answers[name.removeprefix(prefix)] = int(text) if text.isdecimal() and len(text) < 16 else text
    return answers


def _what_is_open(found: Findings) -> str:
    counts = {"in doubt": len(found.questions), "with a fault": len(found.faults)}
    rows = listed([f"{counted(number, 'row')} {what}" for what, number in counts.items() if number])
    return f"Nothing is loaded yet. The sheet has {rows}. See below."


def _in_brief(done: Done, found: Findings) -> Done:
    """The preview has listed each change, and the log keeps them."""
    summary = [notice for notice in done.notices if notice.kind == "done" and "\n" not in notice.text]
    left_out = len(found.questions) + len(found.faults)
    warnings = [Notice("warning", f"It left out {counted(left_out, 'row')}.")] if left_out else []
    return replace(done, notices=(*summary, *warnings))


def _worded(said: object) -> str:
    return worded(said, FOR_THE_MEMBERSHIP_SHEET)
