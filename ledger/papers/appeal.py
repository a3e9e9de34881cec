"""The outcome of an appeal, as a letter. It names no player, and holds nothing from screening."""

from ledger.audit import Checkpoint
from ledger.disputes import latest_appeal
from ledger.errors import Refusal
from ledger.papers.render import paper
from ledger.projections.state.view import View
from ledger.tournaments import summary, what_comes_next


def appeal_letter(view: View, code: str, checkpoint: Checkpoint) -> bytes:
    tournament = view.state.tournament(code)
    appeal = latest_appeal(view, tournament)
    if appeal.outcome == "open":
        raise Refusal(f"The appeal for {tournament.code} is still open.", cause="appeal-still-open")
    about, prospect = summary(view, tournament), what_comes_next(view, tournament)
    return paper("appeal.html", checkpoint, appeal=appeal, tournament=about, outlook=prospect, today=view.today)
