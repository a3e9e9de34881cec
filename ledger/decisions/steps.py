"""What every step in a tournament's life has to meet, and what it leads to."""

from ledger.decisions.desk import Decision, Desk, Note
from ledger.errors import Refusal
from ledger.projections.affected import first_list_affected
from ledger.projections.lifecycle import Tournament, describe
from ledger.projections.which_list import coming_lists, cutoff, list_for


def tournament_open_to(desk: Desk, code: str, command: str) -> Tournament:
    tournament = desk.state.tournament(code)
    if command not in tournament.open_steps:
        raise Refusal(
            f"{tournament.code} is {describe(tournament)}, so `{command}` is not open to it. "
            f"Open steps: {', '.join(tournament.open_steps)}."
        )
    last = tournament.story[-1].on
    if desk.on < last:
        raise Refusal(
            f"Within a tournament dates never go backwards: {tournament.code} has an entry of {last}, "
            f"and this one is dated {desk.on}. Give a later day with --on."
        )
    return tournament


def outlook(desk: Desk, code: str) -> Decision:
    """Say which list the step just taken will show on."""
    tournament = desk.state.tournament(code)
    yield from correction_outlook(desk)
    waiting = [part for part in tournament.now.parts if not tournament.rated_on(part.number)]
    if waiting and tournament.now.standing != "good":
        yield Note(f"Its report waits, because {tournament.code} is {describe(tournament)}.")
    elif waiting and (day := list_for(desk.state, tournament, waiting[-1])):
        yield Note(f"It will be rated on the list of {day}.")


def correction_outlook(desk: Desk) -> Decision:
    """If the last event is a correction, say which lists will carry it."""
    state = desk.state
    correction = state.corrections.get(state.head)
    for pool in state.pools_in_use() if correction else ():
        if correction and first_list_affected(state, correction, state.lists(pool), state.book):
            day = next(day for day in coming_lists(state, pool) if correction.on < cutoff(state, pool, day))
            yield Note(f"Published lists stay as they are. The correction goes into the {pool} list of {day}.")
