"""What to write back to an arbiter. A reply repeats only what the report says, and nothing from the register."""

from collections.abc import Sequence

from ledger.common.text import itemised, listed, some
from ledger.messages import Message
from ledger.players import Unsettled

ON_OUR_SIDE = "It needs a closer look on our side. We shall write again if we need anything from you."
WHICH_EVENT = (
    "We cannot tell which registered event it belongs to. Please tell us the event's code, or its name and dates."
)
WHICH_FILE = "We have more than one file for this event, and they differ. Please tell us which one is final."
WHICH_SECTION = "We cannot tell whether it is the whole event or one of its sections. Please tell us its section."
ANOTHER_ON_FILE = (
    "We already have a report of this event, and this one differs. If it is a correction, please tell us what changed."
)
WAIVER_REFUSED = "The event was not registered beforehand, and the chairman has decided that it will not be rated."


def faults(found: Sequence[object]) -> str:
    return itemised("Please mend the following, and send it again:", found)


def unknown_players(players: Sequence[Unsettled]) -> str:
    heading = (
        "We cannot tell who these players are. For each, please give us the id or member code or, for a new "
        "member or a guest, the full name, year of birth and federation:"
    )
    return itemised(heading, [player.label for player in players], len(players))


def waiver_requested(players: Sequence[Unsettled]) -> str:
    request = (
        "We can find no registration for the event, so the chairman has been asked whether it may be rated all the "
        "same. If it was registered, please tell us its code. If not, please tell us why."
    )
    return f"{request}\n\n{unknown_players(players)}" if players else request


def to_question(question: Message) -> str:
    if question.cause == "rounds-missing":
        rounds = some(question.facts["rounds"], 10, ", ")
        return f"We have no file for round {rounds}. Please send it, or tell us that it was not played."
    return WHICH_FILE if question.cause in ("rival-files", "rival-cards") else WHICH_SECTION


def letter(waiting: Sequence[tuple[str, str]], recorded: Sequence[str]) -> str:
    """From the name of each file that waits, with what to say about it, and the names of the other files."""
    names: dict[str, list[str]] = {}
    for name, said in waiting:
        names.setdefault(said, []).append(name)
    paragraphs = []
    for said, own in names.items():
        has = "It has" if len(own) == 1 else "They have"
        paragraphs += [f"Thank you for sending {listed(own)}. {has} not been recorded.", said]
    if recorded:
        paragraphs.append(f"There is no need to send {listed(recorded)} again.")
    return "\n\n".join([*paragraphs, "The rating office\n"])


def as_text(filename: str, text: str) -> bytes:
    """For a file that came without its mail, so that its sender is unknown."""
    return f"Subject: Your report {filename}\n\n{text}".encode(errors="replace")
