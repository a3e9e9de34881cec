"""Files that stay in the folder, though what is on record has overtaken them."""

from collections import Counter
from dataclasses import replace

from ledger.events.results import GUEST, ResultsReported
from ledger.formats.values import ReportFile
from ledger.office import Action
from ledger.projections.state.lifecycle import Part, Tournament
from ledger.reports.cards.same_match import teams_of
from ledger.reports.intake.comparing import covers, outlines
from ledger.reports.intake.match_cards import Matches, matches_in, repeats, teams_named
from ledger.reports.report_details import as_received


def is_mended(action: Action, tournament: Tournament, file: ReportFile) -> bool:
    """The file has errors, and the whole report on file differs from it only there."""
    parts = tournament.now.parts
    if not file.errors or len(parts) != 1 or parts[0].is_one_of_several:
        return False
    return covers(*outlines([_as_registered(action, parts[0]), file]))


def is_outdated_card(action: Action, league: Tournament, file: ReportFile) -> bool:
    """The file repeats a card that has since been corrected or withdrawn, and says nothing new besides.

    The other captain's card is never recorded if it agrees. It stays in the folder, and must not undo a correction.
    """
    teams, in_force = teams_named(file), {part.seq for part in league.now.parts}
    parts = [step.part for step in league.story if step.part and step.part.match and teams_of(step.part.match) <= teams]
    if all(part.seq in in_force for part in parts):
        return False
    new, *filed = outlines([file, *(_as_registered(action, part) for part in parts)])
    past: Matches = {}
    present: Matches = {}
    for part, outline in zip(parts, filed, strict=True):
        if part.match:
            said = part.match, Counter(map(outline.result_of, outline.file.games))
            for known in (past, present) if part.seq in in_force else (past,):
                known.setdefault(frozenset(teams_of(part.match)), []).append(said)
    return repeats(matches_in(new), past) and not repeats(matches_in(new), present)


def _as_registered(action: Action, part: Part) -> ReportFile:
    """With each member's id and name, since another card may give either."""
    report = action.state.event(part.seq, ResultsReported).report
    file, names = as_received(action, report, action.state.details_of(part.seq)), action.names(report.roster)
    seats = zip(file.entrants, report.roster, strict=True)
    entrants = (one if id == GUEST else one._replace(id=id, name=one.name or names.get(id)) for one, id in seats)
    return replace(file, entrants=tuple(entrants))
