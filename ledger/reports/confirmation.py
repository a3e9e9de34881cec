"""What stops a report until the officer says that it is right."""

from typing import Literal

from ledger.errors import Refusal

Question = Literal["dates", "duplicate", "removals", "pool", "system", "match"]
# These were settled when the report was first recorded.
ABOUT_THE_REGISTRATION: frozenset[Question] = frozenset({"pool", "system"})


class Unconfirmed(Refusal):
    """`facts` are what the message says, for a program to show in its own way."""

    def __init__(self, question: Question, *parts: object, cause: str, **facts: object) -> None:
        super().__init__(*parts, cause=cause, **facts)
        self.question = question
