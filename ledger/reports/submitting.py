"""Submitting, correcting and withdrawing reports."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from ledger import tournaments
from ledger.common.text import counted, itemised, some
from ledger.errors import Refusal
from ledger.events.results import (
    GUEST,
    ResultsCorrected,
    ResultsDetailed,
    ResultsKeptAsHistory,
    ResultsSubmitted,
    ResultsWithdrawn,
)
from ledger.office import Action, Caution, Decision, Note
from ledger.players import label, registrations
from ledger.reports import building, game_changes, parts, resubmission
from ledger.reports.appeal_outcomes import respect_appeals
from ledger.reports.arrival import Submission, far_dates, in_time, require_sound, with_dates_accepted_before
from ledger.reports.building import Built
from ledger.reports.confirmation import ABOUT_THE_REGISTRATION, Unconfirmed
from ledger.reports.erased_guests import keep_erased
from ledger.reports.guests import with_guests_numbered
from ledger.reports.matching import Matched, as_settled, match
from ledger.reports.parts import Filed
from ledger.reports.report_checks import check_against_ledger, check_against_registration
from ledger.reports.report_details import as_received
from ledger.reports.report_warnings import MOST_SHOWN, in_order
from ledger.reports.sections import in_section
from ledger.reports.settled import settled_in


def submit(
    action: Action,
    code: str,
    submission: Submission,
    through: date | None = None,
    history_only: bool | None = None,
    *,
    section: str | None = None,
    details: Mapping[str, Any] | None = None,
) -> Decision:
    """The whole tournament, or the games not yet on file; with `through`, only those played by then.

    `history_only` says whether an imported list has counted the games. It is needed where one may have.
    A `section` that the congress lacks is added, as its report and any `details` of a registration describe it.
    """

    def under(own_code: str) -> Decision:
        accepted = with_dates_accepted_before(action.state, own_code, submission)
        return _submit(action, own_code, accepted, through, history_only)

    return in_order(in_section(action, code, section, submission.file, details or {}, under), submission.verbose)


def correct(action: Action, code: str, submission: Submission, reason: str, section: str | None = None) -> Decision:
    """Replace the report or, of a long event, each part of which the file has games."""
    code = tournaments.code_for_report(action.state, code, section)
    submission = with_dates_accepted_before(action.state, code, submission)
    return in_order(_correct(action, code, submission, reason), submission.verbose)


def _submit(
    action: Action, code: str, submission: Submission, through: date | None, history_only: bool | None
) -> Decision:
    tournament = action.state.tournament(code)
    code, registration, file = tournament.code, tournament.now.registration, submission.file
    filed = parts.on_file(action.state, tournament.now)
    *again, new = parts.split(file, registration, filed, through)
    if old := resubmission.already_on_file(action, submission, registration, filed, through):
        tournaments.require_answer_on_file(tournament, old.part.number, history_only)
        resubmission.require_map_on_file(action, submission, old)
        yield Note(f"This report is already on file for {code}. Nothing changed.")
        if submission.verbose and submission.sha256 == old.part.file:
            yield from resubmission.warn_again(action, registration, again[filed.index(old)], old)
        return
    tournaments.tournament_open_to(action, code, "submit-report")
    if through:
        parts.require_next_in_line(through, registration, filed)
    end, whole = through or registration.end, not filed and not through
    parts.require_same_period(tournament, len(filed) + 1, end)
    lateness = list(in_time(action, registration, end))
    yield from () if history_only else lateness
    require_sound(submission, registration, range(parts.new_rounds(file, registration, filed, through).stop), end)
    yield from check_against_registration(file, registration, whole)
    if not whole and not new.games:
        raise Refusal(
            f"{submission.filename} has no new round for this part. Rounds are numbered on from part to part."
        )
    began = parts.began(new, registration, filed, through)
    yield from tournaments.require_choice(action.state, tournament, began or registration.start, end, history_only)
    matching, settled = submission.own_matching, settled_in(action, tournament.now.parts)
    matched = match(action, registration, file, building.seats_kept(new, whole), matching, settled, is_later_part=True)
    earlier = resubmission.require_unchanged(action, submission.filename, registration, again, filed, matching, matched)
    ranked = end == registration.end and all(part.games for part in again)
    built = yield from keep_erased(
        action, code, building.build(action, new, replace(matched, ids=earlier | matched.ids), whole, ranked)
    )
    parts.require_one_game_a_round(submission.filename, built.report, filed)
    event = ResultsSubmitted(
        code=code,
        part=len(filed) + 1,
        began=began,
        through=None if whole else end,
        file=submission.sha256,
        report=built.report,
        details=built.details,
    )
    yield from _record(action, event, built, matched, submission, bool(history_only))
    rounds = {game.round for game in new.games}
    days = [game.day for game in file.games if game.round in rounds] + [e.day for e in file.errors if e.round in rounds]
    if put_off := [day for day in days if day and end < day <= registration.end]:
        yield Note(f"Left for a later part: {counted(len(put_off), 'game')} of these rounds, dated after {end}.")
    yield from tournaments.outlook(action, code)


def _correct(action: Action, code: str, submission: Submission, reason: str) -> Decision:
    tournament = tournaments.tournament_open_to(action, code, "correct-report")
    code, registration, file = tournament.code, tournament.now.registration, submission.file
    filed, head = parts.on_file(action.state, tournament.now), action.state.head
    whole, submission = filed[0].is_whole, replace(submission, accept=submission.accept | ABOUT_THE_REGISTRATION)
    require_sound(submission, registration, range(filed[-1].rounds.stop), filed[-1].end)
    yield from check_against_registration(file, registration, whole)
    *again, later = parts.split(file, registration, filed, None)
    if later.games:
        yield Caution(
            f"Games from round {min(game.round for game in later.games)} on are not on file yet, and were left out.",
            cause="later-games-left-out",
        )
    seats = {seat for new in again for seat in building.seats_kept(new, whole)}
    matching, sealed_reason = submission.own_matching, action.reason(reason)
    matched = match(action, registration, file, seats, matching, settled_in(action, tournament.now.parts))
    replaced = [(old, new) for old, new in zip(filed, again, strict=True) if whole or new.games]
    rebuilt, names_left_out = [], False
    for old, new in replaced:
        ranked = old.end == registration.end and len(replaced) == len(filed)
        own = as_settled(matched, file, settled_in(action, [old.part]), matching)
        as_sent = building.build(action, new, own, whole, ranked)
        rebuilt.append((yield from keep_erased(action, code, as_sent)))
        names_left_out |= rebuilt[-1] is not as_sent
    changes = _game_changes(action, [old for old, _ in replaced], rebuilt)
    game_changes.require_most_kept(changes, submission.filename, submission.accept)
    for (old, new), built in zip(replaced, rebuilt, strict=True):
        details = action.state.details_of(old.part.seq)
        says_the_same = building.says_the_same(action, built, old.report, details)
        if says_the_same and details:
            continue
        if building.seated_alike(built.report, old.report) and building.says_the_same(action, built, old.report, None):
            yield ResultsDetailed(code=code, report=old.part.seq, file=submission.sha256, details=built.details)
            yield Note(f"Took new details for {code}. The games are the same, so no rating moves.")
            continue
        if says_the_same:
            continue
        through, earlier = old.part.through, filed[: filed.index(old)]
        has_dates = any(game.day for game in new.games)
        event = ResultsCorrected(
            code=code,
            part=old.part.number,
            began=parts.began(new, registration, earlier, through) if has_dates else old.part.began,
            through=through,
            file=submission.sha256,
            report=built.report,
            details=built.details,
            reason=sealed_reason,
        )
        yield from _record(action, event, built, matched, submission)
    if action.state.head == head and names_left_out:
        yield Note(f"Apart from the names that were left out, {code} has this report already. Nothing was recorded.")
    elif action.state.head == head:
        yield Note(f"The report on file for {code} already says the same. Nothing changed.")
    else:
        yield from game_changes.notes(changes, submission.verbose)
        yield from tournaments.outlook(action, code)


def withdraw(
    action: Action, code: str, reason: str, through: date | None = None, section: str | None = None
) -> Decision:
    """The whole report or, with `through`, that part of a long event and those after it."""
    code = tournaments.code_for_report(action.state, code, section)
    tournament = tournaments.tournament_open_to(action, code, "withdraw-report")
    tournaments.respect_the_appeal(action, tournament, "upheld", "withdrawing its report")
    ends = {part.dates(tournament.now.registration)[1]: part.number for part in tournament.now.parts}
    if through and through not in ends:
        raise Refusal(f"No part of {tournament.code} ends on {through}. Its parts end on {', '.join(map(str, ends))}.")
    yield ResultsWithdrawn(
        code=tournament.code, from_part=ends[through] if through else 1, reason=action.reason(reason)
    )
    yield Note(
        f"Withdrew the report of {tournament.code}" + (f" from the part through {through} on." if through else ".")
    )
    yield from tournaments.outlook(action, code)


def _game_changes(action: Action, filed: Sequence[Filed], rebuilt: Sequence[Built]) -> game_changes.GameChanges:
    before, after = [], []
    for old, built in zip(filed, rebuilt, strict=True):
        on_file = as_received(action, old.report, action.state.details_of(old.part.seq))
        before += game_changes.played_in(action, on_file, old.report.roster)
        after += game_changes.played_in(action, built.file, built.report.roster)
    return game_changes.game_changes(before, after)


def _record(
    action: Action,
    event: ResultsSubmitted | ResultsCorrected,
    built: Built,
    matched: Matched,
    submission: Submission,
    history_only: bool = False,
) -> Decision:
    file, roster = built.file, event.report.roster
    respect_appeals(action, event)
    if "duplicate" not in submission.accept and (codes := tournaments.with_same_results(action.state, event)):
        why = f"These results are already the report of {some(codes)}, and would count twice."
        raise Unconfirmed("duplicate", why, cause="unconfirmed-duplicate", codes=codes)
    yield from matched.cautions
    seated = set(roster)
    if added := [new for new in matched.new.values() if new.id in seated and not action.state.players.get(new.id)]:
        yield from registrations(added)
        yield Note(f"Added {counted(len(added), 'player')} to the register.")
    registration = action.state.tournament(event.code).now.registration
    accepted_dates = far_dates(submission.file, registration.start, registration.end)
    yield with_guests_numbered(action, event).model_copy(update={"accepted_dates": accepted_dates})
    if history_only:
        yield ResultsKeptAsHistory(code=event.code, part=event.part)
    what = f"part {event.part} of {event.code}" if event.through or event.part > 1 else f"the report of {event.code}"
    if file.solutions:
        size = counted(len(roster), "solver")
    else:
        size = f"{counted(len(roster), 'player')}, {counted(file.games_played, 'game')}"
    yield Note(f"{'Corrected' if isinstance(event, ResultsCorrected) else 'Recorded'} {what}: {size}.")
    if guests := [file.entrants[seat] for seat in sorted(building.seats_in_play(file)) if roster[seat] == GUEST]:
        rated = [f"{label(guest)}: {guest.rating or 'unrated'}" for guest in guests]
        yield Note(itemised("Guests:", rated, len(rated) if submission.verbose else MOST_SHOWN))
    if event.part in action.state.tournament(event.code).now.history_only:
        yield Note("It is kept as history only, and moves no rating.")
    else:
        yield from check_against_ledger(action, event, file, submission.accept)
