"""The certificate of a norm, with the content of FIDE's form IT1."""

from dataclasses import dataclass

from ledger import titles
from ledger.audit import Checkpoint
from ledger.common.text import counted
from ledger.errors import Refusal
from ledger.events.titles import EventKind, Exemption, NormCertified
from ledger.messages import Message
from ledger.papers.render import paper
from ledger.players import private_seats
from ledger.projections.state.titles import NormOnRecord, highest
from ledger.projections.state.view import View
from ledger.rules.titles import FIDE_TITLES, NormTitle
from ledger.titles import FIDES_FLAG, NormEvent, PlayerVerdict, doubt, made, on_record, score, seat_named

TITLE_NAMES = {
    "GM": "Grandmaster",
    "IM": "International Master",
    "FM": "FIDE Master",
    "CM": "Candidate Master",
    "WGM": "Woman Grandmaster",
    "WIM": "Woman International Master",
    "WFM": "Woman FIDE Master",
    "WCM": "Woman Candidate Master",
}


@dataclass(frozen=True)
class NormCertificate:
    event: NormEvent
    verdict: PlayerVerdict
    fide_id: int | None
    opponents_ids: list[int | None]  # FIDE's, one for each round
    withheld: list[bool]  # likewise, whether the paper hides who the opponent is
    counts: dict[str, int]  # of the opponents in the games that count
    by_title: dict[str, int]
    on_record: NormOnRecord | None
    doubts: list[str]


def norm_certificate(
    view: View,
    code: str,
    who: str,
    title: NormTitle,
    exemption: Exemption | None,
    kind: EventKind | None,
    *,
    public: bool = True,
) -> NormCertificate:
    """A certified norm is judged as it was then, with what staff stated. `public` withholds private opponents."""
    event = NormEvent(view, code, exemption, kind)
    seat = seat_named(view, event, who)
    own = on_record(view.state, [event.file.entrants[seat].id or 0], event.tournament.code)
    own = [norm for norm in own if norm.entered.norm.title == title]
    certified = own[-1] if own else None
    if certified and certified.revoked:
        raise Refusal(f"That norm was revoked on {certified.revoked}, so it has no certificate.")
    if certified and (why := doubt(view, certified)):
        raise Refusal("That norm is in doubt, so it has no certificate. ", why)
    if certified and isinstance(stated := certified.entered, NormCertified):
        event = NormEvent(view, code, stated.exemption, stated.kind)
    verdict, attempt = made(event, seat, title), event.attempt(seat, title)
    rounds = zip(attempt.rounds, verdict.rounds, strict=True)
    opponents = [round.opponent for round, line in rounds if round.opponent and not line.left_out]
    federations = [opponent.federation for opponent in opponents if opponent.federation not in (None, FIDES_FLAG)]
    counts = {
        "Federations": len(set(federations)),
        "Not of the player's federation": sum(federation != verdict.federation for federation in federations),
        "Of the host federation": sum(federation == event.file.host for federation in federations),
        "Rated": sum(bool(opponent.rating) for opponent in opponents),
        "Titled": sum(bool(opponent.titles & titles.TITLE_HOLDERS) for opponent in opponents),
    }
    held = [highest(opponent.titles) for opponent in opponents]
    fide_ids: dict[object, int | None] = {other: event.field.fide_id(other) for other in range(len(event.players))}
    private = private_seats(view, event.file.entrants, list(fide_ids.values())) if public else set()
    met = [round.opponent and round.opponent.key for round in attempt.rounds]
    doubts = list(event.field.doubts())
    if unnamed := private.intersection(met):
        left_out = f"The certificate does not name {counted(len(unnamed), 'private opponent')}. FIDE needs every name."
        doubts.append(Message(left_out, cause="fide-needs-names"))
    return NormCertificate(
        event=event,
        verdict=verdict,
        fide_id=fide_ids[seat],
        opponents_ids=[fide_ids.get(other) for other in met],
        withheld=[other in private for other in met],
        counts=counts,
        by_title={one: held.count(one) for one in FIDE_TITLES if one in titles.TITLE_HOLDERS},
        on_record=certified,
        doubts=doubts,
    )


def norm_paper(certificate: NormCertificate, checkpoint: Checkpoint) -> bytes:
    return paper("norm_certificate.html", checkpoint, **vars(certificate), names=TITLE_NAMES, score=score)
