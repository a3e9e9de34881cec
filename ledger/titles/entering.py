"""Putting norms on record, and taking them off. Only a chairman may."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from ledger.common.text import clean, counted, itemised, listed
from ledger.errors import NotFound, Refusal
from ledger.events.titles import EventKind, Exemption, Norm, NormCertified, NormRecorded, NormRevoked
from ledger.office import Action, Caution, Decision, Note, require_between, require_day
from ledger.projections.state.register import IdKind, PlayerKey, survivor
from ledger.projections.state.titles import is_womens
from ledger.rules.titles import NormTitle
from ledger.titles.circumstances import rounds_by_day
from ledger.titles.event import NormEvent
from ledger.titles.record import on_record
from ledger.titles.tournament import PlayerVerdict, seat_of, verdict_on
from ledger.titles.values import title_rules


def made(event: NormEvent, seat: int, title: NormTitle) -> PlayerVerdict:
    """The verdict, which must be a norm."""
    code, verdict = event.tournament.code, verdict_on(event, seat, title)
    if event.obstacles:
        raise Refusal(f"{code} can give no norm. {' '.join(event.obstacles)}")
    if is_womens(title) and not event.field.is_woman(seat):
        raise Refusal(f"{title} is a women's title, and {verdict.name} is not on record as a woman.")
    if not any(player.rating for player in event.players):
        raise Refusal(f"No player in {code} has a FIDE rating on record.", cause="no-fide-rating")
    if not verdict.norm:
        why = f"it needed {listed(verdict.lacking)}" if verdict.lacking else "the event is not over"
        raise Refusal(f"{verdict.name} has no {title} norm in {code}: {why}.", cause="no-norm", code=code)
    return verdict


def certify(
    action: Action,
    code: str,
    number: PlayerKey,
    title: NormTitle,
    *,
    exemption: Exemption | None = None,
    kind: EventKind | None = None,
    single_round_days: bool = False,
    open_event: bool = False,
    reason: str | None = None,
    ids: IdKind | None = None,
) -> Decision:
    """The keywords state what the crosstable cannot show."""
    player, event = survivor(action.state, number, ids).id, NormEvent(action, code, exemption, kind)
    code, registration = event.tournament.code, event.registration
    if (seat := seat_of(event, player)) is None:
        raise NotFound(f"Player {player} is not in the report of {code}.")
    if action.on < (reported := event.tournament.now.reported_through or registration.end):
        raise Refusal(f"The games of {code} run to {reported}, so a norm cannot be certified on {action.on}.")
    for earlier in on_record(action.state, [player], code):
        if earlier.entered.norm.title == title and not earlier.revoked:
            yield Note(f"That norm is already on record, as entry {earlier.seq}. Nothing changed.")
            return
    verdict, days = made(event, seat, title), list(rounds_by_day(event.file).values())
    if single_round_days and days and days.count(1) < event.rules.single_round_days:
        raise Refusal(f"The report of {code} shows a single round on only {counted(days.count(1), 'day')}.")
    norm = Norm(
        title=title,
        tournament=registration.name,
        start=registration.start,
        end=registration.end,
        credited=verdict.credited or 0,
        one_game_short=verdict.one_game_short,
        needs_exemption=bool(verdict.exemption),
        single_round_days=single_round_days or days.count(1) >= event.rules.single_round_days,
        open_event=open_event or event.is_open or kind == "world-cup",
    )
    yield NormCertified(
        player=player,
        norm=norm,
        reason=action.optional_reason(reason),
        code=code,
        games=verdict.games,
        score=Decimal(verdict.score),
        average=verdict.average or 0,
        performance=verdict.performance or 0,
        exemption=exemption,
        kind=kind,
    )
    yield Note(f"Certified the {title} norm of {norm.credited} games for {verdict.name}, as entry {action.state.head}.")
    yield from map(Note, verdict.remarks)
    yield Note(itemised("It rests on what the ledger cannot see:", list(event.to_confirm())))
    if title in ("GM", "WGM") and not days and not single_round_days:
        yield Caution("The report has no dates, so 1.1.3a is not met.", cause="norm-without-dates")


def record_norm(
    action: Action, number: PlayerKey, stated: Mapping[str, Any], reason: str | None = None, ids: IdKind | None = None
) -> Decision:
    """A norm earned elsewhere, on the word of its certificate. `stated` has the fields of a `Norm`."""
    player = survivor(action.state, number, ids)
    norm = Norm(**{**stated, "tournament": clean(stated["tournament"], "tournament's name")})
    require_day(norm.start, "first day")
    if not norm.start <= norm.end <= action.on:
        raise Refusal(f"The event must end between its first day, {norm.start}, and the entry's date, {action.on}.")
    rules = title_rules(action.state.book, norm.start)
    require_between(norm.credited, rules.team_games, rules.title_games, "number of games")
    if is_womens(norm.title) and player.sex == "M":
        raise Refusal(f"{norm.title} is a women's title, and player {player.id} is registered as a man.")
    for earlier in (earlier for earlier in on_record(action.state, [player.id]) if not earlier.revoked):
        same = earlier.entered.norm
        if same == norm:
            yield Note(f"That norm is already on record, as entry {earlier.seq}. Nothing changed.")
            return
        if (same.title, same.start, same.end) == (norm.title, norm.start, norm.end):
            raise Refusal(
                f"Entry {earlier.seq} has the {same.title} norm of those days. To replace it, revoke it first."
            )
    if norm.credited > rules.most_games_credited:
        yield Caution(
            f"By the rule book a norm counts for at most {rules.most_games_credited} games.",
            cause="too-many-games-credited",
        )
    yield NormRecorded(player=player.id, norm=norm, reason=action.optional_reason(reason))
    yield Note(
        f"Recorded the {norm.title} norm of {norm.credited} games for player {player.id}, as entry {action.state.head}."
    )


def revoke_norm(action: Action, seq: int, reason: str) -> Decision:
    norm = action.state.norms.get(seq)
    if norm is None:
        raise NotFound(f"Entry {seq} put no norm on record.", cause="unknown-norm")
    if norm.revoked:
        yield Note(f"That norm was revoked on {norm.revoked}. Nothing changed.")
        return
    if action.on < norm.on:
        raise Refusal(f"The norm went on record on {norm.on}, and cannot be revoked before that.")
    yield NormRevoked(player=norm.entered.player, event=seq, reason=action.reason(reason))
    yield Note(f"Revoked the {norm.entered.norm.title} norm of player {norm.entered.player}.")
