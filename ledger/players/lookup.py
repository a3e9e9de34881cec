"""Looking up the members whom the people in a file might be, with all that the ledger knows of them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import Any

from ledger.common.likeness import likeness
from ledger.events.details import MatchedBy
from ledger.formats.values import Entrant
from ledger.players.erased_names import erased_by_checksum, name_checksum
from ledger.players.identity import Member, Person, could_be_bettered, weigh
from ledger.players.lookalikes import sharing_words
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import LATEST_LIST, survivors
from ledger.projections.state.register import IdKind, code_holders, holders
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.rules.editions import Pool

Meaning = tuple[int, MatchedBy]  # a ledger id, which may be a duplicate's, and what led to it


def candidates(
    view: View,
    people: Mapping[int, Person],
    meanings: Mapping[int, Sequence[Meaning]],
    pools: Sequence[Pool],
    day: date,
) -> dict[int, list[Member]]:
    """By position: those who have the person's id, and those with a similar name, erased or not.

    A member's rating is the one in force on `day`, in the first of the pools that rates them.
    """
    aliases = survivors(view.state)
    held = {at: {aliases.get(id, id): how for id, how in reversed(meanings.get(at, ()))} for at in people}
    rated_in = pools if any(person.rating for person in people.values()) else ()
    known = _members(view, {id for ids in held.values() for id in ids}, rated_in, day)
    found = {at: [known[id]._replace(found_by=how) for id, how in ids.items()] for at, ids in held.items()}
    alike = {
        at: {aliases.get(id, id) for id in ids} - held[at].keys()
        for at, person in people.items()
        if (ids := _named_like(view, person, found[at])) is not None
    }
    # Where there is a doubt, staff are shown the rating too.
    wanted = {at: held[at] | dict.fromkeys(sorted(ids)) for at, ids in alike.items()}
    known = _members(view, {id for ids in wanted.values() for id in ids}, pools, day)
    found |= {at: [known[id]._replace(found_by=how) for id, how in ids.items()] for at, ids in wanted.items()}
    erased = erased_by_checksum(view)
    for at, person in people.items():
        if erased and person.name and not held[at]:
            its_ids = {aliases.get(id, id) for id in erased.get(name_checksum(person.name), ())}
            for id in sorted(its_ids - wanted[at].keys()):
                found[at].append(_members(view, [id], pools, day)[id]._replace(by_checksum=True))
    return found


def meanings_of_ids(view: View, entrants: Mapping[int, Entrant], kind: IdKind | None) -> dict[int, list[Meaning]]:
    """What the id and the national id of each of a report's players stand for."""
    numbers, national = _number_meanings(view, entrants, kind), _national_meanings(view, entrants)
    known_as = view.names(id for meanings in national.values() for id, _ in meanings)
    for seat, meanings in national.items():
        name = entrants[seat].name
        for id, how in meanings:
            # It may be another federation's record, whose numbers are other people's here.
            if how == "member code" or not (name and id in known_as and likeness(name, known_as[id]) == "different"):
                numbers.setdefault(seat, []).append((id, how))
    return numbers


def _named_like(view: View, person: Person, holders: Sequence[Member]) -> list[int] | None:
    """The ids of members with a similar name. None if all details confirm the person's id, as they mostly do."""
    if len(holders) == 1 and "conflicts" not in (holder := weigh(person, holders[0])).facts.values():
        if not person.name or (holder.name == "same" and not could_be_bettered(person, holder)):
            return None
        if holder.name == "same":
            return view.texts.players_named(person.name, whole_words=True)
    if not person.name:
        return []
    known_as = view.names(sharing_words(view, person.name))
    return [id for id, name in known_as.items() if likeness(person.name, name) not in ("given name", "different")]


def _members(view: View, ids: Collection[int], pools: Sequence[Pool], day: date) -> dict[int, Member]:
    """Each detail is the survivor's or, where the survivor lacks it, a duplicate's."""
    duplicates = defaultdict(list)
    for duplicate, into in survivors(view.state).items():
        duplicates[into].append(duplicate)
    families = {id: [id, *duplicates.get(id, ())] for id in ids}
    everyone = [id for family in families.values() for id in family]
    register, details = view.state.players.many(everyone), view.state.members.many(everyone)
    known_as, ratings = view.names(everyone), _ratings(view.state, everyone, pools, day)

    def member(family: Sequence[int]) -> Member:
        players, records = [register[id] for id in family], [details[id] for id in family if id in details]
        marks = _first(records, "membership")
        return Member(
            family[0],
            tuple(known_as[id] for id in family if id in known_as),
            _first(players, "birth_year"),
            next((ratings[id] for id in family if id in ratings), None),
            _first(players, "federation"),
            _first(players, "sex"),
            _first(players, "fide_id"),
            _first(records, "member_code"),
            private=bool(_first(players, "private")),
            deceased=bool(marks) and marks[-1][1] == "deceased" and marks[-1][0] <= day,
        )

    return {id: member(family) for id, family in families.items()}


def _first(records: Sequence[object], detail: str) -> Any:
    for record in records:
        if value := getattr(record, detail):
            return value
    return None


def _ratings(state: State, ids: Collection[int], pools: Sequence[Pool], day: date) -> dict[int, int]:
    ratings: dict[int, int] = {}
    for pool in reversed(pools) if ids else ():
        history = History(state, pool, LATEST_LIST)
        if in_force := history.list_in_force(day):
            listed = history.rating_states(in_force.date, ids)
            ratings |= {id: rating for id in ids if id in listed and (rating := listed[id].rating)}
    return ratings


def _number_meanings(view: View, entrants: Mapping[int, Entrant], kind: IdKind | None) -> dict[int, list[Meaning]]:
    numbers = {seat: entrant.id for seat, entrant in entrants.items() if entrant.id}
    found = holders(view.state, set(numbers.values()), kind)
    fide_ids = view.state.fide_ids.many(numbers.values()) if kind != "ledger" else {}
    codes = code_holders(view.state, [*map(str, numbers.values())]) if kind is None else {}
    meanings: dict[int, list[Meaning]] = {}
    for seat, number in numbers.items():
        meanings[seat] = [(id, "FIDE id" if fide_ids.get(number) == id else "ledger id") for id in found[number]]
        if holder := codes.get(str(number)):
            meanings[seat].append((holder, "member code"))
    return meanings


def _national_meanings(view: View, entrants: Mapping[int, Entrant]) -> dict[int, list[Meaning]]:
    texts = {seat: entrant.national_id for seat, entrant in entrants.items() if entrant.national_id}
    codes = code_holders(view.state, texts.values())
    own = view.state.players.many(int(text) for text in texts.values() if text.isdigit())
    meanings: dict[int, list[Meaning]] = {seat: [] for seat in texts}
    for seat, text in texts.items():
        if text.isdigit() and int(text) in own:
            meanings[seat].append((int(text), "ledger id"))
        if text in codes:
            meanings[seat].append((codes[text], "ledger id" if text.isdigit() else "member code"))
    return meanings
