"""What a check finds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    event: int | None  # the number of the event concerned
    message: str

    def __str__(self) -> str:
        return f"Event {self.event}: {self.message}" if self.event else self.message


@dataclass(frozen=True)
class Damage(Problem):
    """To the chain, a text or a cache. It has to be mended, and cannot be acknowledged."""


@dataclass(frozen=True)
class WrongDigest(Problem):
    replayed: str
