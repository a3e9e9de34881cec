"""Could a report have been filed then, and could its games have been played?"""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta

from checker.conduct.players import unregistered
from checker.entries import Entry, Json, day, exact, rows
from checker.rating.seating import numbered_guests
from checker.record import Record
from checker.rulebook import HIGHEST_RATING, add_months
from checker.tournaments import REPORTS, Stage, is_card


def next_part(record: Record, entry: Entry) -> Iterator[str]:
    tournament, number, through = record.tournament(entry.body["code"]), entry.body["part"], entry.body["through"]
    stage, filed = tournament.stage(), [step for step in tournament.story if step.type in REPORTS]
    details, cards = stage.registration, {step.body["part"] for step in filed if is_card(step)}
    highest = max((step.body["part"] for step in filed), default=0)
    following = (highest if cards or is_card(entry) else len(stage.parts)) + 1
    comes_back = is_card(entry) and number in cards and number not in stage.parts
    if number != following and not comes_back:
        yield f"It is numbered as part {number}, and part {following} was next."
    if not is_card(entry) and any(map(is_card, stage.parts.values())):
        yield "It is no match card, and follows one."
    if through and (details["pool"] == "solving" or details["system"] == "match"):
        yield "It reports a part of a match or a solving event, which are reported whole."
    is_in_turn = through and (is_card(entry) or day(through) > stage.reported_through())
    if (through or is_card(entry)) and not (is_in_turn and details["start"] <= through <= details["end"]):
        yield f"A part through {through} does not fit the tournament's dates and its earlier parts."


def same_part(record: Record, entry: Entry) -> Iterator[str]:
    old = record.tournament(entry.body["code"]).stage().parts.get(entry.body["part"])
    if old and is_card(old) != is_card(entry):
        yield "Only a match card corrects a match card, and it corrects nothing else."
    elif old and is_card(old) and not (entry.body["through"] and day(entry.body["through"]) <= entry.on):
        yield "It dates the match after the correction."
    elif old and not is_card(old) and old.body["through"] != entry.body["through"]:
        yield "It moves the end of the part that it corrects."


def in_time(record: Record, entry: Entry) -> Iterator[str]:
    tournament = record.tournament(entry.body["code"])
    stage, book = tournament.stage(), record.book()
    pool, end = stage.registration["pool"], stage.dates(entry.body)[1]
    if entry.on < end:
        yield f"The report is dated before the end, {end}."
    # A part that was rated and withdrawn returns to its list as a correction, unless it has later games.
    taken = (step.body for step in tournament.story if step.type in REPORTS and step.body["part"] in tournament.rated)
    if entry.body["part"] in tournament.rated and any(end <= stage.dates(old)[1] for old in taken):
        return
    edition, last_day = book.nearest(pool, day(stage.registration["start"])), date.max
    if edition.report_grace_months:
        last_day = add_months(end + timedelta(edition.report_due_days), edition.report_grace_months)
    if edition.report_within_lists:
        last_list = end
        for _ in range(edition.report_within_lists):
            last_list = book.list_after(pool, last_list)
        last_day = min(last_day, last_list - timedelta(1))
    if record.arrivals.get(entry.body.get("upload") or "", entry).on > last_day:
        yield f"The report came too late to be rated: its last day was {last_day}."


def possible(record: Record, entry: Entry) -> Iterator[str]:
    stage, report = record.tournament(entry.body["code"]).stage(), entry.body["report"]
    pool, (start, end) = stage.registration["pool"], stage.dates(entry.body)
    # Since version 3, games that ended before an imported list may be filed, to be kept as history only.
    may_be_history = entry.version >= 3 and end < max(record.pools[pool].openings, default=date.min)
    if start < min(record.pools[pool].openings, default=date.max) and not may_be_history:
        yield f"No {pool} list was in force at the start, {start}."
    yield from _roster(record, report)
    if (report["table"]["kind"] == "solving") != (pool == "solving"):
        yield f"The report does not suit the {pool} pool."
    elif pool == "solving":
        yield from _scores(report["table"], stage)
    else:
        yield from _games(report["table"])


def details(record: Record, entry: Entry) -> Iterator[str]:
    if entry.body["report"] not in [part.seq for part in record.tournament(entry.body["code"]).stage().parts.values()]:
        yield "It gives details of a report that was not on file."


def _roster(record: Record, report: Json) -> Iterator[str]:
    members, survivors = [id for id in report["roster"] if id], record.survivors()
    yield from unregistered(record, members)
    seats = Counter(survivors.get(id, id) for id in members)
    if twice := [id for id, count in seats.items() if count > 1]:
        yield f"Player {twice[0]} is in the report twice."
    numbers = [number for _, number in numbered_guests(report)]
    if len(set(numbers)) < len(numbers):
        yield "Two guests have the same number."
    if sorted(guest["seat"] for guest in report["guests"]) != [s for s, id in enumerate(report["roster"]) if not id]:
        yield "The guests are not the players without an id. A member may not play at a guest's rating."
    if any(not 0 <= (guest["rating"] or 0) <= HIGHEST_RATING for guest in report["guests"]):
        yield "A guest has an impossible rating."


def _games(table: Json) -> Iterator[str]:
    games = list(rows(table["games"], "round", "white", "black"))
    if any(white == black for _, white, black in games):
        yield "A player is paired with themselves."
    boards = Counter((number, seat) for number, white, black in games for seat in {white, black})
    for (number, _), count in boards.most_common(1):
        if count > 1:
            yield f"A player has {count} games in round {number}."


def _scores(table: Json, stage: Stage) -> Iterator[str]:
    maximum = stage.registration["max_score"]
    if any(not 0 <= exact(score) <= exact(maximum) for score in table["scores"]):
        yield f"A score is not between 0 and the maximum, {maximum}."
