"""The results that an upload changes or brings back. Each function looks at the state after the upload was filed."""

from collections.abc import Iterator, Mapping

from ledger import reports, tournaments
from ledger.events.results import GUEST, Crosstable, ResultsReported
from ledger.projections.state.as_of import survivors
from ledger.projections.state.lifecycle import Step
from ledger.projections.state.state import State


def replaced(state: State, event: ResultsReported) -> list[Step]:
    """The entry that last had the number of its part, if any had."""
    return [step for step in state.tournament(event.code).story if step.part and step.part.number == event.part][-2:-1]


def withdrawn_and_alike(state: State, event: ResultsReported) -> Iterator[Step]:
    """Withdrawn results come back under another number if a team, a round or the section is written otherwise."""
    congress = state.tournament(event.code).event_code
    for tournament in (state.tournament(congress), *tournaments.sections_of(state, congress)):
        on_file = {part.number for part in tournament.now.parts}
        last_entries = {step.part.number: step for step in tournament.story if step.part}
        for number, step in last_entries.items():
            if number not in on_file and _are_alike(event, state.event(step.seq, ResultsReported), survivors(state)):
                yield step


def _are_alike(new: ResultsReported, old: ResultsReported, aliases: Mapping[int, int]) -> bool:
    """They have a player in common. In matches of different rounds that is usual, so there it takes a pairing."""
    ours, theirs = ([aliases.get(id, id) for id in event.report.roster] for event in (new, old))
    if new.match and old.match and reports.is_same_time(new.match, old.match) is False:
        return not _pairings(new, ours).isdisjoint(_pairings(old, theirs))
    return bool({*ours} & {*theirs} - {GUEST})


def _pairings(event: ResultsReported, roster: list[int]) -> set[frozenset[int]]:
    table = event.report.table
    seats = zip(table.games.white, table.games.black, strict=True) if isinstance(table, Crosstable) else ()
    return {frozenset((roster[white], roster[black])) for white, black in seats}
