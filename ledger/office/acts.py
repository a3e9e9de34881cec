"""Which line of the table of powers an event falls under."""

from ledger.events import accounts, arrivals, lists, members, office, petitions, players, results, titles, tournaments
from ledger.events.base import Event
from ledger.projections.state.state import State, tournament_key

# What an organiser cannot claim for an event: the first moves its closing date, and the second lifts its notice.
STANDING = ("official", "abroad")
# What an officer has seen when a report is on file, and what its figures depend on.
BEARS_ON_FIGURES = (
    *("pool", "start", "end", "system", "championship"),
    *("match_games", "whole_match", "coefficient", "max_score"),
)

ACTS: dict[type[Event], str] = {
    tournaments.TournamentCancelled: "cancel an event",
    petitions.WaiverRequested: "ask for a waiver",
    tournaments.AppealLodged: "appeal",
    tournaments.AppealWithdrawn: "appeal",
    arrivals.ReportReceived: "send a report",
    arrivals.ReportAccepted: "record a report",
    arrivals.ReportReturned: "accept or send back a report",
    results.ResultsSubmitted: "record a report",
    tournaments.TournamentRejected: "reject, decline or reinstate",
    tournaments.TournamentDeclined: "reject, decline or reinstate",
    tournaments.TournamentReinstated: "reject, decline or reinstate",
    results.ResultsCorrected: "correct a result",
    results.ResultsDetailed: "correct a result",
    results.ResultsWithdrawn: "correct a result",
    players.PlayersRegistered: "change the register",
    players.PlayersAmended: "change the register",
    players.PlayerMerged: "change the register",
    players.PlayerUnmerged: "change the register",
    players.PlayerErased: "change the register",
    members.MembersAmended: "change the register",
    lists.ListHeld: "hold a list",
    lists.ListReleased: "hold a list",
    office.SchedulerEnabled: "turn automatic publication on or off",
    office.SchedulerDisabled: "turn automatic publication on or off",
    petitions.ComplaintLodged: "handle a complaint",
    petitions.ComplaintDecided: "handle a complaint",
    office.OfficerAppointed: "appoint",
    office.OfficerDismissed: "dismiss an officer",
    petitions.WaiverRefused: "refuse a waiver",
    titles.NormCertified: "certify a norm",
    titles.NormRecorded: "record a norm",
    titles.NormRevoked: "revoke a norm",
    titles.TitleAwarded: "award a title",
    titles.TitleRevoked: "revoke a title",
    office.RulesAdopted: "adopt a rule book",
    lists.ListImported: "change an opening list",
    lists.ListWithdrawn: "change an opening list",
    lists.ListAnnulled: "annul a list",
    office.FaultAcknowledged: "acknowledge a fault",
}


def act_of(state: State, event: Event, account: str | None = None) -> str:
    """Its line of `WHO_MAY`. A decision asks about any further act that its events do not show."""
    match event:
        case results.ResultsSubmitted() | arrivals.ReportAccepted() if account and not _is_own(state, event, account):
            return "accept or send back a report"
        case lists.ListPublished():
            return "publish the next list" if event.revision == 1 else "reissue a list"
        case tournaments.TournamentDescribed():
            return _describing(state, event)
        case tournaments.AppealUpheld() | tournaments.AppealDismissed():
            return deciding_the_appeal(state, event.code)
        case accounts.AccountEvent():
            about = event if isinstance(event, accounts.AccountOpened) else state.accounts.get(event.account)
            return "manage the accounts of staff" if about and about.officer else "manage organisers"
    return ACTS.get(type(event), "make any other entry")


def code_of(event: Event) -> str | None:
    """The tournament that must be an organiser's own. A new section needs its congress."""
    if isinstance(event, tournaments.TournamentRegistered):
        return event.registration.congress or event.code
    return getattr(event, "code", None) or getattr(event, "proposed_code", None)


def deciding_the_appeal(state: State, code: str) -> str:
    """An officer stands in where the only chairman made the decision, or where staff do not use the desk."""
    tournament = state.tournaments.get(tournament_key(code))
    author = tournament.now.decision.by.casefold() if tournament and tournament.now.decision else None
    chairmen = {officer.name.casefold() for officer in state.officers.all() if officer.role == "chairman"}
    if chairmen - {author} and any(account.officer for account in state.accounts.all()):
        return "decide an appeal"
    return "decide an appeal in the chairman's place"


def _is_own(state: State, event: results.ResultsSubmitted | arrivals.ReportAccepted, account: str) -> bool:
    """Whether it is from a report that the account sent, which still waits and is no correction."""
    sent = state.arrivals.get(event.upload) if event.upload else None
    return sent is not None and sent.account == account and not sent.settled and not sent.about.correction


def _describing(state: State, event: tournaments.TournamentDescribed) -> str:
    if event.waiver:
        return "waive the notice"
    new, known = event.registration, state.tournaments.get(tournament_key(code_of(event) or ""))
    if any(getattr(new, key) and not (known and getattr(known.now.registration, key)) for key in STANDING):
        return "mark an event as official or abroad"
    if isinstance(event, tournaments.TournamentRegistered):
        return "register an event"
    old = known.now if known else None
    if old and old.parts and any(getattr(new, key) != getattr(old.registration, key) for key in BEARS_ON_FIGURES):
        return "change how a reported event is rated"
    return "amend an event"
