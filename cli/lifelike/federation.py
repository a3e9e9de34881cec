"""Enters the invented federation's two years, by the same decisions as the commands."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, date, timedelta
from functools import partial
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from cli.lifelike import mail
from cli.lifelike.desk import Invited, just_played, open_desk
from cli.lifelike.evaluations import evaluated
from cli.lifelike.fixtures import RATES, Fixture, Organiser
from cli.lifelike.masters import masters
from cli.lifelike.people import InventedPerson, invent_people
from ledger import analysis, disputes, formats, lists, office, reports, titles, tournaments
from ledger.common.progress import Progress
from ledger.events import Event
from ledger.formats import ListFile, MemberFile, ReportFile, write_output
from ledger.office import Action, Clock, Dated, Decision
from ledger.overview import Ledger
from ledger.players import import_members
from ledger.reports import Matching, Submission
from ledger.rules import RuleBook, add_months

MONTHS = 24
NOTICE = timedelta(60)


class PlannedEntry(NamedTuple):
    on: date
    decide: Callable[[Action], Decision]
    by: str = "Officer"


class Built(NamedTuple):
    summary: str
    invited: list[Invited]  # nobody, without the desk


def build(target: str, folder: Path, clock: Clock, progress: Progress, with_desk: bool = False) -> Built:
    """The same day always gives the same games."""
    chance, today = Random(64), clock().astimezone(UTC).date()
    months = [add_months(today.replace(day=1), number) for number in range(-MONTHS, 1)]
    first, people = months[0], invent_people(chance, months[0], today)
    organiser, mailed_from = Organiser(chance, people), mail.first_open_day(today)
    played = [f for month in months for f in organiser.month(month) if f.registration.end < mailed_from]
    leagues = [organiser.league(month) for month in months if month.month in (5, 10)]
    *parts, (running, latest_part) = [
        (league, part) for league in leagues for part in _parts(league, today - timedelta(3))
    ]
    recent = mail.recent_events(organiser, today)
    files = mail.files(organiser, recent, today, latest_part)
    coming = [fixture for ahead in (1, 2) for fixture in organiser.month(add_months(months[-1], ahead))]
    internationals = [masters(chance, people, month) for month in (months[-15], months[-3])]
    fresh = just_played(organiser, today) if with_desk else []
    registered = {
        fixture.code: fixture for fixture in [*played, *internationals, *leagues, *recent.registered, *fresh, *coming]
    }
    steps = [
        *_opening(chance, people, first),
        *(_sheet(people, month) for month in months),
        *(_step(month, lists.publish, pool=pool, list_date=month) for month in months[1:] for pool in RATES),
        *(_registration(fixture, first, mailed_from) for fixture in registered.values()),
        *(_announcement(fixture, first, mailed_from) for fixture in coming if fixture.section),
        *(_report(fixture, fixture.report) for fixture in [*played, *internationals]),
        *(_report(league, part, part.end) for league, part in parts),
        *_disputes(played, today),
        _certification(internationals[0]),
        *(_analysis(chance, fixture) for fixture in [*internationals, _opens(played)[-1]]),
    ]
    with Ledger.create(target, _book(), on=first, by="Chair", clock=clock) as ledger:
        for by, own in groupby(sorted(steps, key=lambda step: step.on), lambda step: step.by):
            ledger.write(partial(_enter, steps=list(own), months=months, progress=progress), by=by)
        invited = open_desk(ledger, fresh, recent, running, coming[-2], _cups(played)[-3]) if with_desk else []
    (folder / "inbox" / "cards").mkdir(parents=True, exist_ok=True)
    write_output(folder / "members.csv", mail.membership_sheet(people, today))
    for name, content in files.items():
        write_output(folder / "inbox" / name, content)
    held = {fixture.code for fixture in [*played, *internationals, *leagues]}
    summary = (
        f"Built an invented federation: about {round(len(people), -2)} members, {len(held)} "
        f"tournaments, and monthly standard, rapid and blitz lists from {first} to {months[-1]}."
    )
    return Built(summary, invited)


def _book() -> RuleBook:
    """Today's national rules for all of the two years, and three weeks in which to appeal."""
    national, changes = formats.shipped("national"), {"effective": None, "appeal_days": 21}
    pools = {str(pool): (national.editions(pool)[-1].model_copy(update=changes),) for pool in RATES}
    return national.model_copy(update={"name": "invented", **pools})


def _enter(action: Action, steps: Sequence[PlannedEntry], months: Sequence[date], progress: Progress) -> Decision:
    for step in steps:
        yield from (
            Dated(done, step.on) for done in step.decide(replace(action, on=step.on)) if isinstance(done, Event)
        )
        progress(sum(month <= step.on for month in months[1:]), MONTHS)


def _step(on: date, decide: Callable[..., Decision], by: str = "Officer", **arguments: Any) -> PlannedEntry:
    return PlannedEntry(on, partial(decide, **arguments), by)


