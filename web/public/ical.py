"""The calendar as iCalendar."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from icalendar import Calendar, Event, Timezone, TimezoneStandard

from web.wording import PROSPECTS, UNRATED_PROSPECTS, expectation, results_on_file, section_names

Fields = dict[str, Any]


def calendar_file(feed: Fields, federation: str, base_url: str) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//rating-ledger//calendar//EN")
    calendar.add("version", "2.0")
    calendar.add("name", f"{federation}: tournaments")
    calendar.add("x-wr-calname", f"{federation}: tournaments")
    for entry in feed["entries"]:
        calendar.add_component(_event(entry, feed["ledger_id"], base_url))
    if not feed["entries"]:
        calendar.add_component(_utc())
    return bytes(calendar.to_ical())


def _utc() -> Timezone:
    """iCalendar allows no calendar without a component, and this one shows as nothing."""
    always = TimezoneStandard()
    always.add("dtstart", datetime.combine(date(1970, 1, 1), time()))
    always.add("tzoffsetfrom", timedelta(0))
    always.add("tzoffsetto", timedelta(0))
    zone = Timezone(tzid="UTC")
    zone.add_component(always)
    return zone


def _event(entry: Fields, ledger_id: str, base_url: str) -> Event:
    tournament, event = entry["tournament"], Event()
    event.add("uid", f"{tournament['code']}@{ledger_id}")
    # A subscriber's program takes a higher sequence for a change to the event that it has.
    event.add("sequence", entry["changes"])
    event.add("dtstamp", datetime.combine(entry["changed"], time(), UTC))
    event.add("dtstart", tournament["start"])
    event.add("dtend", tournament["end"] + timedelta(1))  # iCalendar's end is the day after
    warning = "NOT TO BE RATED: " if tournament["prospect"] in UNRATED_PROSPECTS else ""
    event.add("summary", _text(warning + tournament["name"]))
    # A rejected event may still be played, so only a cancelled one is struck out.
    event.add("status", "CANCELLED" if tournament["status"] == "cancelled" else "CONFIRMED")
    event.add("transp", "TRANSPARENT")
    play = tournament["pool"].capitalize(), tournament["time_control"], section_names(tournament)
    about = _standing(tournament), *play, expectation(tournament)
    event.add("description", _text(". ".join(filter(None, about))))
    event.add("url", f"{base_url}tournaments/{tournament['code']}")
    if tournament["place"]:
        event.add("location", _text(tournament["place"]))
    return event


def _standing(tournament: Fields) -> str:
    """The feed does not work games out, so it cannot say that any counted."""
    return results_on_file(tournament).removesuffix(".") or PROSPECTS[tournament["prospect"]]


def _text(text: str) -> str:
    """The library reads a backslash before N as a line break. A word joiner, which does not show, parts them."""
    return text.replace("\\N", "\\\u2060N")
