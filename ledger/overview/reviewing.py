"""What to look at before the next lists are published, worst first. It decides and records nothing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, get_args

from cachetools import cached

from ledger.common.progress import Progress, silent
from ledger.common.text import counted
from ledger.events.base import Event
from ledger.events.lists import RatedReport
from ledger.events.results import ResultsReported
from ledger.explanations import PointsMoved, has_rated_guest
from ledger.lists import codes_rated, find_list
from ledger.messages import Message
from ledger.overview.outstanding import Status, status
from ledger.players import likely_duplicates, out_of_membership
from ledger.projections.history.corrected import History
from ledger.projections.history.publication import forecast_changes, published_rows
from ledger.projections.state.as_of import NOW, survivors
from ledger.projections.state.view import View
from ledger.projections.state.which_list import cutoff, due_reports
from ledger.rules.editions import Pool
from ledger.screening import screen_all

# Worst first: what may be false, what awaits a decision, what is missing, who may be the wrong person, and the rest.
Kind = Literal[
    "screening flag",
    "deceased",
    "missing birth year",
    "waiting report",
    "open appeal",
    "waiver request",
    "open complaint",
    "missing report",
    "likely duplicate",
    "matched by name",
    "gain from guests",
    "abroad",
    "pending correction",
    "lapsed",
    "mover",
    "first rating",
]
KINDS: tuple[Kind, ...] = get_args(Kind)
MOVERS = 10  # of each list


@dataclass(frozen=True)
class Item:
    kind: Kind
    text: str
    player: int | None = None
    code: str | None = None
    pool: Pool | None = None
    size: float = 0  # orders those of one kind: points, a rating, or days of waiting
    other_player: int | None = None  # of a likely duplicate, or the merged id that has the birth year
    complaint: int | None = None
    upload: str | None = None  # of a waiting report


@dataclass(frozen=True)
class ComingList:
    pool: Pool
    date: date
    tournaments: list[str]


@dataclass(frozen=True)
class Review:
    lists: list[ComingList]
    items: list[Item]


def review(view: View, pool: Pool | None = None, progress: Progress = silent) -> Review:
    """Of one pool's next list, or of every pool's."""
    state, now = view.state, status(view)
    # Otherwise the lists that a pending correction reaches would be worked out again for each tournament.
    state.shared_layer = cached({}, key=lambda key, _: key)(state.shared_layer)
    if pool:
        find_list(state, pool)
    days = {each.pool: each.next_list for each in now.pools if pool in (None, each.pool)}
    due = {each: due_reports(state, each, day, cutoff(state, each, day)) for each, day in days.items()}
    lists = [ComingList(each, day, codes_rated(due[each])) for each, day in days.items()]
    items = [*(item for item in _awaited(view, now) if pool in (None, item.pool)), *_duplicates(view)]
    items += _missing_birth_years(view)
    screened = (
        (coming.pool, *found) for coming in lists for found in screen_all(view, coming.pool, coming.tournaments)
    )
    for done, (each, code, flags) in enumerate(screened, 1):
        for flag in flags:
            items.append(Item("screening flag", flag.summary, next(iter(flag.players), None), code, each))
        progress(done, sum(len(coming.tournaments) for coming in lists))
    points_moved = PointsMoved(state)
    for each, day in days.items():
        items += (item for report in due[each] for item in _in_report(view, points_moved, each, report))
        items += _on_the_list(view, each, day, due[each])
    return Review(lists, _worst_first(items))


def awaited(view: View, now: Status) -> list[Item]:
    """The review's items about decisions and reports that are awaited. Unlike the others, they take no time to find."""
    return _worst_first(_awaited(view, now))


def _worst_first(items: Iterable[Item]) -> list[Item]:
    return sorted(dict.fromkeys(items), key=lambda item: (KINDS.index(item.kind), -item.size))


def _awaited(view: View, now: Status) -> Iterator[Item]:
    def since(day: date) -> int:
        return (view.today - day).days

    for sent in now.waiting_reports:
        what = "A correction" if sent.correction else "A report"
        text = f"{what} from {sent.sender} has waited since {sent.received}. No list takes it until it is accepted."
        yield Item("waiting report", text, None, sent.code, sent.pool, since(sent.received), upload=sent.upload)
    for appeal in now.open_appeals:
        pool = view.state.tournament(appeal.code).now.registration.pool
        text = f"It stays {appeal.against} until the appeal of {appeal.lodged} is decided."
        yield Item("open appeal", text, None, appeal.code, pool, since(appeal.lodged))
    for asked in now.waiver_requests:
        size = f", with {counted(asked.players, 'player')}," if asked.players else ""
        text = f"{asked.name}{size} was not registered."
        yield Item("waiver request", text, None, asked.code, asked.pool, since(asked.requested))
    for c in now.open_complaints:
        about = "" if c.code else f", about {c.about}"
        text = f"Complaint {c.number} of {c.lodged}, from {_who(c.player, c.name)}{about}."
        yield Item("open complaint", text, c.player, c.code, c.pool, since(c.lodged), complaint=c.number)
    for late in *now.missing_reports, *now.parts_owed:
        so_far = f"is reported through {late.reported_through}" if late.reported_through else "has no report"
        text = f"{late.name} {so_far}, and {'ended' if late.end < view.today else 'ends'} on {late.end}."
        yield Item("missing report", text, None, late.code, late.pool)


