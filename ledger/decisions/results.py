"""Submitting, correcting and withdrawing reports."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from datetime import date

from ledger.common.text import counted, itemised
from ledger.decisions import parts, reports
from ledger.decisions.desk import Caution, Decision, Desk, Note
from ledger.decisions.matching import Matched, Matching, label, match
from ledger.decisions.parts import Filed
from ledger.decisions.players import registrations
from ledger.decisions.report_checks import check_against_ledger, check_against_registration
from ledger.decisions.steps import dated_too_late, outlook, tournament_open_to
from ledger.decisions.tournaments import rules_for
from ledger.errors import BadFile, Refusal
from ledger.events.results import GUEST, ResultsCorrected, ResultsSubmitted, ResultsWithdrawn
from ledger.events.tournaments import Registration
from ledger.formats.values import ReportFile
from ledger.projections.state.as_of import survivors
from ledger.rules.calendar import last_day_to_report, report_due


@dataclass(frozen=True)
class Submission:
    """A report as it arrived. Of the file itself only the SHA-256 is kept."""

    filename: str
    sha256: str
    file: ReportFile
    matching: Matching = field(default_factory=Matching)


def submit(desk: Desk, code: str, submission: Submission, through: date | None = None) -> Decision:
    """The whole tournament, or the rounds not yet on file; with `through`, only those played by then."""
    tournament = desk.state.tournament(code)
    code, registration, file = tournament.code, tournament.now.registration, submission.file
    filed = parts.on_file(desk.state, tournament.now)
    if _already_on_file(desk, submission, registration, filed, through):
        yield Note(f"This report is already on file for {code}. Nothing changed.")
        return
    tournament_open_to(desk, code, "results submit")
    if through:
        parts.require_next_in_line(through, registration, filed)
    end = through or registration.end
    parts.require_same_period(tournament, len(filed) + 1, end)
    yield from _in_time(desk, registration, end)
    rounds, whole = parts.new_rounds(file, registration, filed, through), not filed and not through
    _require_sound(submission, range(rounds.stop))
    yield from check_against_registration(file, registration, whole)
    new = reports.only_rounds(file, rounds)
    if not whole and not new.games:
        raise Refusal(
            f"{submission.filename} has no new round for this part. Rounds are numbered on from part to part."
        )
    if not whole and (later := [game for game in new.games if game.day and game.day > end]):
        yield Caution(
            f"This part has {counted(len(later), 'game')} dated after {end}, the first in round {later[0].round}. "
            "A round goes with its earliest game."
        )
    matched = _match(desk, submission, None if whole else rounds)
    _require_earlier_rounds_unchanged(desk, submission, filed, matched)
    report, began = reports.build(desk, new, matched.ids, whole), parts.began(new, registration, filed, through)
    event = ResultsSubmitted(
        code=code,
        part=len(filed) + 1,
        began=began,
        through=None if whole else end,
        file=submission.sha256,
        report=report,
    )
    yield from _record(desk, event, new, matched)
    yield from outlook(desk, code)


def correct(desk: Desk, code: str, submission: Submission, reason: str) -> Decision:
    """Replace the report or, of a long event, each part of which the file has rounds."""
    tournament = tournament_open_to(desk, code, "results correct")
    code, registration, file = tournament.code, tournament.now.registration, submission.file
    filed, head = parts.on_file(desk.state, tournament.now), desk.state.head
    whole, covered = len(filed) == 1 and not filed[0].part.through, range(filed[-1].rounds.stop)
    _require_sound(submission, covered)
    yield from check_against_registration(file, registration, whole)
    if later := sorted({game.round for game in file.games if game.round not in covered}):
        yield Caution(f"Rounds from {later[0]} on are not on file yet, and were left out. `results submit` takes them.")
    matched, sealed_reason = _match(desk, submission, None if whole else covered), desk.reason(reason)
    for index, old in enumerate(filed):
        new = reports.only_rounds(file, old.rounds)
        if not whole and not new.games:
            continue
        report = reports.build(desk, new, matched.ids, whole)
        if reports.identical(desk, report, old.report):
            continue
        if missing := sorted(reports.rounds_of(old.report) - reports.rounds_of(report)):
            yield Caution(f"The file has no round {missing[0]}, which the report that it replaces had.")
        elif (lost := reports.pairings_in(old.report) - reports.pairings_in(report)) > 0:
            yield Caution(
                f"The file has {counted(lost, 'game')} fewer than the report that it replaces. "
                "A correction takes the place of all of a report, or of a part."
            )
        through = old.part.through
        began = parts.began(new, registration, filed[:index], through) if reports.round_dates(new) else old.part.began
        event = ResultsCorrected(
            code=code,
            part=old.part.number,
            began=began,
            through=through,
            file=submission.sha256,
            report=report,
            reason=sealed_reason,
        )
        yield from _record(desk, event, new, matched)
    if desk.state.head == head:
        yield Note(f"The report on file for {code} already says the same. Nothing changed.")
    else:
        yield from outlook(desk, code)


def withdraw(desk: Desk, code: str, reason: str, through: date | None = None) -> Decision:
    """The whole report or, with `through`, that part of a long event and those after it."""
    tournament = tournament_open_to(desk, code, "results withdraw")
    ends = {part.dates(tournament.now.registration)[1]: part.number for part in tournament.now.parts}
    if through and through not in ends:
        raise Refusal(f"No part of {tournament.code} ends on {through}. Its parts end on {', '.join(map(str, ends))}.")
    yield ResultsWithdrawn(code=tournament.code, from_part=ends[through] if through else 1, reason=desk.reason(reason))
    yield Note(
        f"Withdrew the report of {tournament.code}" + (f" from the part through {through} on." if through else ".")
    )
    yield from outlook(desk, code)


def _record(desk: Desk, event: ResultsSubmitted | ResultsCorrected, file: ReportFile, matched: Matched) -> Decision:
    report = event.report
    yield from matched.cautions
    matched.cautions.clear()
    roster = set(report.roster)
    if added := [
        player for player in matched.new.values() if player.id in roster and not desk.state.players.get(player.id)
    ]:
        yield from registrations(added)
        yield Note(f"Added {counted(len(added), 'player')} to the register.")
    yield event
    what = f"part {event.part} of {event.code}" if event.through or event.part > 1 else f"the report of {event.code}"
    size = (
        counted(len(report.roster), "solver")
        if file.solutions
        else f"{counted(len(report.roster), 'player')}, {counted(file.games_played, 'game')}"
    )
    yield Note(f"{'Corrected' if isinstance(event, ResultsCorrected) else 'Recorded'} {what}: {size}.")
    playing = reports.seats_in_play(file) | {solution.seat for solution in file.solutions}
    guests = [file.entrants[seat] for seat in sorted(playing) if matched.ids[seat] == GUEST]
    if guests:
        yield Note(
            itemised("Guests:", [f"{label(guest)}: {guest.rating or 'unrated'}" for guest in guests], len(guests))
        )
    yield from check_against_ledger(desk, event, {matched.ids[seat]: file.entrants[seat] for seat in sorted(playing)})


def _match(desk: Desk, submission: Submission, rounds: Container[int] | None) -> Matched:
    file = submission.file
    seats = range(len(file.entrants)) if rounds is None else reports.seats_in_play(reports.only_rounds(file, rounds))
    return match(desk, file, seats, submission.matching)


def _already_on_file(
    desk: Desk, submission: Submission, registration: Registration, filed: Sequence[Filed], through: date | None
) -> bool:
    """The same file again, or another that says the same."""
    same_part = next((old for old in filed if old.part.dates(registration)[1] == (through or registration.end)), None)
    if same_part is None:
        return False
    if same_part.part.file == submission.sha256:
        return True
    _require_sound(submission, same_part.rounds)
    new, aliases = reports.only_rounds(submission.file, same_part.rounds), survivors(desk.state)
    whole = len(filed) == 1 and not same_part.part.through
    try:
        report = reports.build(desk, new, _match(desk, submission, None if whole else same_part.rounds).ids, whole)
    except Refusal:
        return False
    if reports.findings(report, aliases) != reports.findings(same_part.report, aliases):
        return False
    _require_earlier_rounds_unchanged(desk, submission, filed[: filed.index(same_part)], Matched())
    further = reports.only_rounds(submission.file, parts.new_rounds(submission.file, registration, filed, through))
    if further.games and same_part is filed[-1]:
        raise Refusal(
            f"The part through {through} is already on file, without round {min(g.round for g in further.games)}. "
            "Give a later --through, or take that part off with `results withdraw --through` and submit it again."
        )
    return True


def _require_sound(submission: Submission, rounds: Container[int]) -> None:
    """A fault in a round that is not being taken, such as one still to be played, stops nothing."""
    if errors := [error for error in submission.file.errors if error.round is None or error.round in rounds]:
        raise BadFile(itemised(f"{submission.filename} cannot be rated. Mend it and submit it again:", errors))


def _require_earlier_rounds_unchanged(
    desk: Desk, submission: Submission, filed: Sequence[Filed], matched: Matched
) -> None:
    file, aliases = submission.file, survivors(desk.state)
    for old in filed:
        again = reports.only_rounds(file, old.rounds)
        unmatched = reports.seats_in_play(again) - matched.ids.keys()
        lenient = Matching("guest", submission.matching.ids, submission.matching.map)
        ids = match(desk, file, unmatched, lenient).ids | matched.ids
        # Whoever was not registered when the part was filed played in it as a guest.
        members = {p.id for p in desk.state.players.many(ids.values()).values() if p.registered < old.part.seq}
        members |= {id for id in ids.values() if id in aliases.values()}
        report = reports.build(desk, again, {s: id if id in members else GUEST for s, id in ids.items()}, whole=False)
        for number in sorted(reports.rounds_of(report)):
            if reports.findings(report, aliases, [number]) != reports.findings(old.report, aliases, [number]):
                raise Refusal(
                    f"Round {number} in {submission.filename} differs from the one on file. Change it with "
                    "`results correct`, then submit the new rounds. If it is a new round, number it on from the last."
                )


def _in_time(desk: Desk, registration: Registration, end: date) -> Decision:
    if desk.on < end:
        hint = "" if end < registration.end else " A long event can report its rounds so far with --through DATE."
        raise Refusal(
            f"A report may not be dated before the end: this one is dated {desk.on}, and the end is {end}.{hint}"
        )
    edition = rules_for(desk.state, registration)
    last_day = last_day_to_report(desk.state.book, registration.pool, edition, end)
    if last_day and desk.on > last_day:
        raise Refusal(
            f"The report comes too late to be rated: the last day for games that ended on {end} was {last_day}, "
            f"and this is dated {desk.on}. If it arrived earlier, give that day with --on."
        )
    yield from dated_too_late(desk, registration, end)
    if (due := report_due(edition, end)) and desk.on > due:
        yield Caution(f"The report is late: it was due by {due}.")
