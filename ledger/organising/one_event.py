"""One event as its organisers and staff see it."""

from dataclasses import dataclass, replace
from datetime import date

from ledger import disputes, inbox, tournaments
from ledger.events.results import TeamMatch
from ledger.events.tournaments import Registration
from ledger.office import author_name, may, require_account_may
from ledger.organising.workload import appeal_deadline, may_still_appeal
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.view import View
from ledger.projections.state.which_list import list_for


@dataclass(frozen=True)
class FiledCard:
    number: int
    match: TeamMatch
    list: date | None  # that rated it, or will


@dataclass(frozen=True)
class EventRecord:
    summary: tournaments.TournamentSummary
    registration: Registration
    organiser: str | None
    arbiter: str | None
    what_comes_next: str
    steps: list[str]  # those that are open to it today
    has_results: bool  # of its own or of a section
    decided_because: str | None  # why it is rejected, declined or cancelled
    appeal_by: date | None
    appeal: disputes.Appeal | None  # the latest
    kept_evidence: set[str]  # the SHA-256 of each file that can be downloaded
    cards: list[FiledCard]
    reports: list[inbox.UploadedReport]  # the account's drafts, and then what was sent
    story: list[tournaments.StoryLine]

    @property
    def takes_a_report(self) -> bool:
        """A congress that has results and awaits no section's takes only corrections."""
        summary = self.summary
        awaits_one = summary.expected_list or any(section.prospect == "awaited" for section in summary.sections)
        return "submit-report" in self.steps and bool(awaits_one or not (summary.sections and self.has_results))


def event_record(view: View, account: str, code: str) -> EventRecord:
    require_account_may(view.state, account, "see an event", code)
    state, tournament = view.state, view.state.tournament(code)
    stage, about = tournament.now, tournament.now.registration
    family = [tournament, *tournaments.sections_of(state, code)]
    steps = tournaments.open_steps(state, tournament)
    has_appeal = any(step.type == "appeal.lodged" for step in tournament.story)
    drafts = [draft for draft in inbox.drafts(view, account) if any(draft.code == one.code for one in family)]
    return EventRecord(
        summary=tournaments.summary(view, tournament),
        registration=about,
        organiser=view.texts.get(about.organiser),
        arbiter=view.texts.get(about.arbiter),
        what_comes_next=tournaments.what_comes_next(view, tournament),
        steps=[step for step in steps if step != "lodge-appeal" or may_still_appeal(view, tournament)],
        has_results=any(one.now.parts for one in family),
        decided_because=view.texts.get(stage.decision.reason) if stage.decision else None,
        appeal_by=appeal_deadline(state, tournament),
        appeal=disputes.latest_appeal(view, tournament) if has_appeal else None,
        kept_evidence=disputes.kept_evidence(view, account, code),
        cards=[FiledCard(p.number, p.match, list_for(state, tournament, p)) for p in stage.parts if p.match],
        reports=[*drafts, *inbox.sent_reports(view, account, code)],
        story=_story(view, account, tournament),
    )


def _story(view: View, account: str, tournament: Tournament) -> list[tournaments.StoryLine]:
    """The reason for a correction may be about a complaint or a private member, so only staff read it."""
    lines = tournaments.story(view, tournament)
    if may(view.state, account, "read the log"):
        return [replace(line, by=author_name(view, line.by)) for line in lines]
    return [replace(line, by="", reason=None if line.type.startswith("results.") else line.reason) for line in lines]
