"""Which games a correction adds, changes and removes. In a solving event, each solver's score stands for a game."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ledger.common.likeness import name_key
from ledger.common.text import counted, itemised
from ledger.events.results import GUEST
from ledger.formats.values import Entrant, ReportFile
from ledger.office import Note
from ledger.players import label
from ledger.projections.state.as_of import survivors
from ledger.projections.state.view import View
from ledger.reports.confirmation import Question, Unconfirmed
from ledger.reports.report_warnings import MOST_SHOWN

_RESULTS = {"1": "1-0", "=": "½-½", "0": "0-1", "+": "+-", "-": "-+", "d": "½-½ (not rated)", "x": "0-0"}


class Played(NamedTuple):
    round: int | None
    players: tuple[Hashable, ...]  # White, then Black: a member's id, or what tells a guest from the others
    names: tuple[str, ...]
    result: str

    def __str__(self) -> str:
        return f"round {self.round}, " * (self.round is not None) + f"{' against '.join(self.names)}: {self.result}"


@dataclass(frozen=True)
class GameChanges:
    added: list[Played]
    changed: list[tuple[Played, Played]]  # before and after
    removed: list[Played]
    before: int  # how many there were
    noun: str


def played_in(view: View, file: ReportFile, roster: Sequence[int]) -> list[Played]:
    """`file` has the report's seats."""
    aliases, register = survivors(view.state), view.state.players.many(roster)
    # A player whom the correction adds is not registered yet.
    added = {id: entrant.name for entrant, id in zip(file.entrants, roster, strict=True) if id not in register}
    known_as = added | view.names(roster)
    people = [
        _guest(entrant) if id == GUEST else (aliases.get(id, id), label(Entrant(0, id, known_as.get(id))))
        for entrant, id in zip(file.entrants, roster, strict=True)
    ]
    rows: list[tuple[int | None, Sequence[int], str]] = [
        *((game.round, (game.white, game.black), _RESULTS[game.result]) for game in file.games),
        *((None, (solution.seat,), f"{solution.score.normalize():f}") for solution in file.solutions),
    ]
    return [
        Played(round, tuple(people[seat][0] for seat in seats), tuple(people[seat][1] for seat in seats), result)
        for round, seats, result in rows
    ]


def game_changes(before: Sequence[Played], after: Sequence[Played]) -> GameChanges:
    """A game is changed if it has another result, colours or round, or if someone else takes one player's place."""
    _, old, new = _paired(before, after, lambda game: (game.round, game.players, game.result))
    in_both = {p for game in before for p in game.players} & {p for game in after for p in game.players}
    likenesses: list[Callable[[Played], Hashable]] = [
        lambda game: (game.round, frozenset(game.players)),
        lambda game: frozenset(game.players),
        lambda game: (game.round, game.result, _staying(game, in_both)),
    ]
    changed = []
    for likeness in likenesses:
        pairs, old, new = _paired(old, new, likeness)
        changed += pairs
    return GameChanges(new, changed, old, len(before), "score" if before and before[0].round is None else "game")


def require_most_kept(changes: GameChanges, filename: str, accept: Collection[Question]) -> None:
    if 2 * len(changes.removed) > changes.before and "removals" not in accept:
        heading = (
            f"{filename} would remove {counted(len(changes.removed), changes.noun)}, of {changes.before:,} on file:"
        )
        advice = "A correction replaces the whole report, or a whole part, so its file must also have what stays."
        removed = itemised(heading, changes.removed, MOST_SHOWN)
        raise Unconfirmed("removals", f"{removed}\n{advice}", cause="unconfirmed-removals", changes=changes)


def notes(changes: GameChanges, verbose: bool) -> Iterator[Note]:
    changed = [f"{after} (was {_difference(before, after)})" for before, after in changes.changed]
    kinds: dict[str, Sequence[object]] = {"Adds": changes.added, "Changes": changed, "Removes": changes.removed}
    for verb, items in kinds.items():
        if items:
            most = len(items) if verbose else MOST_SHOWN
            shown = itemised(f"{verb} {counted(len(items), changes.noun)}:", items, most)
            yield Note(shown, cause="list-cut-short" if len(items) > most else None)
    if not any(kinds.values()):
        yield Note(f"No {changes.noun} is added, changed or removed.")


def _guest(entrant: Entrant) -> tuple[Hashable, str]:
    name = label(entrant) if entrant.name or entrant.id else "a guest"
    return (name_key(entrant.name) if entrant.name else (entrant.id,)), name


def _staying(game: Played, in_both: Collection[Hashable]) -> Hashable:
    """The players who are in both reports. A game with none of them must match no other game."""
    staying = tuple(player if player in in_both else None for player in game.players)
    return staying if any(staying) else game.players


def _difference(before: Played, after: Played) -> str:
    return before.result if (before.round, before.players) == (after.round, after.players) else str(before)


def _paired(
    before: Iterable[Played], after: Iterable[Played], key: Callable[[Played], Hashable]
) -> tuple[list[tuple[Played, Played]], list[Played], list[Played]]:
    """The games with the same key, and those left over on each side."""
    waiting = defaultdict(list)
    for game in before:
        waiting[key(game)].append(game)
    pairs, new = [], []
    for game in after:
        if fitting := waiting.get(key(game)):
            pairs.append((fitting.pop(0), game))
        else:
            new.append(game)
    return pairs, [game for games in waiting.values() for game in games], new
