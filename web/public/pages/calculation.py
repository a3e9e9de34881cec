"""A player's calculation for one list."""

import datetime
from dataclasses import dataclass

from ledger.explanations import CorrectedTournament, Explanation, corrected_tournaments, explain
from ledger.lists import find_list
from ledger.projections import IdKind, next_list
from ledger.rules import Pool
from web.public.pages.search import public_holders
from web.public.parameters import ListDate, PlayerId, Revision
from web.public.reader import Visit


@dataclass(frozen=True)
class Calculation(Explanation):
    revision: int | None  # None before the list is published
    revisions: int
    following_list: datetime.date | None
    corrected_tournaments: list[CorrectedTournament]


def calculation(
    visit: Visit,
    id: PlayerId,
    date: ListDate,
    pool: Pool = "standard",
    revision: Revision = None,
    corrected: bool = False,
    ids: IdKind | None = None,
) -> Calculation:
    """Every step from the previous list to this one, which may be the next."""
    state = visit.view.state
    own = public_holders(visit, id, ids)[0]
    found = explain(visit.view, own, pool, date, revision=revision, corrected=corrected, kind="ledger")
    reached = [*found.corrections, *(cause for reissue in found.reissues for cause in reissue.corrections)]
    behind = corrected_tournaments(visit.view, reached)
    if found.kind == "preview":
        return Calculation(**vars(found), revision=None, revisions=0, following_list=None, corrected_tournaments=behind)
    latest = find_list(state, pool, date).revision
    following = next((p.date for p in state.lists(pool) if p.date > date), next_list(state, pool))
    return Calculation(
        **vars(found),
        revision=revision or latest,
        revisions=latest,
        following_list=following,
        corrected_tournaments=behind,
    )
