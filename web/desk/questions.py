"""The form for a draft, or for a report that waits. It has a field for each question that the check can raise."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from ledger import organising, tournaments
from ledger.inbox import UNSURE, Answers, Doubt, ReadReport, UploadedReport
from ledger.messages import with_remedies
from web.desk.choosing import described, key_of
from web.desk.fields import Choice, Day, Form, LongText, Radios, Text, Ticks
from web.desk.visit import Visit
from web.wording import SYSTEMS

# A form has room for 5,000 fields. The next players are shown once these are settled.
MOST_DOUBTS, MOST_FILES = 600, 200
NOT_A_MEMBER = {
    "new": "A new member, to be added to the register",
    "guest": "A guest, who is not a member",
    UNSURE: "I am not sure. An officer will decide",
}
COUNTED = {"no": "No: rate them", "yes": "Yes: keep them on record, and move no rating"}
CONFIRMATIONS = {
    "dates": "The file is this event's, although its dates differ",
    "duplicate": "These games were played here too, although another event has the same results",
    "removals": "The games that it leaves out are to be removed",
    "pool": "The pool is the right one, although the rate of play differs",
    "system": "It was a Swiss, although every player met every other",
    "match": "It is another match than the one on file",
}
FILE_ANSWERS = {
    "": "Let the desk tell",
    "skip": "Leave it out",
    "round": "One round of a report",
    "whole": "The whole event, with no section",
    "section": "A new section, named after the file",
}
ALPHABETS = {
    "": "Let the desk tell",
    "utf-8": "Unicode (UTF-8)",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp850": "Western European, from DOS",
    "cp852": "Central European, from DOS",
}
DATE_ORDERS = {"": "Let the desk tell", "dmy": "Day, month, year", "mdy": "Month, day, year", "ymd": "Year, month, day"}
ID_KINDS = {"": "Of any kind", "ledger": "The federation's own ids", "fide": "FIDE ids"}
# The causes that each field answers. With one of them, the field stands beside the refusal.
ANSWERED_BY = {
    "correction": "step-not-open part-on-file round-differs map-disagrees unconfirmed-match card-removes-most "
    "card-date later-games-left-out",
    "section": "section-needed unknown-section section-unclear not-one-section",
    "new_section": "section-needed section-unclear",
    "system": "new-section-system registered-otherwise",
    "pool": "new-section-pool registered-otherwise",
    "through": "event-not-over report-too-long reported-whole part-outside-the-event part-was-rated "
    "part-has-more-rounds",
    "file": "rival-files rival-cards rounds-missing section-unclear not-one-section one-file-unreadable",
    "encoding": "encoding-in-doubt damaged-xml",
    "date_order": "ambiguous-date",
}


class Settings(Form):
    confirmed = Ticks("Confirm")
    counted = Radios("Has the opening list counted these games?", choices=COUNTED)
    unknown = Choice("Everyone below who resembles no member, and has no answer, is", optional=True)
    correction = LongText("If it corrects results that are on file, say why", optional=True)
    section = Choice("Section", optional=True)
    new_section = Text("Or the name of a new section", optional=True)
    system = Choice("A new section's system", choices={"": "As the file says"} | SYSTEMS, optional=True)
    pool = Choice("A new section's pool", optional=True)
    through = Day("In a long event, the games up to", "If it is empty, all the games so far.", optional=True)
    ids = Choice("The ids in the file are", choices=ID_KINDS, optional=True)
    encoding = Choice("The file's alphabet", choices=ALPHABETS, optional=True)
    date_order = Choice("The order of the file's dates", choices=DATE_ORDERS, optional=True)


class Questions:
    """`names` are those of the draft's files."""

    def __init__(self, visit: Visit, draft: UploadedReport, names: Sequence[str]) -> None:
        self.draft, self.names, answers = draft, () if draft.is_typed else names[:MOST_FILES], draft.answers
        self.doubts = sorted(draft.findings.doubts, key=lambda doubt: doubt.answer is not None)[:MOST_DOUBTS]
        tournament = visit.view.state.tournament(draft.code)
        sections = section_choices(visit, draft.code)
        fields: dict[str, Any] = {}
        first_values = {name: getattr(answers, name) for name in Answers.__dataclass_fields__}
        for doubt in self.doubts:
            key = key_of(doubt.label)
            fields[f"player_{key}"] = Radios(
                doubt.name or doubt.label, optional=True, choices=_choices(visit, draft, doubt)
            )
            fields[f"find_{key}"] = Text("Another member's name or id", optional=True)
            first_values[f"player_{key}"] = doubt.answer
        for name in self.names:
            fields[f"file_{key_of(name)}"] = Choice(name, choices=FILE_ANSWERS | sections, optional=True)
            first_values[f"file_{key_of(name)}"] = answers.files.get(name)
        if answers.section not in (None, *sections):
            first_values |= {"section": None, "new_section": answers.section}
        if answers.history_only is not None:
            first_values["counted"] = "yes" if answers.history_only else "no"
        kind: type[Settings] = type("Answers", (Settings,), fields)
        self.form: Any = visit.form(kind, **first_values)
        pools = organising.pools_offered(visit.view.state)
        asked = {*answers.confirmed, draft.findings.question}
        self.form.confirmed.choices = {str(key): text for key, text in CONFIRMATIONS.items() if key in asked}
        self.form.unknown.choices = {"": "To be answered one by one"} | _not_a_member(draft)
        self.form.section.choices = {"": "Let the desk tell"} | sections
        self.form.pool.choices = {"": "As the event's"} | {str(pool): pool.capitalize() for pool in pools}
        unused = [] if sections else ["section"]
        unused += ["new_section", "system", "pool"] if tournament.congress else []
        unused += [] if self.form.confirmed.choices else ["confirmed"]
        unused += [] if sum(map(_is_unknown, self.doubts)) > 1 else ["unknown"]
        waits, may_be_counted = draft.stage == "waiting", draft.findings.refusal and draft.findings.can_send
        unused += [] if waits and (may_be_counted or answers.history_only is not None) else ["counted"]
        unused += ["correction"] if waits else []
        unused += ["ids", "encoding", "date_order"] if draft.is_typed else []
        for name in unused:
            del self.form[name]

    def answers(self) -> Answers:
        """As the form has them. An answer that has no field just now is kept."""
        said, before = self.form.data, self.draft.answers
        players: dict[str, Any] = dict(before.players)
        for doubt in self.doubts:
            choice = said[f"player_{key_of(doubt.label)}"] or (_is_unknown(doubt) and said.get("unknown")) or ""
            players[doubt.label] = int(choice) if choice.isdigit() else choice
        return replace(
            before,
            players={label: choice for label, choice in players.items() if choice},
            files={name: choice for name in self.names if (choice := said[f"file_{key_of(name)}"])},
            confirmed=tuple(said.get("confirmed") or ()),
            history_only=said["counted"] == "yes" if "counted" in said else before.history_only,
            section=said.get("new_section") or said.get("section"),
            **{name: said.get(name) for name in ("correction", "system", "pool", "through")},
            **{name: said.get(name) for name in ("ids", "encoding", "date_order")},
        )

    def search(self) -> dict[str, str]:
        """The first search for another member that was typed, as the query of the page's address."""
        typed = ((key, self.form[f"find_{key}"].data) for key in map(key_of, (doubt.label for doubt in self.doubts)))
        return next(({"player": key, "find": text} for key, text in typed if text), {})

    def as_shown(self, report: UploadedReport, read: Iterable[ReadReport]) -> dict[str, Any]:
        """The template's values. A field is `asked` if it has a value, or if a message about the files asks for it."""
        said = [text for text in (report.findings.refusal, *report.findings.warnings) if text]
        faults = [fault.message for one in read for fault in (*one.file.errors, *one.file.warnings)]
        causes, asked, rest = _causes([*said, *faults]), list[Any](), list[Any]()
        for field in self.form:
            kind = "file" if field.name.startswith("file_") else field.name
            if not kind.startswith(("player_", "find_", "unknown")):
                is_asked = kind in ("confirmed", "counted") or causes.intersection(ANSWERED_BY.get(kind, "").split())
                (asked if is_asked or field.errors or field.data else rest).append(field)
        keys = ((doubt, key_of(doubt.label)) for doubt in self.doubts)
        players = [(doubt, key, self.form[f"player_{key}"], self.form[f"find_{key}"]) for doubt, key in keys]
        return {"form": self.form, "players": players, "asked": asked, "other_fields": rest, "said": "\n".join(said)}


