"""A member's code, club, region and membership, as of a day."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from ledger.common.text import words
from ledger.events.members import Mark
from ledger.projections.state.as_of import survivors
from ledger.projections.state.members import MemberRecord
from ledger.projections.state.state import State
from ledger.projections.state.view import View

V = TypeVar("V")


@dataclass(frozen=True)
class Membership:
    member_code: str | None = None
    club: str | None = None
    region: str | None = None
    member_until: date | None = None
    membership: Mark | None = None  # as marked; `status` also looks at the date

    def status(self, day: date) -> Mark | None:
        """A membership runs to the end of its last day, unless it is marked as lapsed or deceased."""
        if self.member_until and self.membership in (None, "member"):
            return "member" if day <= self.member_until else "lapsed"
        return self.membership


@dataclass(frozen=True)
class Affiliation:
    since: date
    club: str | None
    region: str | None


def memberships(view: View, day: date, ids: Collection[int] | None = None) -> dict[int, Membership]:
    """Of everyone, or of `ids`, who has any detail on record. Merged ids are one person, with one answer."""
    members = _by_person(view.state, ids)
    places = {id: (_place_on(member.club, day), _place_on(member.region, day)) for id, member in members.items()}
    # The first membership sheet stands for the time before it. A player who joins later was not a member before.
    joined_later = any((_began(member) or day) > day for member in members.values())
    asked = max(day, first_membership_day(view.state) or day) if joined_later else day
    texts = view.texts.many(digest for pair in places.values() for digest in pair)
    found = {}
    for id, member in members.items():
        club, region = (texts.get(digest or "") for digest in places[id])
        until, mark = _held_on(member.member_until, asked), _held_on(member.membership, asked)
        found[id] = Membership(member.member_code, club, region, until, mark)
    return found


def membership(view: View, day: date, player: int) -> Membership:
    return memberships(view, day, [player]).get(player, Membership())


def first_membership_day(state: State) -> date | None:
    return min(filter(None, map(_began, state.members.all())), default=None)


def affiliations(view: View, player: int) -> list[Affiliation]:
    """The player's club and region from each day on which either was entered."""
    member = _by_person(view.state, [player]).get(player, MemberRecord(player))
    days = sorted({since for since, _ in member.club + member.region})
    held = [membership(view, day, player) for day in days]
    return [Affiliation(day, then.club, then.region) for day, then in zip(days, held, strict=True)]


def place_key(name: str) -> str:
    """Clubs and regions are compared without case, accents or punctuation."""
    return " ".join(words(name)) or name


def distinct_places(names: Iterable[str | None]) -> list[str]:
    """One spelling of each, in alphabetical order."""
    spellings = {place_key(name): name for name in sorted(set(filter(None, names)), reverse=True)}
    return [spellings[key] for key in sorted(spellings)]


def _held_on(history: Sequence[tuple[date, V | None]], day: date) -> V | None:
    return next((value for since, value in reversed(history) if since <= day), None)


def _place_on(history: Sequence[tuple[date, str | None]], day: date) -> str | None:
    """The first on record also stands for the time before it, of which nothing else is known."""
    return _held_on(history, max(day, history[0][0])) if history else None


def _began(member: MemberRecord) -> date | None:
    """The day of the first entry about the membership."""
    return min((since for since, _ in (*member.member_until[:1], *member.membership[:1])), default=None)


def _by_person(state: State, ids: Collection[int] | None) -> dict[int, MemberRecord]:
    """Each detail is the survivor's or, where the survivor never had it, a duplicate's."""
    aliases, merged = survivors(state), defaultdict(list)
    for duplicate, into in sorted(aliases.items()):
        merged[into].append(duplicate)
    if ids is None:
        ids = {member.id for member in state.members.all()} | {*aliases, *merged}
    people = {id: aliases.get(id, id) for id in ids}
    families = {id: [person, *merged.get(person, ())] for id, person in people.items()}
    records = state.members.many(other for family in families.values() for other in family)
    found = {id: [records[other] for other in family if other in records] for id, family in families.items()}
    return {id: _joined(family) for id, family in found.items() if family}


def _joined(family: Sequence[MemberRecord]) -> MemberRecord:
    first, *others = family
    details = vars(first)
    for other in others:
        details = {key: value or getattr(other, key) for key, value in details.items()}
    return MemberRecord(**details) if others else first
