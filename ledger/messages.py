"""What the library tells its users. It states facts, and each way in adds the remedy in its own words."""

from collections.abc import Callable, Iterable
from typing import Any, Self


class Message(str):
    """A text, with the key of its cause and the facts that a remedy needs. A cause's key never changes.

    Give it in parts where it quotes another message or an error, because an f-string would lose their causes.
    A message that is nothing but another takes that one's cause.
    """

    parts: tuple[str, ...]
    cause: str | None
    facts: dict[str, Any]

    def __new__(cls, *parts: object, cause: str | None = None, **facts: Any) -> Self:
        texts = tuple(map(str, parts))
        if len(texts) == 1 and isinstance(quoted := texts[0], Message) and not cause:
            texts, cause, facts = quoted.parts, quoted.cause, quoted.facts | facts
        message = super().__new__(cls, "".join(texts))
        message.parts, message.cause, message.facts = texts, cause, facts
        return message

    def __str__(self) -> Self:
        """Python would otherwise give a copy without the cause."""
        return self


def joined(separator: str, items: Iterable[object]) -> Message:
    """As `str.join`, and the items keep their causes."""
    parts = [part for item in items for part in (separator, item)]
    return Message(*parts[1:])


def replaced(said: object, old: str, new: str) -> str:
    """As `str.replace`, and each message keeps its cause."""
    text = str(said)
    if isinstance(text, Message):
        return Message(*(replaced(part, old, new) for part in text.parts), cause=text.cause, **text.facts)
    return text.replace(old, new)


def with_remedies(said: object, remedy: Callable[[str, dict[str, Any]], str]) -> str:
    """A text or an error, with a way in's remedy after each message in it."""
    text = str(said)
    if not isinstance(text, Message):
        return text
    stated = "".join(with_remedies(part, remedy) for part in text.parts)
    if not text.cause:
        return stated
    advice = remedy(text.cause, text.facts)
    if not stated or not advice or advice[0] in ",;":
        return stated + advice
    return f"{stated}\n{advice}" if "\n" in stated else f"{stated} {advice}"
