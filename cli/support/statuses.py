"""A tournament's status, for a reader. JSON and CSV keep the word that `--status` takes."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger.tournaments import SectionSummary, TournamentSummary


def status_in_words(event: "TournamentSummary | SectionSummary") -> str:
    """Between its parts a league has the status `rated`, although more is to come."""
    return "partly rated" if (event.status, event.prospect) == ("rated", "partly-rated") else event.status


def with_status_in_words(events: "Iterable[TournamentSummary | SectionSummary]") -> list[dict[str, object]]:
    return [vars(event) | {"status": status_in_words(event)} for event in events]
