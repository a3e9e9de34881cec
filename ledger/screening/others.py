"""Which other reports an event is compared with."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from ledger.common.progress import Progress
from ledger.events.results import GUEST, Crosstable
from ledger.projections.state.as_of import ids_of
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import tournament_key
from ledger.rating.values import UNRATED
from ledger.screening.duplicates import could_be_repeated
from ledger.screening.groups import LOOK_BACK, MEETINGS, is_recent
from ledger.screening.on_file import Reports, SeatedPart, screened_event
from ledger.screening.values import ScreenedEvent


def others_to_compare(on_file: Reports, event: ScreenedEvent, progress: Progress) -> list[ScreenedEvent]:
    """The reports that share a player and in which a check could find something, in order of play.

    Ratings are slow to look up, so only those get them that the search for closed groups needs.
    """
    history, recent = on_file.history, on_file.ending_from(event.start - LOOK_BACK)
    # Most of the players' events are older, and cannot be duplicates. Those are not even read.
    worth_reading = {
        code: shared
        for code, shared in _once_shared(on_file, event).items()
        if tournament_key(code) in recent or could_be_repeated(event, shared)
    }
    others = list(_still_shared(on_file, event, worth_reading))
    with_several = [other for other, shared in others if len(shared) > 1 and is_recent(event, other.now.registration)]
    regulars = _regular_opponents(event, (filed for other in with_several for filed in on_file.parts(other)))
    with_regulars = [other for other, shared in others if not regulars.isdisjoint(shared)]
    of_groups = {t.code: on_file.parts(t) for t in with_regulars if is_recent(event, t.now.registration)}
    everyone = {id for reports in of_groups.values() for filed in reports for id in filed.ids}
    standings = cache(lambda list_date: history.rating_states(list_date, everyone))

    def listed(filed: SeatedPart) -> list[int | None]:
        in_force = history.list_in_force(filed.start)
        known = standings(in_force.date) if in_force else {}
        return [known.get(id, UNRATED).rating for id in filed.ids]

    records = []
    for done, (other, shared) in enumerate(others, 1):
        about = other.now.registration
        if other.code in of_groups:
            records.append(screened_event(other, of_groups[other.code], listed))
        elif (about.start <= event.end and event.start <= about.end) or could_be_repeated(event, shared):
            records.append(on_file.without_ratings(other))
        progress(done, len(others))
    return sorted(records, key=lambda record: (record.start, record.code))


def reports_sharing_a_player(on_file: Reports, event: ScreenedEvent) -> int:
    return len(list(_still_shared(on_file, event, _once_shared(on_file, event))))


def _once_shared(on_file: Reports, event: ScreenedEvent) -> dict[str, set[int]]:
    """By code, those of the event's players whom another tournament has had in any report."""
    state, aliases = on_file.history.state, on_file.history.aliases
    shared: defaultdict[str, set[int]] = defaultdict(set)
    for id, code in state.rosters.entries({id for player in event.players for id in ids_of(player, aliases)}):
        shared[code].add(aliases.get(id, id))
    shared.pop(event.code, None)
    return shared


def _still_shared(
    on_file: Reports, event: ScreenedEvent, once_shared: Mapping[str, set[int]]
) -> Iterator[tuple[Tournament, set[int]]]:
    """A correction or a withdrawal may have taken players out of a tournament."""
    state = on_file.history.state
    state.tournaments_coded(once_shared)  # one read for all of them
    for code, shared in once_shared.items():
        other = state.tournament(code)
        if other.has_replaced_reports:
            shared = event.players.intersection(id for filed in on_file.parts(other) for id in filed.ids)
        if shared:
            yield other, shared


def _regular_opponents(event: ScreenedEvent, others: Iterable[SeatedPart]) -> set[int]:
    """The event's players who were paired with another of them often enough to be a group, here or in the others."""
    paired = Counter((player, meeting.opponent) for player, own in event.games.items() for meeting in own)
    for filed in others:
        if isinstance(table := filed.report.table, Crosstable):
            seats = {seat: id for seat, id in enumerate(filed.ids) if id in event.games}
            for white, black in zip(table.games.white, table.games.black, strict=True):
                if white in seats and black in seats:
                    paired.update([(seats[white], seats[black]), (seats[black], seats[white])])
    return {player for (player, opponent), times in paired.items() if times >= MEETINGS and opponent != GUEST}
