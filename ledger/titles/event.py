"""A report on file, turned into each player's attempts at a norm."""

from collections.abc import Iterator
from datetime import date

from ledger.errors import Refusal
from ledger.events.titles import EventKind, Exemption
from ledger.formats.values import PLAYED, Bye, Game
from ledger.messages import Message
from ledger.projections.state.titles import is_womens
from ledger.projections.state.view import View
from ledger.reports import joined_report
from ledger.rules.titles import NORM_TITLES, NormTitle
from ledger.titles import circumstances
from ledger.titles.field import Field
from ledger.titles.held import is_covered
from ledger.titles.sheet import MOST_ROUNDS
from ledger.titles.values import Attempt, NormRound, Result, title_rules

_SIDES: dict[str, tuple[Result, Result]] = {
    "1": ("1", "0"),
    "=": ("=", "="),
    "0": ("0", "1"),
    "+": ("+", "-"),
    "-": ("-", "+"),
    "x": ("-", "-"),
    "d": ("H", "H"),
}
_AWARDED: dict[str, Result] = {"W": "F", "D": "H", "=": "H", "L": "Z", "0": "Z"}
_BYES: dict[int, Result] = {2: "F", 1: "H"}


class NormEvent:
    """`exemption`, `kind` and `event_rounds` are for what the crosstable cannot show."""

    def __init__(
        self,
        view: View,
        code: str,
        exemption: Exemption | None = None,
        kind: EventKind | None = None,
        event_rounds: int | None = None,
    ) -> None:
        self.tournament = view.state.tournament(code)
        self.registration = registration = self.tournament.now.registration
        if why := why_no_norms(view, code):
            raise Refusal(f"{self.tournament.code} can give no norm: {why}.")
        self.rules, self.kind = title_rules(view.state.book, registration.start), kind
        joined = joined_report(view, code)
        self.file, self.field = joined.file, Field(view, code, joined)
        self.final = self.tournament.now.is_complete_on(view.today)
        self.played = max([1, *(game.round for game in self.file.games), *(bye.round for bye in self.file.byes)])
        if self.played > MOST_ROUNDS:
            raise Refusal(f"{self.tournament.code} has {self.played} rounds, and norms are judged up to {MOST_ROUNDS}.")
        if event_rounds and (event_rounds < self.played or (self.final and event_rounds > self.played)):
            raise Refusal(
                f"The number of rounds is given as {event_rounds}, and the report{' so far' * (not self.final)} "
                f"has {self.played}.",
                cause="rounds-misstated",
            )
        self.system = circumstances.system_of(registration, self.file, event_rounds)
        self.event_rounds = self.played if self.final else event_rounds or self._rounds_expected()
        is_league = self.system == "team" and (circumstances.is_league(self.file) or not self.final)
        self.fixed_pairings = is_league or not self.file.rounds_known
        self.players = [self.field.at(seat, registration.start) for seat in range(len(self.file.entrants))]
        self.rounds = self._rounds()
        by_round = circumstances.rated_in_each_round(self.rules, self.players, self.rounds, self.played)
        is_swiss = self.system == "swiss"
        self.abroad = circumstances.from_abroad(by_round, self.file.host) if is_swiss and self.file.host else None
        self.exemption = exemption or circumstances.exemption_shown(self.rules, registration, self.abroad)
        is_open_swiss = is_swiss and circumstances.is_open_swiss(self.rules, by_round)
        self.is_open = is_open_swiss or bool(registration.championship and self.system != "team")
        self.obstacles = list(circumstances.obstacles(self.rules, registration, self.file))

    def titles_sought(self, seat: int) -> list[NormTitle]:
        """Those that the player did not hold at the start."""
        open_to = [title for title in NORM_TITLES if self.field.is_woman(seat) or not is_womens(title)]
        return [title for title in open_to if not is_covered(title, self.players[seat].titles)]

    def attempt(self, seat: int, title: NormTitle) -> Attempt:
        return Attempt(
            rules=self.rules,
            title=title,
            federation=self.players[seat].federation,
            rounds=(*self.rounds[seat], *self._to_play(seat)),
            event_rounds=self.event_rounds,
            system=self.system,
            fixed_pairings=self.fixed_pairings,
            host=self.file.host,
            exemption=self.exemption,
            kind=self.kind,
        )

    def to_confirm(self) -> Iterator[str]:
        yield from self.field.doubts()
        yield from circumstances.to_confirm(self.rules, self.registration, self.file)
        if self.exemption == "a":
            yield "This is the championship's final stage, in a year without a zonal or sub-zonal for the host alone."
        if not self.final and self.system in ("swiss", "team"):
            yield Message(f"The event has {self.event_rounds} rounds.", cause="rounds-assumed")

    def _rounds_expected(self) -> int:
        size = len(self.file.entrants)
        cycles = {"round-robin": 1, "double-round-robin": 2}.get(self.system)
        return max(self.played + 1, cycles * (size - 1 + size % 2) if cycles else self.rules.norm_games)

    def _rounds(self) -> dict[int, list[NormRound]]:
        pointless = self._pointless()
        rounds: dict[int, list[NormRound]] = {seat: [] for seat in range(len(self.players))}
        for part, joined in enumerate(self.field.joined.parts):
            for game in joined.games():
                day = self._day_of(game, joined.part.dates(self.registration)[0])
                white, black = (_AWARDED[code] for code in game.awarded) if game.awarded else _SIDES[game.result]
                for seat, other, result in (game.white, game.black, white), (game.black, game.white, black):
                    opponent = self.field.at(other, day, part) if day else self.players[other]
                    rounds[seat].append(NormRound(game.round, result, opponent._replace(pointless=other in pointless)))
        for bye in self.file.byes:
            rounds[bye.seat].append(
                NormRound(bye.round, "U" if _is_the_pairings(bye) else _BYES.get(bye.half_points, "Z"))
            )
        for own in rounds.values():
            own += [NormRound(number, "Z") for number in {*range(1, self.played + 1)} - {round.number for round in own}]
            own.sort(key=lambda round: round.number)
        return rounds

    def _day_of(self, game: Game, part_began: date) -> date | None:
        """Only a long event takes ratings and titles from the day of each game."""
        days = (self.registration.end - self.registration.start).days + 1
        return game.day or part_began if days > self.rules.long_event_days else None

    def _pointless(self) -> set[int]:
        unrated = {seat for seat, player in enumerate(self.players) if not player.rating}
        scored = set()
        for game in (game for game in self.file.games if game.result in PLAYED):
            if game.result != "0" and game.black not in unrated:
                scored.add(game.white)
            if game.result != "1" and game.white not in unrated:
                scored.add(game.black)
        return unrated - scored

    def _to_play(self, seat: int) -> Iterator[NormRound]:
        """In a round robin the opponents are known, though not their order."""
        numbers = range(self.played + 1, self.event_rounds + 1)
        if not self.system.endswith("round-robin"):
            yield from (NormRound(number, "?") for number in numbers)
            return
        met = [round.opponent.key for round in self.rounds[seat] if round.opponent]
        cycles = 2 if self.system == "double-round-robin" else 1
        left = [p for p in self.players if p.key != seat for _ in range(cycles - met.count(p.key))]
        yield from (NormRound(number, "?", opponent) for number, opponent in zip(numbers, left, strict=False))


def why_no_norms(view: View, code: str) -> str | None:
    stage = view.state.tournament(code).now
    if view.state.tournament(code).is_only_its_sections:
        return "it is a congress, and a norm is earned in one of its sections"
    if stage.registration.pool != "standard":
        return f"it is a {stage.registration.pool} event, and only standard games count"
    if stage.registration.system == "match":
        return "it is a match"
    if stage.approval != "good":
        return f"it was {stage.approval}, and only a rated event counts"
    return None if stage.parts else "it has no report on file"


def _is_the_pairings(bye: Bye) -> bool:
    return bye.kind == "U" or (bye.half_points == 2 and bye.kind in (None, "+"))
