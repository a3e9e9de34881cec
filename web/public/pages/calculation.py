"""A player's calculation for one list."""

import datetime
from dataclasses import dataclass

from ledger.explanations import CorrectedTournament, Explanation, corrected_tournaments, explain
from ledger.lists import find_list
from ledger.projections import IdKind, is_held, next_list
from ledger.rules import Pool
from web.public.pages.search import public_holders
from web.public.parameters import ListDate, PlayerId, Revision
from web.public.reader import Visit
from web.public.tournament_names import TournamentName, names_in, texts_of


@dataclass(frozen=True)
class Calculation(Explanation):
    revision: int | None  # None before the list is published
    revisions: int
    following_list: datetime.date | None
    is_held: bool
    corrected_tournaments: list[CorrectedTournament]
    tournament_names: list[TournamentName]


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
    texts = [*texts_of(reached), *(step.what for step in found.steps)]
    texts += [code for reissue in found.reissues for code in reissue.added]
    texts += [result.code or "" for result in found.newcomer.results] if found.newcomer else []
    latest = 0 if found.kind == "preview" else find_list(state, pool, date).revision
    following = next((p.date for p in state.lists(pool) if p.date > date), next_list(state, pool))
    return Calculation(
        **vars(found),
        revision=(revision or latest) if latest else None,
        revisions=latest,
        following_list=following if latest else None,
        is_held=is_held(state, pool, date),
        corrected_tournaments=behind,
        tournament_names=names_in(visit.view, texts),
    )
