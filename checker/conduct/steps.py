"""The steps of a tournament's life, as in docs/tournaments.md."""

from collections.abc import Iterator
from datetime import date, timedelta

from checker.conduct.office import is_chairman
from checker.entries import Entry, Json, day, exact
from checker.record import Record
from checker.rulebook import add_months
from checker.tournaments import is_card

GROUNDS = ("notice", "rate-of-play", "venue", "report", "conduct", "other")


def is_open(record: Record, entry: Entry) -> Iterator[str]:
    code, tournament = entry.body["code"], record.tournament(entry.body["code"])
    stage = tournament.stage()
    good, cancelled = stage.approval == "good", stage.approval == "cancelled"
    has_cards = any(map(is_card, stage.parts.values()))
    match entry.type:
        case "tournament.amended" if cancelled:
            yield f"{code} was cancelled, and could not be amended."
        case "tournament.rejected" | "tournament.declined" | "tournament.cancelled" if not good:
            yield f"{code} was already {stage.approval}."
        case "tournament.rejected" if tournament.rated:
            yield f"{code} was already rated, and could no longer be rejected."
        case "tournament.cancelled" if stage.parts:
            yield f"{code} had a report, and could no longer be cancelled."
        case "tournament.reinstated" if good:
            yield f"{code} was in good standing, so there was nothing to reinstate."
        case "appeal.lodged" if good or cancelled:
            yield f"{code} was neither rejected nor declined, so there was nothing to appeal against."
        case "appeal.lodged" if stage.appeal:
            yield f"An appeal for {code} was already {stage.appeal}."
        case "appeal.upheld" | "appeal.dismissed" | "appeal.withdrawn" if stage.appeal != "open":
            yield f"No appeal for {code} was open."
        case "results.submitted" if cancelled:
            yield f"{code} was cancelled, and could take no report."
        case "results.submitted" if stage.reported_through() >= day(stage.registration["end"]) and not has_cards:
            yield f"{code} already had its whole report."
        case "results.corrected" if entry.body["part"] not in stage.parts:
            yield f"{code} had no such report to correct."
        case "results.kept_as_history" if entry.body["part"] not in stage.parts:
            yield f"{code} had no such report to keep as history."
        case "results.withdrawn" if entry.body["from_part"] not in stage.parts:
            yield f"{code} had no such report to withdraw."
        case "results.withdrawn" if entry.body.get("alone") and not is_card(stage.parts[entry.body["from_part"]]):
            yield "Only a match card can be withdrawn alone."
    if entry.on < (last := tournament.story[-1].on):
        yield f"It is dated before the previous entry for {code}, of {last}."


def ground(record: Record, entry: Entry) -> Iterator[str]:
    if entry.body.get("ground") not in (None, *GROUNDS):
        yield "Its public ground is not one of the fixed list."


def registration(record: Record, entry: Entry) -> Iterator[str]:
    if entry.body["code"].upper() in record.tournaments:
        yield f"The code {entry.body['code']} was already registered."
    yield from _possible(record, entry.body["registration"])
    if entry.body["registration"].get("congress"):
        yield from _notice_of_section(record, entry)
    else:
        yield from _notice(record, entry, entry.on)


def amendment(record: Record, entry: Entry) -> Iterator[str]:
    code, tournament = entry.body["code"], record.tournament(entry.body["code"])
    stage, new = tournament.stage(), entry.body["registration"]
    old = stage.registration
    yield from _possible(record, new)
    if new.get("congress"):
        yield from _notice_of_section(record, entry) if _differ_in_notice(new, old) else ()
    elif new["start"] < old["start"]:
        yield from _notice(record, entry, entry.on)
    elif _differ_in_notice(new, old):
        yield from _notice(record, entry, tournament.story[0].on)
    if new["pool"] != old["pool"] and tournament.rated:
        yield f"It moves {code} out of the pool that rated it."
    if stage.parts and (new["pool"] == "solving") != (old["pool"] == "solving"):
        yield f"The report of {code} does not suit the {new['pool']} pool."
    for through in filter(None, (part.body["through"] for part in stage.parts.values())):
        if new["system"] == "match" or through < new["start"] or new["end"] < through < old["end"]:
            yield f"The part of {code} through {through} does not fit the new registration."


def _possible(record: Record, details: Json) -> Iterator[str]:
    edition = record.book().in_force(details["pool"], day(details["start"]))
    if details["end"] < details["start"]:
        yield "The tournament ends before it starts."
    if not edition:
        yield f"There were no {details['pool']} rules for a start on {details['start']}."
    elif details["pool"] == "solving":
        lowest, highest = edition.lowest_coefficient, edition.highest_coefficient
        if details["coefficient"] is None or not lowest <= exact(details["coefficient"]) <= highest:
            yield "The coefficient is not one that the rules allow."


def _differ_in_notice(one: Json, other: Json) -> bool:
    return any(one.get(key, False) != other.get(key, False) for key in ("pool", "norms", "elite", "abroad"))


def _notice_of_section(record: Record, entry: Entry) -> Iterator[str]:
    """The notice of its congress serves, unless the section is of a kind that needs more."""
    details = entry.body["registration"]
    congress = record.tournaments.get(details["congress"].upper())
    if congress and _differ_in_notice(details, congress.stage().registration):
        was_waived = any(step.body.get("waiver") for step in congress.story)
        yield from () if was_waived else _notice(record, entry, congress.story[0].on)


def _notice(record: Record, entry: Entry, notified: date) -> Iterator[str]:
    details = entry.body["registration"]
    start = day(details["start"])
    if details.get("abroad") or not (edition := record.book().in_force(details["pool"], start)):
        return
    days = max(
        edition.notice_days,
        edition.norm_notice_days if details["norms"] else 0,
        edition.elite_notice_days if details["elite"] else 0,
    )
    if not days and not edition.notice_months:
        return
    last_day = min(add_months(start, -edition.notice_months), start - timedelta(days))
    if notified > last_day and not entry.body["waiver"]:
        yield f"A start on {start} had to be registered by {last_day}, and the notice was not waived."
    elif notified > last_day and not is_chairman(record, entry.by):
        yield "The notice was waived by someone who was not a chairman."
