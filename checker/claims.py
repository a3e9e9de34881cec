"""A published list is a claim: these reports were due, and they give these rows and this digest."""

from collections.abc import Iterator
from datetime import date, timedelta
from hashlib import sha256
from typing import NamedTuple

from checker import pins
from checker.entries import NONSENSE, Entry, Json, Problem, day, everything, in_plain_words, rows
from checker.pins import Pins
from checker.rating.lists import Lists
from checker.rating.period import Row
from checker.record import Record
from checker.versions import LATEST_ARITHMETIC

MOST_PLAYERS_NAMED = 20


class Listed(NamedTuple):
    event: int
    pool: str
    date: date
    revision: int
    imported: bool
    players: int
    digest: str  # as it is worked out here
    published_digest: str


class Claims:
    def __init__(self, record: Record) -> None:
        self.record, self.lists = record, Lists(record)
        self.listed: list[Listed] = []
        self.shown: dict[int, dict[int, Row]] = {}  # by event: the list as it was published, right or wrong
        self._before: dict[int, dict[int, Row]] = {}  # by event: the list that it followed
        self.pins: dict[int, Pins] = {}  # by event: as its bulletin gives them
        self.marks: dict[str, list[tuple[str, str]]] = {}  # by pool: each of its marks, with the list that it is for
        self._right: dict[int, dict[int, Row]] = {}  # by event: what a wrong list should have been

    def take(self, entry: Entry) -> Iterator[Problem]:
        """For any entry that the record already holds."""
        try:
            if entry.type in pins.PINNED_TYPES:
                self.note_pin(entry)
            if entry.type == "list.published":
                yield from self.figures(entry)
            elif entry.type == "list.imported" and entry.body["piece"] == entry.body["pieces"]:
                self.note_opening(entry)
            elif entry.type == "list.withdrawn":
                self.note_withdrawal(entry)
        except NONSENSE as error:
            yield Problem(entry.seq, f"Its list cannot be worked out: {in_plain_words(error)}.", "entry")

    def note_pin(self, entry: Entry) -> None:
        pool, so_far = entry.body["pool"], next(reversed(self.pins.values()), {})
        self.pins[entry.seq] = pins.extended(so_far, pool, pins.fingerprint(entry))
        which = name_of(pool, entry.body["date"], entry.body.get("revision", 1))
        self.marks.setdefault(pool, []).append((self.pins[entry.seq][pool][: pins.MARK_DIGITS], which))

    def note_opening(self, entry: Entry) -> None:
        """After a list's last piece. Replacing one is a correction, and publishes nothing."""
        pool, when = entry.body["pool"], day(entry.body["date"])
        if len(self.record.pools[pool].openings[when]) > 1:
            return
        before = self._before[entry.seq] = self.published_before(pool, when)
        shown = self.lists.rows(pool, when, lambda entry: entry.on == date.min, before, arithmetic=1)
        self.shown[entry.seq] = shown
        found = digest(pool, when, shown)
        self.listed.append(Listed(entry.seq, pool, when, 1, True, len(shown), found, found))

    def note_withdrawal(self, entry: Entry) -> None:
        withdrawn = entry.body["pool"], day(entry.body["date"])
        self.listed[:] = [one for one in self.listed if (one.pool, one.date) != withdrawn or not one.imported]

    def figures(self, entry: Entry) -> Iterator[Problem]:
        """For a publication that the record already holds."""
        claim, pool, when = entry.body, entry.body["pool"], day(entry.body["date"])
        before = self._before[entry.seq] = self.published_before(pool, when)
        rows_shown = _carried_over(before) | _rows_of(claim)
        shown = self.shown[entry.seq] = {id: row for id, row in rows_shown.items() if row}
        worked_out = self.lists.rows(pool, when, self.record.pools[pool].counted(when), before, claim["engine"])
        found = digest(pool, when, worked_out)
        self.listed.append(
            Listed(entry.seq, pool, when, claim["revision"], False, len(worked_out), found, claim["digest"])
        )
        for message in _wrong_rows(shown, worked_out):
            self._right[entry.seq] = worked_out
            yield Problem(entry.seq, f"{title(claim)} {message}", "entry", "list")
        if found != claim["digest"]:
            message = f"{title(claim)} has the digest {claim['digest']}, but the rules give {found}."
            yield Problem(entry.seq, message, f"list {found}", "list")

    def published_before(self, name: str, list_date: date) -> dict[int, Row]:
        """The previous list in its last revision, right or wrong."""
        pool = self.record.pools[name]
        lists = {when: versions[0][-1] for when, versions in pool.openings.items()} | pool.published()
        earlier = [when for when in lists if when < list_date]
        return self.shown[lists[max(earlier)].seq] if earlier else {}

    def worked_out(self, listed: Listed) -> dict[int, Row]:
        return self._right.get(listed.event, self.shown[listed.event])

    def as_corrected(self, listed: Listed) -> dict[int, Row]:
        """With every entry in the record, whether a list has counted it or not."""
        before = self.published_before(listed.pool, listed.date)
        return self.lists.rows(listed.pool, listed.date, everything, before, LATEST_ARITHMETIC)

    def with_preliminary_changes(self, listed: Listed, shown: dict[int, Row]) -> dict[int, Row]:
        return with_preliminary_changes(self._before[listed.event], shown)

    def stands(self, listed: Listed) -> bool:
        """Whether it has been neither reissued nor annulled."""
        publication = self.record.pools[listed.pool].published().get(listed.date)
        return listed.imported or (publication is not None and publication.seq == listed.event)


