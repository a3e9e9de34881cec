"""The calendar as iCalendar."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

from icalendar import Calendar, Event

from web.wording import STATUSES

Fields = dict[str, Any]


def calendar_file(feed: Fields, federation: str, base_url: str) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//rating-ledger//calendar//EN")
    calendar.add("version", "2.0")
    calendar.add("name", f"{federation}: tournaments")
    calendar.add("x-wr-calname", f"{federation}: tournaments")
    for entry in feed["entries"]:
        calendar.add_component(_event(entry, feed["ledger_id"], base_url))
    return bytes(calendar.to_ical())


def _event(entry: Fields, ledger_id: str, base_url: str) -> Event:
    tournament, event = entry["tournament"], Event()
    event.add("uid", f"{tournament['code']}@{ledger_id}")
    # A subscriber's program takes a higher sequence for a change to the event that it has.
    event.add("sequence", entry["changes"])
    event.add("dtstamp", datetime.combine(entry["changed"], time(), UTC))
    event.add("dtstart", tournament["start"])
    event.add("dtend", tournament["end"] + timedelta(1))  # iCalendar's end is the day after
    event.add("summary", _text(("" if tournament["to_be_rated"] else "NOT TO BE RATED: ") + tournament["name"]))
    # A rejected event may still be played, so only a cancelled one is struck out.
    event.add("status", "CANCELLED" if tournament["status"] == "cancelled" else "CONFIRMED")
    event.add("transp", "TRANSPARENT")
    about = STATUSES[tournament["status"]], tournament["pool"].capitalize(), tournament["time_control"]
    event.add("description", _text(". ".join(filter(None, about))))
    event.add("url", f"{base_url}tournaments/{tournament['code']}")
    if tournament["place"]:
        event.add("location", _text(tournament["place"]))
    return event


def _text(text: str) -> str:
    """The library reads a backslash before N as a line break. A word joiner, which does not show, parts them."""
    return text.replace("\\N", "\\\u2060N")
