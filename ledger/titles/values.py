"""One player's event, as the title regulations see it."""

from collections.abc import Hashable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple

from ledger.errors import NotFound
from ledger.events.titles import EventKind, Exemption
from ledger.rating.values import DRAW, LOSS, WIN
from ledger.rules.editions import RuleBook, TitleEdition
from ledger.rules.titles import NormTitle

System = Literal["swiss", "round-robin", "double-round-robin", "team"]
# As in a TRF. Played: 1 = 0. Forfeits: + -. To be played: ?.
# Without a game: U is the pairing's bye, and F, H and Z are any other round with a point, a half or nothing.
Result = Literal["1", "=", "0", "+", "-", "U", "F", "H", "Z", "?"]
SCORES = {"1": WIN, "=": DRAW, "0": LOSS}

NO_FEDERATION = "NON"
FIDES_FLAG = "FID"


class NormOpponent(NamedTuple):
    key: Hashable  # the same in both games of a double round robin
    rating: int | None
    titles: frozenset[str]  # a woman may hold two
    federation: str | None
    pointless: bool = False  # unrated, and without a point against the rated players


class NormRound(NamedTuple):
    number: int
    result: Result
    opponent: NormOpponent | None = None


class NormGame(NamedTuple):
    """A game that counts."""

    place: int  # among the player's rounds, from 0
    score: int  # in hundredths
    opponent: NormOpponent


@dataclass(frozen=True)
class Attempt:
    """A player's rounds in order, and all else that one norm depends on."""

    rules: TitleEdition
    title: NormTitle
    federation: str | None
    rounds: tuple[NormRound, ...]
    event_rounds: int
    system: System = "swiss"
    fixed_pairings: bool = False  # as in a league. Those of a round robin always are
    host: str | None = None
    exemption: Exemption | None = None
    kind: EventKind | None = None

    @property
    def is_round_robin(self) -> bool:
        return self.system in ("round-robin", "double-round-robin")

    @property
    def is_exempt(self) -> bool:
        """1.4.3a-d: a national championship exempts only the players of its own federation."""
        at_home = self.host is not None and self.federation == self.host
        return self.exemption in ("c", "d") or (self.exemption in ("a", "b") and at_home)

    @cached_property
    def games(self) -> tuple[NormGame, ...]:
        return tuple(
            NormGame(place, SCORES[round.result], round.opponent)
            for place, round in enumerate(self.rounds)
            if round.opponent and round.result in SCORES and not self.never_counts(round.opponent)
        )

    def never_counts(self, opponent: NormOpponent) -> str | None:
        """1.4.2: why a game against this opponent is left out."""
        if opponent.federation == NO_FEDERATION:
            return "the opponent is of no FIDE federation"
        if opponent.pointless and self.is_round_robin:
            return "the opponent is unrated, and scored nothing against rated players"
        return None


def title_rules(book: RuleBook, day: date) -> TitleEdition:
    if not book.titles:
        raise NotFound("This ledger's rule book has no title regulations yet.", cause="no-title-rules")
    if rules := book.title_rules(day):
        return rules
    raise NotFound(f"The rule book has no title regulations for {day}. They begin on {book.titles[0].effective}.")


def points(hundredths: int) -> str:
    """Such as 6½."""
    whole, half = divmod(hundredths, WIN)
    return f"{whole or ''}½" if half else str(whole)
