"""The library's public API. These names and their arguments keep working in every later release."""

from ledger.audit.replay import replay
from ledger.common.plain import plain
from ledger.decisions.matching import Matching
from ledger.decisions.opening import import_list
from ledger.decisions.publishing import publish
from ledger.decisions.results import submit
from ledger.decisions.tournaments import register
from ledger.errors import BadFile, LedgerError, NotFound, Refusal, StoreError
from ledger.events.tournaments import Registration
from ledger.formats.rulebooks import load as load_rulebook
from ledger.queries.explain import explain
from ledger.queries.lists import rating_list
from ledger.queries.player_details import player_details
from ledger.queries.tournament_figures import tournament_details
from ledger.service.ledger import Ledger
from ledger.service.uploads import opening_list, submission

__all__ = [
    "BadFile",
    "Ledger",
    "LedgerError",
    "Matching",
    "NotFound",
    "Refusal",
    "Registration",
    "StoreError",
    "explain",
    "import_list",
    "load_rulebook",
    "opening_list",
    "plain",
    "player_details",
    "publish",
    "rating_list",
    "register",
    "replay",
    "submission",
    "submit",
    "tournament_details",
]
