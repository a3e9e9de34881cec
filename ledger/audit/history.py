"""The public history: all that the lists are worked out from, and nothing else. docs/checker.md describes it."""

import io
import json
import zipfile
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from checker.entries import Entry, rows
from checker.files import HISTORY, entry_of
from checker.record import Record
from checker.verdict import Examination
from ledger.audit.junior_years import StandIns, decisive_years
from ledger.common.progress import Progress, silent
from ledger.formats import outputs
from ledger.formats.files import write_output
from ledger.rating.methods import method_of
from ledger.rules.editions import POOLS
from ledger.store import cache, log
from ledger.store.database import Database
from ledger.store.transaction import Transaction

_REGISTRATION = (
    "code registration.start registration.end registration.system registration.pool registration.official "
    "registration.championship registration.match_games registration.whole_match registration.coefficient "
    "registration.max_score"
)
_REPORT = (
    "code part began through match.round report.roster report.guests.seat report.guests.rating "
    "report.guests.number report.table.games report.table.scores"
)
# A type or a field is published only if it is named here, so one that is added later stays private.
PUBLIC = {
    "ledger.opened": "ledger_id timezone",
    "rules.adopted": "book retroactive",
    "fault.acknowledged": "event covers",
    "players.registered": "players.id players.birth_year",
    "players.amended": "players.id players.birth_year",
    "player.merged": "duplicate into",
    "player.unmerged": "duplicate",
    "tournament.registered": _REGISTRATION,
    "tournament.amended": _REGISTRATION,
    "tournament.rejected": "code",
    "tournament.declined": "code",
    "tournament.reinstated": "code",
    "tournament.cancelled": "code",
    "appeal.upheld": "code",
    "results.submitted": _REPORT,
    "results.corrected": _REPORT,
    "results.kept_as_history": "code part",
    "results.withdrawn": "code from_part alone",
    "list.imported": "pool date piece pieces rows newcomers last_games carried",
    "list.withdrawn": "pool date",
    "list.published": "pool date revision cutoff engine reports rows digest_version digest",
    "list.held": "pool date",
    "list.released": "pool date",
    "list.annulled": "pool date",
    "ratings.assigned": "pool date rows floors",
}


def public_history(database: Database, progress: Progress = silent) -> bytes:
    """The same events always give the same bytes."""
    head, register, entries, last_list = log.pinned_head(database), _Register(), [], ""
    for row in log.stored_events(database, head):
        log.entry_of(row)  # refuses what is damaged, or from a newer release
        entry = entry_of(row._asdict())
        register.note(entry)
        if entry.type in ("list.imported", "list.published"):
            last_list = row.hash
        if entry.type in PUBLIC:
            fields = [path.split(".") for path in PUBLIC[entry.type].split()]
            entries.append(Entry(entry.seq, entry.type, entry.version, entry.on, _only(entry.body, fields)))
        progress(row.seq, head)
    withheld = register.withheld()
    stand_ins = stored_stand_ins(database, entries, withheld) if _has_birth_year(entries, withheld) else {}
    if stand_ins is None:
        stand_ins = _stand_ins(last_list, entries, progress)
    shown = list(_without_private_years(entries, withheld, stand_ins))
    header = {"format": HISTORY, "events": head, "entries": len(shown)}
    lines = [{"seq": e.seq, "type": e.type, "version": e.version, "dated_on": str(e.on), "body": e.body} for e in shown]
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in [header, *lines]).encode()


def write_history(database: Database, path: Path, progress: Progress = silent) -> None:
    write_output(path, public_history(database, progress), outputs.HISTORY, public=True)


def write_checker(path: Path) -> None:
    write_output(path, checker_archive(), outputs.CHECKER, public=True)


def checker_archive() -> bytes:
    """checker.pyz. It is not compressed and holds no time, so the same source always gives the same bytes."""
    source = Path(str(resources.files("checker")))
    members = {f"checker/{path.relative_to(source).as_posix()}": path for path in source.rglob("*.py")}
    members["__main__.py"] = members.pop("checker/__main__.py")
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, path in sorted(members.items()):
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o644 << 16  # as on Unix, wherever it is built
            archive.writestr(member, path.read_text(encoding="utf-8"))
    return content.getvalue()


class _Register:
    """Who is private or erased, by the events alone."""

    def __init__(self) -> None:
        self.private: dict[int, bool] = {}
        self.erased: set[int] = set()
        self.merges = Record()

    def note(self, entry: Entry) -> None:
        if entry.type in ("players.registered", "players.amended"):
            self.private.update(rows(entry.body["players"], "id", "private"))
        elif entry.type == "player.erased":
            self.erased.update(entry.body["ids"])
        elif entry.type in ("player.merged", "player.unmerged"):
            self.merges.add(entry)

    def withheld(self) -> set[int]:
        """Merged ids are one person, so a mark on any of them holds for all."""
        person = self.merges.survivors()
        marked = {person.get(id, id) for id, private in self.private.items() if private or id in self.erased}
        withheld = {id for id in self.private if person.get(id, id) in marked}
        # A survivor borrows its duplicate's birth year, which stays in the history after an unmerge.
        for merge in self.merges.merges:
            if merge.type == "player.merged" and merge.body["duplicate"] in withheld:
                withheld.add(merge.body["into"])
        return withheld


def _only(value: Any, fields: list[list[str]]) -> Any:
    if [] in fields or value is None:
        return value
    if isinstance(value, list):
        return [_only(item, fields) for item in value]
    wanted = {key: [rest for first, *rest in fields if first == key] for key in value}
    return {key: _only(value[key], within) for key, within in wanted.items() if within}


def _without_private_years(entries: list[Entry], withheld: set[int], stand_ins: StandIns) -> Iterator[Entry]:
    """A withheld player gets the earliest birth year that gives the same figures, and none if age never counted."""
    shown: dict[int, int | None] = {}
    for entry in entries:
        if "players" not in entry.body:
            yield entry
            continue
        given = rows(entry.body["players"], "id", "birth_year")
        years = {id: stand_ins.get((id, year)) if id in withheld else year for id, year in given}
        if changed := {id: year for id, year in years.items() if year != shown.get(id)}:
            shown |= changed
            yield entry._replace(body={"players": {"id": [*changed], "birth_year": [*changed.values()]}})


def _has_birth_year(entries: list[Entry], ids: set[int]) -> bool:
    tables = (entry.body["players"] for entry in entries if "players" in entry.body)
    return any(year and id in ids for table in tables for id, year in rows(table, "id", "birth_year"))


def stored_stand_ins(database: Database, entries: list[Entry], withheld: set[int]) -> StandIns | None:
    """The quick way. None under a method that rates event by event, or if the cached tables are out of date."""
    with database.reading() as connection:
        state = Transaction(connection).state
        if not cache.is_current(connection, state.head):
            return None
        editions = (one for made in state.adoptions.all() for pool in POOLS for one in made.book.editions(pool))
        if any(method_of(edition).event_by_event for edition in editions):
            return None
        return decisive_years(state, entries, withheld)


@cached(LRUCache(1), key=lambda last_list, entries, progress: last_list, lock=Lock())
def _stand_ins(last_list: str, entries: list[Entry], progress: Progress) -> StandIns:
    """This works out every list, so the answer is kept until the next one, which is known by its event's hash."""
    examination = Examination(with_conduct=False)
    for entry in entries:
        examination.take(entry)
        progress(entry.seq, entries[-1].seq)
    return examination.claims.lists.ages.decisive
