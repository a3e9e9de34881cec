"""What an entry achieved by bearing an earlier date than the day on which it was typed in."""

from collections.abc import Iterator
from datetime import date

from ledger.events.base import Entry
from ledger.events.tournaments import TournamentDescribed, TournamentEvent
from ledger.projections.state.lifecycle import Tournament, TournamentState
from ledger.projections.state.state import State, tournament_key
from ledger.rules.calendar import last_day_to_appeal, last_day_to_register, last_day_to_report


def deadline_met(state: State, entry: Entry, recorded: date) -> str | None:
    """A last day that the entry's date keeps, and that had passed when it was typed in."""
    event = entry.event
    if not isinstance(event, TournamentEvent):
        return None
    tournament = state.tournament(event.code)
    about, before = tournament.now.registration, tournament.before(tournament.story[-1])
    if not (edition := state.book.in_force(about.pool, about.start)):
        return None
    is_notified = isinstance(event, TournamentDescribed) and not about.abroad and not about.congress
    if is_notified and (not before or about.start < before.registration.start):
        what, last_day = "the notice", last_day_to_register(edition, about.start, about.norms, about.elite)
    elif event.TYPE == "results.submitted":
        what, last_day = "the limit for a report", last_day_to_report(state.book, about.pool, edition, about.end)
    elif event.TYPE == "appeal.lodged" and (decision := tournament.now.decision):
        what, last_day = "the limit for an appeal", last_day_to_appeal(state.book, about.pool, decision.on)
    else:
        return None
    return f"met {what}, which ran out on {last_day}" if last_day and entry.on <= last_day < recorded else None


def lists_made(state: State, code: str, seq: int, on: date, recorded: date) -> Iterator[str]:
    """Later lists whose cutoff falls between the entry's two dates, if it changed what they had to rate."""
    tournament = state.tournaments.get(tournament_key(code))
    if tournament is None:
        return
    for published in state.publications.all():
        if published.seq > seq and on < published.cutoff <= recorded and not published.imported:
            rated = any(report.code == code for report in state.periods.get(published.seq) or ())
            with_it, without = (_at_cutoff(tournament, published.seq, published.cutoff, skip) for skip in (0, seq))
            title = f"the {published.pool} list of {published.date}"
            if rated and _rated_as(with_it) != _rated_as(without):
                yield f"made {title}"
            elif _kept_off(tournament, published.pool, published.date, with_it, without):
                yield f"kept it off {title}"
                return


def _at_cutoff(tournament: Tournament, publication: int, cutoff: date, skipped: int) -> TournamentState | None:
    return tournament.as_of(lambda seq, on: seq < publication and on < cutoff and seq != skipped)


def _rated_as(stage: TournamentState | None) -> object:
    """What a list would take from a tournament in that state."""
    if stage and stage.approval == "good" and stage.parts:
        return stage.parts, stage.registration
    return None


def _kept_off(
    tournament: Tournament, pool: str, day: date, with_it: TournamentState | None, without: TournamentState | None
) -> bool:
    rated_earlier = any(rated.list_date < day for rated in tournament.rated)
    if rated_earlier or not without or without.registration.pool != pool:
        return False
    return bool(_rated_as(without)) and not _rated_as(with_it)
