"""Awarding and revoking titles. FIDE confers its own, so for those the ledger records the day and warns of gaps."""

from datetime import date

from ledger.common.text import listed
from ledger.errors import Refusal
from ledger.events.titles import TitleAwarded, TitleRevoked
from ledger.office import Action, Caution, Decision, Note, require_day
from ledger.projections.state.records import Player
from ledger.projections.state.register import IdKind, PlayerKey, survivor
from ledger.projections.state.titles import TitleStep, is_womens, titles_on
from ledger.projections.state.view import View
from ledger.rules.titles import FIDE_TITLES
from ledger.titles.held import titles_of
from ledger.titles.progress import direct_rating, marks_for_fide, progress_of
from ledger.titles.reached import own_marks
from ledger.titles.values import title_rules


def award(
    action: Action,
    number: PlayerKey,
    title: str,
    since: date | None = None,
    *,
    direct: bool = False,
    unconditional: bool = False,
    reason: str | None = None,
    ids: IdKind | None = None,
) -> Decision:
    """A `direct` title is conditional until its rating is reached, unless staff state that it is `unconditional`."""
    player, title, since = survivor(action.state, number, ids), title.strip().upper(), _day(action, since)
    _require_open_to(action, player, title, direct)
    steps = action.state.title_steps(player)
    then, now = titles_on(steps, since), titles_on(steps)
    if title in now.held and title in then.held and then.held[title].how != "entered":
        yield Note(f"Player {player.id} has held the {title} title since {then.held[title].since}. Nothing changed.")
        return
    direct = direct or title in now.conditional
    lacking = _rating_lacking(action, player, title) if direct and not unconditional else None
    if lacking and title in now.conditional:
        raise Refusal(f"The title is still conditional: {lacking}.", cause="title-still-conditional")
    if not direct:
        yield from _gaps(action, player, title)
    step = TitleStep(0, since, "conditional" if lacking else "awarded", title)
    printed = titles_on((*steps, step)).printed
    yield TitleAwarded(
        player=player.id,
        title=title,
        since=since,
        printed=printed,
        reason=action.optional_reason(reason),
        direct=direct,
        conditional=bool(lacking),
    )
    if lacking:
        yield Note(f"The {title} title of player {player.id} is conditional: {lacking}.", cause="title-conditional")
        return
    yield Note(f"Player {player.id} holds the {title} title from {since}.")
    if printed != player.title:
        yield Note(f"Lists dated from that day on show {printed}. Earlier ones stay as they are.")


def revoke_title(
    action: Action, number: PlayerKey, title: str, reason: str, since: date | None = None, ids: IdKind | None = None
) -> Decision:
    player, title, since = survivor(action.state, number, ids), title.strip().upper(), _day(action, since)
    holder = titles_of(action.state, [player.id])[player.id]
    if title not in (held := [own.title for own in holder.shown()]):
        raise Refusal(f"Player {player.id} holds {listed(held) if held else 'no title'}, so {title} cannot be revoked.")
    for id, steps in holder.steps.items():
        if title in (now := titles_on(steps)).held or title in now.conditional:
            printed = titles_on((*steps, TitleStep(0, since, "revoked", title))).printed
            yield TitleRevoked(player=id, title=title, since=since, printed=printed, reason=action.reason(reason))
    yield Note(f"Player {player.id} no longer holds the {title} title, from {since}. Earlier lists stay as they are.")


def known_titles(view: View) -> list[str]:
    rules = title_rules(view.state.book, view.today)
    return [*FIDE_TITLES, *dict(rules.national_titles), *dict(rules.national_womens_titles)]


def _day(action: Action, since: date | None) -> date:
    require_day(since, "title's date")
    if since and since > action.on:
        raise Refusal(f"The title's date, {since}, is after the entry's own, {action.on}.")
    return since or action.on


def _require_open_to(action: Action, player: Player, title: str, direct: bool) -> None:
    womens = dict(title_rules(action.state.book, action.today).national_womens_titles)
    if title not in (known := known_titles(action)):
        raise Refusal(f"{title[:20]!r} is not a title of the rule book, which has {listed(known)}.")
    if (is_womens(title) or title in womens) and player.sex == "M":
        raise Refusal(f"{title} is a women's title, and player {player.id} is registered as a man.")
    if direct and title not in FIDE_TITLES:
        raise Refusal("Only FIDE's titles are direct.", cause="not-a-direct-title", title=title)


def _rating_lacking(action: Action, player: Player, title: str) -> str | None:
    state, rules = action.state, title_rules(action.state.book, action.today)
    needed = dict(rules.direct_title_rating)[title]
    marks = marks_for_fide(state, player, own_marks(state, "standard", {player.id: [needed]})[player.id])
    condition = direct_rating(state, rules, title, [mark for mark in marks if mark.source != "pending"])
    return None if condition.met else f"it needs a rating of {needed} ({condition.so_far})"


def _gaps(action: Action, player: Player, title: str) -> Decision:
    (found,) = progress_of(action, [player.id])
    conditions = [condition for towards in found.progress if towards.title == title for condition in towards.conditions]
    if missing := [condition.what[0].lower() + condition.what[1:] for condition in conditions if not condition.met]:
        yield Caution(f"The ledger does not show {listed(missing)}.", cause="conditions-not-shown", player=player.id)