def place_in_line(record: Record, entry: Entry) -> Iterator[str]:
    """For a publication that the record does not hold yet."""
    claim, when = entry.body, day(entry.body["date"])
    pool = record.pools[claim["pool"]]
    if claim["revision"] > 1 and pool.publications:
        replaced = pool.publications[-1].body
        turn, cutoff = (day(replaced["date"]), replaced["revision"] + 1), entry.on + timedelta(1)
        # A revision keeps the reports of the list that it replaces. It adds all of a tournament's due parts, or none.
        added = {report["code"] for report in claim["reports"] if report not in replaced["reports"]}
        due = replaced["reports"] + [r for r in due_reports(record, claim["pool"], when, cutoff) if r["code"] in added]
    else:
        turn, cutoff = (record.next_list(claim["pool"]) or date.min, 1), pool.cutoff(when)
        due = due_reports(record, claim["pool"], when, cutoff)
    if (when, claim["revision"]) != turn or entry.on < when:
        yield f"{title(claim)} was published out of turn."
    if claim["engine"] < (earliest := pool.publications[-1].body["engine"] if pool.publications else 1):
        yield f"{title(claim)} gives arithmetic version {claim['engine']}, but could use none before {earliest}."
    if claim["digest_version"] < 1:
        yield f"{title(claim)} gives a version of the digest that never existed."
    if day(claim["cutoff"]) != cutoff:
        yield f"{title(claim)} gives {claim['cutoff']} as its cutoff, but the entries give {cutoff}."
    for report in claim["reports"]:
        tournament = record.tournaments.get(report["code"].upper())
        if not tournament or all(step.seq != report["seq"] for step in tournament.story):
            yield f"{title(claim)} rates a report of {report['code']} (entry {report['seq']}) that is not in the file."
    if claim["reports"] != due:
        codes = {r["code"] for r in claim["reports"] + due if r not in due or r not in claim["reports"]}
        yield f"{title(claim)} names other reports than were due: {', '.join(sorted(codes)) or 'their order differs'}."


def due_reports(record: Record, pool: str, list_date: date, cutoff: date) -> list[Json]:
    """The parts not yet rated that meet the closing date, of tournaments in good standing at the cutoff."""
    due, book = [], record.book()
    for tournament in record.tournaments.values():
        stage, code = tournament.stage(lambda entry: entry.on < cutoff), tournament.story[0].body["code"]
        if stage.registration.get("pool") == pool:
            for number in stage.to_rate().keys() - tournament.rated:
                start, end = stage.dates(stage.parts[number].body)
                if end <= book.closing_date(pool, list_date, stage.registration["official"]):
                    due.append((end, start, code, number, stage.parts[number].seq))
    return [{"code": code, "part": part, "seq": seq} for _, _, code, part, seq in sorted(due)]


def digest(pool: str, list_date: date, shown: dict[int, Row]) -> str:
    lines = [
        f"{id},{row.rating},{'' if row.k is None else row.k},{row.games},{row.status}\n"
        for id, row in sorted(shown.items())
    ]
    return sha256(f"rating-ledger list 1\n{pool}\n{list_date}\n{''.join(lines)}".encode()).hexdigest()


def title(claim: Json) -> str:
    revision = f", revision {claim['revision']}," if claim["revision"] > 1 else ""
    return f"The {claim['pool']} list of {claim['date']}{revision}"


def name_of(pool: str, list_date: date | str, revision: int) -> str:
    return f"the {pool} list of {list_date}" + (f" (revision {revision})" if revision > 1 else "")


def _wrong_rows(shown: dict[int, Row], worked_out: dict[int, Row]) -> Iterator[str]:
    wrong = sorted(id for id in shown.keys() | worked_out.keys() if shown.get(id) != worked_out.get(id))
    for id in wrong[:MOST_PLAYERS_NAMED]:
        given = f"the rating {_words(shown[id])}" if id in shown else "no rating"
        yield f"gives player {id} {given}. The rules give {_words(worked_out.get(id))}."
    if len(wrong) > MOST_PLAYERS_NAMED:
        yield f"has {len(wrong):,} wrong rows in all."


def _carried_over(shown: dict[int, Row]) -> dict[int, Row | None]:
    moved = {id: row for id, row in shown.items() if row.games or row.change or row.correction or row.adjustment}
    return {**shown, **{id: Row(row.rating, row.k, 0, row.status) for id, row in moved.items()}}


def _rows_of(claim: Json) -> dict[int, Row | None]:
    """A row without a rating takes the player off the list."""
    return {id: None if row[0] is None else Row(*row) for id, *row in rows(claim["rows"], "id", *Row._fields)}


def _words(row: Row | None) -> str:
    if row is None:
        return "no rating"
    moves = f"change {row.change:+}, correction {row.correction:+}, adjustment {row.adjustment:+}"
    return f"{row.rating} (K {row.k or 'none'}, games {row.games}, {row.status}, {moves})"


def with_preliminary_changes(before: dict[int, Row], shown: dict[int, Row]) -> dict[int, Row]:
    """The rows on record state no change to or from a solver's preliminary rating. People are shown the move."""
    return shown | {
        id: row._replace(change=row.rating - before[id].rating)
        for id, row in shown.items()
        if id in before and "preliminary" in (row.status, before[id].status)
    }
