"""The review before a list, which leads to the remedy for each item."""

from collections.abc import Iterator
from itertools import groupby

from ledger import overview, screening, tournaments
from ledger.overview import Item
from ledger.rules import Pool
from web.desk.routing import desk, page
from web.desk.visit import Answer, Visit

REVIEW = "review a list"
SHOWN, MOST_SHOWN = 5, 500  # of each kind, and on the page of one kind
NAMED = ("waiver request", "missing report")  # Their texts name the event.
# Each kind's heading, and what to do about it.
KINDS: dict["overview.Kind", tuple[str, str]] = {
    "screening flag": ("Screening flags", "A flag proves nothing. Read the evidence before you decide."),
    "deceased": ("Deceased players in a report", "The report may have the wrong player."),
    "missing birth year": ("Merged players without their birth year", "Enter the year, if it is right."),
    "waiting report": ("Reports that wait", "Accept each, or send it back."),
    "open appeal": ("Open appeals", "These are for a chairman."),
    "waiver request": ("Requests for a waiver", "These are for a chairman."),
    "open complaint": ("Open complaints", "Correct any mistake first, and then answer."),
    "missing report": ("Missing reports", "Remind the organiser. To wait for a report, hold the list."),
    "likely duplicate": ("Likely duplicates", "Merge them if they are one person."),
    "matched by name": ("Matched by name alone", "Replace any who is the wrong person."),
    "gain from guests": ("Gains from guests", "Check the ratings that the report gives its guests."),
    "abroad": ("Games abroad", "These need no notice. Check that the event was really abroad."),
    "pending correction": (
        "Pending corrections",
        "They need nothing more, unless you reissue the latest list.",
    ),
    "lapsed": ("Lapsed members in a report", "Their games count. Enter any renewal that is missing."),
    "mover": ("The biggest movers", "A surprising move may come from a wrong result or a wrong player."),
    "first rating": ("First ratings", "Check that none of them is in the register twice."),
}


@page("/review", REVIEW)
def review(visit: Visit) -> Answer:
    view, only = visit.view, visit.asked("kind")
    status = overview.status(view)
    awaited = overview.awaited(view, status)
    visit.stop_reading()
    whole = visit.desk.reviews.review((status.events, status.today))
    items = whole.items if whole else awaited
    groups = [(kind, list(group)) for kind, group in groupby(items, lambda item: item.kind) if only in ("", kind)]
    shown = [item for _, group in groups for item in group[: MOST_SHOWN if only else SHOWN]]
    events = visit.view.state.tournaments_coded(item.code for item in shown if item.code and item.kind not in NAMED)
    response = visit.show(
        "officer/review.html",
        title="Review",
        status=status,
        is_whole=whole is not None,
        groups=groups,
        most=MOST_SHOWN if only else SHOWN,
        only=only,
        kinds=KINDS,
        named=NAMED,
        names={event.code: event.now.registration.name for event in events},
        remedies=lambda item: _remedies(item, status.pools[0].pool if status.pools else "standard"),
    )
    if whole is None:
        response.headers["Refresh"] = "2"
    return response


@page("/review/{code}", REVIEW)
def screened(visit: Visit, code: str) -> Answer:
    view = visit.snapshot()
    tournament = view.state.tournament(code)
    return visit.show(
        "officer/screening.html",
        title=f"Screening of {tournament.now.registration.name}",
        found=screening.screen(view, code),
        steps=tournaments.open_steps(view.state, tournament),
    )


def _remedies(item: Item, first_pool: Pool) -> Iterator[tuple[str, str]]:
    """Each link's address and label."""
    match item.kind:
        case "screening flag":
            yield desk("review", item.code), "See the evidence"
        case "deceased" | "matched by name":
            yield desk("events", item.code, "result", q=item.player), "Check their games"
            yield desk("players", item.player), "Open the player"
        case "waiting report":
            yield desk("inbox", item.upload), "Open the report"
        case "open appeal":
            yield desk("appeals", item.code), "Open the appeal"
        case "waiver request":
            yield desk("waivers", item.code), "Open the request"
        case "open complaint":
            yield desk("complaints", item.complaint), "Open the complaint"
        case "missing report" | "abroad":
            yield desk("events", item.code), "Open the event"
        case "gain from guests":
            yield desk("events", item.code, "result", q=item.player), "Check their games"
        case "likely duplicate":
            yield desk("players", item.other_player, "merge", item.player), "Compare them"
        case "pending correction":
            yield desk("lists", item.pool or first_pool, "corrections"), "See who moves"
        case "missing birth year" | "lapsed":
            yield desk("players", item.player, "amend"), "Amend the player"
        case "mover" | "first rating":
            yield desk("players", item.player), "Open the player"
