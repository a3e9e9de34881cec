"""Appeals against a rejection or a refusal to rate. The decision stands while the appeal is open."""

from collections.abc import Sequence

from ledger.decisions.copies import warn_of_copies
from ledger.decisions.desk import Decision, Desk, Note
from ledger.decisions.evidence import Exhibit, on_record
from ledger.decisions.reports import findings
from ledger.decisions.steps import outlook, respect_the_appeal, tournament_open_to
from ledger.errors import Refusal
from ledger.events.results import GUEST, Crosstable, Report, ResultsReported
from ledger.events.tournaments import AppealDismissed, AppealLodged, AppealUpheld, AppealWithdrawn
from ledger.formats.values import PLAYED
from ledger.rules.calendar import last_day_to_appeal


def lodge(
    desk: Desk, code: str, reason: str, appellant: str | None = None, exhibits: Sequence[Exhibit] = ()
) -> Decision:
    """The appellant is the registered organiser, unless another is named."""
    tournament = tournament_open_to(desk, code, "appeal lodge")
    registration, decision = tournament.now.registration, tournament.now.decision
    last_day = decision and last_day_to_appeal(desk.state.book, registration.pool, decision.on)
    if last_day and desk.on > last_day:
        raise Refusal(
            f"The appeal comes too late: the last day for it was {last_day}, and this is dated {desk.on}. "
            "If it arrived earlier, give that day with --on. Staff may still use `tournament reinstate`."
        )
    yield AppealLodged(
        code=tournament.code,
        reason=desk.reason(reason),
        evidence=on_record(desk, exhibits),
        appellant=desk.personal(appellant or desk.texts.get(registration.organiser), "appellant"),
    )
    yield Note(f"Lodged the appeal. {tournament.code} stays {tournament.status} until it is decided.")


def decide(desk: Desk, code: str, uphold: bool, reason: str, exhibits: Sequence[Exhibit] = ()) -> Decision:
    tournament = tournament_open_to(desk, code, "appeal decide")
    decision, me = tournament.now.decision, desk.by.casefold()
    others = [officer.name for officer in desk.state.officers.all() if officer.name.casefold() != me]
    if decision and decision.by.casefold() == me and others:
        raise Refusal(
            f"{desk.by} made the decision under appeal, and may not decide the appeal while another officer could. "
            f"Ask {' or '.join(others)}."
        )
    if uphold:
        yield AppealUpheld(code=tournament.code, reason=desk.reason(reason), evidence=on_record(desk, exhibits))
        yield Note(f"Upheld the appeal. {tournament.code} is in good standing again.")
        yield from warn_of_copies(desk.state, [desk.state.tournament(code)])
        yield from outlook(desk, code)
    else:
        yield AppealDismissed(code=tournament.code, reason=desk.reason(reason), evidence=on_record(desk, exhibits))
        yield Note(
            f"Dismissed the appeal. {tournament.code} stays {tournament.status}, and only a chairman may change that."
        )


def withdraw(desk: Desk, code: str, reason: str | None = None) -> Decision:
    tournament = tournament_open_to(desk, code, "appeal withdraw")
    yield AppealWithdrawn(code=tournament.code, reason=desk.optional_reason(reason))
    yield Note(f"Withdrew the appeal. {tournament.code} stays {tournament.status}.")


def respect_appeals(desk: Desk, event: ResultsReported) -> None:
    """A report can go against an appeal too: by taking games away, or by bringing them back under another code."""
    state, tournament = desk.state, desk.state.tournament(event.code)
    replaced = [state.event(p.seq, ResultsReported).report for p in tournament.now.parts if p.number == event.part]
    if any(_played(event.report) < _played(report) for report in replaced):
        respect_the_appeal(desk, tournament, "appeal.upheld", "a report with fewer games")
    members = [id for id in event.report.roster if id != GUEST]
    for other in state.tournaments_of(members[:1]):
        if other.code != event.code and other.now.appeal == "dismissed":
            ever_filed = (state.event(step.seq, ResultsReported).report for step in other.story if step.part)
            if any(findings(report, {}) == findings(event.report, {}) for report in ever_filed):
                respect_the_appeal(desk, other, "appeal.dismissed", "filing its results under another code")


def _played(report: Report) -> int:
    table = report.table
    return (
        sum(result in PLAYED for result in table.games.result) if isinstance(table, Crosstable) else len(table.scores)
    )
