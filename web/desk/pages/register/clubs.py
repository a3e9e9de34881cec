"""The clubs' pages as the public sees them, but with the children and the hidden players."""

from ledger import lists, players, publication
from web.desk.pages.register.finding import REGISTER, one_page
from web.desk.routing import page
from web.desk.visit import Answer, Visit, download
from web.public.parameters import MOST_PER_PAGE

FILES: dict[str, publication.ClubKind] = {"download.csv": "csv", "download.xlsx": "xlsx"}


@page("/clubs", REGISTER)
def clubs(visit: Visit) -> Answer:
    found, text = lists.clubs_today(visit.snapshot(), public=False), visit.asked("q")
    shown = one_page(visit, lists.clubs_like(found, text) if text else found, MOST_PER_PAGE)
    return visit.show("register/clubs.html", title="Clubs", **shown)


@page("/clubs/{name:path}", REGISTER)
def club(visit: Visit, name: str) -> Answer:
    """A club's name may hold a slash, so this page also serves the files below it."""
    view, (before, _, last) = visit.snapshot(), name.rpartition("/")
    found = lists.club_named(lists.clubs_today(view, public=False), before if last in FILES else name)
    if last in FILES:
        return download(*publication.club_file(view, found, FILES[last], excel=True))
    return visit.show(
        "register/club.html",
        title=found.name,
        club=found,
        lists=[view.state.lists(pool)[-1] for pool in view.state.pools_in_use()],
        hidden=players.withheld(view.state, found.ids),
        children=players.children(view, found.ids),
        **one_page(visit, lists.club_members(view, found), MOST_PER_PAGE),
    )
