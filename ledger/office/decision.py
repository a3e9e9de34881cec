"""What a decision is: a generator that looks at the state and yields events, or raises a `Refusal`.

Each event is applied before the decision goes on. Nothing is stored until it has finished.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection

from ledger.common.text import MAX_NAME, MAX_REASON, clean
from ledger.events.base import Event
from ledger.messages import Message
from ledger.projections.state.view import View


@dataclass(frozen=True)
class Action(View):
    """The ledger in front of someone who acts."""

    on: date
    by: str
    account: str | None = None  # the id of whoever is signed in
    arrived: date | None = None  # of a report that has waited on the desk; its deadlines go by this day

    def reason(self, text: str) -> str:
        return self.texts.seal(clean(text, "reason", MAX_REASON))

    def optional_reason(self, text: str | None) -> str | None:
        return None if text is None else self.reason(text)

    def personal(self, text: str | None, what: str) -> str | None:
        return None if text is None else self.texts.seal(clean(text, what, MAX_NAME))


def desk_tables(view: View) -> Connection:
    """For the desk's own tables. What a decision changes there is stored with its events, and a dry run undoes it."""
    connection: Connection = view.connection
    return connection


class Note(Message):
    """What was done, in words."""


class Caution(Message):
    """Something to look at, which stops nothing."""


@dataclass(frozen=True)
class Dated:
    """An event with a business date of its own, for a decision that enters history."""

    event: Event
    on: date


Decision = Iterator[Event | Dated | Note | Caution]
