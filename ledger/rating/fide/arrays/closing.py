"""`readable.close`. Most players stay rated and move by their games alone. The readable rules settle the rest."""

import numpy as np

from ledger.rating.contest import Contests
from ledger.rating.fide.arrays import elo
from ledger.rating.fide.arrays.games import SeatColumns
from ledger.rating.fide.arrays.tally import Tally
from ledger.rating.fide.steps import settle
from ledger.rating.period import Period
from ledger.rating.tables.packed import NONE, Ints, PackedTable, packed, within_limit
from ledger.rating.tables.values import NO_CHANGE, Closing, StateTable, closing_of
from ledger.rating.values import HUNDREDTHS, UNRATED, RatingState
from ledger.rules.editions import Rounding


def close(period: Period, latest: StateTable, contests: Contests) -> Closing:
    before, tally = packed(latest), Tally(contests)
    games, hundredths, strangers = _totals(before, tally.seats)
    change = _rounded(period.edition.rounding, hundredths)
    after = _after_games(period, before, games, change)

    rated = before.arrays["rating"] != NONE
    below_floor = after.arrays["rating"] < (period.edition.floor or NONE)
    one_off = period.compresses or bool(period.lifted_from)
    unusual = np.where(rated, below_floor | one_off, before.arrays["results"].astype(np.bool_))
    others = {*before.players[unusual].tolist(), *strangers.tolist(), *period.assigned}
    outcomes, known = tally.outcomes(others), before.only(others).as_dict()
    settled = closing_of(known, {p: settle(period, p, known.get(p, UNRATED), outcomes.get(p, ())) for p in others})

    moved = rated & ((games > 0) | (after.arrays["peak"] != before.arrays["peak"]))
    places, found = before.find(np.fromiter(others, np.int64))
    moved[places[found]] = False
    changes = PackedTable(NO_CHANGE, before.players, {"games": games, "change": change, "adjustment": 0 * change})
    return Closing(after.part(moved) | settled.changed, changes.part(moved & (games > 0)) | settled.period_changes)


def _totals(latest: PackedTable[RatingState], seats: SeatColumns) -> tuple[Ints, Ints, Ints]:
    """By place on the latest list, the period's games and change; and those who played but are not rated on it."""
    players, which = np.unique(seats.player, return_inverse=True)
    games = elo.sums(which, seats.games, len(players))
    k = elo.limited_k(seats.k_games_limit, seats.k, games[which])
    hundredths = elo.sums(which, k * (seats.score - seats.expected), len(players))
    rated = latest.of_players(players, "rating")[0] != NONE
    places, _ = latest.find(players[rated])
    return (
        elo.sums(places, games[rated], len(latest)),
        elo.sums(places, hundredths[rated], len(latest)),
        players[~rated],
    )


def _rounded(rounding: Rounding, hundredths: Ints) -> Ints:
    if rounding == "half-away-from-zero":
        return np.asarray(np.sign(hundredths) * _rounded("half-up", np.abs(hundredths)))
    return elo.half_up(hundredths, HUNDREDTHS)


def _after_games(
    period: Period, before: PackedTable[RatingState], games: Ints, change: Ints
) -> PackedTable[RatingState]:
    rating = within_limit(before.arrays["rating"] + change)
    arrays = {
        "rating": rating,
        "total_games": within_limit(before.arrays["total_games"] + games),
        "peak": np.maximum(before.arrays["peak"], rating),
        "last_rated": np.where(games > 0, period.list_date.toordinal(), before.arrays["last_rated"]),
    }
    return PackedTable(UNRATED, before.players, before.arrays | arrays)
