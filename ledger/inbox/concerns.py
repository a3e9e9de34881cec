"""What makes a report wait for an officer's judgement. One with none of this is clean."""

from collections.abc import Iterator, Sequence

from ledger.common.text import counted, listed, some
from ledger.events.results import ResultsCorrected, ResultsDetailed, ResultsSubmitted
from ledger.explanations import has_rated_guest
from ledger.inbox import earlier_results
from ledger.inbox.filing import Filing
from ledger.inbox.values import Concern, Doubt
from ledger.projections.state.lifecycle import Step, describe
from ledger.projections.state.view import View
from ledger.screening import ScreeningFlag, screen


def flags_of(view: View, filing: Filing) -> list[ScreeningFlag]:
    """Once it is filed. A waiver has been judged already, and so has a league's flag about other players."""
    players = {id for event in filing.results for id in event.report.roster}
    found = (flag for code in dict.fromkeys(e.code for e in filing.results) for flag in screen(view, code).flags)
    return [f for f in found if f.check != "waived-notice" and (not f.players or players.intersection(f.players))]


def new_players(view: View, filing: Filing) -> list[str]:
    added = filing.new_ids
    names = view.names(added)
    return [names.get(id, f"id {id}") for id in added]


def concerns(view: View, filing: Filing, doubts: Sequence[Doubt], flags: Sequence[ScreeningFlag]) -> Iterator[Concern]:
    answers, state = filing.answers, view.state
    if answers.correction is not None or any(isinstance(e, ResultsCorrected | ResultsDetailed) for e in filing.events):
        earlier = [step for event in filing.results for step in earlier_results.corrected(state, event)]
        yield Concern("correction", f"It changes results that are on file{_last_entered(earlier)}.")
    submitted = (event for event in filing.results if isinstance(event, ResultsSubmitted))
    if earlier := [step for event in submitted for step in earlier_results.brought_back(state, event)]:
        text = f"It may bring back or replace results that were withdrawn or corrected{_last_entered(earlier)}."
        yield Concern("correction", text)
    if added := new_players(view, filing):
        yield Concern("new member", f"It adds {counted(len(added), 'player')} to the register: {some(added)}.")
    # An answer about anyone else overrules the evidence, so it is a doubt too.
    visitors = {doubt.label for doubt in doubts if doubt.answer == "guest" and not doubt.candidates}
    strangers = {doubt.label for doubt in doubts if doubt.answer == "new" and not doubt.candidates}
    for label, choice in answers.players.items():
        if label not in visitors | strangers:
            yield Concern("doubt", f"The answer for {label} is {_in_words(view, choice)}.")
    if answers.confirmed:
        yield Concern("confirmation", f"A doubt about its {listed(sorted(answers.confirmed))} was answered.")
    if any(map(has_rated_guest, filing.results)):
        yield Concern("guests", "It has guests, who play at the ratings that it gives them.")
    if any(not fault.routine for one in filing.sorted_out for fault in one.submission.file.warnings):
        yield Concern("file", "Something in the file is in doubt.")
    if any(warning.cause == "other-sections-awaited" for warning in filing.warnings):
        yield Concern("event", "It adds a section, while a registered one has no report.")
    for tournament in state.tournaments_coded(event.code for event in filing.results):
        if tournament.now.approval != "good":
            yield Concern("event", f"{tournament.code} is {describe(tournament)}.")
    yield from (Concern("screening", flag.summary) for flag in flags)


def _last_entered(earlier: Sequence[Step]) -> str:
    """The concern changes with what is on file, so that a correction which waited cannot undo a later one unseen."""
    last = max(earlier, key=lambda step: step.seq, default=None)
    return f", as entered on {last.on} (entry {last.seq})" if last else ""


def _in_words(view: View, choice: int | str) -> str:
    if isinstance(choice, int):
        return f"the member {view.names([choice]).get(choice, 'with the id')} ({choice})"
    return {"new": "a new member", "guest": "a guest"}.get(choice, choice)
