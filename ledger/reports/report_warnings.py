"""A report's warnings as an officer can read them: first what can make a rating wrong, and the routine in one line."""

from ledger.common.text import itemised
from ledger.messages import Message
from ledger.office import Caution, Decision

MOST_SHOWN = 10


class Listed(Caution):
    """A warning whose text is the heading of its fact `items`."""


class Grave(Listed):
    """Staff have chosen something that may cost players rated games."""


class Routine(Listed):
    """Its fact `about` says what to count it under."""


def is_routine(warning: str) -> bool:
    """Also once it is put in words."""
    return isinstance(warning, Caution) and "about" in warning.facts


def in_order(decision: Decision, verbose: bool) -> Decision:
    warnings: list[Caution] = []
    for step in decision:
        if not isinstance(step, Caution):
            yield step
        elif not any(step == earlier and step.facts == earlier.facts for earlier in warnings):
            warnings.append(step)
    routine = [warning for warning in warnings if isinstance(warning, Routine)]
    others = [warning for warning in warnings if not isinstance(warning, Routine)]
    others.sort(key=lambda warning: not isinstance(warning, Grave))
    yield from (_in_words(warning, verbose) for warning in [*others, *(routine if verbose else ())])
    if routine and not verbose:
        counts = ", ".join(f"{warning.facts['about']} ({len(warning.facts['items']):,})" for warning in routine)
        yield Caution(f"Routine, and not shown: {counts}.", cause="routine-not-shown")


def _in_words(warning: Caution, verbose: bool) -> Caution:
    if not isinstance(warning, Listed) or not (items := warning.facts["items"]):
        return warning
    most = len(items) if verbose else MOST_SHOWN
    text = itemised(Message(*warning.parts), items, most)
    shown = Message(text, cause="list-cut-short" if len(items) > most else None)
    return Caution(shown, cause=warning.cause, **warning.facts)
