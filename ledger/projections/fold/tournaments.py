"""The tournaments' part of the fold: each event is a step in a story, and may be a correction."""

from collections.abc import Sequence
from dataclasses import replace

from ledger.events.base import Entry
from ledger.events.lists import ListPublished
from ledger.events.results import ResultsKeptAsHistory, ResultsReported, ResultsWithdrawn
from ledger.events.tournaments import Registration, TournamentDescribed, TournamentEvent
from ledger.projections.state.lifecycle import Part, Rated, Step, Tournament
from ledger.projections.state.records import Correction
from ledger.projections.state.state import State, tournament_key

# The steps that change a rated tournament's figures.
CORRECTING = {
    "results.submitted": "the report of {code} was submitted again",
    "results.corrected": "the report of {code} was corrected",
    "results.withdrawn": "the report of {code} was withdrawn",
    "results.kept_as_history": "{code} was found to be in an opening list already",
    "tournament.amended": "{code} was amended",
    "tournament.rejected": "{code} was rejected",
    "tournament.declined": "{code} was declined",
    "tournament.reinstated": "{code} was reinstated",
    "appeal.upheld": "the appeal for {code} was upheld",
}
# Most corrections reach no further back, and then a replay need not read the reports again.
RATED_PERIODS_KEPT = 2
RATED_DETAILS = {"start", "end", "system", "championship", "match_games", "whole_match", "coefficient", "max_score"}


def add_step(state: State, entry: Entry, event: TournamentEvent) -> None:
    key = tournament_key(event.code)
    about = entry.seq, entry.on, entry.by, event.TYPE, vars(event).get("reason")
    if isinstance(event, TournamentDescribed):
        step = Step(*about, registration=event.registration, waiver=event.waiver)
        state.note_last_day(key, event.registration.end)
    elif isinstance(event, ResultsReported):
        step = Step(*about, part=Part(event.part, entry.seq, event.began, event.through, event.file, event.match))
        if event.upload and (arrival := state.arrivals.get(event.upload)):
            step = replace(step, arrived=arrival.received.on)
            state.arrivals.put(event.upload, replace(arrival, parts=(*arrival.parts, (event.code, event.part))))
        state.rosters.add(event.code, event.report.roster)
        state.recent_events[entry.seq] = event
    elif isinstance(event, ResultsWithdrawn):
        step = Step(*about, from_part=event.from_part, alone=event.alone)
    elif isinstance(event, ResultsKeptAsHistory):
        step = Step(*about, history_part=event.part)
    else:
        step = Step(*about)
    if step.type == "tournament.amended" or (step.part and step.part.is_one_of_several):
        state.in_parts_or_amended.put(key, key)
    tournament = state.tournaments.get(key) or Tournament(event.code, ())
    _save(state, tournament.with_step(step), [step])


def mark_rated(state: State, seq: int, event: ListPublished) -> None:
    state.tournaments_coded(report.code for report in event.reports)  # one read for all of them
    state.rated_events.append([])
    for report in event.reports:
        tournament = state.tournament(report.code)
        if not tournament.rated_on(report.part):
            tournament = tournament.with_rated(Rated(report.part, event.pool, event.date, seq))
            # A list published late passes over steps dated after its cutoff. They become corrections.
            _save(state, tournament, [step for step in tournament.story if step.on >= event.cutoff])
        state.rated_events[-1].extend(step.seq for step in tournament.story)
    if len(state.rated_events) > RATED_PERIODS_KEPT:
        for old in state.rated_events.pop(0):
            state.recent_events.pop(old, None)


def mark_unrated(state: State, seq: int) -> None:
    """The parts that an annulled publication rated are due again, and a change to them corrects nothing."""
    for tournament in state.tournaments_coded(report.code for report in state.periods.get(seq) or ()):
        tournament = replace(tournament, rated=tuple(rated for rated in tournament.rated if rated.seq != seq))
        _save(state, tournament, [])
        for step in tournament.story:
            if not _rated_parts_reached(tournament, step):
                state.corrections.drop(step.seq)


def settle_finished(state: State, event: ListPublished) -> None:
    """A list published late can still rate a report that was withdrawn after its cutoff. None after this one can."""
    for tournament in state.unsettled_tournaments():
        is_past = tournament.now.registration.pool == event.pool and tournament.story[-1].on < event.date
        has_all_cards = tournament.now.has_cards and tournament.now.is_complete_on(event.date)
        is_league_over = has_all_cards and not tournament.waiting and tournament.now.appeal != "open"
        if is_past and (tournament.is_finished or is_league_over):
            state.unsettled.drop(tournament_key(tournament.code))


def _save(state: State, tournament: Tournament, new_steps: Sequence[Step]) -> None:
    key = tournament_key(tournament.code)
    state.tournaments.put(key, tournament)
    if tournament.settled:
        state.unsettled.drop(key)
    else:
        state.unsettled.put(key, key)
    if congress := _congress_of(state, tournament):
        _save(state, congress.with_section(tournament), [])
    for step in new_steps:
        if reached := _rated_parts_reached(tournament, step):
            subject = CORRECTING[step.type].format(code=tournament.code)
            since = min(rated.list_date for rated in reached)
            state.corrections.put(
                step.seq, Correction(step.seq, step.on, step.type, subject, step.reason, reached[0].pool, since)
            )


def _congress_of(state: State, tournament: Tournament) -> Tournament | None:
    """A forged log may name a congress that is missing, or is itself a section. The audit finds that."""
    congress = state.tournaments.get(tournament_key(tournament.congress)) if tournament.congress else None
    return None if congress is None or congress.congress else congress


def _rated_parts_reached(tournament: Tournament, step: Step) -> list[Rated]:
    if not tournament.rated or step.type not in CORRECTING:
        return []
    if part := step.part.number if step.part else step.history_part:
        return [rated for rated in tournament.rated if rated.part == part]
    before = tournament.before(step)
    if step.registration and before and _rated_details(before.registration) == _rated_details(step.registration):
        return []
    return [rated for rated in tournament.rated if not step.from_part or step.withdraws(rated.part)]


def _rated_details(registration: Registration) -> dict[str, object]:
    return registration.model_dump(include=RATED_DETAILS)
