"""Norms on record, each checked against its report as that now stands."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from ledger.common.text import listed
from ledger.errors import LedgerError
from ledger.events.base import Entry
from ledger.events.titles import NormCertified
from ledger.messages import Message
from ledger.projections.state.as_of import survivors
from ledger.projections.state.state import State
from ledger.projections.state.titles import NormOnRecord
from ledger.projections.state.view import View
from ledger.titles.event import NormEvent
from ledger.titles.tournament import seat_of, verdict_on


@dataclass(frozen=True)
class NormLine:
    event: int  # its number in the log, by which `norm revoke` knows it
    id: int
    name: str | None
    title: str
    code: str | None  # None if it was earned elsewhere
    tournament: str
    start: date
    end: date
    credited: int
    one_game_short: bool
    needs_exemption: bool
    single_round_days: bool
    open_event: bool
    on: date
    revoked: date | None
    in_doubt: str | None  # why the report no longer bears it out


def on_record(state: State, players: Collection[int] | None = None, code: str | None = None) -> list[NormOnRecord]:
    """Revoked ones too. `players` are ids that survive any merge."""
    aliases = survivors(state)
    return [
        norm
        for norm in state.norms.all()
        if (players is None or aliases.get(norm.entered.player, norm.entered.player) in players)
        and code in (None, code_of(norm))
    ]


def code_of(norm: NormOnRecord) -> str | None:
    return norm.entered.code if isinstance(norm.entered, NormCertified) else None


def norm_lines(view: View, norms: Iterable[NormOnRecord]) -> list[NormLine]:
    aliases, lines = survivors(view.state), []
    for norm in norms:
        id = aliases.get(norm.entered.player, norm.entered.player)
        lines.append(
            NormLine(
                event=norm.seq,
                id=id,
                name=view.names([id]).get(id),
                code=code_of(norm),
                on=norm.on,
                revoked=norm.revoked,
                in_doubt=None if norm.revoked else doubt(view, norm),
                **vars(norm.entered.norm),
            )
        )
    return lines


def doubt(view: View, norm: NormOnRecord) -> str | None:
    certified = norm.entered
    if not isinstance(certified, NormCertified):
        return None
    try:
        event = NormEvent(view, certified.code, certified.exemption, certified.kind)
        seat = seat_of(event, survivors(view.state).get(certified.player, certified.player))
        verdict = None if seat is None else verdict_on(event, seat, certified.norm.title)
    except LedgerError as error:
        return str(error)
    if event.obstacles:
        return " ".join(event.obstacles)
    if verdict is None:
        return "The player is no longer in the report."
    if not verdict.norm:
        return f"As the report now stands, it needs {listed(verdict.lacking or ['the games that are not reported'])}."
    if (verdict.credited or 0) < certified.norm.credited:
        return f"As the report now stands, it counts for {verdict.credited} games, not {certified.norm.credited}."
    return None


def undone_by(view: View, entries: Iterable[Entry]) -> Iterator[str]:
    """Warnings for whoever has just changed a tournament in which norms are certified, or taken FIDE's list."""
    events = [entry.event for entry in entries if not entry.event.TYPE.startswith("norm.")]
    codes = {code for event in events if (code := getattr(event, "code", None))}
    all_of_them = any(event.TYPE in ("fide_list.noted", "rules.adopted") for event in events)
    for norm in view.state.norms.all() if codes or all_of_them else ():
        if not norm.revoked and (all_of_them or code_of(norm) in codes) and (why := doubt(view, norm)):
            yield Message(
                f"The {norm.entered.norm.title} norm of player {norm.entered.player} in {code_of(norm)} is in doubt. ",
                why,
                " It stays on record, marked as in doubt, until it is revoked.",
                cause="norm-in-doubt",
                norm=norm.seq,
            )
