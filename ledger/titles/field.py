"""A report's players in FIDE's terms. A national rating never stands in for FIDE's."""

from collections.abc import Iterator
from datetime import date
from functools import cache

from ledger.common.text import counted
from ledger.events.results import GUEST, ResultsReported
from ledger.formats.values import Entrant
from ledger.messages import Message
from ledger.players import fide_history
from ledger.projections.state.as_of import survivors
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.members import FideList, FideRow
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.reports import JoinedReport, with_the_register
from ledger.titles.held import titles_of
from ledger.titles.values import NormOpponent


def may_have_title_holders(state: State, tournament: Tournament) -> bool:
    """A norm needs some, and most events have none. This is far quicker than working out the `Field`."""
    reports = [part.seq for part in tournament.now.parts]
    ids = {id for seq in reports for id in state.event(seq, ResultsReported).report.roster}
    states_titles = any(details and details.seats.title for details in map(state.details_of, reports))
    if states_titles or GUEST in ids or state.fide_lists.all():
        return True
    aliases = survivors(state)
    holders = titles_of(state, {aliases.get(id, id) for id in ids}).values()
    return any(step.title for holder in holders for steps in holder.steps.values() for step in steps)


class Field:
    """Each seat's rating and titles come from the first of these that has them: FIDE's list of the month, the report,
    an earlier list of FIDE's, and for a player who is kept under FIDE's id, the ledger's own list."""

    def __init__(self, view: View, code: str, joined: JoinedReport) -> None:
        self.view, self.joined = view, joined
        self.registration = view.state.tournament(code).now.registration
        self.entrants = with_the_register(view, code, joined.file).entrants
        ids = [entrant.id for entrant in self.entrants if entrant.id]
        self.register = view.state.players.many(ids)
        self.titles = titles_of(view.state, ids)
        self.stated = [dict(zip(part.seats, part.received.entrants, strict=True)) for part in joined.parts]
        self.sources: dict[int, str] = {}  # by seat, of its rating
        self._has_fide_lists = bool(view.state.fide_lists.all())
        self._history = cache(lambda id: fide_history(view.state, id))
        self.at = cache(self._at)

    def in_report(self, seat: int, part: int = 0) -> Entrant:
        return next(seats[seat] for seats in (self.stated[part], *self.stated) if seat in seats)

    def is_woman(self, seat: int) -> bool:
        holds_womens_title = any(title.startswith("W") for title in self.at(seat, self.registration.start).titles)
        return holds_womens_title or (self.entrants[seat].sex or self.in_report(seat).sex) == "F"

    def fide_id(self, seat: int) -> int | None:
        if player := self.register.get(self.entrants[seat].id or 0):
            return player.fide_id
        return self.in_report(seat).id

    def _at(self, seat: int, day: date, part: int = 0) -> NormOpponent:
        own, stated = self.entrants[seat], self.in_report(seat, part)
        federation = stated.federation or own.federation
        if not own.id:
            self.sources[seat] = "report"
            return NormOpponent(seat, stated.rating, frozenset(filter(None, [stated.title])), federation)
        taken, row = self._fide_row(own.id, day)
        titles = {row.title, row.womens_title} if row else set()
        if taken and row and taken.date >= day.replace(day=1):
            rating, self.sources[seat] = row.rating, "FIDE"
            titles |= self.titles[own.id].awarded_by(day)
        else:
            rating, self.sources[seat] = self._fallback(own, stated, row, part)
            titles |= {stated.title, *self.titles[own.id].on(day).held}
        return NormOpponent(seat, rating, frozenset(filter(None, titles)), federation)

    def _fide_row(self, id: int, day: date) -> tuple[FideList | None, FideRow | None]:
        rows = self._history(id) if self._has_fide_lists else {}
        in_force = [(taken, row) for taken, row in rows.items() if taken.pool == "standard" and taken.date <= day]
        return in_force[-1] if in_force else (None, None)

    def _fallback(self, own: Entrant, stated: Entrant, earlier: FideRow | None, part: int) -> tuple[int | None, str]:
        received, player = self.joined.parts[part].received, self.register.get(own.id or 0)
        # A sheet's ratings are the ledger's. A report with FIDE's has none for an unrated player.
        if received.format != "sheet" and (stated.rating or any(entrant.rating for entrant in received.entrants)):
            return stated.rating, "report"
        if earlier:
            return earlier.rating, "earlier"
        if player and player.id == player.fide_id:
            return own.rating, "ledger"
        return None, "none"

    def doubts(self) -> Iterator[str]:
        """What is missing, and how to supply it."""
        start = self.registration.start
        everyone = [self.at(seat, start) for seat in range(len(self.entrants))]
        if not all(part.details for part in self.joined.parts):
            yield (
                Message(
                    "The report was filed without FIDE's ratings, titles and federations.",
                    cause="filed-without-details",
                )
            )
        for source, doubt in {
            "none": "No FIDE rating is on record for {}, who count as unrated.",
            "earlier": "The rating of {} is from an earlier month's FIDE list.",
            "ledger": "The rating of {} is this ledger's. It must be FIDE's too.",
            "report": "The rating and title of {} are the report's. They must be FIDE's, as of the event.",
        }.items():
            if players := list(self.sources.values()).count(source):
                text = doubt.format(counted(players, "player"))
                is_stale = source in ("none", "earlier")
                yield Message(text, cause="fide-list-needed" if is_stale else None, month=start.replace(day=1))
        if stateless := sum(not player.federation for player in everyone):
            yield (
                Message(
                    f"The federation of {counted(stateless, 'player')} is not known, and counts in no test.",
                    cause="federation-unknown",
                )
            )
