"""Years of history in one transaction: each entry is dated as it happened, and the lists fall between them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date

from ledger import lists, reports, tournaments
from ledger.common.progress import Progress, silent
from ledger.common.text import counted, itemised, some
from ledger.errors import BadFile, LedgerError, Refusal
from ledger.events.base import Event
from ledger.events.tournaments import Registration
from ledger.formats.reports.manifest import ManifestRow
from ledger.messages import Message, replaced
from ledger.office import Action, Caution, Dated, Decision, Note
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import LATEST_LIST
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State, tournament_key
from ledger.projections.state.which_list import list_for, next_list
from ledger.reports import Submission
from ledger.rules.calendar import last_day_to_register
from ledger.rules.editions import POOLS, Pool
from ledger.tournaments import MayBeCounted, imported_list, may_be_counted, require_answer_on_file

# From this many rows on, reading the register and the latest list whole is quicker than asking them about each report.
MANY_ROWS = 100
# More rows than this are asked together whether an imported list has counted them.
FEW_ROWS = 3
# The columns that a registration takes as they stand.
_REGISTERED = "name start end system pool official coefficient max_score series place match_games time_control abroad"
_OF_A_SECTION = "start end system pool coefficient max_score series place match_games time_control arbiter"


class RowsRefused(Refusal):
    """The manifest's rows that cannot be entered, each with its own error."""

    def __init__(self, faults: Mapping[ManifestRow, LedgerError]) -> None:
        self.faults = dict(sorted(faults.items(), key=lambda item: item[0].line))
        asked = [row for row, why in self.faults.items() if isinstance(why, MayBeCounted)]
        together = set(asked) if len(asked) > FEW_ROWS else set()
        lines = [
            Message(f"line {row.line}, {row.code}: ", replaced(why, "\n", "\n  "))
            for row, why in self.faults.items()
            if row not in together
        ]
        if together:
            codes = some(list(dict.fromkeys(row.code for row in asked)), 5)
            doubt = f"An opening list's ratings may already include the games of {len(asked):,} rows: {codes}."
            lines.insert(0, Message(Message(doubt, cause="may-be-counted"), Message(cause="can-be-rated")))
        super().__init__(itemised("Nothing was written, because of these rows:", lines))


def backfill(
    action: Action,
    manifest: Sequence[ManifestRow],
    read: Callable[[ManifestRow], Submission],
    waiver: str | None = None,
    progress: Progress = silent,
    history_only: bool | None = None,
) -> Decision:
    """Every row is tried, so that one refusal names all faults. What is already on record is passed over."""
    state, faults, entered = action.state, {}, list[ManifestRow]()
    state.tournaments_coded(row.code for row in manifest)
    if len(manifest) > MANY_ROWS:
        _read_whole(action, {row.pool for row in manifest})
    events = _events(manifest)
    in_order_received = sorted(manifest, key=lambda row: (_received(state, row), row.line))
    for done, row in enumerate(in_order_received, 1):
        try:
            if max(row.registered or date.min, received := _received(state, row)) > action.today:
                raise Refusal(f"It is dated after today, {action.today}.")
            if not _on_file(state, row):
                yield from _lists_through(action, row.pool, received)
            head = state.head
            yield from _enter(action, row, events[tournament_key(row.code)], read(row), waiver, history_only)
            if state.head > head:
                entered.append(row)
        except (BadFile, Refusal) as fault:
            faults[row] = fault
        progress(done, len(manifest))
    if faults:
        raise RowsRefused(faults)
    for pool in POOLS:
        if last := max(_lists_that_rate(state, [row for row in manifest if row.pool == pool]), default=None):
            yield from _lists_through(action, pool, min(last, action.today))
    yield from _assumptions(entered)
    new = len({tournament_key(row.code) for row in entered})
    yield Note(f"Entered {counted(new, 'tournament')}; {len(events) - new:,} were already on record.")


def _received(state: State, row: ManifestRow) -> date:
    """Without a day of receipt, a report counts as in on the first day on which it could be."""
    known = _known(state, row) or state.tournaments.get(tournament_key(row.code))
    return row.received or max(row.end, row.registered or date.min, known.story[-1].on if known else date.min)


def _registered(state: State, row: ManifestRow) -> date:
    """Without a day of registration, a tournament counts as registered on the last day that meets the notice."""
    if row.registered:
        return row.registered
    return last_day_to_register(tournaments.rules_for(state, _registration(row)), row.start) or row.start


def _assumptions(entered: Sequence[ManifestRow]) -> Iterator[Note]:
    if count := len({tournament_key(row.code) for row in entered if not row.registered}):
        yield Note(f"Assumed for {counted(count, 'tournament')}: registered in time.")
    if count := len({tournament_key(row.code) for row in entered if not row.received}):
        yield Note(f"Assumed for {counted(count, 'tournament')}: reported on the last day of play.")


