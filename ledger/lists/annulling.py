"""Taking back the last lists of a pool, when a wrong clock or a half-entered history has sent them out."""

from collections.abc import Iterator, Sequence
from datetime import date

from ledger.common.text import counted, some
from ledger.errors import NotFound, Refusal
from ledger.events.lists import ListAnnulled
from ledger.office import Action, Caution, Decision, Note
from ledger.projections.history.affected import readers_after
from ledger.projections.state.records import Publication
from ledger.projections.state.state import State
from ledger.rules.editions import Pool


def annul(action: Action, pool: Pool, first: date, reason: str) -> Decision:
    state = action.state
    state.storage.prove()
    lists = _lists_from(state, pool, first)
    for publication in reversed(lists):
        _require_annullable(action, publication)
    _require_unread(state, pool, first)
    codes = sorted({code for publication in lists for code in _codes_rated(state, publication)})
    holds = [hold for hold in state.holds.all() if hold.pool == pool and hold.list_date >= first]
    yield ListAnnulled(pool=pool, date=first, reason=action.reason(reason))
    yield Note(f"Annulled {counted(len(lists), f'{pool} list')}, from that of {first}, which is the next list again.")
    if codes:
        yield Note(f"To be rated again: {some(codes, 20, ', ')}.")
    yield from (Caution(f"The hold on the {pool} list of {hold.list_date} has ended.") for hold in holds)
    yield from _what_is_left(action, pool, first)


def _lists_from(state: State, pool: Pool, first: date) -> list[Publication]:
    lists = [publication for publication in state.lists(pool) if publication.date >= first]
    if not lists or lists[0].date != first:
        following = f" The first after that day is that of {lists[0].date}." if lists else ""
        raise NotFound(f"No {pool} list of {first} stands.{following}", cause="unknown-list")
    return lists


def _require_annullable(action: Action, publication: Publication) -> None:
    title = f"The {publication.pool} list of {publication.date}"
    if publication.imported:
        raise Refusal(f"{title} is an opening list.", cause="annulling-an-opening-list")
    if publication.date <= action.today and (codes := _codes_rated(action.state, publication)):
        raise Refusal(
            f"{title} rated {some(codes)}, and its date has come, so it stands, and so do those before it.",
            cause="list-stands",
        )


def _require_unread(state: State, pool: Pool, first: date) -> None:
    """A rapid or blitz tournament may have been rated from a standard list that is to go."""
    for reader in readers_after(state, pool, first):
        if _codes_rated(state, reader):
            raise Refusal(
                f"The {reader.pool} list of {reader.date} rated tournaments that may rest on these lists.",
                cause="list-was-read",
                pool=reader.pool,
                date=reader.date,
            )


def _what_is_left(action: Action, pool: Pool, first: date) -> Iterator[Caution]:
    state = action.state
    for other in state.pools_in_use():
        if ahead := [p.date for p in state.lists(other) if p.date > action.today and not p.imported]:
            yield Caution(
                f"Still dated after today: {counted(len(ahead), f'{other} list')}.",
                cause="other-lists-ahead",
                pool=other,
                date=ahead[0],
            )
    if state.charter.scheduler_enabled and first <= action.today:
        yield Caution(
            f"A running scheduler publishes the {pool} list of {first} again at once.", cause="published-again-at-once"
        )


def _codes_rated(state: State, publication: Publication) -> Sequence[str]:
    return sorted({report.code for report in state.periods.get(publication.seq) or ()})
