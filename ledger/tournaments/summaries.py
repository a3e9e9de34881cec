"""Tournaments: their registrations, their stories and where they stand."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from ledger.events.tournaments import Ground, TournamentDecided, TournamentRefused
from ledger.projections.state.lifecycle import Status, Step, Tournament, TournamentState, after, describe
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.projections.state.which_list import is_held, list_for, list_that_misses_a_change
from ledger.rules.editions import Pool
from ledger.tournaments.congresses import congress_of, sections_of
from ledger.tournaments.prospects import Prospect, expected_list, last_day_for_report, prospect

# The public grounds for a rejection or a refusal to rate. Each completes the words "The ground is".
GROUNDS: dict[Ground, str] = {
    "notice": "the notice that was given of the event",
    "rate-of-play": "the rate of play",
    "venue": "the venue or the playing conditions",
    "report": "the report of the results",
    "conduct": "the conduct of the event",
    "other": "another matter, which is not public",
}


@dataclass(frozen=True)
class SectionSummary:
    code: str
    name: str  # without the congress's
    start: date
    end: date
    pool: Pool
    system: str
    time_control: str | None
    status: Status
    prospect: Prospect
    appeal_open: bool
    list: date | None


@dataclass(frozen=True)
class TournamentSummary:
    """Nothing here is personal, so all of it may be public."""

    code: str
    name: str
    start: date
    end: date
    pool: Pool
    system: str
    official: bool
    place: str | None
    time_control: str | None
    series: str | None
    registered: date
    status: Status
    appeal_open: bool
    to_be_rated: bool  # or rated already
    list: date | None  # the list that rated it, or will
    prospect: Prospect
    expected_list: date | None  # the list that it makes if its report, or the rest of it, arrives in time
    report_by: date | None  # the last day for that
    congress: str | None  # for a section, the code of its congress
    section_name: str | None  # and its own name
    sections: Sequence[SectionSummary]
    ground: Ground | None  # on which it is rejected or declined
    held_list: date | None  # the list that it waits for or can still make, if that is on hold


@dataclass(frozen=True)
class StoryLine:
    event: int
    on: date
    by: str
    type: str
    what: str
    reason: str | None


def summary(view: View, tournament: Tournament) -> TournamentSummary:
    stage, expected, outcome = tournament.now, expected_list(view, tournament), prospect(view, tournament)
    r, sections = stage.registration, [_section(view, own) for own in sections_of(view.state, tournament.code)]
    lists = [_list_of(view, tournament), *(section.list for section in sections)]
    pools = [r.pool, *(section.pool for section in sections)]
    in_view = [*zip(pools, lists, strict=True), *([(expected.pool, expected.list)] if expected else [])]
    return TournamentSummary(
        *(tournament.code, r.name, r.start, r.end, r.pool, r.system, r.official, r.place, r.time_control, r.series),
        registered=congress_of(view.state, tournament.code).story[0].on,
        status=tournament.status,
        appeal_open=stage.appeal == "open",
        to_be_rated=outcome not in ("history", "rejected", "declined", "cancelled"),
        list=max(filter(None, lists), default=None),
        prospect=outcome,
        expected_list=expected.list if expected else None,
        report_by=expected.report_by if expected else None,
        congress=r.congress,
        section_name=r.section,
        sections=sections,
        ground=_ground_of(view.state, tournament),
        held_list=next((day for pool, day in in_view if is_held(view.state, pool, day)), None),
    )


def _section(view: View, section: Tournament) -> SectionSummary:
    r = section.now.registration
    about = section.code, r.section or r.name, r.start, r.end, r.pool, r.system, r.time_control
    standing = section.status, prospect(view, section), section.now.appeal == "open"
    return SectionSummary(*about, *standing, _list_of(view, section))


def _list_of(view: View, tournament: Tournament) -> date | None:
    parts = tournament.now.parts
    return list_for(view.state, tournament, tournament.latest_part) if parts else None


def tournaments(
    view: View,
    pool: Pool | None = None,
    status: str | None = None,
    since: date | None = None,
    until: date | None = None,
    by_section: bool = False,
) -> list[TournamentSummary]:
    """In order of their start. `since` and `until` keep those played on any day between them.

    A congress is one event, which matches where any of its sections does. `by_section` gives the sections instead.
    """
    return [summary(view, found) for found in in_order_of_start(view.state, pool, status, since, until, by_section)]


def in_order_of_start(
    state: State,
    pool: Pool | None,
    status: str | None,
    since: date | None,
    until: date | None,
    by_section: bool = False,
) -> list[Tournament]:
    """As `tournaments`, for a caller who needs the summaries of only a few."""
    matching = [
        tournament
        for tournament in (state.tournaments_ending_from(since) if since else state.tournaments.all())
        if (registration := tournament.now.registration).start <= (until or date.max)
        and pool in (None, registration.pool)
        and status in (None, tournament.status)
    ]
    if by_section:
        events = [tournament for tournament in matching if not tournament.is_only_its_sections]
    else:
        events = state.tournaments_coded(t.event_code for t in matching if not t.is_cancelled_section)
    return sorted(events, key=lambda tournament: (tournament.now.registration.start, tournament.code))


def what_comes_next(view: View, tournament: Tournament) -> str:
    """Which list it makes, or why it makes none."""
    state, stage, about = view.state, tournament.now, summary(view, tournament)
    if overdue := list_that_misses_a_change(state, tournament):
        return (
            f"The overdue list of {overdue} rates it as it stood before then. What came later follows as a correction."
        )
    if stage.approval != "good":
        undone = " Its games have been taken out of the corrected history." if tournament.rated else ""
        ground = "" if stage.approval == "cancelled" else f" {_ground_in_words(about.ground)}"
        return f"It makes no list, because it is {describe(tournament)}.{ground}{undone}"
    if tournament.has_sections:
        own = _on_file(tournament, _list_of(view, tournament))
        return "Each section is rated as its own event." + (f" One report names no section. {own}" if own else "")
    if about.prospect == "history":
        return "It is kept as history. An opening list had counted its games already, so they move no rating here."
    if about.prospect == "no-list" and state.lists(about.pool):
        return f"It cannot be rated, because it began before the earliest {about.pool} list."
    if about.prospect == "no-list":
        return f"It makes no list until the {about.pool} pool has an opening list."
    if about.prospect == "too-late":
        last_day = last_day_for_report(state, tournament)
        return f"It makes no list: it has no report, and the last day for one was {last_day}."
    held = f"The list of {about.held_list} is on hold." if about.held_list else None
    waits = held and about.held_list == about.list
    on_file = "The tournament's latest results wait for it." if waits else _on_file(tournament, about.list)
    withdrawn = "Results that were rated have been withdrawn. If they are sent again, they count as a correction."
    return " ".join(filter(None, (held, on_file, withdrawn * tournament.lacks_rated_results, _awaited(about))))


def _on_file(tournament: Tournament, day: date | None) -> str | None:
    whole = len(tournament.now.parts) == 1 and tournament.now.fully_reported
    verb = "will be" if tournament.waiting else "was"
    what = "It" if whole else "Its latest card" if tournament.now.has_cards else "Its latest part"
    return f"{what} {verb} rated on the list of {day}." if day else None


def _awaited(about: TournamentSummary) -> str | None:
    when = f"by {about.report_by}"
    if about.expected_list == about.held_list:
        when = "during the hold" + (f", and {when} at the latest" if about.report_by else "")
    report = "its report" if about.prospect == "awaited" else "its last part"
    return f"If {report} arrives {when}, it makes the list of {about.expected_list}." if about.expected_list else None


def story(view: View, tournament: Tournament) -> list[StoryLine]:
    """With staff's reasons, which are never public."""
    texts = view.texts.many(digest for step in tournament.story for digest in (step.reason, step.waiver))
    lines, stage = [], None
    for step in tournament.story:
        digest = step.reason or step.waiver
        what, stage = _in_words(step, stage), after(stage, step)
        lines.append(StoryLine(step.seq, step.on, step.by, step.type, what, digest and texts.get(digest, "(erased)")))
    for publication in view.state.publications.many(rated.seq for rated in tournament.rated).values():
        what = f"rated on the list of {publication.date}"
        lines.append(StoryLine(publication.seq, publication.on, publication.by, "list.published", what, None))
    return sorted(lines, key=lambda line: line.event)


