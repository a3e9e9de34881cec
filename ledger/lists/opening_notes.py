"""What an import assumed where the file is silent, and what in it looks odd."""

from collections.abc import Sequence
from datetime import date

from ledger.common.text import counted, some
from ledger.formats.values import ListRow
from ledger.office import Caution, Decision, Note
from ledger.projections.history.publication import published_rows
from ledger.projections.state.state import State
from ledger.projections.state.which_list import next_list
from ledger.rating.methods import method_of, reads_birth_years
from ledger.rating.period import edition_for_list
from ledger.rating.workings import OpeningRow
from ledger.rules.calendar import is_list_date
from ledger.rules.editions import Edition, Pool, parameters


def assumptions(state: State, pool: Pool, day: date, rows: Sequence[ListRow], now_published: bool) -> Decision:
    book, rated = state.book, [row for row in rows if row.rating]
    edition = edition_for_list(book, pool, day)
    if book.in_force(pool, day) and not is_list_date(book, pool, day):
        yield Caution(f"{day} is not a list date under the rules. The list is in force from that day.")
    coming = book.in_force(pool, next_list(state, pool) or day) or edition
    if not rated:
        yield _nobody_rated(pool, coming)
    under = [row.id for row in rated if (row.rating or 0) < coming.floor]
    compression_to_come = coming.compression_below and day < (coming.effective or day)
    if under and not compression_to_come and state.lists(pool)[-1].date == day:
        yield Caution(
            f"Players under the floor of {coming.floor} will leave the first computed list: {some(under)}. "
            "This does not apply if you import a later list."
        )
    if unborn := [row.id for row in rows if row.birth_year and row.birth_year > day.year]:
        yield Caution(f"The birth year is after the list's date for: {some(unborn)}.")
    register = state.players.many(row.id for row in rated) if reads_birth_years(book, pool) else {}
    without_birth_year = sum(not player.birth_year for player in register.values())
    figures = [
        OpeningRow(row.rating or 0, row.k, row.total_games, row.carried.joined if row.carried else None)
        for row in rated
    ]
    for count, assumed in method_of(edition).assumptions(edition, figures, without_birth_year):
        if count:
            yield Note(f"Assumed for {counted(count, 'player')}: {assumed}.")
    listed = published_rows(state, state.lists(pool)[-1]) if now_published else {}
    if other_k := [
        f"{r.id}: {listed[r.id].k}, not {r.k}"
        for r in rated
        if r.k and r.id in listed and listed[r.id].k not in (None, r.k)
    ]:
        yield Caution(
            f"The rules give another K than the file for {counted(len(other_k), 'player')} ({some(other_k)})."
        )


def _nobody_rated(pool: Pool, edition: Edition) -> Caution:
    """How the first players can get a rating."""
    rules, start = parameters(edition), f"Nobody has a {pool} rating on this list."
    if rules.get("starts_from_standard"):
        return Caution(f"{start} Players enter it with their standard rating.")
    if rules.get("nominal_rating") or rules.get("start_per_year"):
        return Caution(f"{start} Games between newcomers give the first ratings.")
    return Caution(f"{start} Under these rules, a first rating needs rated opponents.", cause="nobody-rated")
