"""Who each player in a report is: as the map says, else as on file, else as the evidence shows."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from ledger.common.likeness import WHOLLY_ALIKE, likeness
from ledger.common.text import counted, some
from ledger.errors import Refusal
from ledger.events.details import MatchedBy
from ledger.events.results import GUEST
from ledger.events.tournaments import Registration
from ledger.formats.reports.player_map import Choice
from ledger.formats.values import Entrant, ReportFile
from ledger.messages import Message
from ledger.office import Action, Caution
from ledger.players import (
    Unmatched,
    Unsettled,
    Verdict,
    as_labelled,
    chosen_member,
    in_words,
    is_registered_already,
    label,
    map_labels,
    no_such_member,
    own_ids,
)
from ledger.projections.state.as_of import survivors
from ledger.projections.state.records import Player
from ledger.projections.state.register import IdKind
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.reports.entrants import judge_report, newcomers_spelt_twice
from ledger.reports.report_warnings import Grave, Listed, Routine
from ledger.reports.settled import Settled, described_alike, erased_members, has_erased_guest, was_a_guest

_ALREADY_REGISTERED = Message('the answer is "new", but this player is registered already', cause="already-registered")
_NO_FEDERATIONS = (
    "Most members have another federation in the report than in the register. The column is taken to hold clubs: "
    "it tells no namesakes apart, and no new player is registered with it."
)


@dataclass(frozen=True)
class Matching:
    """What staff say about a report's players."""

    # What becomes of one who resembles no member. By rating: a guest if the report rates them, else new.
    unknown: Literal["new", "guest", "by-rating"] | None = None
    ids: IdKind | None = None
    map: Mapping[str, Choice] = field(default_factory=dict)  # by the label that a refusal gave
    is_shared: bool = False  # the map serves many reports, so `new` registers a player only once
    were_offered: bool = False  # the sender chose among the members who are not private, so a name finds none of them

    def for_unknown(self, entrant: Entrant) -> Choice | None:
        if self.unknown == "by-rating":
            return "guest" if entrant.rating else "new"
        return self.unknown

    def for_file(self, filename: str, labels: Sequence[str]) -> Self:
        """A row for this file alone comes before a row for any."""
        if not self.map:
            return self
        ending = label_in("", filename)
        rows = as_labelled(self.map, [*labels, *(label + ending for label in labels)])
        own = {key.removesuffix(ending): choice for key, choice in rows.items() if key.endswith(ending)}
        general = {key: choice for key, choice in rows.items() if not key.endswith(ending)}
        return replace(self, map=general | own)


@dataclass
class Matched:
    """By position among the file's entrants."""

    ids: dict[int, int] = field(default_factory=dict)
    how: dict[int, MatchedBy | None] = field(default_factory=dict)
    new: dict[int, Player] = field(default_factory=dict)  # not registered yet
    cautions: list[Caution] = field(default_factory=list)

    def settle(self, seat: int, id: int, how: MatchedBy | None) -> None:
        self.ids[seat], self.how[seat] = id, how


def label_in(label: str, filename: str) -> str:
    """How a map names a player in one report alone."""
    return f"{label} in {unicodedata.normalize('NFC', ' '.join(filename.split()))}"


