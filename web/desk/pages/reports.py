"""An organiser's report: choosing files, the draft with its questions, sending, and the receipt."""

from collections.abc import Sequence
from dataclasses import replace

from ledger import inbox, organising
from ledger.errors import NotFound
from ledger.formats import Upload
from ledger.inbox import Answers, UploadedReport
from ledger.messages import Message
from web.desk.fields import Choice, Files, Form, LongText
from web.desk.forms import refusals_beside
from web.desk.questions import Questions, section_choices
from web.desk.routing import desk, page
from web.desk.visit import Answer, Visit, download

MOST_LINES_UNFOLDED = 10
CHECKED_AGAIN = "The answers are saved, and the report was checked again. It is not sent yet."


class Results(Form):
    """What is asked with any results, whether they are uploaded or typed."""

    section = Choice("Section", "Choose one if all the results are of that section.", optional=True)
    correction = LongText("If this corrects results that are on file, say why", optional=True)


class Correction(Results):
    correction = LongText("What was wrong?", "This takes the place of what is on file, once an officer accepts it.")


class ChosenFiles(Form):
    files = Files("Files", "TRF, PGN, CSV, a workbook, a saved web page, a saved mail or a ZIP file.")


def own_draft(visit: Visit, code: str) -> UploadedReport | None:
    """The draft that the address names, whose place new results take."""
    drafts = inbox.drafts(visit.view, visit.me.id) if visit.asked("draft") else []
    own_code = visit.view.state.tournament(code).code
    return next((one for one in drafts if (one.id, one.code) == (visit.asked("draft"), own_code)), None)


def results_form(visit: Visit, code: str, fields: type[Form], is_correction: bool = False, **first: object) -> Form:
    """The `fields`, with those of `Results` that the event has a use for."""
    record, draft = organising.event_record(visit.view, visit.me.id, code), own_draft(visit, code)
    is_correction |= record.has_results and "submit-report" not in record.steps and not record.summary.sections
    earlier = {"section": draft.answers.section, "correction": draft.answers.correction} if draft else {}
    kind: type[Results] = type("Results", (fields, Correction if is_correction else Results), {})
    form = visit.form(kind, **first | earlier)
    sections = section_choices(visit, code)
    form.section.choices = {"": "Not chosen"} | sections
    if not sections:
        del form["section"]
    if not record.has_results:
        del form["correction"]
    return form


def go_to_draft(visit: Visit, code: str, form: Form, files: Sequence[Upload]) -> Answer:
    draft, said, me = own_draft(visit, code), form.data, visit.me.id
    # What was confirmed about a draft's files, or said about each, need not hold for the mended ones.
    earlier = replace(draft.answers, players={}, files={}, confirmed=()) if draft else Answers()
    new_section = None if earlier.section in section_choices(visit, code) else earlier.section
    answers = replace(earlier, section=said.get("section") or new_section, correction=said.get("correction"))
    if draft:
        return visit.done(desk("reports", inbox.replace_draft(visit.ledger, me, draft.id, files, answers).id))
    # The same files again lead to their draft, which keeps its answers unless there are new ones.
    found = inbox.start_draft(visit.ledger, me, code, files, None if answers == Answers() else answers)
    return visit.done(desk("reports", found.id))


@page("/events/{code}/report", "send a report", reads_uploads=True)
def upload(visit: Visit, code: str) -> Answer:
    form = results_form(visit, code, ChosenFiles, is_correction=bool(visit.asked("correct")))
    if visit.filled(form):
        with refusals_beside(form):
            return go_to_draft(visit, code, form, form["files"].data)
    name = visit.view.state.tournament(code).now.registration.name
    return visit.show(
        "organiser/upload.html",
        form=form,
        title=f"{'A correction for' if isinstance(form, Correction) else 'Results of'} {name}",
        intro="Nothing is sent yet. You first see how the files were read.",
        button="Check the files",
        back=desk("events", code),
    )


def _event_of(visit: Visit, id: str, **others: object) -> str:
    return inbox.upload(visit.view, visit.me.id, id).code


@page("/reports/{id}", "send a report", _event_of, reads_uploads=True)
def report(visit: Visit, id: str) -> Answer:
    found = inbox.upload(visit.view, visit.me.id, id)
    if found.stage == "draft":
        return _draft(visit, found)
    if visit.sent:
        return _send(visit, id)
    return visit.show(
        "organiser/receipt.html",
        title=f"{'Correction' if found.is_correction else 'Report'} no. {found.receipt}",
        report=found,
        read=inbox.read_upload(visit.view, visit.me.id, id).reports if found.filenames else [],
        typed=organising.as_filed(visit.view, visit.me.id, id),
        draft=inbox.draft_from(visit.view, visit.me.id, id),
    )


@page("/reports/{id}/discard", "send a report", _event_of)
def discard(visit: Visit, id: str) -> Answer:
    found, form = inbox.upload(visit.view, visit.me.id, id), visit.form(Form)
    if visit.filled(form):
        return visit.done(desk("events", found.code), *inbox.discard_draft(visit.ledger, visit.me.id, id).notes)
    if found.stage != "draft":
        raise NotFound("That report has been sent, so it is no longer a draft.")
    return visit.show(
        "form.html",
        form=form,
        title=f"Discard the draft for {found.event_name}",
        warning="Its files and your answers are removed for good.",
        button="Discard it",
        back=desk("reports", id),
    )


@page("/reports/{id}/files/{position:int}", "send a report", _event_of)
def file(visit: Visit, id: str, position: int) -> Answer:
    found = inbox.uploaded_file(visit.view, visit.me.id, id, position)
    return download(found.name, found.data)


def _draft(visit: Visit, draft: UploadedReport) -> Answer:
    read = inbox.read_upload(visit.view, visit.me.id, draft.id)
    questions = Questions(visit, draft, read.names)
    if visit.filled(questions.form):
        with refusals_beside(questions.form):
            answers, search = questions.answers(), questions.search()
            # What is sent must be what the person saw checked.
            if visit.typed.get("step") == "send" and answers == draft.answers and not search:
                return _send(visit, draft.id)
            inbox.answer(visit.ledger, visit.me.id, draft.id, answers)
            if search:
                return visit.done(f"{desk('reports', draft.id, **search)}#player_{search['player']}")
            return visit.done(desk("reports", draft.id), CHECKED_AGAIN)
        draft = inbox.upload(visit.view, visit.me.id, draft.id)
    return visit.show(
        "organiser/draft.html",
        title=f"{'Correction' if draft.is_correction else 'Report'} for {draft.event_name}",
        draft=draft,
        read=read.reports,
        typed=organising.as_typed(visit.view, visit.me.id, draft.id),
        long_warnings=list(filter(_is_long_or_routine, draft.findings.warnings)),
        **questions.as_shown(draft, read.reports),
    )


def _is_long_or_routine(warning: str) -> bool:
    """Such a list is folded, so that it hides nothing else. One with a remedy always stays in view."""
    said = Message(warning)
    return "about" in said.facts or (not said.cause and said.count("\n") > MOST_LINES_UNFOLDED)


def _send(visit: Visit, id: str) -> Answer:
    done = inbox.send(visit.ledger, visit.me.id, id)
    return visit.done(desk("reports", done.report.id), *done.notes, warnings=done.warnings)
