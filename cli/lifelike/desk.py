"""The open month on the desk: an account for each role, and work that waits for each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial

from cli.lifelike.fixtures import Fixture, Organiser
from cli.lifelike.mail import RecentEvents
from ledger import accounts, disputes, inbox, office, reports, tournaments
from ledger.formats import ReportFile, Upload, write_trf
from ledger.office import AccountRole
from ledger.overview import Ledger

_STATEMENT = b"""An invented arbiter's statement

I was present in all seven rounds. Every board had a digital clock, set to 15 minutes and 10 seconds a move.
"""


@dataclass(frozen=True)
class Invited:
    role: AccountRole
    email: str
    account: str
    invitation: accounts.Invitation


def just_played(organiser: Organiser, today: date) -> list[Fixture]:
    """They ended yesterday, so that their reports are in time on any day of the month. The first is for children."""
    day = today - timedelta(1)
    cups = [organiser.club_championship(club, day) for club in ("Eskervale", "Hollowmead")]
    return [organiser.juniors("Cinderwick", day, 16), *cups, organiser.quick("Gullhaven", day, "blitz")]


def open_desk(
    ledger: Ledger, fresh: Sequence[Fixture], recent: RecentEvents, league: Fixture, coming: Fixture, past: Fixture
) -> list[Invited]:
    """`past` has been rated, and gets a correction. It and the `fresh` events belong to a second organiser."""
    organiser = _invite(ledger, "organiser", "Orla Quillfeather (invented)", "organiser@example.org")
    other = _invite(ledger, "organiser", "Piers Reedmace (invented)", "piers.reedmace@example.org")
    officer = _invite(ledger, "officer", "Officer", "officer@example.org")
    chairman = _invite(ledger, "chairman", "Chair", "chair@example.org")
    juniors, *clean = fresh
    own = [recent.cups[1], recent.cups[2], recent.rapid, league, coming]
    for holder, fixtures in (organiser, own), (other, [*fresh, past]):
        for fixture in fixtures:
            ledger.write(partial(office.give_event, id=holder.account, code=fixture.code), signed_in=officer.account)
    for fixture in clean:
        _send(ledger, other, fixture)
    _send_with_a_doubt(ledger, other, juniors)
    _send_a_correction(ledger, other, past)
    _send_back(ledger, organiser, officer, recent.cups[2])
    _appeal(ledger, organiser, officer, recent.rapid)
    _ask_for_a_waiver(ledger, organiser, recent.unregistered)
    return [organiser, officer, chairman]


def _invite(ledger: Ledger, role: AccountRole, name: str, email: str) -> Invited:
    invitation = accounts.Invitation(ledger.clock())
    ledger.write(lambda action: accounts.invite(action, invitation, email, name, role), by="Chair")
    with ledger.brief_reading() as view:
        return Invited(role, email, accounts.with_email(view, email)[0].id, invitation)


def _draft(ledger: Ledger, sender: Invited, code: str, report: ReportFile) -> inbox.UploadedReport:
    return inbox.start_draft(ledger, sender.account, code, [Upload(f"{code.lower()}.trf", write_trf(report))])


def _send(ledger: Ledger, sender: Invited, fixture: Fixture) -> str:
    return inbox.send(ledger, sender.account, _draft(ledger, sender, fixture.code, fixture.report).id).report.id


def _send_with_a_doubt(ledger: Ledger, sender: Invited, fixture: Fixture) -> None:
    """One child is known to the arbiter only by a surname and an initial."""
    *others, child = fixture.report.entrants
    surname, _, given = (child.name or "").partition(", ")
    vague = child._replace(id=None, name=f"{surname}, {given[0]}.", birth_year=None)
    draft = _draft(ledger, sender, fixture.code, replace(fixture.report, entrants=(*others, vague)))
    unsure = inbox.Answers(players={doubt.label: inbox.UNSURE for doubt in draft.findings.doubts})
    inbox.answer(ledger, sender.account, draft.id, unsure)
    inbox.send(ledger, sender.account, draft.id)


def _send_a_correction(ledger: Ledger, sender: Invited, fixture: Fixture) -> None:
    wrong = next(game for game in fixture.report.games if game.result != "=")
    games = tuple(game._replace(result="=") if game is wrong else game for game in fixture.report.games)
    draft = _draft(ledger, sender, fixture.code, replace(fixture.report, games=games))
    reason = f"A game of round {wrong.round} was drawn. Both scoresheets show it."
    inbox.answer(ledger, sender.account, draft.id, inbox.Answers(correction=reason))
    inbox.send(ledger, sender.account, draft.id)


def _send_back(ledger: Ledger, organiser: Invited, officer: Invited, fixture: Fixture) -> None:
    """Its last round is missing."""
    last = fixture.report.games[-1].round
    short = replace(fixture.report, games=tuple(game for game in fixture.report.games if game.round < last))
    sent = _send(ledger, organiser, replace(fixture, report=short))
    inbox.send_back(ledger, officer.account, sent, f"Round {last} is missing. Please send the whole event.")


def _appeal(ledger: Ledger, organiser: Invited, officer: Invited, fixture: Fixture) -> None:
    inbox.accept(ledger, officer.account, _send(ledger, organiser, fixture))
    reason = "Two players say that the games were played at ten minutes each"
    ledger.write(
        partial(tournaments.decline, code=fixture.code, reason=reason, ground="rate-of-play"), signed_in=officer.account
    )
    grounds = "The clocks were set as registered. The arbiter's statement is attached."
    evidence = office.exhibits([Upload("statement.txt", _STATEMENT)])
    appeal = partial(disputes.lodge_appeal, code=fixture.code, reason=grounds, exhibits=evidence)
    ledger.write(appeal, signed_in=organiser.account)


def _ask_for_a_waiver(ledger: Ledger, organiser: Invited, fixture: Fixture) -> None:
    reason = "Our club's new secretary did not know that an event must be registered"
    request = partial(reports.ask_for_waiver, code=fixture.code, details=fixture.registration, reason=reason)
    ledger.write(request, signed_in=organiser.account)