def section_choices(visit: Visit, code: str) -> dict[str, str]:
    sections = tournaments.sections_of(visit.view.state, code)
    return {one.section: one.section for one in sections if one.section and one.status != "cancelled"}


def _choices(visit: Visit, draft: UploadedReport, doubt: Doubt) -> dict[str, str]:
    pool, members = visit.view.state.tournament(draft.code).now.registration.pool, list[Any](doubt.candidates)
    if isinstance(doubt.answer, int):
        members += organising.found_by_id(visit.view, [doubt.answer], pool, visit.is_staff)
    if visit.asked("player") == key_of(doubt.label):
        members += organising.find_players(visit.view, visit.asked("find")[:200], pool, for_staff=visit.is_staff)[0]
    choices: dict[str, str] = {}
    for member in members:
        choices.setdefault(str(member.id), described(member))
    return choices | _not_a_member(draft)


def _not_a_member(draft: UploadedReport) -> dict[str, str]:
    return NOT_A_MEMBER | ({UNSURE: "Not settled yet"} if draft.stage == "waiting" else {})


def _is_unknown(doubt: Doubt) -> bool:
    return doubt.answer is None and not doubt.candidates


def _causes(messages: Iterable[str]) -> set[str]:
    found = set()

    def note(cause: str, facts: object) -> str:
        found.add(cause)
        return ""

    for message in messages:
        with_remedies(message, note)
    return found
