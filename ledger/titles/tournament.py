"""The norms of one tournament: made, narrowly missed, or still within reach."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

from ledger.common.text import words
from ledger.errors import NotFound, Refusal
from ledger.events.titles import EventKind, Exemption
from ledger.projections.state.register import survivor
from ledger.projections.state.view import View
from ledger.rules.titles import NormTitle
from ledger.titles import norms
from ledger.titles.circumstances import FromAbroad
from ledger.titles.event import NormEvent
from ledger.titles.values import Attempt
from ledger.titles.verdict import NormVerdict, judge

V = TypeVar("V")


@dataclass(frozen=True)
class PlayerVerdict(NormVerdict):
    id: int | None  # None for a guest
    name: str | None
    federation: str | None
    seat: int
    opponents: list[str | None]  # their names, one for each of `rounds`


@dataclass(frozen=True)
class TournamentNorms(Generic[V]):
    code: str
    name: str
    edition: date | None
    final: bool
    exemption: str | None
    from_abroad: FromAbroad | None
    obstacles: list[str]  # with any, the event gives no norm
    to_confirm: list[str]
    norms: list[V]


def tournament_norms(
    view: View,
    code: str,
    exemption: Exemption | None = None,
    kind: EventKind | None = None,
    event_rounds: int | None = None,
    who: str | None = None,
) -> TournamentNorms[PlayerVerdict]:
    """With `who`, every verdict on that one player."""
    event = NormEvent(view, code, exemption, kind, event_rounds)
    if who is None or event.obstacles:
        found = [verdict for seat in range(len(event.players)) for verdict in worth_telling(event, seat)]
    else:
        seat = seat_named(view, event, who)
        found = [verdict_on(event, seat, title) for title in event.titles_sought(seat)]
    return TournamentNorms(
        code=event.tournament.code,
        name=event.registration.name,
        edition=event.rules.effective,
        final=event.final,
        exemption=event.exemption,
        from_abroad=event.abroad,
        obstacles=event.obstacles,
        to_confirm=list(event.to_confirm()),
        norms=sorted(found, key=lambda verdict: (not verdict.norm, -(verdict.performance or 0), verdict.seat)),
    )


def seat_of(event: NormEvent, player: int) -> int | None:
    return next((seat for seat, entrant in enumerate(event.file.entrants) if entrant.id == player), None)


def seat_named(view: View, event: NormEvent, who: str) -> int:
    """By a name in the report, or a member's id or code."""
    code, entrants, asked = event.tournament.code, event.file.entrants, sorted(words(who))
    seats = [seat for seat, entrant in enumerate(entrants) if asked and sorted(words(entrant.name or "")) == asked]
    if len(seats) > 1:
        raise Refusal(f"{len(seats)} players in {code} have that name. Give a member's id.")
    if not seats and re.fullmatch("[0-9]{1,15}", who):
        seats = [seat for seat in range(len(entrants)) if int(who) in (entrants[seat].id, event.field.fide_id(seat))]
        seats.sort(key=lambda seat: entrants[seat].id != int(who))
    if not seats and any(map(str.isdigit, who)):
        id = survivor(view.state, int(who) if re.fullmatch("[0-9]{1,15}", who) else who).id
        seats = [seat for seat, entrant in enumerate(entrants) if entrant.id == id]
    if not seats:
        raise NotFound(f"{who[:60]!r} is not in the report of {code}.", cause="not-in-the-report", code=code)
    return seats[0]


def worth_telling(event: NormEvent, seat: int) -> Iterator[PlayerVerdict]:
    for title in () if event.obstacles else event.titles_sought(seat):
        if _is_conceivable(event.attempt(seat, title)):
            verdict = verdict_on(event, seat, title)
            if verdict.norm or verdict.near_miss or (verdict.outlook and verdict.outlook.needs):
                yield verdict


def verdict_on(event: NormEvent, seat: int, title: NormTitle) -> PlayerVerdict:
    attempt, entrants = event.attempt(seat, title), event.file.entrants
    names: dict[object, str | None] = {place: entrant.name for place, entrant in enumerate(entrants)}
    return PlayerVerdict(
        **vars(judge(attempt)),
        id=entrants[seat].id,
        name=entrants[seat].name,
        federation=attempt.federation,
        seat=seat,
        opponents=[names[round.opponent.key] if round.opponent else None for round in attempt.rounds],
    )


def _is_conceivable(attempt: Attempt) -> bool:
    """Most players have met too few masters to come near, and need no search."""
    qualifying = norms.qualifying_titles(attempt.title)
    met = sum(bool(round.opponent and round.opponent.titles & qualifying) for round in attempt.rounds)
    unknown = sum(round.result == "?" and not round.opponent for round in attempt.rounds)
    return met > 0 and met + unknown + 1 >= attempt.rules.qualifying_opponents
