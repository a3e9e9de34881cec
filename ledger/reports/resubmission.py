"""A file with games that are on file already. They must be the same."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from ledger.common.text import some
from ledger.errors import Refusal
from ledger.events.results import GUEST, ResultsReported
from ledger.events.tournaments import Registration
from ledger.formats.values import ReportFile
from ledger.office import Action, Decision
from ledger.players import chosen_member, map_labels
from ledger.projections.state.as_of import survivors
from ledger.reports import building, parts
from ledger.reports.arrival import Submission, require_sound
from ledger.reports.confirmation import ABOUT_THE_REGISTRATION
from ledger.reports.matching import Matched, Matching, as_settled, match
from ledger.reports.parts import Filed
from ledger.reports.report_checks import check_against_ledger, check_against_registration
from ledger.reports.settled import described_alike, settled_in


def already_on_file(
    action: Action, submission: Submission, registration: Registration, filed: Sequence[Filed], through: date | None
) -> Filed | None:
    """The part that came from the same file, or from another with the same games."""
    old = next((old for old in filed if old.end == (through or registration.end)), None)
    if old is None or old.part.file == submission.sha256:
        return old
    require_sound(submission, registration, old.rounds, old.end)
    (*again, further), index = parts.split(submission.file, registration, filed, through), filed.index(old)
    seats, aliases = building.seats_kept(again[index], old.is_whole), survivors(action.state)
    try:
        matched = match(
            action, registration, submission.file, seats, submission.own_matching, settled_in(action, [old.part])
        )
    except Refusal:
        return None
    report = building.build(action, again[index], matched, old.is_whole).report
    if building.findings(report, aliases) != building.findings(old.report, aliases):
        return None
    earlier = again[:index], filed[:index]
    require_unchanged(action, submission.filename, registration, *earlier, submission.own_matching, Matched())
    if further.games and old is filed[-1]:
        raise Refusal(
            f"The part through {through} is already on file, without round {min(g.round for g in further.games)}.",
            cause="part-has-more-rounds",
        )
    return old


def require_map_on_file(action: Action, submission: Submission, old: Filed) -> None:
    """To submit a report again changes nobody, so a map that would is not passed over in silence."""
    matching, entrants = submission.own_matching, submission.file.entrants
    if matching.is_shared or not matching.map:
        return
    labels, aliases = map_labels(entrants), survivors(action.state)
    others = []
    for seat, settled in described_alike(entrants, settled_in(action, [old.part])).items():
        choice = matching.map.get(labels[seat])
        if choice is None or (choice == "new" and settled.was_new):
            continue
        id = GUEST if choice == "guest" else chosen_member(action.state, choice)
        if id is None or aliases.get(id, id) != aliases.get(settled.id, settled.id):
            others.append(labels[seat])
    if others:
        raise Refusal(
            f"This report is on file already, with another answer for {some(others)}.",
            cause="map-disagrees",
        )


def warn_again(action: Action, registration: Registration, file: ReportFile, old: Filed) -> Decision:
    """For an officer who asks for every warning after the report is filed."""
    seats, roster = building.seats_kept(file, old.is_whole), old.report.roster
    details = action.state.details_of(old.part.seq)
    if details is None or len(seats) != len(roster):
        return
    built = building.build(action, file, Matched(ids=dict(zip(seats, roster, strict=True))), old.is_whole)
    if not building.seated_alike(built.report, old.report):
        return
    how = details.matched_by(len(roster))
    named = [seat for seat, way in enumerate(how) if way in ("name", "name and birth year")]
    yield from check_against_registration(file, registration, old.is_whole)
    with suppress(Refusal):  # the register and the lists may have changed since
        yield from match(action, registration, built.file, named, Matching()).cautions
        event = action.state.event(old.part.seq, ResultsReported).model_copy(update={"details": details})
        yield from check_against_ledger(action, event, built.file, ABOUT_THE_REGISTRATION)


def require_unchanged(
    action: Action,
    filename: str,
    registration: Registration,
    again: Sequence[ReportFile],
    filed: Sequence[Filed],
    matching: Matching,
    matched: Matched,
) -> dict[int, int]:
    """`again` is what the file has of each part on file, and `matched` those who are in its new games.

    Returns who played in those parts, by position among the file's entrants.
    """
    aliases = survivors(action.state)
    earlier: dict[int, int] = {}
    for file, old in zip(again, filed, strict=True):
        unmatched = building.seats_in_play(file) - matched.ids.keys()
        settled = settled_in(action, [old.part])
        others = match(action, registration, file, unmatched, replace(matching, unknown="guest"), settled)
        ids = as_settled(Matched(others.ids | matched.ids), file, settled, matching).ids
        # Whoever was not registered when the part was filed played in it as a guest.
        members = {p.id for p in action.state.players.many(ids.values()).values() if p.registered < old.part.seq}
        members |= {id for id in ids.values() if id in aliases.values()}
        then = Matched(ids={seat: id if id in members else GUEST for seat, id in ids.items()})
        earlier |= then.ids
        report = building.build(action, file, then, whole=False).report
        for number in sorted({game.round for game in file.games}):
            if building.findings(report, aliases, [number]) != building.findings(old.report, aliases, [number]):
                raise parts.differs(filename, number)
    return earlier
