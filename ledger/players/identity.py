"""The one judgement of who is who: a person as a file describes them, against the members who might be them."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ledger.common.likeness import CLOSEST_FIRST, Likeness, likeness
from ledger.events.details import MatchedBy
from ledger.formats.reports.roster import RATINGS_APART, federations_differ

Fact = Literal["birth_year", "rating", "federation", "sex", "fide_id", "member_code"]
Fit = Literal["agrees", "is close", "conflicts"]
Doubt = Literal[
    "two holders",  # the id stands for two members
    "conflict",  # with the member who has the id
    "better fit",  # another member fits better than the one who has the id
    "namesakes",  # several members fit
    "resemblance",  # to a member, without enough to say that it is them
    "taken",  # the member who fits is also another person in the file
    "deceased",
    "erased",  # the name may be that of a member who asked to have it erased
]

# A rating moves this much in a month, and this much in a season.
RATINGS_AGREE, RATINGS_CLOSE = 50, 150
ADULT_AGE = 18
# A surname that no more members than this share is evidence by itself.
RARE_SURNAME = 3

# Points only rank the candidates. An id counts for little, since namesakes are given each other's.
ID_POINTS, CONFLICT_POINTS, CLEAR_LEAD = 1, -2, 2
NAME_POINTS: dict[Likeness | None, int] = {"same": 4, "spelling": 2, "form": 2}
FACT_POINTS: dict[tuple[Fact, Fit], int] = {
    ("birth_year", "agrees"): 3,
    ("birth_year", "is close"): 1,
    ("rating", "agrees"): 2,
    ("rating", "is close"): 1,
}


class Person(NamedTuple):
    """What a file says of someone."""

    name: str | None = None
    birth_year: int | None = None
    rating: int | None = None
    federation: str | None = None
    sex: str | None = None
    fide_id: int | None = None
    member_code: str | None = None
    has_id: bool = False  # if no member has it, a name alone does not make this person a member
    is_unrated: bool = False  # the file rates others, and not this person


class Member(NamedTuple):
    """What the ledger says of someone. Merged entries are one member, under the id that survives."""

    id: int
    names: tuple[str, ...] = ()
    birth_year: int | None = None
    rating: int | None = None
    federation: str | None = None
    sex: str | None = None
    fide_id: int | None = None
    member_code: str | None = None
    private: bool = False
    deceased: bool = False
    found_by: MatchedBy | None = None  # the kind of id, if the person's id is this member's
    by_checksum: bool = False  # the member's name is erased, and the person's has its checksum


@dataclass(frozen=True)
class Candidate:
    """A member with the evidence. A fact is left out if either side lacks it, or if it says nothing."""

    member: Member
    name: Likeness | None
    facts: Mapping[Fact, Fit]

    def having(self, fit: Fit) -> set[Fact]:
        return {fact for fact, own in self.facts.items() if own == fit}

    @property
    def points(self) -> int:
        for_facts = sum(FACT_POINTS.get(item, 0) for item in self.facts.items())
        against = CONFLICT_POINTS * len(self.having("conflicts"))
        return ID_POINTS * bool(self.member.found_by) + NAME_POINTS.get(self.name, 0) + for_facts + against


@dataclass(frozen=True)
class Verdict:
    """Without candidates the person is a stranger. With no doubt, they are the first candidate."""

    candidates: tuple[Candidate, ...] = ()  # the best fit first
    doubt: Doubt | None = None

    @property
    def member(self) -> Member | None:
        return self.candidates[0].member if self.candidates and not self.doubt else None


def judge(person: Person, members: Sequence[Member], year: int) -> Verdict:
    """`year` is the one that the file is about."""
    weighed = sorted((weigh(person, member) for member in members), key=_best_first)
    is_rare = sum(candidate.name == "surname" for candidate in weighed) <= RARE_SURNAME
    candidates = tuple(c for c in weighed if c.member.found_by or _resembles(c, is_rare))
    if not candidates:
        return Verdict()
    if any(candidate.member.found_by for candidate in candidates):
        doubt = _doubt_of_id(person, candidates, year)
    elif candidates[0].member.by_checksum:
        doubt = "erased"
    else:
        doubt = _doubt_of_name(person, candidates, year)
    return Verdict(candidates, doubt or ("deceased" if candidates[0].member.deceased else None))


def judge_together(
    people: Mapping[int, Person],
    members: Mapping[int, Sequence[Member]],
    year: int,
    settled: Mapping[int, int],
    are_two: Callable[[int, int], bool],
) -> dict[int, Verdict]:
    """Everyone in one file, by position. A member who is one of them is no candidate for another.

    `settled` gives the members at further positions. `are_two` says whether the file shows two positions to be two
    people, since it may also name one person in two ways.
    """
    verdicts = {at: judge(person, members[at], year) for at, person in people.items()}
    claims = _claims(verdicts, settled)

    def is_another(at: int, member: Member) -> bool:
        others = [other for other in claims.get(member.id, ()) if other != at]
        if not others or at in claims[member.id]:
            return False
        candidate = weigh(people[at], member)
        is_unlike = candidate.name == "surname" or "birth_year" in candidate.having("conflicts")
        return is_unlike or all(are_two(at, other) for other in others)

    for at, person in people.items():
        free = [member for member in members[at] if not is_another(at, member)]
        if len(free) < len(members[at]) and not any(member.found_by for member in members[at]):
            again = judge(person, free, year)
            # To be the last of several namesakes is no evidence.
            if not (verdicts[at].doubt == "namesakes" and again.member and not _support(again.candidates[0])):
                verdicts[at] = again
    claims = _claims(verdicts, settled)
    for at, verdict in verdicts.items():
        if (member := verdict.member) and not member.found_by and claims[member.id] != [at]:
            verdicts[at] = Verdict(verdict.candidates, "taken")
    return verdicts


def weigh(person: Person, member: Member) -> Candidate:
    alike = [likeness(person.name, name) for name in member.names] if person.name else []
    facts: dict[Fact, Fit | None] = {
        "birth_year": fit_of_birth_years(person.birth_year, member.birth_year),
        "rating": fit_of_ratings(person.rating, member.rating),
        "federation": "conflicts" if federations_differ(person.federation, member.federation) else None,
        "sex": _fit(person.sex, member.sex),
        "fide_id": _fit(person.fide_id, member.fide_id),
        "member_code": _fit(person.member_code, member.member_code),
    }
    name = "same" if member.by_checksum else min(alike, key=CLOSEST_FIRST.index, default=None)
    return Candidate(member, name, {fact: fit for fact, fit in facts.items() if fit})


def differ_by_a_slip(one: Person, other: Person) -> bool:
    """Whether the other's name is this one's in another spelling, and their details do not tell them apart."""
    names = (other.name,) if other.name else ()
    candidate = weigh(one, Member(0, names, other.birth_year, other.rating, other.federation, other.sex))
    return candidate.name == "spelling" and _resembles(candidate, is_rare_surname=False)


def could_be_bettered(person: Person, holder: Candidate) -> bool:
    """Whether a namesake could fit better than the member who has both the id and the name."""
    is_year_open = bool(person.birth_year) and holder.facts.get("birth_year") != "agrees"
    return is_year_open or (bool(person.rating) and "rating" not in holder.facts)


def fit_of_birth_years(one: int | None, other: int | None) -> Fit | None:
    """A year that was worked out from an age is often one out."""
    if not (one and other):
        return None
    return "agrees" if one == other else "is close" if abs(one - other) == 1 else "conflicts"


def fit_of_ratings(one: int | None, other: int | None) -> Fit | None:
    if not (one and other):
        return None
    if (gap := abs(one - other)) <= RATINGS_CLOSE:
        return "agrees" if gap <= RATINGS_AGREE else "is close"
    return "conflicts" if gap > RATINGS_APART else None


def _best_first(candidate: Candidate) -> tuple[int, bool, int]:
    return -candidate.points, not candidate.member.found_by, candidate.member.id


def _fit(one: object, other: object) -> Fit | None:
    return ("agrees" if one == other else "conflicts") if one and other else None


def _support(candidate: Candidate) -> set[Fact]:
    return candidate.having("agrees") & {"birth_year", "rating"}


def _resembles(candidate: Candidate, is_rare_surname: bool) -> bool:
    """The closer the name, the more it takes to tell two people apart. One conflict may be a slip."""
    conflicts, support = candidate.having("conflicts"), _support(candidate)
    if candidate.member.by_checksum:
        return "birth_year" not in conflicts
    if candidate.name == "same":
        # A mistake here would put a private member's name on a public page.
        return candidate.member.private or "birth_year" not in conflicts or len(conflicts) < 2
    if candidate.name in ("spelling", "form"):
        return "birth_year" in support or ("birth_year" not in conflicts and len(conflicts) < 2)
    if candidate.name == "surname" and support and not conflicts:
        return is_rare_surname or len(support) == 2
    return False


def _doubt_of_id(person: Person, candidates: Sequence[Candidate], year: int) -> Doubt | None:
    holder, *other_holders = (candidate for candidate in candidates if candidate.member.found_by)
    if other_holders:
        return "two holders"
    if not _confirms_the_id(person, holder) or (person.is_unrated and _may_be_a_new_child(person, holder, year)):
        return "conflict"
    return None if candidates[0] is holder else "better fit"


def _confirms_the_id(person: Person, holder: Candidate) -> bool:
    """People change federation, and a file may give another list's rating. Nobody changes their year of birth."""
    conflicts, support = holder.having("conflicts"), _support(holder)
    if holder.name == "different" or "birth_year" in conflicts:
        return False
    if holder.name in ("surname", "given name"):
        return len(support) == 2 and not conflicts
    if holder.name is None:
        return not conflicts
    return "rating" not in conflicts or "birth_year" in holder.facts or _is_rated_higher_elsewhere(person, holder)


