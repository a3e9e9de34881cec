"""An event in a line of words, and whom and what it concerns. No personal text appears here."""

from collections.abc import Collection, Sequence

from ledger.common.text import counted, some
from ledger.events import (
    accounts,
    arrivals,
    evaluations,
    lists,
    members,
    office,
    petitions,
    players,
    results,
    titles,
    tournaments,
)
from ledger.events.base import Event


def summary(event: Event) -> str:
    match event:
        case tournaments.TournamentEvent():
            return f"{event.code}{_about_tournament(event)}"
        case lists.ListEvent():
            return f"{event.pool} list of {event.date}{_about_list(event)}"
        case results.ResultsDetailed():
            return f"{event.code}: details of the report in entry {event.report}, file {event.file:.12}"
        case evaluations.EvaluationsAttached():
            return f"{event.code}: {counted(len(event.games.round), 'game')}, file {event.file:.12}"
        case evaluations.EvaluationsDetached():
            return event.code
        case petitions.ComplaintLodged():
            about = event.code or f"the {event.pool} list of {event.list_date}"
            return f"complaint {event.number} of player {event.player}, about {about}"
        case petitions.ComplaintDecided():
            return f"complaint {event.number} of player {event.player}: {'upheld' if event.upheld else 'dismissed'}"
        case petitions.WaiverRequested():
            file = f", file {event.file:.12}" if event.file else ""
            sections = f", sections {'; '.join(event.sections)}" if event.sections else ""
            return f"{event.proposed_code}{_described(event.registration)}{file}{sections}"
        case petitions.WaiverRefused():
            return event.proposed_code
        case players.PlayerMerged():
            return f"player {event.duplicate} into {event.into}"
        case players.PlayerErased():
            return f"{_players(event.ids) or 'guests'}, {counted(len(event.texts), 'text')}"
        case members.MembersAmended():
            return _players(sorted(set(event.concerns()))) + (f", file {event.file:.12}" if event.file else "")
        case members.FideListNoted():
            return f"FIDE's {event.pool} list of {event.date}: {_players(event.rows.id)}, file {event.file:.12}"
        case titles.NormEntered(norm=norm):
            where = event.code if isinstance(event, titles.NormCertified) else f"{norm.tournament}, {norm.end}"
            return f"player {event.player}: {norm.title} norm of {counted(norm.credited, 'game')}, {where}"
        case titles.NormRevoked():
            return f"player {event.player}: the norm of entry {event.event}"
        case titles.TitleAwarded():
            how = ", direct" * event.direct + ", conditional" * event.conditional
            return f"player {event.player}: {event.title} from {event.since}{how}"
        case titles.TitleRevoked():
            return f"player {event.player}: no longer {event.title} from {event.since}"
        case arrivals.ReportReceived():
            files = some([f"{file:.12}" for file in event.files], 3)
            return f"{event.code}: {'correction' if event.correction else 'upload'} {event.upload:.8}, file {files}"
        case arrivals.ArrivalEvent():
            return f"{event.code}: upload {event.upload:.8}"
        case accounts.AccountEvent():
            return f"account {event.account}{_about_account(event)}"
        case office.LedgerOpened():
            return f"ledger {event.ledger_id}, time zone {event.timezone}"
        case office.RulesAdopted():
            return f"rule book {event.book.name}" + (", retroactive" if event.retroactive else "")
        case office.OfficerAppointed():
            return f"{event.name} as {event.role}"
        case office.FaultAcknowledged():
            return f"{counted(len(event.faults), 'fault')} of entry {event.event}"
        case office.OfficerDismissed():
            return event.name
    return _players(list(event.concerns()))


def codes_in(event: Event) -> Collection[str]:
    if isinstance(event, lists.ListPublished):
        return [report.code for report in event.reports]
    return [code] if (code := getattr(event, "code", None)) else []


def _about_tournament(event: tournaments.TournamentEvent) -> str:
    match event:
        case tournaments.TournamentDescribed():
            return _described(event.registration) + (", notice waived" if event.waiver else "")
        case tournaments.TournamentRefused() if event.ground:
            return f", ground: {event.ground}"
        case results.ResultsReported():
            part = f", {'card' if event.match else 'part'} {event.part}" if event.part > 1 or event.through else ""
            return f"{part}: {counted(len(event.report.roster), 'player')}, file {event.file:.12}"
        case results.ResultsKeptAsHistory() if event.part > 1:
            return f", part {event.part}"
        case results.ResultsWithdrawn() if event.alone:
            return f", card {event.from_part}"
        case results.ResultsWithdrawn() if event.from_part > 1:
            return f", from part {event.from_part}"
    return ""


def _about_account(event: accounts.AccountEvent) -> str:
    match event:
        case accounts.AccountOpened():
            return f" for {event.officer or 'an organiser'}"
        case accounts.AccountErased():
            return f", {counted(len(event.texts), 'text')}"
        case accounts.OrganiserTrusted():
            return ": trusted" if event.trusted else ": no longer trusted"
        case accounts.OrganiserAssigned():
            return f": {'has' if event.assigned else 'no longer has'} {event.code}"
    return ""


def _described(about: tournaments.Registration) -> str:
    section = f", a section of {about.congress}" if about.congress else ""
    return f": {about.name}, {about.start} to {about.end}{section}" + (", abroad" if about.abroad else "")


def _about_list(event: lists.ListEvent) -> str:
    match event:
        case lists.ListImported():
            piece = f", piece {event.piece} of {event.pieces}" if event.pieces > 1 else ""
            return f"{piece}: {counted(len(event.rows.id), 'rating')}, file {event.file:.12}"
        case lists.ListPublished():
            revision = f", revision {event.revision}" if event.revision > 1 else ""
            return f"{revision}: {counted(len(event.reports), 'report')}, digest {event.digest:.12}"
        case lists.ListAnnulled():
            return ", and all later ones"
        case lists.RatingsAssigned() if event.floors.id:
            floors = zip(event.floors.id, event.floors.floor, strict=True)
            return ": " + some([f"player {id}, floor {floor or 'ended'}" for id, floor in floors], 3)
        case lists.RatingsAssigned():
            pairs = zip(event.rows.id, event.rows.rating, strict=True)
            return ": " + some([f"player {id} " + (f"at {r}" if r else "taken back") for id, r in pairs], 3)
    return ""


def _players(ids: Sequence[int]) -> str:
    if not ids:
        return ""
    return f"player {some(ids, separator=' and ')}" if len(ids) <= 2 else counted(len(ids), "player")
