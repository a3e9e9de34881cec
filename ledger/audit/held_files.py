"""Whether a report or a list file that someone holds is the one on record."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

from ledger.audit.list_figures import HeldList, read_figures
from ledger.common import names
from ledger.common.text import counted, some
from ledger.errors import BadFile
from ledger.events.base import Entry, Event
from ledger.events.evaluations import EvaluationsAttached
from ledger.events.lists import ListImported
from ledger.events.results import ResultsDetailed, ResultsReported
from ledger.formats.lists.writers import in_ascii
from ledger.messages import Message
from ledger.projections.history.publication import corrected_rows, published_rows
from ledger.projections.state.records import Publication
from ledger.projections.state.state import State
from ledger.rating.listing import Rows
from ledger.store import log, schema
from ledger.store.database import Database

_LEFT_OUT = "is on the list, but not in the file."
MOST_DIFFERENCES = 50


@dataclass(frozen=True)
class HeldFile:
    name: str
    data: bytes


@dataclass(frozen=True)
class FileVerdict:
    file: str
    sha256: str
    on_record: bool
    event: int | None  # that records it, or the nearest list
    message: str
    differences: list[str] = field(default_factory=list)


# By a file's SHA-256, the last event that took it in.
Uploads = dict[str, int]


def note_upload(uploads: Uploads, entry: Entry) -> None:
    if isinstance(entry.event, ResultsReported | ListImported | EvaluationsAttached):
        uploads[entry.event.file] = entry.seq
    elif isinstance(entry.event, ResultsDetailed):
        uploads[entry.event.file] = entry.event.report


def event_that_filed(database: Database, data: bytes) -> int | None:
    """The last event that took in a file with these bytes, of whatever kind."""
    names_it = schema.events.c.body.contains(f'"file":"{sha256(data).hexdigest()}"')
    return next((row.seq for row in log.newest_first(database, log.pinned_head(database), names_it, size=1)), None)


def judge(held: HeldFile, uploads: Uploads, state: State, texts: Mapping[str, str]) -> FileVerdict:
    """A file that came in is known by its bytes, and a list that went out by its figures. `state` is replay's."""
    digest = sha256(held.data).hexdigest()
    if seq := uploads.get(digest):
        return FileVerdict(held.name, digest, True, seq, f"{held.name} is {_upload(state, seq)}.")
    for data in _other_line_ends(held.data):
        if seq := uploads.get(sha256(data).hexdigest()):
            message = f"{held.name} is, but for its line ends or byte order mark, {_upload(state, seq)}."
            return FileVerdict(held.name, digest, True, seq, message)
    try:
        listed = read_figures(held.data, held.name)
    except BadFile as error:
        return FileVerdict(held.name, digest, False, None, _unknown(held, error))
    on_record, publication, what, differences = _as_list(listed, state)
    if on_record and publication:
        what += _other_names(listed, state, texts)
    if len(differences) > MOST_DIFFERENCES:
        differences = [*differences[:MOST_DIFFERENCES], f"There are {len(differences):,} differences in all."]
    event = publication.seq if publication else None
    return FileVerdict(held.name, digest, on_record, event, f"{held.name} {what}", differences)


def _other_line_ends(data: bytes) -> list[bytes]:
    """Mail and version control change these on the way."""
    mark = "\ufeff".encode()
    plain = data.removeprefix(mark).replace(b"\r\n", b"\n")
    return [start + text for start in (b"", mark) for text in (plain, plain.replace(b"\n", b"\r\n"))]


def _unknown(held: HeldFile, error: BadFile) -> str:
    if b"rating-ledger checkpoint" in held.data:
        return Message(f"{held.name} is not a report or a list, but holds a checkpoint.", cause="file-is-a-checkpoint")
    return Message(
        f"{held.name} is not on record: no report or opening list has its SHA-256. Nor does it read as a list: ", error
    )


def _upload(state: State, seq: int) -> str:
    match event := state.event(seq, Event):
        case ResultsReported():
            parts = state.tournament(event.code).now.parts
            now = next((part.seq for part in parts if part.number == event.part), None)
            what = f"the report of {event.code}"
        case ListImported():
            opening_lists = (
                o.seq for o in state.opening_lists.all() if (o.pool, o.list_date) == (event.pool, event.date)
            )
            what, now = f"the {event.pool} opening list of {event.date}", max(opening_lists, default=None)
        case _:
            return f"the file of games whose evaluations are in entry {seq}"
    fate = "in force" if now == seq else f"replaced by entry {now}" if now and now > seq else "withdrawn since"
    return f"{what} in entry {seq}, {fate}"


