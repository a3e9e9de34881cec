"""Which other reports an event is compared with."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from ledger.common.progress import Progress
from ledger.events.results import GUEST, Crosstable
from ledger.projections.state.as_of import ids_of
from ledger.projections.state.lifecycle import Tournament
from ledger.rating.values import UNRATED
from ledger.screening.duplicates import could_be_repeated
from ledger.screening.groups import MEETINGS, is_recent
from ledger.screening.on_file import Reports, SeatedPart, screened_event
from ledger.screening.values import ScreenedEvent


def others_to_compare(on_file: Reports, event: ScreenedEvent, progress: Progress) -> tuple[int, list[ScreenedEvent]]:
    """How many reports share a player, and those of them in which a check could find something, in order of play.

    Ratings are slow to look up, so only those get them that the search for closed groups needs.
    """
    history, others = on_file.history, list(_sharing_a_player(on_file, event))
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
    return len(others), sorted(records, key=lambda record: (record.start, record.code))


def _sharing_a_player(on_file: Reports, event: ScreenedEvent) -> Iterator[tuple[Tournament, set[int]]]:
    """Each other tournament, with those of the event's players whom it has."""
    state, aliases, players = on_file.history.state, on_file.history.aliases, event.players
    once_shared: defaultdict[str, set[int]] = defaultdict(set)
    for id, code in state.rosters.entries({id for player in players for id in ids_of(player, aliases)}):
        once_shared[code].add(aliases.get(id, id))
    for other in on_file.tournaments(once_shared.keys() - {event.code}):
        shared = once_shared[other.code]
        if other.has_replaced_reports:
            shared = players.intersection(id for filed in on_file.parts(other) for id in filed.ids)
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
