"""A person's notices, which are the same with and without a mail server."""

from contextlib import suppress

from ledger import notices
from ledger.errors import StoreError
from web.desk.routing import page
from web.desk.visit import Answer, Visit

MOST_SHOWN = 200


@page("/notices", "use the desk")
def own_notices(visit: Visit) -> Answer:
    # The page must open when the database cannot be written, since it shows the alerts.
    with suppress(StoreError):
        notices.collect_entries(visit.ledger)
    view = visit.view
    own = notices.notices_for(view, visit.me.id)
    return visit.show(
        "notices.html",
        title="Messages",
        own=own[:MOST_SHOWN],
        older=len(own[MOST_SHOWN:]),
        kept_days=notices.KEPT_DAYS,
        by_mail=notices.goes_by_mail(view),
        faults=notices.open_faults(view) if visit.is_staff else [],
        refused=notices.refused_addresses(view) if visit.is_staff else [],
    )