def _opening(chance: Random, people: Sequence[InventedPerson], first: date) -> Iterator[PlannedEntry]:
    yield _step(first, office.appoint, "Chair", name="Chair", role="chairman")
    yield _step(first, office.appoint, "Chair", name="Officer", role="officer")
    for pool in RATES:
        rated = (p for p in people if p.joined == first and (pool == "standard" or p.keenness > 0.7))
        file = ListFile(tuple(person.on_the_list(chance) for person in rated))
        upload = lists.OpeningList(pool, _hash(file), file)
        yield _step(first, lists.import_list, pool=pool, day=first, opening=upload)


def _sheet(people: Sequence[InventedPerson], month: date) -> PlannedEntry:
    """Those who have joined since the last one and, in January, all who renew."""
    since = date.min if month.month == 1 else add_months(month, -1)
    rows = tuple(person.on_the_sheet(month) for person in people if since < person.joined <= month)
    sheet = MemberFile(rows, (), (), {})
    return _step(month, import_members, sheet=sheet, filename="members.csv", sha256=_hash(sheet))


def _registration(fixture: Fixture, first: date, latest: date) -> PlannedEntry:
    day = min(max(fixture.registration.start - NOTICE, first), latest - timedelta(1))
    waiver = "The ledger began only now" if day == first else None
    by = "Chair" if waiver else "Officer"
    return _step(day, tournaments.register, by, code=fixture.code, details=fixture.registration, waiver=waiver)


def _announcement(section: Fixture, first: date, latest: date) -> PlannedEntry:
    """The congresses to come have named their sections. In the past, the reports did."""
    return _step(
        _registration(section, first, latest).on, tournaments.add_section, code=section.code, name=section.section
    )


def _report(fixture: Fixture, report: ReportFile, through: date | None = None) -> PlannedEntry:
    received = max(game.day or date.min for game in report.games) + timedelta(1)
    return _step(
        received,
        reports.submit,
        code=fixture.code,
        submission=_submission(report),
        through=through,
        section=fixture.section,
    )


def _parts(league: Fixture, until: date) -> Iterator[ReportFile]:
    """Its report after each round."""
    for day in sorted({game.day for game in league.report.games if game.day and game.day <= until}):
        yield replace(league.report, games=tuple(g for g in league.report.games if g.day and g.day <= day), end=day)


def _disputes(played: Sequence[Fixture], today: date) -> Iterator[PlannedEntry]:
    """Of each kind, one that was settled long ago and one that is fresh."""
    sections, cups = _opens(played), _cups(played)
    for cup in cups[8], cups[-1]:
        day, code = cup.registration.end + timedelta(2), cup.code
        yield _step(
            day, tournaments.decline, code=code, reason="A player says that no clocks were used", ground="conduct"
        )
        grounds = "The club's own clocks were used, and the arbiter confirms it"
        yield _step(
            day + timedelta(5), disputes.lodge_appeal, code=code, reason=grounds, appellant="The club's secretary"
        )
    heard = cups[8].registration.end + timedelta(12)
    yield _step(
        heard, disputes.decide_appeal, "Chair", code=cups[8].code, uphold=True, reason="The photographs show clocks"
    )
    for number, (section, day) in enumerate([(sections[5], sections[7].registration.end), (sections[-2], today)], 1):
        game = next(game for game in section.report.games if game.result == "1")
        player, grounds = section.report.entrants[game.black].id, f"My game in round {game.round} was a draw"
        yield _step(day, disputes.lodge_complaint, player=player, reason=grounds, about=section.code)
        games = tuple(other._replace(result="=") if other is game else other for other in section.report.games)
        mended, why = _submission(replace(section.report, games=games)), "Both scoresheets show a draw"
        yield _step(day, reports.correct, code=section.code, submission=mended, reason=why, section=section.section)
        if day < today:
            yield _step(day, disputes.decide_complaint, number=number, uphold=True, reason=why)


def _certification(event: Fixture) -> PlannedEntry:
    day, player = event.registration.end + timedelta(10), event.report.entrants[0].id
    return _step(day, titles.certify, "Chair", code=event.code, number=player, title="IM")


def _analysis(chance: Random, event: Fixture) -> PlannedEntry:
    code = f"{event.code}-{event.section}".upper() if event.section else event.code
    day, games = event.registration.end + timedelta(3), evaluated(chance, event.report)
    return _step(day, analysis.attach, code=code, read=games, analyser=analysis.Analyser())


def _opens(played: Sequence[Fixture]) -> list[Fixture]:
    return [fixture for fixture in played if fixture.section == "Open"]


def _cups(played: Sequence[Fixture]) -> list[Fixture]:
    return [fixture for fixture in played if fixture.registration.system == "round-robin"]


def _submission(report: ReportFile) -> Submission:
    return Submission("report.trf", _hash(report), report, Matching(unknown="guest"))


def _hash(file: object) -> str:
    """In place of a file's, since the past was never written to one."""
    return sha256(repr(file).encode()).hexdigest()
