"""What an import assumed where the file is silent, and what in it looks odd."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from ledger.common.text import counted, some
from ledger.formats.values import ListRow
from ledger.office import Caution, Decision, Note
from ledger.projections.history.publication import published_rows
from ledger.projections.state.state import State
from ledger.projections.state.which_list import next_list
from ledger.rules.calendar import is_list_date
from ledger.rules.editions import FideEdition, Pool


def assumptions(state: State, pool: Pool, day: date, rows: Sequence[ListRow], now_published: bool) -> Decision:
    book, rated = state.book, [row for row in rows if row.rating]
    edition = book.in_force(pool, day) or book.editions(pool)[0]
    if book.in_force(pool, day) and not is_list_date(book, pool, day):
        yield Caution(f"{day} is not a list date under the rules. The list is in force from that day.")
    coming = book.in_force(pool, next_list(state, pool) or day) or edition
    under = [row.id for row in rated if (row.rating or 0) < coming.floor]
    compression_to_come = coming.compression_below and day < (coming.effective or day)
    if under and not compression_to_come and state.lists(pool)[-1].date == day:
        yield Caution(f"Players under the floor of {coming.floor} will leave the first computed list: {some(under)}.")
    if unborn := [row.id for row in rows if row.birth_year and row.birth_year > day.year]:
        yield Caution(f"The birth year is after the list's date for: {some(unborn)}.")
    if not isinstance(edition, FideEdition):
        return
    without_games = Counter(row.k == edition.k_newcomer for row in rated if row.total_games is None)
    register = state.players.many(row.id for row in rated) if book.knows_juniors(pool) else {}
    without_birth_year = sum(not player.birth_year for player in register.values())
    top = sum(row.k == edition.k_top or (row.rating or 0) >= edition.top_rating for row in rated)
    for count, assumed in (
        (without_games[False], "established, since the column total_games gives nothing"),
        (
            without_games[True],
            f"{edition.first_rating_games} games so far, since K is {edition.k_newcomer} and no total is given",
        ),
        (without_birth_year, "an adult's K, since no birth year is known"),
        (top, f"{edition.top_rating} has been published, since the rating reaches it or K is {edition.k_top}"),
    ):
        if count:
            yield Note(f"Assumed for {counted(count, 'player')}: {assumed}.")
    listed = published_rows(state, state.lists(pool)[-1]) if now_published else {}
    if other_k := [
        f"{r.id}: {listed[r.id].k}, not {r.k}" for r in rated if r.k and r.id in listed and listed[r.id].k != r.k
    ]:
        yield Caution(
            f"The rules give another K than the file for {counted(len(other_k), 'player')} ({some(other_k)})."
        )
