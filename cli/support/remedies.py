"""What to do at the command line about each cause that the library gives. A name in braces is one of its facts."""

from ledger.messages import Message

REMEDIES = {
    # The office
    "unknown-officer": "`officer list` shows who is.",
}


def worded(said: object) -> str:
    """A text or an error, with the remedy after each message in it."""
    text = str(said)
    if not isinstance(text, Message):
        return text
    stated = "".join(map(worded, text.parts))
    if not text.cause:
        return stated
    gap = "\n" if "\n" in stated else " "
    return gap.join(filter(None, (stated, remedy(text.cause, text.facts))))


def remedy(cause: str, facts: dict[str, object]) -> str:
    return REMEDIES[cause].format_map(facts)
