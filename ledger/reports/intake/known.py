"""What the ledger and the officer say before an intake begins, and so whose each file is."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

from ledger.errors import NotFound
from ledger.formats.reports.file_answers import FileAnswer
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.petitions import WaiverRequest
from ledger.projections.state.state import State
from ledger.reports.intake.answers import SKIP, Answers, Named, answer_for, given_for
from ledger.reports.intake.finding import find_events, is_league, named_after
from ledger.reports.intake.match_cards import teams_on_file
from ledger.reports.intake.outcomes import FileOutcome
from ledger.reports.intake.receiving import Delivery, Received
from ledger.reports.intake.unregistered import after_requests

_LATEST_CARD = timedelta(365)  # after its league's end


@dataclass(frozen=True)
class Known:
    registered: dict[str, Tournament]  # by code
    requests: list[WaiverRequest]
    on_record: dict[str, Tournament]  # by the SHA-256 of a file
    answers: Answers
    events: dict[str, Tournament]  # as the officer gives them, by a file's label
    teams: dict[str, Counter[str]]  # of each recent league
    on: date

    @classmethod
    def of(cls, state: State, said: Mapping[str, FileAnswer], on: date) -> Self:
        registered = {tournament.code: tournament for tournament in state.tournaments.all()}
        on_record = {step.part.file: t for t in registered.values() for step in t.story if step.part}
        events = {label: _event(state, label, one.code) for label, one in said.items() if one.code}
        sections = {label: event.section for label, event in events.items() if event.section}
        answers = sections | {label: one.answer for label, one in said.items() if one.answer}
        recent = (t for t in registered.values() if on - t.now.registration.end < _LATEST_CARD)
        teams = {t.code: teams_on_file(state, t) for t in recent if is_league(t)}
        return cls(registered, list(state.waiver_requests.all()), on_record, answers, events, teams, on)

    def skips(self, file: Named) -> bool:
        return answer_for(file, self.answers) == SKIP

    def events_of(self, delivery: Delivery) -> Iterator[tuple[Received, list[Tournament]]]:
        """Each file that is not skipped, with the registrations that fit it."""
        registered, files = list(self.registered.values()), [file for file in delivery.files if not self.skips(file)]
        for file, found in zip(files, find_events(registered, files, self.teams, self.on), strict=True):
            granted, possible = after_requests(registered, self.requests, file.submission)
            if certain := given_for(file, self.events) or self._recorded_for(file):
                yield file, [self.registered[certain.congress or certain.code]]
            else:
                yield file, granted or [t for t in found if t in possible]

    def repeat(self, sha256: str, code: str | None = None) -> FileOutcome:
        """For a file on record. With `code`, it is on record for that event or one of its sections."""
        having = (t for t in self.registered.values() if code in (t.code, t.congress) and _has_had(t, sha256))
        event = next(having) if code else self.on_record[sha256]
        in_force = any(part.file == sha256 for part in event.now.parts)
        since = "" if in_force else ", and has since been corrected or withdrawn"
        why = f"It was recorded earlier{since}."
        return FileOutcome("repeat", why, code=event.congress or event.code, section=event.section)

    def _recorded_for(self, file: Received) -> Tournament | None:
        """A file that is named after an event is no repeat until that event has had it."""
        event = self.on_record.get(file.sha256)
        if event and len(file.enclosure.path) == 1 and not event.congress:
            return named_after(list(self.registered.values()), file.enclosure.titles[0]) or event
        return event


def _event(state: State, label: str, code: str) -> Tournament:
    try:
        return state.tournament(code)
    except NotFound as error:
        raise NotFound(f"The answer for {label} cannot be used. ", error) from error


def _has_had(tournament: Tournament, sha256: str) -> bool:
    return any(step.part and step.part.file == sha256 for step in tournament.story)
