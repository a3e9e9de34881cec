"""The desk's menu. Each person sees the pages that they may open."""

from web.desk.routing import ROOT, all_pages
from web.desk.visit import Visit

MENU = {
    "": "My work",
    "/review": "Review",
    "/lists": "Lists",
    "/events": "Events",
    "/players": "Players",
    "/complaints": "Disputes",
    "/people": "People",
    "/log": "Log",
    "/notices": "Messages",
}
# The staff's menu is full. They find the organisers' guide at the foot of each page.
FOR_ORGANISERS = {"/guide": "Guide"}
# These are reached from another entry, and count as part of it.
PART_OF = {
    "/inbox": "",
    "/clubs": "/players",
    "/members": "/players",
    "/titles": "/players",
    "/norms": "/players",
    "/appeals": "/complaints",
    "/waivers": "/complaints",
}


def menu(visit: Visit) -> list[tuple[str, str, bool]]:
    """Each entry's address and label, and whether the visit is in that part."""
    pages = {page.path: page for page in all_pages()}
    part = "/".join(visit.path.removeprefix(ROOT).split("/")[:2])
    return [
        (ROOT + path, label, path == PART_OF.get(part, part))
        for path, label in (MENU if visit.is_staff else MENU | FOR_ORGANISERS).items()
        if not path or visit.may(pages[ROOT + path].act)
    ]
