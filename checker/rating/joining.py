"""Since version 2 of the arithmetic, the parts of a tournament are joined before they are rated."""

from collections import defaultdict
from dataclasses import replace
from datetime import date

from checker.entries import Json, day
from checker.rating.seating import Seating, Setting, numbered_guests, seated


def contests(parts: list[Seating], setting: Setting) -> list[Seating]:
    """A period's contests, in order. The parts of a tournament that began under one list are one contest."""
    together: dict[tuple[str, date], list[Seating]] = defaultdict(list)
    for part in parts:
        together[part.contest.code, part.since[0].date].append(part)
    found = [_with_whole_report(_joined(its_parts, setting), setting) for its_parts in together.values()]
    return sorted(found, key=lambda seating: seating.contest[:4])


def _with_whole_report(seating: Seating, setting: Setting) -> Seating:
    """For the contest that completes a tournament whose earlier parts are in other contests."""
    if not seating.contest.completes or seating.contest.part == 1:
        return seating
    parts = [part for contest in setting.parts[seating.contest.code] if (part := seated(contest, setting))]
    return replace(seating, whole=_joined(parts, setting))


def _joined(parts: list[Seating], setting: Setting) -> Seating:
    if len(parts) == 1:
        return parts[0]
    parts = sorted(parts, key=lambda part: part.contest.part)
    first, last = parts[0].contest, parts[-1].contest
    joined = first._replace(end=last.end, report=_one_report(parts), completes=last.completes)
    from_the_start = joined._replace(start=day(first.registration["start"]))
    is_whole = last.completes and len(parts) == last.part
    seating = (seated(from_the_start, setting) if is_whole else None) or seated(joined, setting)
    assert seating  # its first part could be rated, and nobody has two seats
    return seating


def _one_report(parts: list[Seating]) -> Json:
    """Each person has one seat. A guest keeps the rating of the first part that has them."""
    ids = {person: id for part in parts for person, id in zip(part.people, part.ids, strict=True)}
    seats = {person: seat for seat, person in enumerate(ids)}
    guests: dict[int, Json] = {}
    games: Json = {"round": [], "white": [], "black": [], "result": ""}
    for part in parts:
        new_seat, played = [seats[person] for person in part.people], part.contest.report["table"]["games"]
        for guest, number in numbered_guests(part.contest.report):
            guests.setdefault(number, guest | {"seat": new_seat[guest["seat"]], "number": number})
        games["round"] += played["round"]
        games["white"] += [new_seat[seat] for seat in played["white"]]
        games["black"] += [new_seat[seat] for seat in played["black"]]
        games["result"] += played["result"]
    return {"roster": [*ids.values()], "guests": [*guests.values()], "table": {"games": games}}