def match(
    action: Action,
    registration: Registration,
    file: ReportFile,
    seats: Collection[int],
    matching: Matching,
    earlier: Sequence[Settled] = (),
    is_later_part: bool = False,
) -> Matched:
    """`earlier` are those in the report that this one replaces or, for a later part, follows. Raises `Unmatched`."""
    entrants, labels = {seat: file.entrants[seat] for seat in sorted(seats)}, map_labels(file.entrants)
    choices = {seat: matching.map[labels[seat]] for seat in entrants if labels[seat] in matching.map}
    kept = {seat: one for seat, one in described_alike(file.entrants, earlier).items() if seat in entrants}
    matched = Matched()
    if not matching.is_shared and (strangers := sorted(matching.map.keys() - set(labels))):
        matched.cautions.append(Caution(f"Some answers are for players who are not in the report: {some(strangers)}."))
    faults = _as_staff_said(action.state, choices, kept, matched)

    rest = {seat: entrant for seat, entrant in entrants.items() if seat not in matched.ids}
    judged = judge_report(action, registration, file, rest, matching.ids, matched.ids)
    if not judged.has_federations:
        entrants = {seat: entrant._replace(federation=None) for seat, entrant in entrants.items()}
        matched.cautions.append(Caution(_NO_FEDERATIONS))
    found = {*matched.ids.values(), *(id for id, _ in judged.found.values())}
    erased = [] if is_later_part else sorted(erased_members(action, earlier) - found)
    roles: dict[int, Choice | None] = {}
    for seat, verdict in judged.verdicts.items():
        if seat in faults:
            continue
        if choices.get(seat) == "new" and is_registered_already(verdict):
            if verdict.doubt or not matching.is_shared:
                faults[seat] = _ALREADY_REGISTERED
        elif seat in choices:
            roles[seat] = choices[seat]
        elif seat in kept and not (is_later_part and _may_have_joined(action, kept[seat], verdict)):
            roles[seat] = "guest"
        elif verdict.doubt == "erased" and has_erased_guest(action, earlier) and not erased:
            roles[seat] = "guest"  # and stays without a name
        elif matching.were_offered and verdict.member and not (verdict.member.found_by or verdict.member.private):
            faults[seat] = "a member has this name, but was not chosen"
        elif verdict.candidates:
            continue
        elif was_a_guest(entrants[seat], earlier):
            roles[seat] = "guest"
        elif erased:
            faults[seat] = f"this may be the erased player {some(erased, separator=' or ')}, who was in the report"
        else:
            roles[seat] = matching.for_unknown(entrants[seat])
    newcomers = {seat: entrants[seat] for seat, role in roles.items() if role == "new" and seat not in choices}
    for seat, other in newcomers_spelt_twice(file, newcomers).items():
        faults[seat] = f"this may be {label(entrants[other])} of line {entrants[other].line}. If so, mend the file"
        del roles[seat]
    for seat in judged.found.keys() - roles.keys() - faults.keys():
        matched.settle(seat, *judged.found[seat])
    if unsettled := [seat for seat in entrants if seat not in matched.ids and not roles.get(seat)]:
        raise Unmatched([Unsettled(labels[s], entrants[s], judged.verdicts[s], faults.get(s)) for s in unsettled])

    _admit(action, entrants, roles, matching.ids, matched)
    _require_distinct(action, entrants, matched.ids)
    decided = {seat: entrant for seat, entrant in entrants.items() if seat in choices or seat not in kept}
    cautions = [_under_other_names(action, decided, matched), *_cautions(entrants, matched, judged.verdicts)]
    matched.cautions += [caution for caution in cautions if caution.facts["items"]]
    return matched


def as_settled(matched: Matched, file: ReportFile, earlier: Sequence[Settled], matching: Matching) -> Matched:
    """For one part of several in a file. Who was a guest in that part stays one, though they have joined since."""
    labels, own = map_labels(file.entrants), replace(matched, ids=dict(matched.ids), how=dict(matched.how))
    for seat, settled in described_alike(file.entrants, earlier).items():
        if labels[seat] not in matching.map:
            own.settle(seat, settled.id, settled.how)
    return own


def _as_staff_said(
    state: State, choices: Mapping[int, Choice], kept: Mapping[int, Settled], matched: Matched
) -> dict[int, str]:
    """Settles the members whom the map or the report on file names. Returns what is wrong with the map's rows."""
    for seat, settled in kept.items():
        # The map that first said `new` may well be given again.
        was_new = choices.get(seat) == "new" and settled.was_new
        if settled.id != GUEST and (was_new or seat not in choices):
            matched.settle(seat, settled.id, settled.how)
    faults = {}
    for seat, choice in choices.items():
        if choice in ("new", "guest"):
            continue
        if id := chosen_member(state, choice):
            matched.settle(seat, id, "map")
        else:
            faults[seat] = no_such_member(choice)
    return faults


