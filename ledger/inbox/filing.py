"""Files an upload with the decisions that the command line calls, as of the day on which it arrived."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from ledger import reports, tournaments
from ledger.events.base import Event
from ledger.events.players import PlayersRegistered
from ledger.events.results import ResultsReported
from ledger.inbox.values import Answers
from ledger.office import Action, Caution, Dated, Decision
from ledger.projections.state.state import State
from ledger.projections.state.which_list import list_for
from ledger.rules.calendar import closing_date


@dataclass
class Filing:
    """One attempt. It notes what it did, for the check to look at."""

    id: str
    code: str
    sent: "Sequence[reports.Delivery]"
    answers: Answers
    arrived: date | None  # None for a draft
    sorted_out: "list[reports.SortedReport]" = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    warnings: list[Caution] = field(default_factory=list)

    @property
    def results(self) -> list[ResultsReported]:
        return [event for event in self.events if isinstance(event, ResultsReported)]

    @property
    def new_ids(self) -> list[int]:
        """Of the players whom it adds to the register."""
        return [id for event in self.events if isinstance(event, PlayersRegistered) for id in event.players.id]

    def decide(self, action: Action) -> Decision:
        answers, arrived = self.answers, self.arrived or action.today
        self.sorted_out = reports.reports_for(
            replace(action, on=arrived), self.code, self.sent, answers.files, answers.section
        )
        # Within a tournament dates never go backwards. The deadlines go by the arrival all the same.
        day = max(arrived, *self._last_entries(action.state))
        for step in self._file(replace(action, on=min(day, action.today), arrived=arrived)):
            if isinstance(step, ResultsReported):
                step = step.model_copy(update={"upload": self.id})
            if isinstance(step, Event):
                self.events.append(step)
                step = Dated(step, min(day, action.today))
            elif isinstance(step, Caution):
                self.warnings.append(step)
            yield step
        yield from dict.fromkeys(c for event in self.results for c in _list_missed(action.state, event, arrived))

    def _file(self, action: Action) -> Decision:
        answers, about = self.answers, (self.code, self.sent)
        if answers.correction is not None:
            return reports.correct_files(action, *about, answers.correction, answers.files, section=answers.section)
        on_arrival = replace(action, on=action.arrived or action.on)
        ends = (reports.end_of_part(on_arrival, self.code, one.submission, one.section) for one in self.sorted_out)
        details = {key: value for key in ("system", "pool") if (value := getattr(answers, key))}
        return reports.submit_files(
            action,
            *about,
            answers.files,
            section=answers.section,
            details=details,
            through=answers.through or max(filter(None, ends), default=None),
            history_only=answers.history_only,
        )

    def _last_entries(self, state: State) -> list[date]:
        sections = (tournaments.find_section(state, self.code, one.section) for one in self.sorted_out if one.section)
        return [one.story[-1].on for one in (state.tournament(self.code), *filter(None, sections))]


def _list_missed(state: State, event: ResultsReported, arrived: date) -> Decision:
    """A published list never changes by itself, so a report that waited too long goes on a later one."""
    tournament = state.tournament(event.code)
    about, part = tournament.now.registration, next(p for p in tournament.now.parts if p.number == event.part)
    if tournament.rated_on(part.number) or not list_for(state, tournament, part):
        return
    for published in state.lists(about.pool):
        edition = state.book.in_force(about.pool, published.date)
        is_in_time = edition and part.dates(about)[1] <= closing_date(edition, published.date, about.official)
        if is_in_time and arrived < published.cutoff and not published.imported:
            yield Caution(
                f"It arrived on {arrived}, in time for the {about.pool} list of {published.date}. That list was "
                "published while it waited.",
                cause="list-published-meanwhile",
                code=tournament.code,
            )
            return