def _as_list(held: HeldList, state: State) -> tuple[bool, Publication | None, str, list[str]]:
    everything = state.ever_published()
    claimed = [publication for publication in everything if _is_claimed(held, publication)]
    if not claimed:
        which = " ".join(held.claims[name] for name in ("pool", "date", "month") if name in held.claims)
        return False, None, f"is not on record: no such list is published ({which or 'there is none at all'}).", []
    compared = [(p, _differences(_as_stated_for(held, p), published_rows(state, p), state)) for p in claimed]
    if same := [p for p, differences in compared if not differences and not _false_claims(held, p)]:
        return True, same[-1], f"has the figures of {some([_title(p, state) for p in same], 3, ', and of ')}.", []
    nearest, differences = min(reversed(compared), key=lambda pair: _distance(pair[1]))
    if differences:
        for publication in _worth_correcting([pair for pair in compared if not state.annulled.get(pair[0].seq)]):
            if not _differences(held, corrected_rows(state, publication), state):
                what = f"is {_title(publication, state)} as corrected since, which is not what was published."
                return False, publication, what, dict(compared)[publication]
    what = f"is not on record. It is nearest to {_title(nearest, state)}."
    return False, nearest, what, differences + _false_claims(held, nearest)


def _as_stated_for(held: HeldList, publication: Publication) -> HeldList:
    """An opening list that an earlier release exported has no changes."""
    if not publication.imported or any(own.get("change") for own in held.figures.values()):
        return held
    figures = {id: {name: own[name] for name in own if name != "change"} for id, own in held.figures.items()}
    return replace(held, figures=figures)


def _distance(differences: Sequence[str]) -> tuple[int, int]:
    """An extract is nearest to the list that it agrees with, however much of that list it leaves out."""
    return sum(not difference.endswith(_LEFT_OUT) for difference in differences), len(differences)


def _worth_correcting(compared: Sequence[tuple[Publication, list[str]]]) -> list[Publication]:
    """Working a list out again is slow, so only the few nearest are tried."""
    return [publication for publication, _ in sorted(compared, key=lambda pair: (len(pair[1]), -pair[0].seq))[:3]]


def _is_claimed(held: HeldList, publication: Publication) -> bool:
    facts = {"pool": publication.pool, "date": str(publication.date), "month": f"{publication.date:%y-%m}"}
    return all(held.claims.get(name, fact) == fact for name, fact in facts.items())


def _false_claims(held: HeldList, publication: Publication) -> list[str]:
    facts = {"revision": str(publication.revision), "digest": publication.digest}
    wrong = [(name, held.claims[name], fact) for name, fact in facts.items() if held.claims.get(name, fact) != fact]
    return [f"The file gives its {name} as {claim!r:.70}, but on record it is {fact}." for name, claim, fact in wrong]


def _differences(held: HeldList, rows: Rows, state: State) -> list[str]:
    """A file with one id for each player may have their FIDE ids."""
    under_own_ids = list(_compare(held, rows))
    if held.figures.keys() <= rows.keys():
        return under_own_ids
    fide_ids = {id: player.fide_id for id, player in state.players.many(rows).items() if player.fide_id}
    return min(under_own_ids, list(_compare(held, {fide_ids.get(id, id): row for id, row in rows.items()})), key=len)


def _compare(held: HeldList, rows: Rows) -> Iterator[str]:
    for id in sorted(held.figures.keys() | rows.keys()):
        if id not in rows:
            yield f"Player {id} is in the file, but not on the list."
        elif id not in held.figures:
            yield f"Player {id} {_LEFT_OUT}"
        elif wrong := [
            f"{name} {_shown(value)} in the file, {_shown(getattr(rows[id], name))} on record"
            for name, value in held.figures[id].items()
            if value != getattr(rows[id], name)
        ]:
            yield f"Player {id}: {'; '.join(wrong)}."


def _shown(value: object) -> str:
    return "empty" if value is None else f"{value!r:.30}"


def _title(publication: Publication, state: State) -> str:
    title = f"the {publication.pool} list of {publication.date}"
    if annulment := state.annulled.get(publication.seq):
        return f"{title} (entry {publication.seq}), annulled on {annulment.on}"
    latest = next(p for p in state.lists(publication.pool) if p.date == publication.date)
    revision = f", revision {publication.revision} of {latest.revision}" if latest.revision > 1 else ""
    return f"{title}{revision} (entry {publication.seq})"


def _other_names(held: HeldList, state: State, texts: Mapping[str, str]) -> str:
    """Names may be amended or erased after a file is made, so one that differs is only pointed out."""
    register = {id: texts.get(player.name or "") for id, player in state.players.many(held.names).items()}
    other = [
        id
        for id, name in register.items()
        if name and in_ascii(name)[:60] != in_ascii(held.names[id])[:60] and not names.near(name, held.names[id])
    ]
    if not other:
        return ""
    return f" The register now has another name for {counted(len(other), 'player')}: {some(other, separator=', ')}."