def _may_have_joined(view: View, guest: Settled, verdict: Verdict) -> bool:
    resembled = view.state.players.many(candidate.member.id for candidate in verdict.candidates)
    return any(player.registered > guest.seq for player in resembled.values())


def _admit(
    action: Action,
    entrants: Mapping[int, Entrant],
    roles: Mapping[int, Choice | None],
    kind: IdKind | None,
    matched: Matched,
) -> None:
    free_ids = own_ids(action.state)
    for seat, role in roles.items():
        entrant = entrants[seat]
        if role == "guest":
            matched.settle(seat, GUEST, "guest")
            continue
        is_free = kind != "fide" and entrant.id and not action.state.players.get(entrant.id)
        id = entrant.id if is_free and entrant.id else next(free_ids)
        fide_id = entrant.id if kind == "fide" and entrant.id and not action.state.fide_ids.get(entrant.id) else None
        name = action.personal(entrant.name, "name")
        matched.new[seat] = Player(
            id, name, entrant.federation, entrant.birth_year, entrant.sex, entrant.title, fide_id
        )
        matched.settle(seat, id, "added")


def _require_distinct(action: Action, entrants: Mapping[int, Entrant], ids: Mapping[int, int]) -> None:
    aliases = survivors(action.state)
    first_seat: dict[int, int] = {}
    for seat, id in sorted(ids.items()):
        player = aliases.get(id, id)
        if id != GUEST and (other := first_seat.setdefault(player, seat)) != seat:
            both = " and ".join(f"{label(entrants[s])} on line {entrants[s].line}" for s in (other, seat))
            raise Refusal(
                f"{both} are both player {player}, who can be in a report only once. "
                "If they are one person, write them in the same way throughout the file. "
                "If they are two, give each their own id."
            )


def _under_other_names(view: View, entrants: Mapping[int, Entrant], matched: Matched) -> Listed:
    """A map may have a mistyped id, and a twin has their sibling's surname and birth year."""
    known_as = view.names(matched.ids[seat] for seat in entrants)
    unlike = [
        f"line {entrant.line}, {label(entrant)}: taken as {known_as[id]} ({id})"
        for seat, entrant in entrants.items()
        if entrant.name
        and (id := matched.ids[seat]) in known_as
        and likeness(entrant.name, known_as[id]) not in WHOLLY_ALIKE
    ]
    return Grave("Taken as a member with another name:", cause="taken-as-another-name", items=unlike)


def _cautions(entrants: Mapping[int, Entrant], matched: Matched, verdicts: Mapping[int, Verdict]) -> Iterator[Listed]:
    def found_by(how: MatchedBy) -> list[str]:
        seats = [seat for seat, verdict in verdicts.items() if matched.how[seat] == how]
        return [
            f"line {entrants[seat].line}: {in_words(verdicts[seat].candidates[0], entrants[seat])}" for seat in seats
        ]

    added = sorted((entrants[seat] for seat in matched.new), key=lambda entrant: -(entrant.rating or 0))
    yield Grave(
        "Added as unrated, though the report rates them:",
        cause="added-as-unrated",
        items=[f"line {e.line}, {label(e)}: {e.rating} in the report" for e in added if e.rating],
    )
    yield Grave(
        "Added without a name:",
        cause="added-without-a-name",
        items=[f"line {e.line}, {label(e)}" for e in added if not e.name],
    )
    alone, with_year = found_by("name"), found_by("name and birth year")
    yield Listed(f"Matched {counted(len(alone), 'player')} without an id or a birth year:", items=alone)
    heading = f"Matched {counted(len(with_year), 'player')} without an id:"
    yield Routine(heading, items=with_year, about="players matched by name and birth year")
