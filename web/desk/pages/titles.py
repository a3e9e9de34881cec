"""Norms and titles: what awaits the chairman, and putting them on record."""

from datetime import timedelta
from typing import ClassVar

from ledger import audit, papers, projections, titles, tournaments
from ledger.errors import NotFound
from ledger.rules import NORM_TITLES, NormTitle
from web.desk.fields import Choice, Day, Form, LongText, Number, Radios, Text, Tick
from web.desk.forms import decision_page
from web.desk.pages.appeals import with_event_names
from web.desk.routing import desk, page
from web.desk.visit import Answer, Visit, printable

LOOK_BACK = timedelta(365)
EXEMPTIONS = {
    "": "None, or as the report shows",
    "a": "The final of a national championship",
    "b": "A national team championship",
    "c": "A zonal",
    "d": "A large Swiss",
}
KINDS = {"": "Neither", "team-championship": "A world or continental team championship", "world-cup": "A World Cup"}
NOT_PUBLIC = "It is not public."


class Circumstances(Form):
    """What a crosstable cannot show."""

    exemption = Choice("Exemption from the tests of federations", choices=EXEMPTIONS, optional=True)
    kind = Choice("An event that needs fewer games", choices=KINDS, optional=True)


class Conditions(Form):
    single_round_days = Tick("The event had just one round on three or more days")
    open_event = Tick("It was a large Swiss, a national final or a listed FIDE event")
    reason = LongText("Remark", NOT_PUBLIC, optional=True)


class CertifyNorm(Circumstances, Conditions):
    pass


class RecordNorm(Form):
    title = Radios("Norm", choices={title: title for title in NORM_TITLES})
    tournament = Text("The event's name", "It is public.")
    start = Day("First day")
    end = Day("Last day")
    credited = Number("Games that the norm counts for", default=9)
    one_game_short = Tick("It had eight games, and a forfeit win or the pairing's bye")
    needs_exemption = Tick("It would fail the tests of federations without an exemption")
    single_round_days = Tick("The event had just one round on three or more days")
    open_event = Tick("It was a large Swiss, a national final or a listed FIDE event")
    reason = LongText("Remark", NOT_PUBLIC, optional=True)


class AwardTitle(Form):
    causes: ClassVar = {"not-a-direct-title": "direct", "title-still-conditional": "unconditional"}
    title = Choice("Title")
    since = Day(
        "Held from", "For a title of FIDE, the day on which FIDE confirmed it. Empty means today.", optional=True
    )
    direct = Tick("It was won at a championship", "Such a title is conditional until its rating is reached.")
    unconditional = Tick("That title needs no rating, or the rating was reached elsewhere")
    reason = LongText("Remark", NOT_PUBLIC, optional=True)


class RevokeTitle(Form):
    title = Radios("Title")
    since = Day("Not held from", "Empty means today. To undo a slip, give the day of the award.", optional=True)
    reason = LongText("Reason", NOT_PUBLIC)


class RevokeNorm(Form):
    reason = LongText("Reason", NOT_PUBLIC)


@page("/titles", "read norms and titles")
def overview(visit: Visit) -> Answer:
    view = visit.snapshot()
    if not view.state.book.title_rules(view.today):
        return visit.show("titles.html", title="Norms and titles", has_rules=False)
    return visit.show(
        "titles.html",
        title="Norms and titles",
        has_rules=True,
        uncertified=with_event_names(view, titles.recent_uncertified(view)),
        recent=titles.RECENT_DAYS,
        norms=titles.norm_lines(view, titles.on_record(view.state))[::-1],
    )


@page("/titles/earned", "read norms and titles")
def earned(visit: Visit) -> Answer:
    view = visit.snapshot()
    pools = [pool for pool in view.state.pools_in_use() if pool in ("standard", "solving")]
    found = [one for pool in pools for one in titles.candidates(view, pool, view.today - LOOK_BACK)]
    return visit.show("titles_earned.html", title="Titles earned, or on the way", candidates=found)


@page("/events/{code}/norms", "read norms and titles")
def norms_of_an_event(visit: Visit, code: str) -> Answer:
    view, form = visit.snapshot(), Circumstances(visit.request.query_params)
    code = view.state.tournament(tournaments.code_for_report(view.state, code, None)).code
    stated = form.data if form.validate() else {}
    latest = {(norm.id, norm.title): norm for norm in titles.norm_lines(view, titles.on_record(view.state, code=code))}
    found = titles.tournament_norms(view, code, **stated)
    return visit.show(
        "norms.html",
        title=f"Norms in {found.name}",
        found=found,
        form=form,
        stated=stated,
        headline=titles.headline,
        latest=latest,
    )


