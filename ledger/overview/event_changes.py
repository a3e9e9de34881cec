"""What a decision does to the rating changes from one event, whether or not a list has rated it yet."""

from dataclasses import dataclass, field

from ledger.explanations import EntrantFigures, tournament_details
from ledger.office import Action, Decision
from ledger.projections.state.view import View


@dataclass(frozen=True)
class ChangedFigures:
    id: int
    name: str | None
    before: EntrantFigures | None  # None for a player who was not in the event
    after: EntrantFigures | None


@dataclass
class EventChanges:
    """It notes the players whose figures differ after a decision, for a dry run to show."""

    code: str
    players: list[ChangedFigures] = field(default_factory=list)

    def of(self, action: Action, decision: Decision) -> Decision:
        before = self._figures(action)
        yield from decision
        after = self._figures(action)
        self.players = [
            ChangedFigures(id, figures.name, before.get(id), after.get(id))
            for id, figures in (before | after).items()
            if _outcome(before.get(id)) != _outcome(after.get(id))
        ]

    def _figures(self, view: View) -> dict[int, EntrantFigures]:
        return {player.id: player for player in tournament_details(view, self.code).players}


def _outcome(figures: EntrantFigures | None) -> object:
    return figures and (figures.change, figures.first_rating)
