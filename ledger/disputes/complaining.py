"""A player's complaint about a result or a rating. It changes no rating: a correction is an entry of its own."""

from collections.abc import Sequence
from datetime import date

from ledger.disputes.complaint_record import numbered
from ledger.errors import Refusal
from ledger.events.petitions import ComplaintDecided, ComplaintLodged
from ledger.office import Action, Decision, Exhibit, Note, on_record
from ledger.rules.editions import Pool


def lodge_complaint(
    action: Action,
    player: int,
    reason: str,
    about: str | tuple[Pool, date],
    exhibits: Sequence[Exhibit] = (),
) -> Decision:
    """`about` is a tournament's code, or a list."""
    if isinstance(about, str):
        tournament = action.state.tournament(about)
        code, pool, list_date = tournament.code, tournament.now.registration.pool, None
    else:
        code, (pool, list_date) = None, about
    number = len(action.state.complaints.all()) + 1
    yield ComplaintLodged(
        number=number,
        player=player,
        reason=action.reason(reason),
        evidence=on_record(action, exhibits),
        code=code,
        pool=pool,
        list_date=list_date,
    )
    who = action.names([player]).get(player, "a player")
    yield Note(f"Lodged complaint {number}, from {who} ({player}), about {code or f'the {pool} list of {list_date}'}.")


def decide_complaint(
    action: Action, number: int, uphold: bool, reason: str, exhibits: Sequence[Exhibit] = ()
) -> Decision:
    complaint = numbered(action.state, number)
    if decided := complaint.decided:
        raise Refusal(f"{decided.by} decided complaint {number} on {decided.on}. To look at it again, lodge a new one.")
    if action.on < complaint.lodged.on:
        raise Refusal(f"Complaint {number} was lodged on {complaint.lodged.on}.", cause="dated-before-the-request")
    yield ComplaintDecided(
        number=number,
        player=complaint.about.player,
        reason=action.reason(reason),
        evidence=on_record(action, exhibits),
        upheld=uphold,
    )
    if uphold:
        yield Note(f"Upheld complaint {number}. That moves no rating.", cause="complaint-upheld")
    else:
        yield Note(f"Dismissed complaint {number}.")
