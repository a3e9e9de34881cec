"""How the files of one event relate to each other, by their players and games."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ledger.common.likeness import name_key
from ledger.formats.values import PLAYED, Entrant, ReportFile

Person = Hashable


@dataclass(frozen=True)
class Outline:
    """A file in terms that do not depend on its format."""

    file: ReportFile
    who: list[Person]  # by seat
    people: dict[Person, Entrant]
    rounds: frozenset[int]
    results: Counter[tuple[int, Hashable]]  # each with its round, which is 0 for solving
    whites: frozenset[tuple[Person, Person]]  # White and Black, where the colours are known

    @cached_property
    def games(self) -> Counter[Hashable]:
        """The results, without their rounds."""
        return Counter(game for _, game in self.results.elements())


def outlines(files: Sequence[ReportFile], members: Mapping[int, str] | None = None) -> list[Outline]:
    """A person is known by name, because two formats may have ids of different kinds. An id stands for its name.

    `members` are the names in the register, for the ids that no file gives a name.
    """
    entrants = [entrant for file in files for entrant in file.entrants]
    names: dict[Hashable, Person] = {id: name_key(name) for id, name in (members or {}).items()}
    names |= {id: name_key(e.name) for e in reversed(entrants) if e.name and (id := e.id or e.national_id)}

    def person(entrant: Entrant) -> Person:
        id = entrant.id or entrant.national_id
        return names.get(id, id) if id else name_key(entrant.name or "")

    return [_outline(file, person) for file in files]


def covers(whole: Outline, part: Outline) -> bool:
    """Whether `part` says nothing that `whole` does not: it is a copy, an earlier stage, or a selection of games."""
    if whole.file.errors:
        return whole.file == part.file or _is_selection(whole, part)
    if part.file.errors:
        return _is_mended(part, whole)
    if not _has_results_of(whole, part) or _disagree_in_details(whole, part):
        return False
    # A later version in the same format may have lost a game on purpose.
    in_the_same_rounds = sum(count for (round, _), count in whole.results.items() if round in part.rounds)
    is_other_format = whole.file.format != part.file.format
    return is_other_format or part.results.total() >= in_the_same_rounds


def is_drawn_from(one: Outline, sections: Sequence[Sequence[Outline]]) -> bool:
    """Its games are all in these sections, and in more than one, as with a PGN of a congress's top boards."""
    shares = [one.games & sum((file.games for file in files), Counter()) for files in sections]
    return sum(map(bool, shares)) > 1 and one.games <= sum(shares, Counter())


def share_players(one: Outline, other: Outline) -> bool:
    """So many that they are not two sections. Someone may enter two sections, and both then have a round 1."""
    shared, fewer = len(one.people.keys() & other.people.keys()), min(len(one.people), len(other.people))
    return 2 * shared > fewer or (2 * shared == fewer and one.rounds.isdisjoint(other.rounds))


def may_be_the_same(one: Outline, other: Outline) -> bool:
    """One has only ids and the other only names, and round for round they have the same results."""

    def kinds(outline: Outline) -> set[str]:
        return {kind for e in outline.file.entrants for kind in ("id", "national_id", "name") if getattr(e, kind)}

    def pattern(outline: Outline) -> Counter[tuple[int, bool]]:
        return Counter((game.round, game.result == "=") for game in outline.file.games if game.result in PLAYED)

    return (
        len(one.people) == len(other.people) and kinds(one).isdisjoint(kinds(other)) and pattern(one) == pattern(other)
    )


def richness(file: ReportFile) -> tuple[int, ...]:
    """Of two files that agree, the greater is taken."""
    ids = sum(bool(entrant.id or entrant.national_id) for entrant in file.entrants)
    details = sum(detail is not None for row in (*file.entrants, *file.games) for detail in row)
    size = len(file.games) + len(file.solutions) + len(file.errors)
    return size, not file.errors, ids, file.rounds_known, file.format == "trf", details


def _outline(file: ReportFile, person: Callable[[Entrant], Person]) -> Outline:
    who = [person(entrant) for entrant in file.entrants]
    results: Counter[tuple[int, Hashable]] = Counter((0, (who[s.seat], s.score)) for s in file.solutions)
    results.update((game.round, game.outcome(who)) for game in file.games)
    rounds = {round for round, _ in results} | {error.round for error in file.errors if error.round}
    whites = frozenset((who[game.white], who[game.black]) for game in file.games if game.colours_known)
    return Outline(file, who, dict(zip(who, file.entrants, strict=True)), frozenset(rounds), results, whites)


def _has_results_of(whole: Outline, part: Outline, but_for: frozenset[int | None] = frozenset()) -> bool:
    wanted = Counter({result: count for result, count in part.results.items() if result[0] not in but_for})
    if whole.file.rounds_known and part.file.rounds_known:
        return wanted <= whole.results
    return Counter(game for _, game in wanted.elements()) <= whole.games


def _is_mended(faulty: Outline, sound: Outline) -> bool:
    """The sound file has the faulty one's rounds and most of its players, and differs only where the errors are."""
    in_error = frozenset(error.round for error in faulty.file.errors)
    is_as_full = faulty.rounds <= sound.rounds and sound.results.total() >= faulty.results.total()
    return (
        is_as_full and bool(faulty.people) and share_players(sound, faulty) and _has_results_of(sound, faulty, in_error)
    )


def _is_selection(faulty: Outline, sound: Outline) -> bool:
    """A sound file with fewer games does not take a faulty one's place."""
    in_error = frozenset(error.round for error in faulty.file.errors)
    is_smaller = not sound.file.errors and sound.results.total() < faulty.results.total()
    return (
        is_smaller
        and sound.rounds <= faulty.rounds
        and share_players(faulty, sound)
        and _has_results_of(faulty, sound, in_error)
    )


def _disagree_in_details(one: Outline, other: Outline) -> bool:
    """The colours of a game or, within one format, someone's id."""
    if {(black, white) for white, black in other.whites - one.whites} & (one.whites - other.whites):
        return True
    ids = ((entrant.id, one.people[who].id) for who, entrant in other.people.items() if who in one.people)
    return one.file.format == other.file.format and any(ours and theirs and ours != theirs for ours, theirs in ids)
