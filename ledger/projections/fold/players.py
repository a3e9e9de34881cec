"""The register's part of the fold."""

from dataclasses import replace
from itertools import repeat

from ledger.events.base import Entry
from ledger.events.players import PlayerErased, PlayerMerged, PlayersAmended, PlayersDescribed, PlayerUnmerged
from ledger.projections.state.as_of import ids_of, survivors
from ledger.projections.state.records import BORROWED_DETAILS, OWN_IDS, UNDATED, Correction, Merge, Player
from ledger.projections.state.state import State


def describe(state: State, entry: Entry, event: PlayersDescribed) -> None:
    known = state.players.many(event.players.id) if isinstance(event, PlayersAmended) else {}
    born_otherwise = []
    for player in map(Player, *(column for _, column in event.players), repeat(entry.seq)):
        if (old := known.get(player.id)) and isinstance(event, PlayersAmended):
            years = old.earlier_birth_years
            if old.birth_year != player.birth_year:
                years += ((entry.seq, old.birth_year),)
                born_otherwise.append(player.id)
            if old.fide_id and state.fide_ids.get(old.fide_id) == old.id:
                state.fide_ids.drop(old.fide_id)
            by_staff, erased = old.amended_by_staff or event.source == "staff", old.erased and not player.name
            player = player._replace(
                registered=old.registered,
                amended_by_staff=by_staff,
                erased=erased,
                earlier_birth_years=years,
                borrowed=_borrowed(old, player, event),
                former_names=tuple(name for name in old.names_ever if name != player.name),
            )
        state.players.put(player.id, player)
        # A borrowed FIDE id still leads to the duplicate, whose games an unmerge gives back.
        if player.fide_id and "fide_id" not in player.borrowed:
            state.fide_ids.put(player.fide_id, player.id)
    own_ids = [id for id in event.players.id if id in OWN_IDS]
    if max(own_ids, default=0) > state.charter.last_own_id:
        state.charters.put("ledger", replace(state.charter, last_own_id=max(own_ids)))
    if born_otherwise and isinstance(event, PlayersAmended) and state.publications.all():
        _note_birth_years(state, entry, event, born_otherwise)


def merge(state: State, entry: Entry, event: PlayerMerged | PlayerUnmerged) -> None:
    into = event.into if isinstance(event, PlayerMerged) else None
    aliases = survivors(state)
    family = ids_of(aliases.get(event.duplicate, event.duplicate), aliases)
    state.merges.put(entry.seq, Merge(entry.seq, entry.on, event.duplicate, into))
    subject = f"player {event.duplicate} was " + (f"merged into {into}" if into else "unmerged")
    state.corrections.put(
        entry.seq, Correction(entry.seq, entry.on, event.TYPE, subject, event.reason, players=tuple(family))
    )


def erase(state: State, event: PlayerErased) -> None:
    for player in state.players.many(event.ids).values():
        state.players.put(player.id, player._replace(name=None, erased=True))
    if event.name_checksums:
        state.erased_names.put(event.name_checksums, (event.ids, event.name_checksums))


def _borrowed(old: Player, new: Player, event: PlayersAmended) -> tuple[str, ...]:
    """A detail is borrowed if a merge was the last to change it."""
    changed = {detail for detail in BORROWED_DETAILS if getattr(old, detail) != getattr(new, detail)}
    borrowed = {*old.borrowed, *changed} if event.source == "merge" else {*old.borrowed} - changed
    return tuple(detail for detail in BORROWED_DETAILS if detail in borrowed and getattr(new, detail))


def _note_birth_years(state: State, entry: Entry, event: PlayersAmended, players: list[int]) -> None:
    """A birth year decides a junior's K."""
    if len(players) == 1:
        subject = f"the birth year of player {players[0]} was amended"
        since, ids = None, ids_of(players[0], survivors(state))
    else:
        subject = f"the birth years of {len(players)} players were amended"
        since, ids = UNDATED, []
    correction = Correction(entry.seq, UNDATED, event.TYPE, subject, event.reason, since=since, players=tuple(ids))
    state.corrections.put(entry.seq, correction)
