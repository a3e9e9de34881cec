"""Since version 2 of the arithmetic, the parts of a tournament are joined before they are rated."""

from collections import defaultdict
from dataclasses import replace
from datetime import date

from checker.entries import Json, day
from checker.rating.seating import Seating, Setting, numbered_guests, seated
from checker.rating.values import Contest


def contests(parts: list[Seating], setting: Setting) -> list[Seating]:
    """A period's contests, in order. The parts of a tournament that began under one list are one contest."""
    together: dict[tuple[str, date], list[Seating]] = defaultdict(list)
    for part in parts:
        together[part.contest.code, part.since[0].date].append(part)
    found = [_contest(its_parts, setting) for its_parts in together.values()]
    return sorted(found, key=lambda seating: seating.contest[:4])


def _contest(parts: list[Seating], setting: Setting) -> Seating:
    """If it completes a tournament that has parts in other contests, it comes with the whole report."""
    seating = _joined(parts, setting)
    so_far = setting.parts[seating.contest.code]
    if seating.contest.completes and len(parts) < len(so_far):
        whole = _joined([part for contest in so_far if (part := seated(contest, setting))], setting)
        return replace(seating, whole=whole)
    return seating


def _joined(parts: list[Seating], setting: Setting) -> Seating:
    """All the parts of a tournament are rated from its registered start, if that can be done."""
    parts = sorted(parts, key=lambda part: part.contest.part)
    first, last = parts[0].contest, parts[-1].contest
    report = _one_report(parts) if len(parts) > 1 else first.report
    joined = first._replace(end=last.end, report=report, completes=last.completes)
    if any(part.contest.card for part in parts):
        joined = _as_played(joined, [part.contest for part in parts])
    from_the_start = joined._replace(start=day(first.registration["start"]))
    is_whole = last.completes and len(parts) == last.part
    if is_whole and from_the_start == first:
        return parts[0]  # an ordinary report, which need not be seated again
    seating = (seated(from_the_start, setting) if is_whole else None) or seated(joined, setting)
    assert seating  # its first part could be rated, and nobody has two seats
    return seating


def _as_played(joined: Contest, parts: list[Contest]) -> Contest:
    """Cards come in any order, so their dates decide. A guest has the rating of the earliest part that gives one."""
    parts = sorted(parts, key=lambda part: part.start)
    stated = [(number, guest["rating"]) for part in parts for guest, number in numbered_guests(part.report)]
    guests = [
        guest | {"number": number, "rating": next((rating for own, rating in stated if own == number and rating), None)}
        for guest, number in numbered_guests(joined.report)
    ]
    end = max(part.end for part in parts)
    return joined._replace(start=parts[0].start, end=end, report=joined.report | {"guests": guests})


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
