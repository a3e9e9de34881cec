"""Two people in one file who may be one person, with a slip in the name."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations

from ledger.common.likeness import name_key
from ledger.players.identity import Person, differ_by_a_slip

# To compare more names that are so alike would be slow.
MOST_ALIKE = 50


def spelt_twice(people: Mapping[int, Person], are_two: Callable[[int, int], bool]) -> dict[int, int]:
    """By position, an earlier one who may be the same person. `are_two` says whether the file tells two apart."""
    alike = defaultdict(list)
    for at, person in sorted(people.items()):
        for key in set(_left_by_a_slip(person.name or "")):
            alike[key].append(at)
    pairs = {pair for group in alike.values() if len(group) <= MOST_ALIKE for pair in combinations(group, 2)}
    return {
        at: earlier
        for earlier, at in sorted(pairs, reverse=True)
        if not are_two(earlier, at) and differ_by_a_slip(people[at], people[earlier])
    }


def _left_by_a_slip(name: str) -> Iterator[tuple[str, ...]]:
    """The other words, with the start or the end of the mistyped one. A middle name may be an initial, or missing."""
    words = name_key(name)
    in_full = [word for word in words if len(word) > 1]
    for at, word in enumerate(in_full):
        others = *in_full[:at], *in_full[at + 1 :]
        yield *others, word[:2]
        yield *others, word[0], word[-2:]
    for at, word in enumerate(words) if len(words) > 2 else ():
        yield *words[:at], *words[at + 1 :], word[0]
