"""What to write back to an arbiter. A reply repeats only what the report says, and nothing from the register."""

from collections.abc import Sequence

from ledger.common.text import itemised
from ledger.players import Unsettled

ON_OUR_SIDE = "It needs a closer look on our side. We shall write again if we need anything from you."
WHICH_EVENT = (
    "We cannot tell which registered event it belongs to. Please tell us the event's code, or its name and dates."
)
WHICH_FILE = "We have more than one file for this event, and they differ. Please tell us which one is final."
ANOTHER_ON_FILE = (
    "We already have a report of this event, and this one differs. If it is a correction, please tell us what changed."
)
WAIVER_REFUSED = "The event was not registered beforehand, and the chairman has decided that it will not be rated."


def faults(found: Sequence[object]) -> str:
    return itemised("Please mend the following, and send it again:", found)


def unknown_players(players: Sequence[Unsettled]) -> str:
    heading = (
        "We cannot tell who these players are. For each, please give us the member's number or, for a newcomer "
        "or a visitor, the full name, year of birth and federation:"
    )
    return itemised(heading, [player.label for player in players], len(players))


def waiver_requested(players: Sequence[Unsettled]) -> str:
    request = (
        "We can find no registration for the event, so the chairman has been asked whether it may be rated all the "
        "same. If it was registered, please tell us its code. If not, please tell us why."
    )
    return f"{request}\n\n{unknown_players(players)}" if players else request


def reply(filename: str, body: str) -> str:
    return (
        f"Subject: Your report {filename}\n\n"
        f"Thank you for sending {filename}. It has not been recorded.\n\n{body}\n\nThe rating office\n"
    )
