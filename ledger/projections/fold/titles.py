"""The part of the fold for norms and titles."""

from dataclasses import replace
from datetime import date

from ledger.events.base import Entry, Event
from ledger.events.players import PlayersAmended
from ledger.events.titles import NormRevoked, TitleAwarded, TitleEvent
from ledger.projections.state.state import State
from ledger.projections.state.titles import TitleStep, TitleStory


def revoke_norm(state: State, on: date, event: NormRevoked) -> None:
    if norm := state.norms.get(event.event):
        state.norms.put(event.event, replace(norm, revoked=on))


def award_or_revoke(state: State, seq: int, event: TitleEvent) -> None:
    step = TitleStep(seq, event.since, "revoked", event.title)
    if isinstance(event, TitleAwarded):
        step = step._replace(how="conditional" if event.conditional else "direct" if event.direct else "awarded")
    if player := state.players.get(event.player):
        state.title_stories.put(player.id, TitleStory(player.id, (*state.title_steps(player), step)))
        borrowed = tuple(detail for detail in player.borrowed if detail != "title")
        state.players.put(player.id, player._replace(title=event.printed, borrowed=borrowed))


def amend(state: State, entry: Entry, event: PlayersAmended) -> None:
    """Before the register itself is amended."""
    known = state.players.many(event.players.id)
    for id, title in zip(event.players.id, event.players.title, strict=True):
        if id in known and known[id].title != title:
            step = TitleStep(entry.seq, entry.on, "entered", title)
            state.title_stories.put(id, TitleStory(id, (*state.title_steps(known[id]), step)))


def date_by_opening_list(state: State, seq: int, list_date: date) -> None:
    """The amendments just before an opening list came from it, so their titles hold from the list's own date."""
    if not state.title_stories.all():
        return
    while isinstance(event := state.event(seq := seq - 1, Event), PlayersAmended) and event.source == "list":
        for id, story in state.title_stories.many(event.players.id).items():
            steps = tuple(step._replace(since=list_date) if step.seq == seq else step for step in story.steps)
            state.title_stories.put(id, TitleStory(id, steps))
