"""Two ids of one person: finding them, merging them, and parting them again."""

from ledger import lists, players, projections
from ledger.office import Action, Decision
from web.desk.fields import Form, LongText, Radios
from web.desk.forms import decision_page
from web.desk.pages.register.amending import REASON_HINT, Why
from web.desk.pages.register.finding import REGISTER, called, ids_found, one_page, player_with
from web.desk.routing import desk, page
from web.desk.visit import Answer, Visit


class Merge(Form):
    into = Radios(
        "Which id stays?",
        "It keeps its own name and details, and takes those that it lacks. The other id still finds the player.",
    )
    reason = LongText("Reason", REASON_HINT)


@page("/players/duplicates", REGISTER)
def duplicates(visit: Visit) -> Answer:
    found = players.likely_duplicates(visit.snapshot())
    return visit.show("register/duplicates.html", title="Possible duplicates", **one_page(visit, found))


@page("/players/{id:int}/merge", REGISTER)
def choose_the_other(visit: Visit, id: int) -> Answer:
    one = player_with(visit, id)
    text = visit.asked("q") or (one.name or "").partition(",")[0]
    found = lists.register_today(visit.view, ids=set(ids_found(visit, text)) - {one.id})
    return visit.show(
        "register/choose.html",
        title=f"Merge {called(one)}",
        intro=f"Find the other id under which this person is in the register. This one is {one.id}.",
        text=text,
        address_of=lambda other: desk("players", one.id, "merge", other),
        back=desk("players", one.id),
        **one_page(visit, found),
    )


@page("/players/{id:int}/merge/{other:int}", REGISTER)
def merge(visit: Visit, id: int, other: int) -> Answer:
    both = [player_with(visit, id), player_with(visit, other)]
    if both[0] == both[1]:
        return visit.done(desk("players", id), warnings=[f"{id} and {other} are already the same player."])
    form = visit.form(Merge, into=max(both, key=lambda one: any(one.ratings.values())).id)
    form.into.choices = {str(one.id): f"{one.id}: {one.name or 'name erased'}" for one in both}

    def decide(action: Action) -> Decision:
        duplicate, into = sorted((one.id for one in both), key=lambda id: str(id) == form.into.data)
        return players.merge(action, duplicate, into, form.reason.data, "ledger")

    return decision_page(
        visit,
        form,
        decide,
        then=lambda receipt: desk("players", form.into.data),
        back=desk("players", id),
        title="Merge two ids",
        intro="Their games become one person's, which may move ratings. You can unmerge them later.",
        button="Merge them",
        preview=True,
        template="register/merge.html",
        both=both,
    )


@page("/players/{id:int}/unmerge", REGISTER)
def unmerge(visit: Visit, id: int) -> Answer:
    """The id is the duplicate's."""
    form, into = visit.form(Why), player_with(visit, id)
    if id not in projections.survivors(visit.view.state):
        return visit.done(desk("players", id), warnings=[f"{id} is not merged into anyone."])
    return decision_page(
        visit,
        form,
        lambda action: players.unmerge(action, id, form.reason.data, "ledger"),
        then=lambda receipt: desk("players", id),
        back=desk("players", into.id),
        title=f"Unmerge {id} from {called(into)}",
        intro="It becomes a player of its own again, with the games that were reported under it. Ratings may move.",
        button="Unmerge",
        preview=True,
    )
