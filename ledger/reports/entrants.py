"""Finds which members a report's players may be, from the evidence in the report."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.common.member_codes import member_code
from ledger.events.tournaments import Registration
from ledger.formats.reports.roster import federations_differ
from ledger.formats.values import Entrant, ReportFile
from ledger.players import (
    Meaning,
    Member,
    Person,
    Verdict,
    candidates,
    judge_together,
    meanings_of_ids,
    spelt_twice,
    weigh,
)
from ledger.projections.state.as_of import survivors
from ledger.projections.state.register import IdKind
from ledger.projections.state.view import View

# With this many members under another federation's code, the column may hold clubs instead.
NO_COINCIDENCE = 3


class Judged(NamedTuple):
    """By position among the file's entrants."""

    verdicts: dict[int, Verdict]
    found: dict[int, Meaning]  # an id that has been merged stays as it is, for an unmerge to give its games back
    has_federations: bool  # if not, the report's column for them holds something else


def judge_report(
    view: View,
    registration: Registration,
    file: ReportFile,
    entrants: Mapping[int, Entrant],
    kind: IdKind | None,
    settled: Mapping[int, int],
) -> Judged:
    """`settled` has the ledger ids at the seats that need no judging."""
    aliases, meanings = survivors(view.state), meanings_of_ids(view, entrants, kind)
    has_ratings = any(entrant.rating for entrant in file.entrants)
    people = {seat: _person(entrant, kind, has_ratings) for seat, entrant in entrants.items()}
    members = candidates(view, people, meanings, [registration.pool], registration.start)
    register = view.state.players.many(settled.values())
    codes = [(file.entrants[seat].federation, register[id].federation) for seat, id in settled.items()]
    codes += [(people[seat].federation, _likely_federation(people[seat], members[seat])) for seat in people]
    has_federations = not _are_clubs(codes)
    if not has_federations:
        people = {seat: person._replace(federation=None) for seat, person in people.items()}

    rounds = _rounds_played(file)

    def are_two(one: int, other: int) -> bool:
        return bool(file.solutions) or not rounds[one].isdisjoint(rounds[other])

    taken = {seat: aliases.get(id, id) for seat, id in settled.items()}
    verdicts = judge_together(people, members, registration.start.year, taken, are_two)
    found: dict[int, Meaning] = {}
    for seat, verdict in verdicts.items():
        if (member := verdict.member) and member.found_by:
            found[seat] = meanings[seat][0]
        elif member:
            found[seat] = member.id, "name and birth year" if "birth_year" in verdict.candidates[0].facts else "name"
    return Judged(verdicts, found, has_federations)


def newcomers_spelt_twice(file: ReportFile, newcomers: Mapping[int, Entrant]) -> dict[int, int]:
    """By seat, an earlier newcomer who may be the same person: the names differ by a slip, and no round has both."""
    rounds = _rounds_played(file)
    people = {seat: _person(one, None, False) for seat, one in newcomers.items() if rounds[seat] and not one.id}
    return spelt_twice(people, lambda one, other: not rounds[one].isdisjoint(rounds[other]))


def _person(entrant: Entrant, kind: IdKind | None, has_ratings: bool) -> Person:
    """A report's sex is no evidence, since pairing programs fill in a default."""
    return Person(
        entrant.name,
        entrant.birth_year,
        entrant.rating,
        entrant.federation,
        fide_id=entrant.id if kind == "fide" else None,
        # A national id of digits alone may be the ledger's.
        member_code=code if (code := member_code(entrant.national_id or "")) and not code.isdigit() else None,
        has_id=bool(entrant.id),
        is_unrated=has_ratings and not entrant.rating,
    )


def _likely_federation(person: Person, members: Sequence[Member]) -> str | None:
    likely = (member for member in members if member.found_by or weigh(person, member).name == "same")
    return next((member.federation for member in likely), None)


def _are_clubs(codes: Sequence[tuple[str | None, str | None]]) -> bool:
    """Most of the members in the report stand under other codes, and too many for all to be visitors' namesakes.

    Each pair is a player's code in the report and in the register.
    """
    known = [(stated, registered) for stated, registered in codes if stated and registered]
    others = [stated for stated, registered in known if federations_differ(stated, registered)]
    is_widespread = 2 * len(others) > len(codes) or len(set(others)) >= NO_COINCIDENCE
    return is_widespread and len(others) >= NO_COINCIDENCE and 2 * len(others) > len(known)


def _rounds_played(file: ReportFile) -> defaultdict[int, set[int]]:
    rounds = defaultdict(set)
    for game in file.games:
        rounds[game.white].add(game.round)
        rounds[game.black].add(game.round)
    return rounds
