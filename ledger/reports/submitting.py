"""Submitting, correcting and withdrawing reports."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from ledger import tournaments
from ledger.common.text import counted
from ledger.errors import Refusal
from ledger.events.results import (
    ResultsCorrected,
    ResultsDetailed,
    ResultsSubmitted,
    ResultsWithdrawn,
)
from ledger.office import Action, Caution, Decision, Note
from ledger.reports import building, game_changes, parts, resubmission
from ledger.reports.arrival import Submission, in_time, require_sound, with_dates_accepted_before
from ledger.reports.building import Built
from ledger.reports.cards import filing as cards
from ledger.reports.confirmation import ABOUT_THE_REGISTRATION
from ledger.reports.erased_guests import keep_erased
from ledger.reports.matching import as_settled, match
from ledger.reports.parts import Filed
from ledger.reports.recording import record
from ledger.reports.report_checks import check_against_registration
from ledger.reports.report_details import as_received
from ledger.reports.report_warnings import in_order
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
    if cards.goes_by_cards(tournament.now, file, action.on, through):
        yield from cards.submit(action, code, submission, through, history_only)
        return
    filed, number = parts.on_file(action.state, tournament.now), tournament.next_part(is_card=False)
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
    parts.require_same_period(tournament, number, end)
    lateness = list(in_time(action, tournament, number, end))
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
        part=number,
        began=began,
        through=None if whole else end,
        file=submission.sha256,
        report=built.report,
        details=built.details,
    )
    yield from record(action, event, built, matched, submission, bool(history_only))
    rounds = {game.round for game in new.games}
    days = [game.day for game in file.games if game.round in rounds] + [e.day for e in file.errors if e.round in rounds]
    if put_off := [day for day in days if day and end < day <= registration.end]:
        yield Note(f"Left for a later part: {counted(len(put_off), 'game')} of these rounds, dated after {end}.")
    yield from tournaments.outlook(action, code)


def _correct(action: Action, code: str, submission: Submission, reason: str) -> Decision:
    tournament = tournaments.tournament_open_to(action, code, "correct-report")
    code, registration, file = tournament.code, tournament.now.registration, submission.file
    if cards.goes_by_cards(tournament.now, file, action.on):
        games = yield from cards.correct(action, code, submission, reason)
        if not games:
            return
        file = replace(file, games=tuple(games))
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
        yield from record(action, event, built, matched, submission)
    if action.state.head == head and names_left_out:
        yield Note(f"Apart from the names that were left out, {code} has this report already. Nothing was recorded.")
    elif action.state.head == head:
        yield Note(f"The report on file for {code} already says the same. Nothing changed.")
    else:
        yield from game_changes.notes(changes, submission.verbose)
        yield from tournaments.outlook(action, code)


def withdraw(action: Action, code: str, reason: str, through: date | None = None) -> Decision:
    """The whole report or, with `through`, that part of a long event and those after it."""
    code = tournaments.code_for_report(action.state, code, None)
    tournament = tournaments.tournament_open_to(action, code, "withdraw-report")
    tournaments.respect_the_appeal(action, tournament, "upheld", "withdrawing its report")
    ends = {part.dates(tournament.now.registration)[1]: part.number for part in tournament.now.parts}
    if through and tournament.now.has_cards:
        raise Refusal(f"{tournament.code} has match cards, which are withdrawn one by one.", cause="withdrawn-by-card")
    if through and through not in ends:
        raise Refusal(f"No part of {tournament.code} ends on {through}. Its parts end on {', '.join(map(str, ends))}.")
    yield ResultsWithdrawn(
        code=tournament.code,
        from_part=ends[through] if through else tournament.now.parts[0].number,
        reason=action.reason(reason),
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
