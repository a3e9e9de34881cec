"""What stops the import of a list, because it would give someone a wrong K, a stranger's rating or none at all."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import Literal

from ledger.common.names import near, plainly_different, same
from ledger.common.text import counted, itemised, some
from ledger.errors import BadFile, Refusal
from ledger.formats.faults import quoted
from ledger.formats.lists.fide_download import pool_named
from ledger.formats.values import ListFile, ListRow
from ledger.office import Action, Caution
from ledger.players import erased_by_checksum, fit_of_birth_years, name_checksum
from ledger.projections.history.publication import published_table
from ledger.projections.state.as_of import survivors
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.rating.methods import method_of
from ledger.rating.period import edition_for_list
from ledger.rules.editions import Pool

ListQuestion = Literal["names", "removals"]
MOST_SHOWN = 10


def require_right_pool(filename: str, pool: Pool) -> None:
    """Standard is the default, so it may not have been meant."""
    if pool == "standard" and (named := pool_named(filename)) not in (None, pool):
        raise BadFile(f"{filename} is named like FIDE's {named} list.", cause="named-like-another-pool", named=named)


def require_meaning_of_games(state: State, pool: Pool, day: date, file: ListFile) -> None:
    """A column such as `Games` may hold totals or one period's games. It is asked about if it could decide a K."""
    edition = edition_for_list(state.book, pool, day)
    totals = ((row, row.possible_total) for row in file.rows if row.rating and row.possible_total is not None)
    if doubtful := [row for row, total in totals if method_of(edition).games_decide_k(edition, row.k, total)]:
        heading, first = quoted(file.headings["period_games"]), doubtful[0]
        raise BadFile(
            f"The column {heading} may hold all of a player's rated games so far, or only those of one period. That "
            f"decides the K of {counted(len(doubtful), 'player')}, such as the one on line {first.line}, who has "
            f"{first.possible_total}.",
            cause="games-column-in-doubt",
            heading=heading,
        )


def check_against_earlier_lists(
    action: Action, pool: Pool, rows: Sequence[ListRow], accept: Collection[ListQuestion]
) -> Iterator[Caution]:
    """Before the rows are registered, and with the ledger's ids in them."""
    if "names" not in accept and (found := list(strangers(action, rows))):
        heading = "Some ids in the file belong to other people in the register:"
        raise Refusal(itemised(heading, found, MOST_SHOWN), cause="ids-of-other-people")
    yield from _absent(action.state, pool, rows, accept)


def require_no_erased_name(view: View, rows: Sequence[ListRow]) -> None:
    """Under a new id, an erased player would be registered again, with the name."""
    if not (erased := erased_by_checksum(view)):
        return
    listed, aliases = {row.id for row in rows}, survivors(view.state)
    known = view.state.players.many(listed.union(*erased.values()))
    if found := [
        f"line {row.line}: {_who(row.name, row.birth_year)} may be player {id}"
        for row in rows
        if row.name and row.id not in known
        for id in sorted({aliases.get(one, one) for one in erased.get(name_checksum(row.name), ())} - listed)
        if id not in known or fit_of_birth_years(known[id].birth_year, row.birth_year) != "conflicts"
    ]:
        heading = "Some new players in the file may be those whose names were erased:"
        raise Refusal(itemised(heading, found, MOST_SHOWN), cause="erased-name-on-list")


def strangers(view: View, rows: Sequence[ListRow]) -> Iterator[str]:
    known = view.state.players.many(row.id for row in rows)
    names = view.names(known)
    for row in rows:
        name = names.get(row.id)
        if not name or not row.name or name == row.name:
            continue
        born = known[row.id].birth_year
        if fit := fit_of_birth_years(born, row.birth_year):
            is_stranger = fit == "conflicts" and not (same(name, row.name) or near(name, row.name))
        else:
            is_stranger = plainly_different(name, row.name)
        if is_stranger:
            yield f"line {row.line}: {_who(row.name, row.birth_year)} has the id {row.id} of {_who(name, born)}"


def _who(name: str, birth_year: int | None) -> str:
    return f"{name} (born {birth_year})" if birth_year else name


def _absent(state: State, pool: Pool, rows: Sequence[ListRow], accept: Collection[ListQuestion]) -> Iterator[Caution]:
    """Each import is the whole list, so a file of a few additions would leave all the others unrated."""
    if not (lists := state.lists(pool)):
        return
    aliases, before = survivors(state), published_table(state, lists[-1]).ids
    present = {aliases.get(row.id, row.id) for row in rows}
    absent = [id for id in before if aliases.get(id, id) not in present]
    lacks = (
        f"The file lacks {len(absent):,} of the {counted(len(before), 'player')} on the {pool} list of {lists[-1].date}"
    )
    if len(absent) * 2 > len(before) and "removals" not in accept:
        raise Refusal(f"{lacks}, and each import is the whole list.", cause="most-players-missing")
    if absent:
        yield Caution(f"{lacks}. They are now unrated: {some(absent)}.")
