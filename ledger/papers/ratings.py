"""The certificate of a player's ratings, peaks and titles, from the lists as they were published."""

from dataclasses import dataclass
from datetime import date

from ledger.audit import Checkpoint
from ledger.errors import Refusal
from ledger.lists import HistoryLine, rating_history
from ledger.overview import PlayerDetails, PoolRating, player_details
from ledger.papers.norms import TITLE_NAMES
from ledger.papers.render import paper
from ledger.projections.state.register import IdKind, PlayerKey
from ledger.projections.state.view import View
from ledger.titles import HeldTitle, NormLine, norm_lines, on_record, titles_of, with_fides


@dataclass(frozen=True)
class RatingCertificate:
    today: date
    player: PlayerDetails
    pools: list[tuple[PoolRating, HistoryLine | None]]  # each with the first list that had the highest full rating
    titles: list[HeldTitle]
    norms: list[NormLine]


def rating_certificate(view: View, number: PlayerKey, kind: IdKind | None = None) -> RatingCertificate:
    player = player_details(view, number, kind=kind)
    if not player.name:
        raise Refusal(f"Player {player.id} has no name on record, so there is nobody to certify.")
    pools = []
    for now in player.ratings:
        full = [line for line in rating_history(view, player.id, now.pool) if line.status in ("active", "inactive")]
        if full or now.rating:
            pools.append((now, max(full, key=lambda line: line.rating or 0, default=None)))
    norms = [norm for norm in norm_lines(view, on_record(view.state, [player.id])) if not norm.revoked]
    holder = with_fides(view.state, titles_of(view.state, [player.id]))[player.id]
    return RatingCertificate(view.today, player, pools, holder.shown(), norms)


def rating_paper(certificate: RatingCertificate, checkpoint: Checkpoint) -> bytes:
    return paper("rating_certificate.html", checkpoint, **vars(certificate), names=TITLE_NAMES)