def _in_words(step: Step, before: TournamentState | None) -> str:
    subject, _, verb = step.type.partition(".")
    waived = ", with the notice waived" if step.waiver else ""
    if step.registration and before:
        old = before.registration
        changed = [
            _amendment(key, getattr(old, key), new) for key, new in step.registration if new != getattr(old, key)
        ]
        return f"amended: {', '.join(changed)}{waived}"
    if step.part and step.part.match:
        return f"card {step.part.number} {verb}"
    if step.alone:
        return f"card {step.from_part} withdrawn"
    if step.part and step.part.is_one_of_several:
        return f"part {step.part.number} {verb}" + (f", through {step.part.through}" if step.part.through else "")
    if step.history_part:
        is_whole = before and before.fully_reported and len(before.parts) == 1
        return f"{'report' if is_whole else f'part {step.history_part}'} kept as history only"
    if step.from_part and before and step.from_part > min((part.number for part in before.parts), default=1):
        return f"report withdrawn from part {step.from_part} on"
    if step.registration and step.registration.congress:
        return f"added as a section of {step.registration.congress}{waived}"
    return {"tournament": verb, "appeal": f"appeal {verb}", "results": f"report {verb}"}[subject] + waived


def _amendment(key: str, old: object, new: object) -> str:
    name = key.replace("_", " ")
    if isinstance(new, bool):
        return f"{'now' if new else 'no longer'} marked {name}"
    if new is None:
        return f"{name} cleared"
    if key in ("organiser", "arbiter"):  # personal text
        return f"{key} changed"
    return f"{name} set to {new}" if old is None else f"{name} from {old} to {new}"


def _ground_of(state: State, tournament: Tournament) -> Ground | None:
    """While it is rejected or declined, if a ground was given."""
    decision = tournament.now.decision
    event = state.event(decision.seq, TournamentDecided) if decision else None
    return event.ground if isinstance(event, TournamentRefused) else None


def _ground_in_words(ground: Ground | None) -> str:
    return f"The ground is {GROUNDS[ground]}." if ground else "No ground was made public."
