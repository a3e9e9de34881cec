"""The rating lists: the next one, and publishing, holding, releasing and reissuing."""

from collections.abc import Sequence
from datetime import date

from ledger import lists, overview
from ledger.errors import NotFound, Refusal
from ledger.office import Action, Caution, Decision
from ledger.rules import Pool
from web.desk.fields import Form, LongText, Ticks
from web.desk.forms import decision_page, refusals_beside
from web.desk.routing import desk, page
from web.desk.visit import Answer, Visit
from web.wording import day

LISTS = desk("lists")
LISTS_SHOWN, MOST_PLAYERS = 3, 200
LIST_DIFFERS = "The list has changed since you opened the page, so it was not published. Check it again."


class Reason(Form):
    reason = LongText("Reason", "It stays in the log, and is not public.")


class Reissue(Form):
    include = Ticks("Also rate these events", "They ended in time for the list, but it does not rate them.")
    reason = LongText("Reason", "It stays in the log, and is not public.")


@page("/lists", "review a list")
def all_lists(visit: Visit) -> Answer:
    view, status = visit.view, overview.status(visit.view)
    return visit.show(
        "officer/lists.html",
        title="Lists",
        status=status,
        holds={hold.pool: hold for hold in lists.open_holds(view)},
        published={each.pool: lists.all_lists(view, each.pool)[::-1][:LISTS_SHOWN] for each in status.pools},
    )


@page("/lists/publish", "publish the next list")
def publish(visit: Visit) -> Answer:
    """It opens with its preview, and publishes only the very lists that it showed."""
    form = visit.form(Form)

    def as_previewed(action: Action) -> Decision:
        head = action.state.head
        yield from lists.publish_all_due(action)
        if action.state.head != head and _digests(lists.published_since(action, head)) != visit.typed.get("digests"):
            raise Refusal(LIST_DIFFERS)

    def previewed(action: Action) -> Decision:
        head = action.state.head
        yield from map(Caution, lists.many_empty_lists(action.state, action.on))
        yield from lists.publish_all_due(action)
        due.extend(lists.published_since(action, head))

    if visit.sent:
        if first := lists.first_due(lists.next_lists(visit.view.state, visit.view.today), visit.view.today):
            _back_up(visit, "list", first.date)
        with refusals_beside(form):
            receipt = visit.write(as_previewed)
            return visit.done(LISTS, *receipt.notes, warnings=receipt.warnings)
    due: list[lists.NewList] = []
    outcome = visit.write(previewed, dry_run=True)
    return visit.show(
        "officer/publish.html", title="Publish", form=form, due=due, digests=_digests(due), outcome=outcome
    )


@page("/lists/automatic/on", "turn automatic publication on or off")
def turn_on(visit: Visit) -> Answer:
    return decision_page(
        visit,
        visit.form(Form),
        lists.enable,
        then=LISTS,
        preview=True,
        title="Turn automatic publication on",
        intro="Each list then goes out on its date, unless it is on hold.",
        warning="A list that is due already goes out at once, and cannot be taken back. Enter all past results first.",
        button="Turn it on",
    )


@page("/lists/automatic/off", "turn automatic publication on or off")
def turn_off(visit: Visit) -> Answer:
    return decision_page(
        visit,
        visit.form(Form),
        lists.disable,
        then=LISTS,
        title="Turn automatic publication off",
        intro="An officer must then publish each list. To stop one list only, hold it instead.",
        button="Turn it off",
    )


@page("/lists/{pool}/next", "review a list")
def next_list(visit: Visit, pool: str) -> Answer:
    coming = lists.preview(visit.snapshot(), _in_use(visit, pool))
    latest = lists.find_list(visit.view.state, coming.pool)
    changed = [one for one in coming.players if one.games or one.change or one.correction or one.adjustment]
    changed.sort(key=lambda one: -abs(one.change + one.correction + one.adjustment))
    return visit.show(
        "officer/next_list.html",
        title=f"The {pool} list of {day(coming.date)}",
        coming=coming,
        events=visit.view.state.tournaments_coded(coming.tournaments),
        changed=changed,
        listed=lists.rows_under_any_id(visit.view, latest, [one.id for one in changed[:MOST_PLAYERS]]),
        most=MOST_PLAYERS,
    )


@page("/lists/{pool}/corrections", "review a list")
def corrections(visit: Visit, pool: str) -> Answer:
    view = visit.snapshot()
    latest = lists.find_list(view.state, _in_use(visit, pool))
    return visit.show(
        "officer/corrections.html",
        title=f"Corrections since the {pool} list of {day(latest.date)}",
        latest=latest,
        subjects=lists.corrections_since(view.state, latest),
        diff=lists.list_diff(view, latest.pool),
    )


@page("/lists/{pool}/hold", "hold a list")
def hold(visit: Visit, pool: str) -> Answer:
    coming, form = _coming(visit, pool), visit.form(Reason)
    return decision_page(
        visit,
        form,
        lambda action: lists.hold(action, coming.pool, form.reason.data),
        then=LISTS,
        about=lambda view: view.state.lists(coming.pool)[-1].date,
        title=f"Hold the {pool} list of {day(coming.date)}",
        intro="It is not published until you release it. Results that are entered meanwhile go into it, if their "
        "event ended by its closing date.",
        button="Hold it",
    )


@page("/lists/{pool}/release", "hold a list")
def release(visit: Visit, pool: str) -> Answer:
    coming, form = _coming(visit, pool), visit.form(Reason)
    return decision_page(
        visit,
        form,
        lambda action: lists.release(action, coming.pool, form.reason.data),
        then=LISTS,
        about=lambda view: view.state.lists(coming.pool)[-1].date,
        title=f"Release the {pool} list of {day(coming.date)}",
        intro="It can then be published, on or after its date.",
        button="Release it",
    )


@page("/lists/{pool}/reissue", "reissue a list")
def reissue(visit: Visit, pool: str) -> Answer:
    state, form = visit.view.state, visit.form(Reissue)
    latest = lists.find_list(state, _in_use(visit, pool))
    forgotten = state.tournaments_coded(lists.forgotten(visit.view, latest.pool))
    form.include.choices = {event.code: event.now.registration.name for event in forgotten}
    moved: list[lists.Moved] = []

    def decide(action: Action) -> Decision:
        yield from lists.reissue(action, latest.pool, form.reason.data, form.include.data or ())
        moved[:] = lists.moved_by_reissue(action, lists.find_list(action.state, latest.pool))

    return decision_page(
        visit,
        form,
        decide,
        then=LISTS,
        about=lambda view: view.state.lists(latest.pool)[-1].seq,
        preview=True,
        before=lambda: _back_up(visit, "reissue", latest.date),
        template="officer/reissue.html",
        title=f"Reissue the {pool} list of {day(latest.date)}",
        intro="A new revision has the corrections so far. Without one, they go on the next list.",
        warning="A revision cannot be taken back. The earlier one stays on record beside it.",
        button="Reissue it",
        moved=moved,
    )


def _back_up(visit: Visit, what: str, list_date: date) -> None:
    visit.stop_reading()
    visit.desk.service.back_up_before(what, list_date)


def _in_use(visit: Visit, pool: str) -> Pool:
    for known in visit.view.state.pools_in_use():
        if known == pool:
            return known
    raise NotFound("There is no such rating list.")


def _coming(visit: Visit, pool: str) -> lists.NextList:
    return lists.next_lists(visit.view.state, visit.view.today, [_in_use(visit, pool)])[0]


def _digests(published: Sequence[lists.NewList]) -> str:
    return " ".join(one.digest for one in published)
