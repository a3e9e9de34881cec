"""One tournament in full, with each player's figures from the corrected history."""

import builtins
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from ledger.common.step_names import STEP_NAMES
from ledger.events.results import Crosstable, ResultsReported
from ledger.explanations.entrants import EntrantFigures, WorkedPart, counts_a_game, entrant_figures, worked_parts
from ledger.explanations.solving_line import FittedLine, fitted_line
from ledger.formats.values import PLAYED
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import NOW
from ledger.projections.state.lifecycle import Part, Tournament
from ledger.projections.state.view import View
from ledger.projections.state.which_list import list_for, next_list
from ledger.reports import match_in_words
from ledger.tournaments import SectionSummary, StoryLine, TournamentSummary, open_steps, story, summary, what_comes_next


@dataclass(frozen=True)
class GuestFigures:
    part: int
    name: str | None
    rating: int | None


@dataclass(frozen=True)
class PartSummary:
    part: int
    start: date
    end: date
    file: str  # its SHA-256
    rounds: builtins.list[int]
    ratings_from: date | None  # the list in force at its start; None under a method that rates event by event
    list: date | None
    published: bool  # that list
    card: bool
    match: str | None  # a card's teams, round and date


@dataclass(frozen=True)
class SectionDetails(SectionSummary):
    players: int
    games: int  # those played, so no forfeits or byes


@dataclass(frozen=True)
class TournamentDetails(TournamentSummary):
    sections: builtins.list[SectionDetails]
    organiser: str | None
    host: str | None
    abroad: bool
    home_white: str | None
    arbiter: str | None
    coefficient: float | None
    max_score: float | None
    outlook: str
    open_steps: builtins.list[str]
    story: builtins.list[StoryLine]
    parts: builtins.list[PartSummary]
    notes: builtins.list[str]
    line: FittedLine | None
    players: builtins.list[EntrantFigures]
    guests: builtins.list[GuestFigures]


def tournament_details(view: View, code: str) -> TournamentDetails:
    state, tournament = view.state, view.state.tournament(code)
    registration = tournament.now.registration
    history = History(state, registration.pool, NOW)
    worked = worked_parts(history, tournament)
    prepared = [part.prepared for part in worked if not isinstance(part.prepared, str)]
    notes = [] if tournament.status == "history" else [*_unrated_parts(worked)]
    notes += dict.fromkeys(warning for part in prepared for warning in part.warnings)
    if (coming := next_list(state, registration.pool)) and any(part.contest.start >= coming for part in prepared):
        notes.append("The list in force at the start is not published yet, so the figures may still change.")
    about, will_be = summary(view, tournament), what_comes_next(view, tournament)
    complete = about.prospect in ("received", "rated") and tournament.now.fully_reported and not about.sections
    if complete and not counts_a_game(history, tournament, worked):
        about, will_be = replace(about, prospect="nothing-counted"), _nothing_counted(about, worked)
    starts = {part.part: own.contest.start for own in reversed(prepared) for part in own.contest.parts}
    return TournamentDetails(
        **vars(replace(about, sections=[_section_details(view, section) for section in about.sections])),
        organiser=view.texts.get(registration.organiser),
        host=registration.host,
        abroad=registration.abroad,
        home_white=registration.home_white,
        arbiter=view.texts.get(registration.arbiter),
        coefficient=float(registration.coefficient) if registration.coefficient else None,
        max_score=float(registration.max_score) if registration.max_score else None,
        outlook=will_be,
        open_steps=[STEP_NAMES[step] for step in open_steps(state, tournament)],
        story=story(view, tournament),
        parts=[_part_summary(history, tournament, part, starts.get(part.number)) for part in tournament.now.parts],
        notes=notes,
        line=next((fitted_line(part.line) for part in prepared if part.line), None),
        players=entrant_figures(view, history, tournament, worked),
        guests=_guests(view, tournament),
    )


def _section_details(view: View, section: SectionSummary) -> SectionDetails:
    players, games = set[tuple[int, int | None]](), 0
    for part in view.state.tournament(section.code).now.parts:
        report = view.state.event(part.seq, ResultsReported).report
        guests = report.guest_numbers()
        players.update((id, guests.get(seat)) for seat, id in enumerate(report.roster))
        if isinstance(report.table, Crosstable):
            games += sum(result in PLAYED for result in report.table.games.result)
    return SectionDetails(**vars(section), players=len(players), games=games)


def _nothing_counted(about: TournamentSummary, worked: Sequence[WorkedPart]) -> str:
    prepared = (part.prepared for part in worked if not isinstance(part.prepared, str))
    reasons = sorted({why for part in prepared for why in part.left_out.values()})
    why = f": {'; '.join(reasons)}" if reasons else ""
    return f"No game in it counts for a rating{why}. The list of {about.list} takes nothing from it."


def _unrated_parts(worked: Sequence[WorkedPart]) -> Iterator[str]:
    for part in worked:
        if isinstance(part.prepared, str):
            yield f"{f'Part {part.part.number}' if worked[1:] else 'It'} contributes nothing: {part.prepared}."


def _guests(view: View, tournament: Tournament) -> list[GuestFigures]:
    """A guest who is on many cards is named once for each of their ratings."""
    found: dict[object, GuestFigures] = {}
    for part in tournament.now.parts:
        for guest in view.state.event(part.seq, ResultsReported).report.guests:
            key = (guest.number, guest.rating) if part.match else (part.number, guest.seat, guest.rating)
            found.setdefault(key, GuestFigures(part.number, view.texts.get(guest.name), guest.rating))
    return list(found.values())


def _part_summary(history: History, tournament: Tournament, part: Part, rated_from: date | None) -> PartSummary:
    start, end = part.dates(tournament.now.registration)
    in_force, table = (
        history.list_in_force(rated_from or start),
        history.state.event(part.seq, ResultsReported).report.table,
    )
    rated_on = list_for(history.state, tournament, part)
    rounds = sorted(set(table.games.round)) if isinstance(table, Crosstable) else []
    if part.match:
        rounds = [part.match.round] if part.match.round else []
    return PartSummary(
        part.number,
        start,
        end,
        part.file,
        rounds,
        in_force.date if in_force and not history.method(rated_on or end).event_by_event else None,
        rated_on,
        rated_on is not None and tournament.rated_on(part.number) is not None,
        part.match is not None,
        match_in_words(part.match) if part.match else None,
    )
