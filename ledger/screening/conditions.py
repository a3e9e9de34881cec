"""The edition's conditions for rating an event, which the report's warnings named when it arrived."""

from collections.abc import Iterator

from ledger.messages import Message
from ledger.projections.history.corrected import History
from ledger.projections.state.lifecycle import Tournament
from ledger.reports import JoinedPart, JoinedReport, lateness, rate_of_play, unmet
from ledger.rules.editions import PlayingRules
from ledger.screening.values import ScreeningFlag
from ledger.tournaments import limits_the_rate


def unmet_conditions(history: History, tournament: Tournament, joined: JoinedReport) -> Iterator[ScreeningFlag]:
    for part in joined.parts:
        evidence = [f"The report in entry {part.part.seq}"]
        yield from (ScreeningFlag("condition", text, evidence) for text in _of_part(history, tournament, part))


def rate_not_checked(history: History, tournament: Tournament, joined: JoinedReport) -> Iterator[str]:
    registration = tournament.now.registration
    edition = history.book.in_force(registration.pool, registration.start)
    if isinstance(edition, PlayingRules) and limits_the_rate(edition) and not rate_of_play(registration, joined.file):
        yield Message("The rate of play: none is on record that can be read.", cause="no-rate-of-play")


def _of_part(history: History, tournament: Tournament, part: JoinedPart) -> Iterator[str]:
    contest = history.contest(tournament.code, part.part.number, whatever_its_approval=True)
    if isinstance(contest, str):
        return
    if not isinstance(prepared := history.at_start(contest), str):
        yield from unmet(history.state, prepared, part.received)
    first = next(step for step in tournament.story if step.part and step.part.number == part.part.number)
    received = first.arrived or first.on
    yield from lateness(history.book, contest.registration, contest.edition, contest.end, received)
