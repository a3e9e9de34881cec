"""Advice on whether a tournament deserves a closer look. It is for staff alone, and decides nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ledger.common.progress import Progress, silent
from ledger.common.text import counted
from ledger.messages import Message
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import NOW
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.view import View
from ledger.reports import JoinedPart, clashes, joined_report, ratings_at_start
from ledger.rules.editions import Pool
from ledger.screening.chances import rated
from ledger.screening.conditions import rate_not_checked, unmet_conditions
from ledger.screening.duplicates import duplicates
from ledger.screening.groups import closed_groups
from ledger.screening.guests import unidentified_guests
from ledger.screening.on_file import Reports, screened_event
from ledger.screening.others import others_to_compare, reports_sharing_a_player
from ledger.screening.scores import unlikely_scores
from ledger.screening.values import People, ScreenedEvent, ScreeningFlag
from ledger.screening.whereabouts import days_present, two_places
from ledger.tournaments import congress_of, sections_of

# Up to this age, and under this many games, a rating is taken to lag behind strength.
JUNIOR_AGE, FEW_GAMES = 21, 30


@dataclass(frozen=True)
class Screening:
    code: str
    name: str
    compared: int  # other reports that share a player
    flags: list[ScreeningFlag]
    remarks: list[ScreeningFlag]  # findings with an ordinary explanation
    not_checked: list[str]


def screen(view: View, code: str, progress: Progress = silent) -> Screening:
    """Of a congress, what is found in each of its sections."""
    tournament = view.state.tournament(code)
    sections = [section for section in sections_of(view.state, code) if section.status != "cancelled"]
    found = [
        _screen(view, Reports(History(view.state, each.now.registration.pool, NOW)), each, progress)
        for each in (tournament, *sections)
    ]
    whole = replace(found[0], not_checked=[]) if tournament.is_only_its_sections else found[0]
    for section, own in zip(sections, found[1:], strict=True):
        whole = _with_section(whole, f"{section.section}: ", own)
    return whole


def _with_section(whole: Screening, label: str, own: Screening) -> Screening:
    def labelled(flags: Sequence[ScreeningFlag]) -> list[ScreeningFlag]:
        return [replace(flag, summary=Message(label, flag.summary)) for flag in flags if flag not in whole.flags]

    return replace(
        whole,
        compared=max(whole.compared, own.compared),
        flags=whole.flags + labelled(own.flags),
        remarks=whole.remarks + labelled(own.remarks),
        not_checked=whole.not_checked + [Message(label, what) for what in own.not_checked],
    )


def screen_all(view: View, pool: Pool, codes: Sequence[str]) -> Iterator[tuple[str, list[ScreeningFlag]]]:
    """The flags of tournaments of one pool, by code. What several of them need is read once."""
    on_file = Reports(History(view.state, pool, NOW))
    if codes and on_file.history.dates:
        on_file.history.rating_states(on_file.history.dates[-1])
    return ((code, _screen(view, on_file, view.state.tournament(code), silent, counting=False).flags) for code in codes)


def _screen(
    view: View, on_file: Reports, tournament: Tournament, progress: Progress, counting: bool = True
) -> Screening:
    """Counting the reports that share a player means reading them all."""
    code, registration = tournament.code, tournament.now.registration
    congress = congress_of(view.state, code)
    waivers = [*(_waivers(view, congress) if tournament.congress else ()), *_waivers(view, tournament)]
    if not tournament.now.parts:
        return Screening(code, registration.name, 0, waivers, [], ["Results: there is no report on file."])
    history, joined = on_file.history, joined_report(view, code)
    reports = [
        replace(filed, unidentified=_unidentified(part))
        for filed, part in zip(on_file.parts(tournament), joined.parts, strict=True)
    ]
    event = screened_event(tournament, reports, lambda filed: ratings_at_start(history, code, filed.part, filed.report))
    others = others_to_compare(on_file, event, progress)
    compared = reports_sharing_a_player(on_file, event) if counting else 0
    standing = [record for record in others if record.status in ("reported", "rated", "history")]
    people = _people(view, history, event, standing)
    together = {congress.code, *(section.code for section in congress.sections)}
    found = [
        *duplicates(event, others, people),
        *two_places(event, [other for other in standing if other.code not in together], people),
        *_clashes(view, code),
        *unlikely_scores(event, people),
        *closed_groups(event, standing, people),
        *unidentified_guests(event, people),
        *unmet_conditions(history, tournament, joined),
        *waivers,
    ]
    flags, remarks = [one for one in found if not one.excuse], [one for one in found if one.excuse]
    not_checked = [*_not_checked(event), *rate_not_checked(history, tournament, joined)]
    return Screening(code, registration.name, compared, flags, remarks, not_checked)


def _clashes(view: View, code: str) -> Iterator[ScreeningFlag]:
    for clash in clashes(view, code):
        yield ScreeningFlag("two-places", f"{clash.summary}.", clash.lines(view), list(clash.when), [clash.other.code])


def _unidentified(part: JoinedPart) -> dict[int, str]:
    guests = {guest.seat: part.received.entrants[guest.seat] for guest in part.report.guests}
    return {seat: guest.name or "a guest" for seat, guest in guests.items() if not guest.id}


def _waivers(view: View, tournament: Tournament) -> Iterator[ScreeningFlag]:
    for step in tournament.story:
        if step.waiver and step.registration:
            days = (step.registration.start - step.on).days
            when = f"{counted(abs(days), 'day')} {'after' if days < 0 else 'before'} the start"
            reason = view.texts.get(step.waiver) or "(erased)"
            evidence = [f"Entry {step.seq}, dated {step.on}", f"Reason: {reason}"]
            yield ScreeningFlag("waived-notice", f"{step.by} waived the notice, {when}.", evidence)


def _people(view: View, history: History, event: ScreenedEvent, others: Sequence[ScreenedEvent]) -> People:
    players = event.players
    met = players | {m.opponent for record in others for p in players for m in record.games.get(p, ()) if m.rating}
    in_force = history.list_in_force(event.start)
    standings = history.rating_states(in_force.date, met) if in_force else {}
    born = {id: player.birth_year for id, player in view.state.players.many(met).items()}
    juniors = {id for id, year in born.items() if year and event.start.year - year <= JUNIOR_AGE}
    new = {id for id in born if id not in standings or standings[id].total_games < FEW_GAMES}
    return People(view.names(players), frozenset(juniors | new))


def _not_checked(event: ScreenedEvent) -> Iterator[str]:
    if event.scores:
        yield Message("Unlikely scores and closed groups: these are for games.", cause="solving-not-screened")
    elif untested := sum(not rated(meetings) for meetings in event.games.values()):
        yield f"The scores of {counted(untested, 'player')} without a rating or without rated opponents."
    if not any(days_present(event, event.players).values()):
        yield "Two places on one day: the report does not show on which days anyone played."
