"""Reading the log, and the report for a board."""

from typing import Any

from ledger import accounts, audit, office, papers, projections
from ledger.common.progress import silent
from ledger.errors import NotFound
from web.desk.fields import Choice, Day, Form, Text
from web.desk.forms import refusals_beside
from web.desk.long_work import LongWork
from web.desk.pages.register.finding import one_page
from web.desk.routing import desk, page
from web.desk.visit import Answer, Visit, printable
from web.public.parameters import MOST_PER_PAGE, PER_PAGE

ACT = "read the log"
SOURCES = {"": "Anywhere", "desk": "Signed in on the desk", "stated": "Not signed in"}
REPORT_GONE = "This report is no longer kept, because it is over an hour old or something was erased. Make it again."
REFRESH_SECONDS = "3"


class Filters(Form):
    tournament = Text("Event's code", optional=True)
    player = Text("Player's id or member code", optional=True)
    person = Choice("By", optional=True)
    source = Choice("Made", choices=SOURCES, optional=True)
    kind = Choice("Kind", optional=True)
    since = Day("Dated from", optional=True)
    until = Day("Dated until", optional=True)
    recorded_since = Day("Typed in from", optional=True)
    recorded_until = Day("Typed in until", optional=True)


class Period(Form):
    since = Day("From", "Entries dated or typed in on this day or later.", optional=True)
    until = Day("Until", "Entries dated or typed in on this day or earlier.", optional=True)


@page("/log", ACT)
def log(visit: Visit) -> Answer:
    query: Any = visit.request.query_params
    form, before = Filters(query), visit.asked("before")
    form.person.choices, form.kind.choices = _people(visit), _kinds()
    lines: list[audit.LogLine] = []
    if form.validate():
        with refusals_beside(form):
            up_to = int(before) - 1 if before.isdecimal() and len(before) < 16 else None
            wanted = _filter(visit, form, up_to)
            lines = audit.read_log(visit.ledger.database, wanted, silent, PER_PAGE + 1)[::-1]
    return visit.show(
        "register/log.html",
        title="The log",
        form=form,
        lines=lines[:PER_PAGE],
        has_older=len(lines) > PER_PAGE,
        filters={key: value for key, value in query.items() if key in form and value},
        names=_names(visit, lines),
    )


@page("/log/{seq:int}", ACT)
def entry(visit: Visit, seq: int) -> Answer:
    if not 1 <= seq <= visit.view.state.head:
        raise NotFound(f"The log has no entry {seq}.")
    (line,) = audit.read_log(visit.ledger.database, audit.Filter(up_to=seq), silent, 1)
    shown = one_page(visit, line.changes, MOST_PER_PAGE)
    return visit.show("register/entry.html", title=f"Entry {seq}", line=line, names=_names(visit, [line]), **shown)


@page("/log/report", ACT)
def ask_for_the_report(visit: Visit) -> Answer:
    form = visit.form(Period)
    if visit.filled(form):
        with refusals_beside(form):
            span, database = audit.Span(form.since.data, form.until.data), visit.ledger.database
            evidence = audit.OutsideEvidence(now=visit.now)
            work = LongWork(
                lambda step: audit.report(database, span, step("Checking the log"), evidence, step("Weighing entries"))
            )
            visit.desk.board_reports.put(work.id, work)
            return visit.done(desk("log", "report", work.id))
    return visit.show(
        "form.html",
        form=form,
        title="The report for the board",
        intro="It checks the whole ledger, counts each officer's entries, and ranks the decisions that moved ratings.",
        button="Make the report",
        back=desk("log"),
    )


@page("/log/report/{id}", ACT)
def board_report(visit: Visit, id: str) -> Answer:
    work = visit.desk.board_reports.get(id)
    visit.stop_reading()
    if work and not work.ends_soon():
        response = visit.show("register/working.html", title="The report for the board", work=work)
        response.headers["Refresh"] = REFRESH_SECONDS
        return response
    if not work or _erased_since(visit, (report := work.result()).events):
        return visit.done(desk("log", "report"), warnings=[REPORT_GONE])
    if visit.asked("print"):
        checkpoint = audit.make_checkpoint(visit.ledger.database, report.events)
        return printable(papers.paper("audit_report.html", checkpoint, report=report))
    return visit.show(
        "register/board_report.html",
        title="The report for the board",
        report=report,
        names=_names(visit, [*report.officers, *report.ranked]),
        **one_page(visit, report.ranked),
    )


def _filter(visit: Visit, form: Filters, up_to: int | None) -> audit.Filter:
    player = None
    if typed := form.player.data:
        key = int(typed) if typed.isdecimal() and len(typed) < 16 else typed
        is_ledger_id = isinstance(key, int) and visit.view.state.players.get(key)
        player = projections.registered(visit.view.state, key, "ledger" if is_ledger_id else None).id
    return audit.Filter(
        form.tournament.data,
        player,
        form.person.data,
        [form.kind.data] if form.kind.data else [],
        audit.Span(form.since.data, form.until.data),
        audit.Span(form.recorded_since.data, form.recorded_until.data),
        signed_in={"desk": True, "stated": False}.get(form.source.data),
        up_to=up_to,
    )


def _people(visit: Visit) -> dict[str, str]:
    """By what the log calls them. Anyone else is reached through their name beside an entry."""
    state = visit.view.state
    authors = {office.account_with(state, one.id).by: one.name for one in accounts.people(visit.view)}
    authors |= {officer.name: officer.name for officer in state.officers.all()}
    if asked := visit.request.query_params.get("person", "").replace("\0", ""):
        authors.setdefault(asked, asked)
    return {"": "Anyone", **dict(sorted(authors.items(), key=lambda pair: pair[1].casefold()))}


def _kinds() -> dict[str, str]:
    kinds = {"": "Any"}
    for kind in audit.TYPES:
        subject, _, what = kind.replace("_", " ").partition(".")
        kinds |= {kind.partition(".")[0]: f"{subject.capitalize()}: any", kind: f"{subject.capitalize()} {what}"}
    return kinds


def _names(visit: Visit, lines: list[Any]) -> dict[str, str]:
    return {by: office.author_name(visit.view, by) for by in {line.by for line in lines}}


def _erased_since(visit: Visit, seq: int) -> bool:
    erasures = audit.Filter(types=["player.erased", "account.erased"])
    return any(line.seq > seq for line in audit.read_log(visit.ledger.database, erasures, silent, 1))
