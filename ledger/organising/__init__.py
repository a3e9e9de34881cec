"""An organiser's work on the desk: their events and what is due, registering, and games that are typed in."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.organising.finding_players import FoundPlayer, find_players, found_by_id, is_a_private_name, players_in
    from ledger.organising.one_event import EventRecord, event_record
    from ledger.organising.registering import pools_offered, register_event
    from ledger.organising.typed_games import (
        BYES,
        MOST_GAMES,
        Pairing,
        Player,
        Teams,
        TypedGames,
        as_filed,
        as_typed,
        teams_in,
        typed_file,
    )
    from ledger.organising.workload import (
        latest_events,
        own_events,
        own_requests,
        request,
        what_is_due,
        with_a_report_waiting,
    )
else:
    __getattr__ = on_first_use(__name__, __file__)
