"""Whom in the register a report's id or name stands for, and when the evidence leaves that in doubt."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from ledger.common import names
from ledger.decisions.desk import Caution
from ledger.decisions.lookalikes import Lookalike, lookalikes
from ledger.decisions.report_warnings import Grave
from ledger.events.details import MatchedBy
from ledger.events.tournaments import Registration
from ledger.formats.reports.roster import contradictions, federations_differ
from ledger.formats.values import Entrant
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import LATEST_LIST, survivors
from ledger.projections.state.register import IdKind, code_holders, holders, two_meanings
from ledger.projections.state.view import View

Meaning = tuple[int, MatchedBy]  # a ledger id, and what led to it
# So many members under other codes, or so many codes, are not put down to chance.
NO_COINCIDENCE = 3


@dataclass
class Candidates:
    """By position among the file's entrants."""

    found: dict[int, Meaning] = field(default_factory=dict)
    doubts: dict[int, str] = field(default_factory=dict)  # why staff have to decide
    alike: dict[int, list[Lookalike]] = field(default_factory=dict)
    namesakes: dict[int, Lookalike] = field(default_factory=dict)  # for those found by name
    cautions: list[Caution] = field(default_factory=list)
    has_federations: bool = True  # if not, the report's column for them holds something else


def by_id(view: View, entrants: Mapping[int, Entrant], kind: IdKind | None) -> Candidates:
    numbers, national = _number_meanings(view, entrants, kind), _national_meanings(view, entrants)
    aliases, candidates = survivors(view.state), Candidates()
    named = [seat for seat, entrant in entrants.items() if entrant.name]
    known_as = view.names([id for seat in named for id, _ in numbers.get(seat, []) + national.get(seat, [])])
    strangers = []

    def is_stranger(entrant: Entrant, id: int) -> bool:
        return bool(entrant.name and id in known_as and names.plainly_different(entrant.name, known_as[id]))

    for seat, entrant in entrants.items():
        meanings = numbers.get(seat, [])
        if seat in national:  # it may be another federation's record, whose numbers are other people's here
            meanings += [
                (id, how) for id, how in national[seat] if how == "member code" or not is_stranger(entrant, id)
            ]
        if len(meanings) > 1 and len({aliases.get(id, id) for id, _ in meanings}) > 1:
            candidates.doubts[seat] = _why_ambiguous(entrant, meanings)
        elif meanings:
            id, _ = candidates.found[seat] = meanings[0]
            if is_stranger(entrant, id) or _is_anothers_name(view, entrant, known_as.get(id), aliases.get(id, id)):
                strangers.append(f"line {entrant.line}: the id of {entrant.name} belongs to {known_as[id]} ({id}).")
    if strangers:
        candidates.cautions.append(Grave("These are rated by their ids, though the names differ:", strangers))
    return candidates


def _is_anothers_name(view: View, entrant: Entrant, known_as: str | None, id: int) -> bool:
    """Brothers and sisters share a surname, and often have neighbouring ids."""
    if not (entrant.name and known_as) or entrant.name == known_as or names.near(entrant.name, known_as):
        return False
    alike = {other.id: other.same_name for other in lookalikes(view, entrant.name, entrant.birth_year)}
    return id not in alike and any(alike.values())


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


def _why_ambiguous(entrant: Entrant, meanings: list[Meaning]) -> str:
    if entrant.id and not entrant.national_id and [how for _, how in meanings] == ["ledger id", "FIDE id"]:
        return f"{two_meanings(entrant.id, [id for id, _ in meanings])}; say which kind the report uses with --ids"
    return "the id could be " + " or ".join(f"player {id}'s {how}" for id, how in meanings)


def by_name(
    view: View, registration: Registration, entrants: Mapping[int, Entrant], seated: Mapping[int, Entrant]
) -> Candidates:
    """Only for those without an id. `seated` are in the report already, by their ledger ids."""
    aliases, candidates = survivors(view.state), Candidates()
    taken = {aliases.get(id, id) for id in seated}
    candidates.alike = {seat: lookalikes(view, e.name, e.birth_year) for seat, e in entrants.items() if e.name}
    namesakes = {
        seat: [other for other in alike if other.same_name and other.id not in taken]
        for seat, alike in candidates.alike.items()
        if not entrants[seat].id
    }
    members = _as_entrants(view, registration, {other.id for others in namesakes.values() for other in others})
    if _has_clubs_for_federations(view, entrants, seated, namesakes):
        entrants = {seat: entrant._replace(federation=None) for seat, entrant in entrants.items()}
        candidates.has_federations = False
    fitting = {
        seat: [other for other in others if not _against(entrants[seat], members[other.id])]
        for seat, others in namesakes.items()
    }
    claims = Counter(other.id for others in fitting.values() for other in others)
    for seat, others in fitting.items():
        if len(others) == 1 and claims[others[0].id] == 1:
            member = candidates.namesakes[seat] = others[0]
            has_year = entrants[seat].birth_year and member.birth_year
            candidates.found[seat] = member.id, "name and birth year" if has_year else "name"
        elif others:
            candidates.doubts[seat] = "the name is not unique"
        elif unclaimed := [
            other for other in namesakes[seat] if other.id not in claims and _same_age(entrants[seat], other)
        ]:
            evidence = " and ".join(_against(entrants[seat], members[unclaimed[0].id]))
            candidates.doubts[seat] = f"a member has this name, but the report's player is {evidence}"
    return candidates


def _same_age(entrant: Entrant, member: Lookalike) -> bool:
    """Another birth year makes another person, such as a son, who may be added or play as a guest."""
    return None in (entrant.birth_year, member.birth_year) or entrant.birth_year == member.birth_year


def _has_clubs_for_federations(
    view: View, entrants: Mapping[int, Entrant], seated: Mapping[int, Entrant], namesakes: Mapping[int, list[Lookalike]]
) -> bool:
    """Most of the members in the report stand under other codes, and too many for all to be visitors' namesakes."""
    known = [*seated.items(), *((others[0].id, entrants[seat]) for seat, others in namesakes.items() if others)]
    register = view.state.players.many(id for id, _ in known)
    codes = [(e.federation, register[id].federation) for id, e in known if e.federation and register[id].federation]
    others = [stated for stated, registered in codes if federations_differ(stated, registered)]
    is_most_of_the_field = 2 * len(others) > len(entrants) + len(seated)
    is_widespread = is_most_of_the_field or len(set(others)) >= NO_COINCIDENCE
    return is_widespread and len(others) >= NO_COINCIDENCE and 2 * len(others) > len(codes)


def _against(entrant: Entrant, member: Entrant) -> list[str]:
    codes = entrant.national_id, member.national_id
    differ = None not in codes and codes[0] != codes[1]
    return contradictions(entrant, member) + [f"member {codes[0]}, not {codes[1]}"] * differ


def _as_entrants(view: View, registration: Registration, ids: Collection[int]) -> dict[int, Entrant]:
    """What the ledger knows of them, with the rating at the start."""
    if not ids:
        return {}
    history = History(view.state, registration.pool, LATEST_LIST)
    in_force = history.list_in_force(registration.start)
    listed, members = history.rating_states(in_force.date, ids) if in_force else {}, view.state.members.many(ids)
    return {
        id: Entrant(
            line=0,
            rating=listed[id].rating if id in listed else None,
            federation=player.federation,
            birth_year=player.birth_year,
            national_id=members[id].member_code if id in members else None,
        )
        for id, player in view.state.players.many(ids).items()
    }
