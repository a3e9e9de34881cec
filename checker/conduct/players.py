"""The register of players."""

from collections.abc import Iterable, Iterator

from checker.entries import Entry, rows
from checker.record import Record


def unregistered(record: Record, ids: Iterable[int]) -> Iterator[str]:
    if strangers := set(ids).difference(record.birth_years):
        yield f"Player {min(strangers)} was not in the register."


def in_the_register(record: Record, entry: Entry) -> Iterator[str]:
    """For an event that holds tables of players."""
    tables = [table for table in entry.body.values() if isinstance(table, dict)]
    yield from unregistered(record, (id for table in tables for id in table["id"]))


def registration(record: Record, entry: Entry) -> Iterator[str]:
    if again := [id for id in entry.body["players"]["id"] if id in record.birth_years]:
        yield f"Player {again[0]} was already in the register."


def amendment(record: Record, entry: Entry) -> Iterator[str]:
    yield from in_the_register(record, entry)
    if entry.body["source"] == "staff":
        for id, year in rows(entry.body["players"], "id", "birth_year"):
            if year and year != record.birth_years.get(id) and year > record.day_recorded(entry).year:
                yield f"It gives player {id} a birth year that had not yet come."


def erasure(record: Record, entry: Entry) -> Iterator[str]:
    yield from unregistered(record, entry.body["ids"])


def merge(record: Record, entry: Entry) -> Iterator[str]:
    duplicate, into, survivors = entry.body["duplicate"], entry.body["into"], record.survivors()
    yield from unregistered(record, (duplicate, into))
    yield from _in_date_order(record, entry, (duplicate, into))
    if duplicate in survivors or into in survivors or duplicate == into:
        yield f"Players {duplicate} and {into} were not two players of their own."
        return
    ones, others = ({id, *(alias for alias in survivors if survivors[alias] == id)} for id in (duplicate, into))
    for code, tournament in record.tournaments.items():
        rosters = [part.body["report"]["roster"] for part in tournament.stage().parts.values()]
        if any(ones.intersection(roster) and others.intersection(roster) for roster in rosters):
            yield f"Players {duplicate} and {into} are both in the report of {code}, so they are two people."


def unmerge(record: Record, entry: Entry) -> Iterator[str]:
    duplicate = entry.body["duplicate"]
    yield from _in_date_order(record, entry, (duplicate,))
    if duplicate not in record.survivors():
        yield f"Player {duplicate} was not merged into anyone."


def _in_date_order(record: Record, entry: Entry, ids: tuple[int, ...]) -> Iterator[str]:
    if any(earlier.on > entry.on and earlier.body["duplicate"] in ids for earlier in record.merges):
        yield "It is dated before the player's last merge or unmerge."
