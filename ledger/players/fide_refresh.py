"""Taking our players' ratings and titles from FIDE's list. Nothing is kept of anyone else."""

from collections.abc import Generator, Mapping
from datetime import date, timedelta

from ledger.common import names
from ledger.common.likeness import WHOLLY_ALIKE
from ledger.common.text import counted, itemised, some
from ledger.errors import Refusal
from ledger.events.base import MAX_PLAYERS_PER_EVENT
from ledger.events.members import FideListNoted, FideRows
from ledger.events.players import PlayersAmended
from ledger.formats.lists.fide_download import FideDownload, FidePlayer
from ledger.office import Action, Caution, Decision, Note, require_day
from ledger.players import register
from ledger.players.fide_records import FIDE_POOLS
from ledger.players.identity import Member, Person, weigh
from ledger.projections.state.members import FideList, FideRow, fide_row_key
from ledger.projections.state.records import OWN_IDS, Player
from ledger.projections.state.state import State

# A list may be downloaded shortly before the day that it bears.
EARLIEST_DOWNLOAD = timedelta(days=7)


def sought(state: State) -> dict[int, Player]:
    """By the FIDE id that is, or may be, theirs: a ledger that began with FIDE's list has FIDE's ids as its own."""
    register = [player for player in state.players.all() if not player.erased]
    perhaps = {player.id: player for player in register if not player.fide_id and player.id not in OWN_IDS}
    # A survivor shares a borrowed FIDE id with its duplicate, and is the one whose title the lists print.
    survivors_last = sorted(register, key=lambda player: "fide_id" in player.borrowed)
    return perhaps | {player.fide_id: player for player in survivors_last if player.fide_id}


def refresh(action: Action, day: date, download: FideDownload, sha256: str) -> Decision:
    require_day(day, "list's date")
    if day > action.today + EARLIEST_DOWNLOAD:
        raise Refusal(
            f"FIDE's list of {day} cannot be out yet: the ledger's day is {action.today}.", cause="fide-list-not-out"
        )
    if download.warnings:
        yield Caution(itemised("In the file:", download.warnings, 20))
    head = action.state.head
    found = yield from _ours(action, download.players)
    doubtful = yield from _under_other_names(action, found)
    if not found:
        raise Refusal("Nobody in the register is in this file.", cause="nobody-in-fide-list")
    pools = [pool for pool in FIDE_POOLS if any(pool in row.ratings for row in found.values())]
    for pool in pools:
        yield from _noted(action.state, FideList(pool, day), found, sha256)
    if all(taken.date <= day for taken in action.state.fide_lists.all()):
        yield from _titles(action, {player: row for player, row in found.items() if player not in doubtful})
    if action.state.head == head:
        yield Note(f"FIDE's figures of {day} are already on record. Nothing changed.")
        return
    rated = [f"{sum(bool(row.ratings.get(pool)) for row in found.values()):,} {pool}" for pool in pools]
    yield Note(f"Took FIDE's figures of {day} for {counted(len(found), 'player')}. Ratings: {', '.join(rated)}.")


def _ours(action: Action, listed: Mapping[int, FidePlayer]) -> Generator[Caution, None, dict[Player, FidePlayer]]:
    """A FIDE id on record is trusted. A ledger id may be a stranger's FIDE id, so there the name must agree."""
    register = sought(action.state)
    known_as = action.names(player.id for player in register.values())
    found, missing = {}, []
    for fide_id, player in register.items():
        row, name = listed.get(fide_id), known_as.get(player.id, "")
        if row and (player.fide_id or _same_person(player, name, row)):
            found[player] = row
        elif player.fide_id:
            missing.append(f"{name} ({player.id})")
    if missing:
        yield Caution(f"The file lacks {counted(len(missing), 'player')} with a FIDE id: {some(missing)}.")
    return found


def _under_other_names(action: Action, found: Mapping[Player, FidePlayer]) -> Generator[Caution, None, set[Player]]:
    """Their FIDE id may be wrong, or their name in another script."""
    known_as = action.names(player.id for player in found)
    doubtful = {
        player: f"{name} ({player.id}) has the FIDE id {row.id}, which FIDE gives to {row.name}"
        for player, row in found.items()
        if (name := known_as.get(player.id)) and row.name and names.plainly_different(name, row.name)
    }
    if doubtful:
        advice = "Check these FIDE ids. No title goes on our lists from them, and mending one drops its figures:"
        yield Caution(itemised(advice, list(doubtful.values())))
    return set(doubtful)


def _same_person(player: Player, name: str, row: FidePlayer) -> bool:
    candidate = weigh(Person(row.name, row.birth_year), Member(player.id, (name,), player.birth_year))
    return candidate.name in WHOLLY_ALIKE and not candidate.having("conflicts")


def _noted(state: State, taken: FideList, found: Mapping[Player, FidePlayer], sha256: str) -> Decision:
    rows = {
        row.id: FideRow(player.id, row.ratings.get(taken.pool), row.title, row.womens_title)
        for player, row in found.items()
    }
    on_record = state.fide_rows.many(fide_row_key(fide_id, taken) for fide_id in rows)
    new = [(id, *row) for id, row in sorted(rows.items()) if on_record.get(fide_row_key(id, taken)) != row]
    for start in range(0, len(new), MAX_PLAYERS_PER_EVENT):
        piece = [(player, id, *figures) for id, player, *figures in new[start : start + MAX_PLAYERS_PER_EVENT]]
        yield FideListNoted(pool=taken.pool, date=taken.date, file=sha256, rows=FideRows.of(piece))


def _titles(action: Action, found: Mapping[Player, FidePlayer]) -> Decision:
    """The title that our lists print follows FIDE's, unless staff chose the other of a woman's two."""
    changed = [
        player._replace(title=title)
        for player, row in found.items()
        if (title := row.title or row.womens_title)
        and player.title != title
        and not (player.amended_by_staff and player.title and player.title == row.womens_title)
    ]
    yield from (PlayersAmended(players=piece, source="list") for piece in register.pieces(changed))
    if changed:
        known_as = action.names(player.id for player in changed)
        yield Note(itemised("New titles:", [f"{p.title} {known_as.get(p.id, 'Player')} ({p.id})" for p in changed]))
