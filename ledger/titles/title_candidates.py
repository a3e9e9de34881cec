"""What staff have yet to act on: titles that are earned, and norms that nobody has certified."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from ledger.common.progress import Progress, silent
from ledger.errors import Refusal
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import NOW, survivors
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.view import View
from ledger.rules.editions import Pool
from ledger.rules.titles import NORM_TITLES, SOLVING_TITLES
from ledger.titles.conditions import Condition, rating_condition
from ledger.titles.event import NormEvent
from ledger.titles.field import may_have_title_holders
from ledger.titles.progress import TitleProgress, Towards, progress_of, titles_open_to
from ledger.titles.reached import WITHIN_REACH, own_marks
from ledger.titles.record import on_record
from ledger.titles.solving import solving_norms
from ledger.titles.tournament import worth_telling
from ledger.titles.values import title_rules

RECENT_DAYS = 60


@dataclass(frozen=True)
class TitleCandidate:
    id: int
    name: str | None
    title: str
    kind: str
    complete: bool  # if not, the player has a norm and lacks what `missing` says
    rating: str | None  # where it was reached, or how near it is
    missing: list[str]


@dataclass(frozen=True)
class FoundNorm:
    id: int
    name: str | None
    title: str
    code: str
    end: date
    credited: int | None


def candidates(view: View, pool: Pool, since: date, progress: Progress = silent) -> list[TitleCandidate]:
    everyone = solvers_progress(view) if pool == "solving" else progress_of(view, _shortlist(view), since, progress)
    found = []
    for player in everyone:
        with_norms = {norm.title for norm in player.norms if not norm.revoked}
        for towards in player.goals:
            has_begun = towards.title in with_norms or towards.kind in ("direct", "solving")
            if towards.complete or has_begun:
                missing = [_in_words(condition) for condition in towards.conditions if not condition.met]
                about = player.id, player.name, towards.title, towards.kind, towards.complete
                found.append(TitleCandidate(*about, towards.conditions[0].so_far, missing))
    return sorted(found, key=lambda candidate: (not candidate.complete, candidate.id))


def _in_words(condition: Condition) -> str:
    with_figures = condition.so_far and condition.key != "rating"
    return f"{condition.what} ({condition.so_far})" if with_figures else condition.what


def _shortlist(view: View) -> set[int]:
    """Those who have come near a title's rating, or have anything on record."""
    state = view.state
    rules, history, aliases = title_rules(state.book, view.today), History(state, "standard", NOW), survivors(state)
    ladders = (*rules.rating_to_reach, *rules.national_titles, *rules.national_womens_titles)
    lowest = min(rating for _, rating in ladders) - WITHIN_REACH
    listed = history.rating_states(history.dates[-1]).as_dict() if history.dates else {}
    peaks = {id: peak for id, own in listed.items() if (peak := max(own.peak, own.rating or 0)) >= lowest}
    for row in state.fide_rows.all():
        peaks[row.player] = max(peaks.get(row.player, 0), row.rating or 0)
    near = set()
    for id, player in state.players.many(peaks).items():
        sought = titles_open_to(rules, player, [player.title] if player.title else [])
        if any(peaks[id] >= rating - WITHIN_REACH for rating in sought.values()):
            near.add(id)
    near |= {norm.entered.player for norm in state.norms.all()} | {story.player for story in state.title_stories.all()}
    return {id for id, player in state.players.many({aliases.get(id, id) for id in near}).items() if not player.erased}


def uncertified(
    view: View, tournaments: Collection[Tournament], player: int | None = None, progress: Progress = silent
) -> Iterator[FoundNorm]:
    """Members' norms that the reports show, and that would add to what is on record."""
    for done, tournament in enumerate(tournaments, 1):
        progress(done, len(tournaments))
        has_rules = view.state.book.title_rules(tournament.now.registration.start)
        if not (has_rules and may_have_title_holders(view.state, tournament)):
            continue
        with suppress(Refusal):  # it can give no norm
            event = NormEvent(view, tournament.code)
            for seat, entrant in enumerate(event.file.entrants):
                if entrant.id and player in (None, entrant.id):
                    yield from _uncertified_of(view, event, seat, entrant.id)


def recent_uncertified(view: View) -> list[FoundNorm]:
    """Judging every report of a year takes long, so older events count only if they were registered for norms."""
    events = [
        event
        for event in view.state.tournaments_ending_from(view.today - timedelta(365))
        if event.now.registration.norms or event.now.registration.end >= view.today - timedelta(RECENT_DAYS)
    ]
    return list(uncertified(view, events))


def _uncertified_of(view: View, event: NormEvent, seat: int, id: int) -> Iterator[FoundNorm]:
    code = event.tournament.code
    for verdict in (verdict for verdict in worth_telling(event, seat) if verdict.norm):
        entered = [norm.entered.norm for norm in on_record(view.state, [id], code)]
        serving = [norm for norm in entered if norm.title in NORM_TITLES[: NORM_TITLES.index(verdict.title) + 1]]
        if not any(norm.title == verdict.title or norm.credited >= (verdict.credited or 0) for norm in serving):
            yield FoundNorm(id, verdict.name, verdict.title, code, event.registration.end, verdict.credited)


def solvers_progress(view: View, player: int | None = None) -> Iterable[TitleProgress]:
    """Of one player, or of everyone with a norm. Solving titles are not on record, so a holder is among them."""
    state = view.state
    rules = title_rules(state.book, view.today)
    norms: dict[int, list[tuple[str, str]]] = {player: []} if player else {}
    for tournament in state.tournaments.all():
        about = tournament.now.registration
        if about.pool == "solving" and tournament.now.parts and state.book.title_rules(about.start):
            with suppress(Refusal):
                for verdict in solving_norms(view, tournament.code).norms:
                    if verdict.norm and verdict.id and player in (None, verdict.id):
                        norms.setdefault(verdict.id, []).append((verdict.title, tournament.code))
    marks, names = own_marks(state, "solving", dict.fromkeys(norms, ())), view.names(norms)
    for id, own in norms.items():
        towards = []
        for title in SOLVING_TITLES:
            codes, needed = [code for made, code in own if made == title], dict(rules.solving_norms)[title]
            what = f"{needed} norms" + ", one at a world or European championship, to confirm" * (title == "GM")
            conditions = [
                rating_condition(None, dict(rules.solving_rating)[title], marks[id]),
                Condition("norms", None, what, len(codes) >= needed, ", ".join(codes) or "none"),
            ]
            if codes or player:
                towards.append(Towards(title, "solving", all(condition.met for condition in conditions), conditions))
        yield TitleProgress(id, names.get(id), [], [], towards)
