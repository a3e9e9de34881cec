"""Finding players, a player's page, and their certificate."""

from ledger import audit, disputes, lists, overview, papers, players, store
from ledger.events import Mark
from ledger.rules import Pool
from web.desk.pages.register.finding import REGISTER, called, ids_found, one_page, player_with
from web.desk.routing import page
from web.desk.visit import Answer, Visit, printable

MEMBERSHIPS: dict[Mark, str] = {"member": "Paid-up members", "lapsed": "Lapsed", "deceased": "Deceased"}
MOST_EVENTS = 20  # the latest, on a player's page


@page("/players", REGISTER)
def find(visit: Visit) -> Answer:
    erasure_unfinished = store.is_due(visit.ledger.database)
    text, club, unrated = visit.asked("q"), visit.asked("club"), visit.asked("unrated")
    view = visit.view if text else visit.snapshot()
    pools: list[Pool] = view.state.pools_in_use()
    found = lists.register_today(
        view,
        ids=ids_found(visit, text) if text else None,
        membership=next((mark for mark in MEMBERSHIPS if mark == visit.asked("membership")), None),
        unrated=bool(unrated),
        pool=next((pool for pool in pools if pool == unrated), None),
    )
    shown = one_page(visit, [one for one in found if not club or lists.is_in_club(one, club)])
    return visit.show(
        "register/players.html",
        title="Players",
        pools=pools,
        clubs=players.distinct_places(one.club for one in found),
        memberships=MEMBERSHIPS,
        hidden=players.withheld(view.state, [player.id for player in shown["rows"]]),
        erasure_unfinished=erasure_unfinished,
        **shown,
    )


@page("/players/{id:int}", REGISTER)
def player(visit: Visit, id: int) -> Answer:
    one, view = player_with(visit, id), visit.view
    details = overview.player_details(view, one.id, kind="ledger")
    return visit.show(
        "register/player.html",
        title=one.name or called(one).capitalize(),
        player=one,
        details=details,
        events=details.tournaments[::-1][:MOST_EVENTS],
        merged=lists.summaries(view, details.merged_ids),
        complaints=disputes.complaints_of(view, one.id),
        is_hidden=bool(players.withheld(view.state, [one.id])),
        is_child=bool(players.children(view, [one.id])),
    )


@page("/players/{id:int}/certificate", "print a certificate")
def certificate(visit: Visit, id: int) -> Answer:
    found, head = papers.rating_certificate(visit.view, id, "ledger"), visit.view.state.head
    return printable(papers.rating_paper(found, audit.make_checkpoint(visit.ledger.database, head)))
