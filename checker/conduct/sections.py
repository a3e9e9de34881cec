"""A section is a tournament whose registration names a congress. It keeps to that congress's dates and standing."""

from collections.abc import Iterator

from checker.entries import Entry, day
from checker.record import Record


def fits_congress(record: Record, entry: Entry) -> Iterator[str]:
    code, details = entry.body["code"], entry.body["registration"]
    named = details.get("congress")
    if entry.type == "tournament.amended" and named != record.tournament(code).stage().registration.get("congress"):
        yield f"It changes which congress {code} belongs to."
    elif named and named.upper() not in record.tournaments:
        yield f"Its congress, {named}, was never registered."
    elif named:
        congress = record.tournament(named).stage()
        about = congress.registration
        if about.get("congress"):
            yield f"{named} is itself a section, and can have none."
        if congress.approval == "cancelled":
            yield f"Its congress, {named}, was cancelled."
        if details["start"] < about["start"] or about["end"] < details["end"]:
            yield f"It is not within the dates of its congress, {named}."
        if any(details[key] != about.get(key, False) for key in ("abroad", "official")):
            yield f"It differs from its congress, {named}, in being abroad or official."


def congress_is_good(record: Record, entry: Entry) -> Iterator[str]:
    congress = record.congress_of(entry.body["code"])
    if congress and (approval := congress.stage().approval) != "good":
        yield f"The congress of {entry.body['code']} was {approval}, so its section could not return to good standing."


def rated_with_congress(record: Record, entry: Entry) -> Iterator[str]:
    """A decision on a congress must have been entered for its sections too."""
    cutoff = day(entry.body["cutoff"])
    for report in entry.body["reports"]:
        congress = record.congress_of(report["code"])
        is_new = report["part"] not in record.tournament(report["code"]).rated
        if congress and is_new and (approval := congress.stage(lambda step: step.on < cutoff).approval) != "good":
            yield f"It rates {report['code']}, whose congress was {approval}."
