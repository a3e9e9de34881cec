"""Values as a reader expects to see them. These are the templates' filters."""

import re
from calendar import month_abbr, month_name
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import groupby
from typing import Any

from markupsafe import Markup, escape

from ledger.common.text import listed

PROSPECTS = {
    "awaited": "To be rated",
    "too-late": "No report in time",
    "no-list": "No list to rate it from",
    "received": "Results received",
    "partly-rated": "Partly rated",
    "rated": "Rated",
    "history": "Rated before this ledger",
    "nothing-counted": "No game counted",
    "rejected": "Rejected: not to be rated",
    "declined": "Declined: not to be rated",
    "cancelled": "Cancelled: not to be rated",
}
UNRATED_PROSPECTS = ("too-late", "no-list", "nothing-counted", "rejected", "declined", "cancelled")
SYSTEMS = {"swiss": "Swiss", "round-robin": "Round robin", "match": "Match", "team": "Team event"}
NOTHING = "–"
_DATE_IN_PROSE = re.compile(r"(?<= )([0-9]{4})-(0[1-9]|1[0-2])-([0-9]{2})(?![\w-])")


def day(value: date | None) -> str:
    return f"{value.day} {month_name[value.month]} {value.year}" if value else NOTHING


def short_day(value: date | None) -> str:
    return f"{value.day} {month_abbr[value.month]} {value.year}" if value else NOTHING


def span(start: date, end: date) -> str:
    """Such as 9–11 Oct 2009."""
    if start == end:
        return short_day(end)
    if (start.year, start.month) == (end.year, end.month):
        return f"{start.day}–{short_day(end)}"
    first = f"{start.day} {month_abbr[start.month]}" if start.year == end.year else short_day(start)
    return f"{first} – {short_day(end)}"


def figure(value: float | None, places: int | None = None) -> str:
    """With a true minus sign. Without `places`, with as many as it needs."""
    if value is None:
        return NOTHING
    text = f"{value:.10g}" if places is None else f"{value:z.{places}f}"
    return text.replace("-", "−")


def rating(value: float | None) -> str:
    """A fraction has two places."""
    return figure(value, 2 if value and value % 1 else None)


def signed(value: float | None, places: int = 0) -> str:
    return ("+" if value and round(value, places) > 0 else "") + figure(value, places)


def score(value: float | None) -> str:
    """A chess score, with ½."""
    if value is None or value % 1 != 0.5:
        return figure(value)
    return f"{int(value) or ''}½"


def sentence(text: str) -> str:
    """Unlike `capitalize`, it leaves a tournament's code as it is."""
    return prose(text[:1].upper() + text[1:])


def prose(text: str) -> str:
    """One of the library's sentences, with its dates and minus signs as on the rest of the page."""
    text = re.sub(r"(?<= )-(?=[0-9])", "−", text)
    return _DATE_IN_PROSE.sub(lambda found: f"{int(found[3])} {month_name[int(found[2])]} {found[1]}", text)


def because(reason: str) -> str:
    """One of the rules' reasons as a clause. That about opponents begins with their number."""
    return f"because the player met only {reason}" if reason[0].isdigit() else f"because {reason}"


def breakable(name: str) -> Markup:
    """Pairing programs write “Family,Given”, which a narrow column could otherwise break only in mid-word."""
    family, comma, given = name.partition(",")
    return Markup("{}{}<wbr>{}").format(family, comma, given) if given[:1].isupper() else escape(name)


def ranges(numbers: Sequence[int]) -> str:
    """Such as “1–3 and 5”."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return listed([f"{run[0]}–{run[-1]}" if run[1:] else run[0] for run in runs])


def months(numbers: Sequence[int]) -> str:
    return "every month" if len(numbers) == 12 else listed([month_name[number] for number in numbers])


def section_names(tournament: Mapping[str, Any]) -> str:
    names = [section["name"] for section in tournament["sections"] if section["status"] != "cancelled"]
    return f"Section{'s' * (len(names) > 1)}: {', '.join(names)}" if names else ""


def expectation(tournament: Mapping[str, Any]) -> str:
    """Which list a tournament will make, by when its report must arrive, and whether the list is on hold."""
    held = f"The list of {day(tournament['held_list'])} is on hold." if tournament["held_list"] else ""
    if not tournament["expected_list"]:
        return held
    report = "its report" if tournament["prospect"] == "awaited" or tournament["sections"] else "its last part"
    when = f"by {day(tournament['report_by'])}"
    if tournament["expected_list"] == tournament["held_list"]:
        when = "during the hold" + (f", and {when} at the latest" if tournament["report_by"] else "")
    makes = "A section makes" if tournament["sections"] else "Makes"
    return f"{held} {makes} the list of {day(tournament['expected_list'])} if {report} arrives {when}.".strip()


def results_on_file(tournament: Mapping[str, Any]) -> str:
    """Which list has its latest results, or will have them. A congress's sections may go on different lists."""
    days = sorted({own["list"] for own in (tournament, *tournament["sections"]) if own["list"]})
    if not days or tournament["prospect"] in UNRATED_PROSPECTS:
        return ""
    return f"Results received for the list{'s' * (len(days) > 1)} of {listed([day(one) for one in days])}."