def _is_rated_higher_elsewhere(person: Person, holder: Candidate) -> bool:
    """A report for FIDE has FIDE's ratings, which a national list can lag far behind."""
    member = holder.member
    is_a_compatriot = person.federation is not None and person.federation == member.federation
    return holder.name == "same" and is_a_compatriot and (person.rating or 0) > (member.rating or 0)


def _doubt_of_name(person: Person, candidates: Sequence[Candidate], year: int) -> Doubt | None:
    best, *others = candidates
    rivals = [other for other in others if "birth_year" not in other.having("conflicts")]
    if any(best.points - rival.points < (CLEAR_LEAD if rival.name in ("same", best.name) else 1) for rival in rivals):
        return "namesakes"
    is_named = best.name == "same" or (best.name == "spelling" and bool(_support(best)))
    if not is_named or person.has_id or best.having("conflicts") or _may_be_a_new_child(person, best, year):
        return "resemblance"
    return None


def _may_be_a_new_child(person: Person, candidate: Candidate, year: int) -> bool:
    """Children are named after their parents, and a rated member without a birth year is most often an adult."""
    is_child = person.birth_year is not None and year - person.birth_year <= ADULT_AGE
    member = candidate.member
    return is_child and member.rating is not None and not member.birth_year and "rating" not in candidate.facts


def _claims(verdicts: Mapping[int, Verdict], settled: Mapping[int, int]) -> dict[int, list[int]]:
    """For each member, the positions that stand for them. A match by id replaces any match by name."""
    by_id: defaultdict[int, list[int]] = defaultdict(list)
    by_name: defaultdict[int, list[int]] = defaultdict(list)
    for at, id in settled.items():
        by_id[id].append(at)
    for at, verdict in verdicts.items():
        if member := verdict.member:
            (by_id if member.found_by else by_name)[member.id].append(at)
    return {**by_name, **by_id}
