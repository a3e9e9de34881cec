"""The titles of a person, who may have several ids."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date

from ledger.players import fide_figures
from ledger.projections.state.as_of import survivors
from ledger.projections.state.state import State
from ledger.projections.state.titles import Titles, TitleStep, highest, outranks, titles_on
from ledger.rules.titles import FIDE_TITLES


@dataclass(frozen=True)
class HeldTitle:
    title: str
    since: date | None  # None where the day is not known
    awarded: bool  # if not, it was only entered in the register on that day
    direct: bool
    conditional: bool  # it waits for a rating
    national: bool


@dataclass(frozen=True)
class Holder:
    steps: dict[int, tuple[TitleStep, ...]]  # by id, with the survivor's last

    def on(self, day: date = date.max) -> Titles:
        together = Titles()
        for steps in self.steps.values():
            own = titles_on(steps, day)
            # A survivor's copy of its duplicate's title does not say how or when the title was won.
            copies = {title for title, step in own.held.items() if step.how == "entered" and title in together.held}
            together.held |= {title: step for title, step in own.held.items() if title not in copies}
            together.conditional |= own.conditional
        together.printed = highest(together.held)
        return together

    def awarded_by(self, day: date) -> set[str]:
        return {title for title, step in self.on(day).held.items() if step.how != "entered"}

    def shown(self) -> list[HeldTitle]:
        """The highest first, then the national ones, then those that are conditional."""
        now = self.on()
        order = [*FIDE_TITLES, *now.held]
        steps = [*sorted(now.held.items(), key=lambda pair: order.index(pair[0])), *now.conditional.items()]
        return [
            HeldTitle(
                title=title,
                since=None if step.since == date.min else step.since,
                awarded=step.how != "entered",
                direct=step.how in ("direct", "conditional"),
                conditional=step.how == "conditional",
                national=title not in FIDE_TITLES,
            )
            for title, step in steps
        ]


def titles_of(state: State, players: Collection[int]) -> dict[int, Holder]:
    """`players` are ids that survive any merge."""
    holders = {id: Holder({}) for id in players}
    aliases = {duplicate: into for duplicate, into in survivors(state).items() if into in holders}
    register = state.players.many([*aliases, *players])
    state.title_stories.many(register)  # one read for all of them
    for id, player in register.items():
        holders[aliases.get(id, id)].steps[id] = state.title_steps(player)
    return holders


def with_fides(state: State, holders: dict[int, Holder]) -> dict[int, Holder]:
    """The register has room for one title, and FIDE's list gives a woman's second."""
    for id, holder in holders.items() if state.fide_lists.all() else ():
        known = {step.title for steps in holder.steps.values() for step in steps if step.title}
        if known and (title := fide_figures(state, id, date.max).womens_title) and not is_covered(title, known):
            holder.steps[id] += (TitleStep(0, date.min, "entered", title),)
    return holders


def is_covered(title: str, held: Iterable[str]) -> bool:
    return any(own == title or outranks(own, title) for own in held)
