"""Norms on a tournament's page, and titles, norms and progress on a player's."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from ledger.errors import NotFound, Refusal
from ledger.players import withheld
from ledger.projections import View
from ledger.reports import own_games
from ledger.titles import (
    Condition,
    HeldTitle,
    NormLine,
    PlayerVerdict,
    Towards,
    headline,
    needs,
    norm_lines,
    on_record,
    progress_of,
    titles_of,
    tournament_norms,
    uncertified,
)

NEAR = 100  # a title is shown as a goal from this many points under its rating, or from the first norm
FEWEST_GAMES = 6  # no norm has fewer, so a shorter event is not searched for one


@dataclass(frozen=True)
class EventNorm:
    id: int
    name: str | None
    title: str
    status: str  # "certified", "under review", "made" or "within reach"
    text: str


@dataclass(frozen=True)
class OwnNorm:
    title: str
    code: str | None
    tournament: str
    end: date
    credited: int
    under_review: bool
    certified: bool = True  # or recorded from elsewhere


@dataclass(frozen=True)
class PlayerTitles:
    held: list[HeldTitle]
    norms: list[OwnNorm]
    progress: list[Towards]


def event_norms(view: View, code: str) -> list[EventNorm]:
    """Of public members alone: a norm tells a player's sex and titles, and a guest's are private."""
    recorded = norm_lines(view, on_record(view.state, code=code))
    verdicts: list[PlayerVerdict] = []
    with suppress(Refusal, NotFound):  # it can give no norm, or the rule book has no titles
        verdicts = tournament_norms(view, code).norms
    found = {(v.id, v.title): _found(v.id, v) for v in verdicts if v.id and (v.norm or v.outlook)}
    for norm in recorded:
        worked_out = found.pop((norm.id, norm.title), None)
        if not norm.revoked:
            found[norm.id, norm.title] = _certified(norm, worked_out)
    hidden = withheld(view.state, {norm.id for norm in found.values()})
    return sorted((n for n in found.values() if n.id not in hidden), key=lambda norm: norm.status != "certified")


def _found(id: int, verdict: PlayerVerdict) -> EventNorm:
    text = " ".join([headline(verdict), *needs(verdict)[:1]])
    return EventNorm(id, verdict.name, verdict.title, "made" if verdict.norm else "within reach", text)


def _certified(norm: NormLine, worked_out: EventNorm | None) -> EventNorm:
    is_borne_out = worked_out and worked_out.status == "made" and not norm.in_doubt
    text = worked_out.text if worked_out and is_borne_out else f"{norm.title} norm, counting for {norm.credited} games."
    return EventNorm(norm.id, norm.name, norm.title, "under review" if norm.in_doubt else "certified", text)


def player_titles(view: View, player: int) -> PlayerTitles:
    """Mid-period ratings are looked for in the last year of lists, as `title candidates` does."""
    state = view.state
    if not state.book.title_rules(view.today):
        return PlayerTitles(titles_of(state, [player])[player].shown(), [], [])
    latest = max((publication.date for publication in state.lists("standard")), default=view.today)
    (found,) = progress_of(view, [player], latest - timedelta(365))
    recorded = [n for n in found.norms if not n.revoked]
    norms = [OwnNorm(n.title, n.code, n.tournament, n.end, n.credited, bool(n.in_doubt)) for n in recorded]
    norms += _not_yet_certified(view, player)
    with_norms = {norm.title for norm in norms}
    return PlayerTitles(
        held=found.titles,
        norms=norms,
        progress=[goal for goal in found.goals if goal.title in with_norms or _is_near(goal.conditions[0])],
    )


def _not_yet_certified(view: View, player: int) -> list[OwnNorm]:
    games = Counter(game.code for game in own_games(view, player, "standard"))
    searched = view.state.tournaments_coded(code for code in games if games[code] >= FEWEST_GAMES)
    names = {tournament.code: tournament.now.registration.name for tournament in searched}
    return [
        OwnNorm(n.title, n.code, names[n.code], n.end, n.credited or 0, under_review=False, certified=False)
        for n in sorted(uncertified(view, searched, player), key=lambda norm: norm.end)
    ]


def _is_near(rating: Condition) -> bool:
    return rating.short is not None and rating.short <= NEAR
