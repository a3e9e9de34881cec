"""What to do at the command line about each cause that the library gives.

A name in braces is one of the cause's facts. A remedy that begins with a comma or a semicolon ends a clause.
An empty one means that the message says all that there is to do.
"""

from typing import Any

from ledger.messages import Message

# The command for each step of a tournament's life.
STEP_COMMANDS = {
    "submit-report": "results submit",
    "correct-report": "results correct",
    "withdraw-report": "results withdraw",
    "amend": "tournament amend",
    "reject": "tournament reject",
    "decline": "tournament decline",
    "cancel": "tournament cancel",
    "reinstate": "tournament reinstate",
    "lodge-appeal": "appeal lodge",
    "decide-appeal": "appeal decide",
    "withdraw-appeal": "appeal withdraw",
}

REMEDIES = {
    # The office
    "unknown-officer": "`officer list` shows who is.",
    "scheduler-off": "When the past is entered, an officer turns it on with `scheduler enable`.",
    "beyond-the-scheduler": "Name the officer who acts with --by.",
    "not-an-officer": "Name the officer who acts with --by: {officers}.",
    "not-a-chairman": "",
    "last-chairman": "",
    "future-date": "",
    "first-must-be-chairman": "Use --role chairman.",
    # Tournaments
    "step-not-open": "Open steps: {open_steps}.",
    "dated-backwards": (
        "Give a later day with --on. If it is the earlier entry that is misdated, withdraw any report, cancel the "
        "tournament and register it under a new code."
    ),
    # Appeals and complaints
    "own-decision": "",
}


def worded(said: object) -> str:
    """A text or an error, with the remedy after each message in it."""
    text = str(said)
    if not isinstance(text, Message):
        return text
    stated = "".join(map(worded, text.parts))
    if not text.cause:
        return stated
    advice = remedy(text.cause, text.facts)
    if not stated or not advice or advice[0] in ",;":
        return stated + advice
    return f"{stated}\n{advice}" if "\n" in stated else f"{stated} {advice}"


def remedy(cause: str, facts: dict[str, Any]) -> str:
    return REMEDIES[cause].format_map({name: _in_words(name, fact) for name, fact in facts.items()})


def _in_words(name: str, fact: Any) -> object:
    match name:
        case "officers":
            return ", ".join(fact)
        case "open_steps":
            return ", ".join(STEP_COMMANDS[step] for step in fact)
        case "fields":
            return " ".join(f"--{field.replace('_', '-')}" for field in fact)
    return fact
