"""The library's public API. These names and their arguments keep working in every later release."""

from ledger.audit import replay
from ledger.common.plain import plain
from ledger.errors import BadFile, LedgerError, NotFound, Refusal, StoreError
from ledger.events.tournaments import Registration
from ledger.explanations import explain, tournament_details
from ledger.formats import Upload
from ledger.formats.rulebooks import load as load_rulebook
from ledger.lists import import_list, opening_list, publish, rating_list
from ledger.overview import Ledger, player_details
from ledger.reports import Matching, submission, submit
from ledger.tournaments import register

__all__ = [
    "BadFile",
    "Ledger",
    "LedgerError",
    "Matching",
    "NotFound",
    "Refusal",
    "Registration",
    "StoreError",
    "Upload",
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