@page("/events/{code}/norms/{id:int}/{title}", "certify a norm")
def certify(visit: Visit, code: str, id: int, title: str) -> Answer:
    norm = _norm_title(title)
    form = visit.form(CertifyNorm, exemption=visit.asked("exemption"), kind=visit.asked("kind"))
    return decision_page(
        visit,
        form,
        lambda action: titles.certify(action, code, id, norm, **form.data),
        then=desk("titles", id),
        title=f"Certify the {norm} norm of {_name(visit, id)}",
        intro=f"In {visit.view.state.tournament(code).now.registration.name}. State what the report cannot show.",
        button="Certify the norm",
        preview=True,
    )


@page("/events/{code}/norms/certificate", "print a certificate")
def certificate(visit: Visit, code: str) -> Answer:
    """A guest has no id, so `player` may be a name."""
    form = Circumstances(visit.request.query_params)
    if not form.validate():
        raise NotFound("There is no such kind of event.")
    player, title, public = visit.asked("player"), _norm_title(visit.asked("title")), not visit.asked("fide")
    found = papers.norm_certificate(visit.view, code, player, title, **form.data, public=public)
    head = visit.view.state.head
    return printable(papers.norm_paper(found, audit.make_checkpoint(visit.ledger.database, head)))


@page("/titles/{id:int}", "read norms and titles")
def of_a_player(visit: Visit, id: int) -> Answer:
    view = visit.snapshot()
    (found,) = titles.progress_of(view, [projections.survivor(view.state, id).id])
    title = f"Norms and titles of {_name(visit, found.id)}"
    return visit.show("player_titles.html", title=title, player=found, note=titles.rating_note(view.state))


@page("/titles/{id:int}/award", "award a title")
def award(visit: Visit, id: int) -> Answer:
    form = visit.form(AwardTitle, title=visit.asked("title"))
    form.title.choices = {"": "Choose"} | {title: title for title in titles.known_titles(visit.view)}
    return decision_page(
        visit,
        form,
        lambda action: titles.award(action, id, **form.data),
        then=desk("titles", id),
        title=f"Award a title to {_name(visit, id)}",
        intro="Record a title that FIDE has confirmed, or award a national one.",
        button="Record the title",
        preview=True,
    )


@page("/titles/{id:int}/revoke", "revoke a title")
def revoke_title(visit: Visit, id: int) -> Answer:
    form, own = visit.form(RevokeTitle), projections.survivor(visit.view.state, id).id
    form.title.choices = {held.title: held.title for held in titles.titles_of(visit.view.state, [own])[own].shown()}
    return decision_page(
        visit,
        form,
        lambda action: titles.revoke_title(action, id, **form.data),
        then=desk("titles", id),
        title=f"Take a title from {_name(visit, id)}",
        intro="Lists from before that day keep the title.",
        button="Revoke the title",
        preview=True,
    )


@page("/titles/{id:int}/norm", "record a norm")
def record_norm(visit: Visit, id: int) -> Answer:
    form = visit.form(RecordNorm)
    stated = {name: value for name, value in form.data.items() if name != "reason"}
    return decision_page(
        visit,
        form,
        lambda action: titles.record_norm(action, id, stated, form.reason.data),
        then=desk("titles", id),
        title=f"A norm that {_name(visit, id)} earned elsewhere",
        intro="Copy these from the norm's certificate.",
        button="Record the norm",
        preview=True,
    )


@page("/norms/{event:int}/revoke", "revoke a norm")
def revoke_norm(visit: Visit, event: int) -> Answer:
    lines = titles.norm_lines(visit.view, [norm for norm in titles.on_record(visit.view.state) if norm.seq == event])
    if not lines:
        raise NotFound("There is no such norm.")
    form, norm = visit.form(RevokeNorm), lines[0]
    return decision_page(
        visit,
        form,
        lambda action: titles.revoke_norm(action, event, form.reason.data),
        then=desk("titles", norm.id),
        title=f"Revoke the {norm.title} norm of {_name(visit, norm.id)}",
        intro=f"It is from {norm.tournament}. Once revoked, it counts towards no title.",
        button="Revoke the norm",
    )


def _norm_title(text: str) -> NormTitle:
    norm = next((known for known in NORM_TITLES if known == text), None)
    if norm is None:
        raise NotFound("There is no such norm.")
    return norm


def _name(visit: Visit, id: int) -> str:
    own = projections.survivor(visit.view.state, id).id
    return visit.view.names([own]).get(own) or f"player {own}"
