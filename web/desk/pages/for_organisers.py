"""The organisers' guide, the players' file for a pairing program, and an organiser's own fees."""

from ledger import office, overview, publication
from web.desk.fields import Choice, Day, Form, Radios
from web.desk.forms import refusals_beside
from web.desk.routing import page
from web.desk.visit import Answer, Visit, download

FORMS: dict[str, tuple[str, publication.Program, publication.Kind]] = {
    "swiss-manager": ("Swiss-Manager", "swiss-manager", "txt"),
    "sharly-chess": ("Sharly Chess", "sharly-chess", "csv"),
    "xlsx": ("A workbook, for Excel or LibreOffice", "spreadsheet", "xlsx"),
    "csv": ("A CSV file", "spreadsheet", "csv"),
}


class PlayersFile(Form):
    program = Radios("The file is for", choices={key: label for key, (label, _, _) in FORMS.items()})
    pool = Choice("With the ratings of the pool")


class Period(Form):
    since = Day("Events that ended from")
    until = Day("To")


@page("/guide", "use the desk")
def guide(visit: Visit) -> Answer:
    return visit.show("organiser/guide.html", title="Guide for organisers")


@page("/players-file", "get the players' file")
def players_file(visit: Visit) -> Answer:
    form = visit.form(PlayersFile, program="swiss-manager")
    form.pool.choices = {str(pool): pool.capitalize() for pool in visit.view.state.pools_in_use() or ["standard"]}
    if visit.filled(form):
        with refusals_beside(form):
            _, program, kind = FORMS[form.program.data]
            view, clubs = visit.snapshot(), visit.desk.service.childrens_clubs
            file = publication.players_file(view, program, form.pool.data, kind=kind, childrens_clubs=clubs)
            return download(file.name, file.data)
    return visit.show(
        "form.html",
        form=form,
        title="The players' file",
        intro="Enter your players from this file, and your report will have the right ids. A private member is in it "
        "with an id and ratings only, so ask such a player for their id.",
        button="Download",
    )


@page("/fees", "see their own fees")
def fees(visit: Visit) -> Answer:
    view, rates, found = visit.view, visit.desk.service.fees, None
    form = visit.form(Period, since=view.today.replace(view.today.year - 1, 1, 1), until=view.today)
    if not visit.typed or visit.filled(form):
        with refusals_beside(form):
            codes = office.account_with(view.state, visit.me.id).events
            found = overview.fees_due(view, form.since.data, form.until.data, rates, codes=codes)
    events = [event for organiser in found.organisers for event in organiser.events] if found else []
    events.sort(key=lambda one: one.end)
    return visit.show("organiser/fees.html", form=form, title="Your fees", rates=rates, fees=found, events=events)