def _read_whole(action: Action, pools: set[Pool]) -> None:
    """The transaction keeps what it has read."""
    action.names(player.id for player in action.state.players.all())
    action.state.fide_ids.all()
    action.state.member_codes.all()
    for pool in pools.intersection(action.state.pools_in_use()):
        History(action.state, pool, LATEST_LIST).rating_states_before(date.max)


def _enter(
    action: Action,
    row: ManifestRow,
    event: ManifestRow,
    submission: Submission,
    waiver: str | None,
    history_only: bool | None,
) -> Decision:
    """`event` describes the row's congress, or else is the row itself."""
    state, registration = action.state, _registration(row)
    if not may_be_counted(state, registration, row.start, row.end, imported_list(state, row.pool)):
        history_only = None
    if (known := _known(state, row)) is None:
        # The warnings are about rating, so none holds for history.
        steps = _register(action, row, event, waiver)
        yield from (step for step in steps if not (history_only and isinstance(step, Caution)))
    elif all(_differences(step.registration, registration) for step in known.story if step.registration):
        differing = " and ".join(_differences(known.now.registration, registration))
        raise Refusal(f"The code is already registered, with another {differing}.", cause="registered-otherwise")
    # A report that staff have since corrected or withdrawn is not entered again.
    if not (known and any(step.part and step.part.file == submission.sha256 for step in known.story)):
        submission = replace(submission, matching=replace(submission.matching, is_shared=True))
        code, received = tournaments.code_of(state, row.code, row.section), _received(state, row)
        submitted = reports.submit(replace(action, on=received), code, submission, history_only=history_only)
        yield from _as_of(received, code, submitted)
    elif known.now.parts:
        require_answer_on_file(known, known.now.parts[0].number, history_only)
    yield from (Caution("The manifest: ", warning) for warning in row.warnings)


def _register(action: Action, row: ManifestRow, event: ManifestRow, waiver: str | None) -> Decision:
    state = action.state
    if not state.tournaments.get(tournament_key(row.code)):
        day = _registered(state, event)
        registering = tournaments.register(
            replace(action, on=day), row.code, _registration(event), waiver, event.organiser, event.arbiter
        )
        yield from _as_of(day, row.code, registering)
    if row.section:
        day = state.tournament(row.code).story[-1].on
        own = {key: value for key in _OF_A_SECTION.split() if (value := getattr(row, key)) is not None}
        yield from _as_of(
            day, row.code, tournaments.add_section(replace(action, on=day), row.code, row.section, own, waiver)
        )


def _registration(row: ManifestRow) -> Registration:
    return Registration(**{key: getattr(row, key) for key in _REGISTERED.split()})


def _events(manifest: Sequence[ManifestRow]) -> dict[str, ManifestRow]:
    """By code. A congress is as its first section describes it, and lasts as long as they all do."""
    events: dict[str, ManifestRow] = {}
    for row in manifest:
        first = events.get(tournament_key(row.code), row)
        events[tournament_key(row.code)] = replace(
            first,
            start=min(first.start, row.start),
            end=max(first.end, row.end),
            registered=min(filter(None, (first.registered, row.registered)), default=None),
            organiser=first.organiser or row.organiser,
        )
    return events


def _known(state: State, row: ManifestRow) -> Tournament | None:
    known = state.tournaments.get(tournament_key(row.code))
    return tournaments.find_section(state, row.code, row.section) if known and row.section else known


def _lists_through(action: Action, pool: Pool, last: date) -> Decision:
    while (day := next_list(action.state, pool)) and day <= last:
        if action.state.book.reads_standard(pool):
            yield from _lists_through(action, "standard", day)
        held = action.state.hold(pool, day)
        on = max(day, held.released) if held and held.released else day
        for step in lists.publish(replace(action, on=on), pool, day):
            yield Dated(step, on) if isinstance(step, Event) else step


def _as_of(day: date, code: str, decision: Decision) -> Decision:
    for step in decision:
        if isinstance(step, Event):
            yield Dated(step, day)
        elif isinstance(step, Caution) and step != tournaments.NO_WAIVER_NEEDED:
            yield Caution(f"{code}: ", step)


def _lists_that_rate(state: State, rows: Sequence[ManifestRow]) -> Iterator[date]:
    for tournament in filter(None, (_known(state, row) for row in rows)):
        yield from filter(None, (list_for(state, tournament, part) for part in tournament.now.parts))


def _on_file(state: State, row: ManifestRow) -> bool:
    known = _known(state, row)
    return known is not None and any(step.part for step in known.story)


def _differences(one: Registration, other: Registration) -> list[str]:
    """In what bears on the ratings."""
    keys = ("start", "end", "pool", "system", "official", "coefficient", "max_score")
    return [key for key in keys if getattr(one, key) != getattr(other, key)]