def _duplicates(view: View) -> Iterator[Item]:
    for pair in likely_duplicates(view):
        text = f"{_who(pair.id, pair.name)} and {_who(pair.other_id, pair.other_name)}: {pair.evidence}."
        # The latest to be added come first.
        yield Item("likely duplicate", text, pair.id, size=pair.other_id, other_player=pair.other_id)


def _missing_birth_years(view: View) -> Iterator[Item]:
    """Survivors that lack their duplicate's birth year, unless staff have removed that very year."""
    aliases = survivors(view.state)
    register, names = view.state.players.many({*aliases, *aliases.values()}), view.names(aliases.values())
    for duplicate, id in aliases.items():
        year, removed = register[duplicate].birth_year, [year for _, year in register[id].earlier_birth_years]
        if year and not register[id].birth_year and year not in removed:
            text = Message(
                f"{_who(id, names.get(id))} has no birth year, and so counts as an adult. The merged id {duplicate} "
                f"has {year}.",
                cause="birth-year-of-merged-id",
                duplicate=duplicate,
                id=id,
            )
            yield Item("missing birth year", text, id, size=year, other_player=duplicate)


def _in_report(view: View, points_moved: PointsMoved, pool: Pool, rated: RatedReport) -> Iterator[Item]:
    state, code = view.state, rated.code
    event, details = state.event(rated.seq, ResultsReported), state.details_of(rated.seq)
    roster, start = event.report.roster, event.began or state.tournament(code).now.registration.start
    names = view.names(roster)
    for id, how in zip(roster, details.matched_by(len(roster)), strict=True) if details else ():
        if how == "name":
            yield Item("matched by name", f"{_who(id, names.get(id))}, with no id or birth year.", id, code, pool)
    if state.tournament(code).now.registration.abroad:
        members = f"{counted(len(roster) - len(event.report.guests), 'member')} among {len(roster):,} players"
        yield Item("abroad", f"It has {members}.", None, code, pool, len(names))
    for former in out_of_membership(view, roster, start):
        if former.is_deceased:
            yield Item("deceased", f"{former.who} is in the report, and is marked as deceased.", former.id, code, pool)
        else:
            yield Item("lapsed", f"{former.who} is in the report, and is a lapsed member.", former.id, code, pool)
    for id, gain in points_moved.gains_from_guests(code, rated.seq).items() if has_rated_guest(event) else ():
        text = f"{_who(id, view.names([id]).get(id))} gains {gain:.1f} from guests, rated as the report says."
        yield Item("gain from guests", text, id, code, pool, gain)


def _on_the_list(view: View, pool: Pool, day: date, reports: Sequence[RatedReport]) -> Iterator[Item]:
    state, until = view.state, cutoff(view.state, pool, day)
    for correction in History(state, pool, NOW).corrections:
        carrier = f"the list of {day}" if correction.on < until else f"a list after that of {day}"
        code = getattr(state.event(correction.seq, Event), "code", None) if correction.seq else None
        text = f"For {carrier}: {correction.subject}."
        yield Item("pending correction", text, next(iter(correction.players), None), code, correction.pool)
    rows = forecast_changes(state, pool, day, until, reports).as_dict()
    before = published_rows(state, state.lists(pool)[-1], rows)
    moves = {id: row.rating - (before[id].rating or 0) for id, row in rows.items() if row.rating and id in before}
    movers = sorted(filter(moves.get, moves), key=lambda id: (-abs(moves[id]), id))[:MOVERS]
    new = [id for id, row in rows.items() if row.rating and id not in before]
    names = view.names([*movers, *new])
    for id in movers:
        row = rows[id]
        besides = f", with {row.correction + row.adjustment:+} not from play" * bool(row.correction + row.adjustment)
        games = counted(row.games, "game")
        text = f"{_who(id, names.get(id))}: {moves[id]:+} to {row.rating} in {pool}, after {games}{besides}."
        yield Item("mover", text, id, None, pool, abs(moves[id]))
    for id in new:
        text = f"{_who(id, names.get(id))} enters the {pool} list at {rows[id].rating}."
        yield Item("first rating", text, id, None, pool, rows[id].rating or 0)


def _who(id: int, name: str | None) -> str:
    return f"{name or 'Player'} ({id})"
