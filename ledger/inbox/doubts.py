"""The players of an upload whom someone has to settle, or has settled, with the members that they may be."""

from collections.abc import Sequence
from dataclasses import replace

from ledger import reports
from ledger.inbox.filing import Filing
from ledger.inbox.values import UNSURE, Doubt, PossibleMember
from ledger.office import Action
from ledger.players import Unsettled, memberships

MOST_CANDIDATES = 5


def answered(action: Action, filing: Filing) -> list[Unsettled]:
    """Those who would be in doubt without their answers. Ask before the report is filed, which may register them."""
    if not filing.answers.players:
        return []
    about = action.state.tournament(filing.code).now.registration
    sent = (one.submission for delivery in filing.sent for one in delivery.files)
    files = (replace(file, matching=replace(file.matching, unknown=None, map={})) for file in sent)
    found = (one for file in files if not file.file.errors for one in reports.unsettled_in(action, about, file))
    return [one for one in found if one.label in filing.answers.players]


def doubts(
    action: Action, filing: Filing, settled: Sequence[Unsettled], still_open: Sequence[Unsettled]
) -> list[Doubt]:
    players = {one.label: one for one in (*settled, *still_open)}
    unanswered = {one.label for one in still_open if filing.answers.players.get(one.label) != UNSURE}
    ids = {c.member.id for one in players.values() for c in one.verdict.candidates[:MOST_CANDIDATES]}
    clubs = {id: found.club for id, found in memberships(action, action.today, ids).items()} if ids else {}
    return [
        Doubt(
            label=label,
            line=one.entrant.line,
            name=one.entrant.name,
            birth_year=one.entrant.birth_year,
            rating=one.entrant.rating,
            federation=one.entrant.federation,
            why=one.why,
            candidates=_candidates(one, clubs),
            answer=None if label in unanswered else filing.answers.players[label],
        )
        for label, one in sorted(players.items(), key=lambda item: item[1].entrant.line)
    ]


def _candidates(player: Unsettled, clubs: dict[int, str | None]) -> list[PossibleMember]:
    return [
        PossibleMember(
            id=candidate.member.id,
            name=next(iter(candidate.member.names), None),
            club=clubs.get(candidate.member.id),
            birth_year=candidate.member.birth_year,
            rating=candidate.member.rating,
            federation=candidate.member.federation,
            private=candidate.member.private,
            is_match=bool(candidate.member.found_by) or candidate.name in ("same", "spelling"),
        )
        for candidate in player.verdict.candidates[:MOST_CANDIDATES]
    ]
