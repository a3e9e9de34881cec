"""An upload, what its sender says about it, and what its check finds."""

import datetime
import json
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import PlainSerializer, PlainValidator

from ledger.events.tournaments import System
from ledger.formats.dates import DateOrder
from ledger.messages import Message
from ledger.projections.state.register import IdKind
from ledger.reports import Question
from ledger.rules.editions import Pool
from ledger.screening import ScreeningFlag

# The answer of a sender who cannot tell who a player is. The report can be sent, and an officer settles it.
UNSURE = "unsure"
# The files that are made of what was typed into a form. Their ids are the ledger's own.
TYPED_CARD, TYPED_GAMES = "typed-card.csv", "typed-games.csv"


def _stored(text: str) -> Any:
    if not isinstance(text, Message):
        return text
    return [[*map(_stored, text.parts)], text.cause, json.loads(json.dumps(text.facts, default=str))]


def _restored(stored: Any) -> str:
    return stored if isinstance(stored, str) else Message(*map(_restored, stored[0]), cause=stored[1], **stored[2])


# A message that keeps its cause when it is stored. Dates among its facts come back as text.
Said = Annotated[str, PlainSerializer(_stored), PlainValidator(_restored)]


@dataclass(frozen=True)
class Answers:
    """All that is said about an upload. At the command line, these are the options and the map."""

    players: dict[str, int | str] = field(default_factory=dict)  # by a doubt's label: an id, "new", "guest" or UNSURE
    confirmed: tuple[Question, ...] = ()
    files: dict[str, str] = field(default_factory=dict)  # by name: "skip", "round", "section", "whole" or a section
    section: str | None = None
    system: System | None = None  # of a new section
    pool: Pool | None = None  # of a new section
    through: datetime.date | None = None  # for a long event; by default its last game so far
    correction: str | None = None  # the reason, if it replaces what is on file
    ids: IdKind | None = None
    encoding: str | None = None
    date_order: DateOrder | None = None
    history_only: bool | None = None  # only staff may say


@dataclass(frozen=True)
class PossibleMember:
    id: int
    name: str | None
    club: str | None
    birth_year: int | None
    rating: int | None
    federation: str | None
    private: bool
    is_match: bool  # the member has the report's id or name, and does not only resemble it


@dataclass(frozen=True)
class Doubt:
    """A player whom the evidence does not settle, as the report describes them."""

    label: str  # the key of the answer
    line: int
    name: str | None
    birth_year: int | None
    rating: int | None
    federation: str | None
    why: Said
    candidates: list[PossibleMember]  # the best fit first
    answer: int | str | None  # None while there is none that can be taken


@dataclass(frozen=True)
class Move:
    id: int
    name: str | None
    rating: float | None
    change: float | None  # None for a player who has no rating before, or none after
    first_rating: int | None = None  # a newcomer's figure


ConcernKind = Literal[
    "unchecked", "refused", "correction", "new member", "doubt", "confirmation", "guests", "file", "event", "screening"
]


@dataclass(frozen=True)
class Concern:
    """Why a report needs an officer's judgement."""

    kind: ConcernKind
    text: str


@dataclass(frozen=True)
class Findings:
    """What a dry run of the upload gave. An organiser is not shown the concerns, the flags or the moves."""

    can_send: bool = False
    refusal: Said | None = None  # what stops it, with its cause; doubts without an answer are not named here
    question: Question | None = None  # the confirmation that would lift the refusal
    is_repeat: bool = False  # all of it is on file already
    players: int = 0
    games: int = 0
    subjects: list[str] = field(default_factory=list)  # the events or matches that it reports
    doubts: list[Doubt] = field(default_factory=list)
    members_by_id: dict[str, int] = field(default_factory=dict)  # by label, for those whom the files give no name
    new_players: list[str] = field(default_factory=list)
    notes: list[Said] = field(default_factory=list)
    warnings: list[Said] = field(default_factory=list)
    list_date: datetime.date | None = None  # of the list that would rate it
    concerns: list[Concern] = field(default_factory=list)
    flags: list[ScreeningFlag] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)  # the largest first

    @property
    def open_doubts(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if doubt.answer is None]


Stage = Literal["draft", "waiting", "accepted", "rated", "sent back"]


@dataclass(frozen=True)
class UploadedReport:
    """Its files, answers and findings are gone once it is settled."""

    id: str
    code: str
    event_name: str
    stage: Stage
    account: str | None
    sender: str
    day: datetime.date  # on which it was sent or, for a draft, uploaded
    is_correction: bool
    receipt: int | None = None  # the number of the event that records its arrival
    sha256s: tuple[str, ...] = ()
    filenames: tuple[str, ...] = ()
    answers: Answers = field(default_factory=Answers)
    findings: Findings = field(default_factory=Findings)
    settled: datetime.date | None = None
    settled_by: str | None = None
    reason: str | None = None  # why it was sent back
    list_date: datetime.date | None = None  # of the list that rated it or, as things stand, will

    @property
    def is_typed(self) -> bool:
        return self.filenames in ((TYPED_CARD,), (TYPED_GAMES,))

    @property
    def is_clean(self) -> bool:
        """For staff: it waits, and needs no judgement."""
        return self.stage == "waiting" and not self.findings.concerns

    @property
    def can_be_accepted(self) -> bool:
        """As far as its last check tells."""
        is_settled = all(doubt.answer not in (None, UNSURE) for doubt in self.findings.doubts)
        return self.stage == "waiting" and self.findings.can_send and not self.findings.refusal and is_settled


@dataclass(frozen=True)
class Done:
    """What sending, accepting or sending back did. If that was done before, nothing changed, and the notes say so."""

    report: UploadedReport
    changed: bool
    notes: tuple[str, ...]
    warnings: tuple[str, ...] = ()
