"""What a check finds."""

from dataclasses import dataclass

from ledger.messages import Message

OWN_CONTENT = "entry"


@dataclass(frozen=True)
class Problem:
    event: int | None  # the number of the event concerned
    message: str

    def __str__(self) -> str:
        return Message(f"Entry {self.event}: ", self.message) if self.event else self.message

    @property
    def keys(self) -> tuple[str, ...]:
        """How an acknowledgement identifies it. The message cannot serve, since a later release may reword it."""
        return (OWN_CONTENT,)


@dataclass(frozen=True)
class Damage(Problem):
    """A fault in the chain, a text, a cache or the clock. It has to be mended, and cannot be acknowledged."""


@dataclass(frozen=True)
class WrongDigest(Problem):
    replayed: str

    @property
    def keys(self) -> tuple[str, ...]:
        return (f"list {self.replayed}",)


@dataclass(frozen=True)
class LostTexts(Problem):
    digests: tuple[str, ...]

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(f"text {digest}" for digest in self.digests)
