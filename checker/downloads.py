"""Holds a list's file to the list that the history gives, row by row."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from checker.claims import MOST_PLAYERS_NAMED, Claims, Listed, digest
from checker.list_files import FIGURES, FileRow, Label, ListFile
from checker.rating.period import Row

# FIDE's TXT has room for no larger number of games.
MOST_GAMES = 999
SAMPLE = 200  # of a file's rows. They are enough to tell which list it is


class Comparison(NamedTuple):
    listed: Listed
    faults: list[str]
    other_ids: int  # rows that are under an id which the list lacks, and have the figures of a player on it


def compared(file: ListFile, claims: Claims) -> Comparison | None:
    """With the list that the file names, or else with the one most like it. None if there is no such list."""
    named = [listed for listed in reversed(claims.listed) if _fits(file.label, listed)]
    if not named:
        return None
    # Lists that differ only outside the sample are all compared in full.
    likeness = {listed: _likeness(file, claims.shown[listed.event]) for listed in named}
    best = max(likeness.values())
    if not (best or file.label.date or file.label.pool):
        return None
    alike = (listed for listed in named if likeness[listed] == best)
    return min((_comparison(file, listed, claims) for listed in alike), key=lambda found: len(found.faults))


def summarised(faults: list[str]) -> Iterator[str]:
    yield from faults[:MOST_PLAYERS_NAMED]
    if len(faults) > MOST_PLAYERS_NAMED:
        yield f"has {len(faults):,} wrong rows in all."


def _fits(label: Label, listed: Listed) -> bool:
    is_its_day = label.pool in (None, listed.pool) and str(listed.date).startswith(label.date)
    return is_its_day and label.revision in (None, listed.revision)


def _likeness(file: ListFile, shown: dict[int, Row]) -> int:
    sample = file.rows[:: len(file.rows) // SAMPLE + 1]
    return sum(row.id in shown and not _differences(row, shown[row.id], file) for row in sample)


def _comparison(file: ListFile, listed: Listed, claims: Claims) -> Comparison:
    shown, true_digest = claims.shown[listed.event], listed.published_digest
    if file.label.corrected:
        shown = claims.as_corrected(listed)
        true_digest = digest(listed.pool, listed.date, shown)
    moved = claims.with_preliminary_changes(listed, shown)
    if file.of_a_club:
        # Until the list after a merge, a member's rating may stand under the id of a duplicate.
        survivors = claims.record.survivors()
        shown = moved = {survivors[id]: shown[id] for id in sorted(survivors, reverse=True) if id in shown} | shown
        file = replace(file, rows=[row for row in file.rows if row.id in shown or row.figures["rating"]])
    times = Counter(row.id for row in file.rows)
    faults = [f"has player {id} more than once." for id, count in times.items() if count > 1]
    absent = {id: row for id, row in shown.items() if id not in times}
    strangers = [row for row in file.rows if row.id not in shown]
    unmatched = _without_renumbered(strangers, absent, file) if file.fide_layout else strangers
    # A file from an earlier release has the rows just as they are on record.
    for row in (row for row in file.rows if row.id in shown and _differences(row, shown[row.id], file)):
        if wrong := _differences(row, moved[row.id], file):
            ours = _figures(moved[row.id], file)
            faults.append(f"gives {_who(row)} {_words(row.figures, wrong)}. The list has {_words(ours, wrong)}.")
    faults += (f"has {_who(row)}, rated {row.figures.get('rating')}, who is not on the list." for row in unmatched)
    if not file.label.part:
        faults += (f"lacks player {id}, whom the list rates {row.rating}." for id, row in absent.items())
    if file.label.digest not in (None, true_digest):
        faults.append(f"gives the digest {file.label.digest}. The list has {true_digest}.")
    return Comparison(listed, faults, len(strangers) - len(unmatched))


def _without_renumbered(strangers: list[FileRow], absent: dict[int, Row], file: ListFile) -> list[FileRow]:
    """The history has no FIDE ids, so such a row stands for an absent player with its figures, who leaves `absent`."""
    columns = "rating", "k", "games", "status"
    waiting: dict[tuple[str | None, ...], list[int]] = {}
    for id, row in absent.items():
        waiting.setdefault(tuple(map(_figures(row, file).get, columns)), []).append(id)
    unmatched = []
    for stranger in strangers:
        if ids := waiting.get(tuple(map(stranger.figures.get, columns))):
            del absent[ids.pop()]
        else:
            unmatched.append(stranger)
    return unmatched


def _differences(row: FileRow, true: Row, file: ListFile) -> list[str]:
    ours = _figures(true, file)
    if file.fide_layout and true.games > MOST_GAMES and row.figures.get("games") == str(MOST_GAMES):
        ours["games"] = str(MOST_GAMES)
    return [key for key, figure in row.figures.items() if figure != ours[key]]


def _figures(row: Row, file: ListFile) -> dict[str, str]:
    """As a file of that layout writes them."""
    figures = {key: str(getattr(row, key)) for key in FIGURES}
    return figures | {"k": "0" if file.fide_layout else ""} if row.k is None else figures


def _who(row: FileRow) -> str:
    return f"player {row.id}" + (f" ({row.name:.80})" if row.name else "")


def _words(figures: dict[str, str], keys: list[str]) -> str:
    return ", ".join(f"{'K' if key == 'k' else key} {figures[key] or 'none':.20}" for key in keys)
