"""People in a file whom staff have to settle: their labels in a map, their candidates, and the evidence in words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ledger.common.likeness import Likeness
from ledger.common.text import counted, itemised, listed, some
from ledger.errors import Refusal
from ledger.formats.reports.player_map import write_map
from ledger.formats.values import Entrant
from ledger.messages import Message, joined
from ledger.players.identity import Candidate, Doubt, Fact, Verdict

MOST_SHOWN, MOST_CANDIDATES = 500, 5

_DOUBTS: dict[Doubt, str] = {
    "two holders": "the id stands for more than one member",
    "conflict": "the details do not fit the member who has this id",
    "better fit": "another member fits better than the one who has this id",
    "namesakes": "more than one member fits",
    "resemblance": "this may be a member",
    "taken": "the member who fits is also on another line",
    "deceased": "the member is marked as deceased",
    "erased": "this may be a player whose name was erased. Give their id to keep the name out",
}
_NAMES: dict[Likeness | None, str] = {
    "same": "the same name",
    "spelling": "the name in another spelling",
    "form": "a short or long form of the name",
    "surname": "the surname, with another given name",
    "given name": "another surname",
    "different": "another name",
}
_FACTS: dict[Fact, str] = {
    "birth_year": "birth year",
    "rating": "rating",
    "federation": "federation",
    "sex": "sex",
    "fide_id": "FIDE id",
    "member_code": "member code",
}


class Unsettled(NamedTuple):
    label: str  # as a map names the player
    entrant: Entrant
    verdict: Verdict
    fault: str | None = None  # a reason that the verdict does not give, such as a slip in the map

    @property
    def is_unknown(self) -> bool:
        """They resemble nobody, so they may be a new member or a guest."""
        return not self.verdict.candidates and not self.fault

    @property
    def why(self) -> str:
        return self.fault or (_DOUBTS[self.verdict.doubt] if self.verdict.doubt else "not in the register")

    @property
    def note(self) -> str:
        """On one line, for a map."""
        return joined(": ", filter(None, [self.why, some(self._candidates(), MOST_CANDIDATES, ", or ")]))

    def __str__(self) -> str:
        heading = Message(
            f"line {self.entrant.line}, {', '.join([label(self.entrant), *facts(self.entrant)])}: ", self.why
        )
        return joined("\n    ", filter(None, [heading, some(self._candidates(), MOST_CANDIDATES, "\n    ")]))

    def _candidates(self) -> list[str]:
        return [in_words(candidate, self.entrant) for candidate in self.verdict.candidates]


class Unmatched(Refusal):
    """The players of a report whom staff have to settle."""

    def __init__(self, players: list[Unsettled]) -> None:
        self.players = players
        parts = [
            itemised(f"{counted(len(players), 'player')} in the report could not be matched:", players, MOST_SHOWN)
        ]
        if any(player.is_unknown for player in players):
            parts.append(Message(cause="not-in-the-register"))
        if any(player.verdict.doubt == "two holders" for player in players):
            parts.append(Message(cause="ids-of-two-kinds"))
        super().__init__(*parts, cause="unmatched", map=map_to_fill_in(players))


def map_to_fill_in(players: Sequence[Unsettled]) -> str:
    lines = write_map([(player.label, player.note) for player in players[:MOST_SHOWN]]).replace("\r\n", "\n")
    return lines.lstrip("\ufeff").rstrip()


def label(entrant: Entrant) -> str:
    id = entrant.id or entrant.national_id
    return f"{entrant.name} ({id})" if entrant.name and id else entrant.name or f"id {id}"


def map_labels(entrants: Sequence[Entrant]) -> list[str]:
    """By position, as a map names the players."""
    plain = [label(entrant) for entrant in entrants]
    repeats = Counter(plain)
    return [text if repeats[text] == 1 else f"{text} #{seat + 1}" for seat, text in enumerate(plain)]


def facts(entrant: Entrant) -> list[str]:
    said = {"born": entrant.birth_year, "rated": entrant.rating, "of": entrant.federation}
    return [f"{word} {fact}" for word, fact in said.items() if fact]


def _who(candidate: Candidate) -> str:
    member = candidate.member
    known = facts(Entrant(0, rating=member.rating, federation=member.federation, birth_year=member.birth_year))
    name = member.names[0] if member.names else "Player"
    marks = ["private"] * member.private + ["erased"] * member.by_checksum
    return f"{name} ({', '.join([str(member.id), *known, *marks])})"


def in_words(candidate: Candidate, entrant: Entrant) -> str:
    member = candidate.member
    evidence = [
        f"this {member.found_by}" if member.found_by else None,
        "the same checksum of the name" if member.by_checksum else _NAMES.get(candidate.name),
    ]
    for fact, fit in candidate.facts.items():
        if fit == "conflicts":
            evidence.append(f"another {_FACTS[fact]}")
        elif fit == "agrees" and fact == "birth_year":
            evidence.append("the same birth year")
        elif fact in ("birth_year", "rating"):
            evidence.append(f"a close {_FACTS[fact]}")
    if entrant.birth_year and not member.birth_year:
        evidence.append("no birth year")
    return f"{_who(candidate)} has {listed([*filter(None, evidence)])}"
