"""TRF26's records that nothing here reads. They are kept as they came, for the report that goes to FIDE."""

from collections.abc import Iterable

from ledger.formats.faults import Faults
from ledger.formats.trf.teams import Records, Teams

# The rounds, the first colour, the starting order, the pairing program and system, tie-breaks and boards' colours.
_ABOUT_THE_EVENT = ("142", "152", "172", "182", "192", "202", "212", "352")
# Byes, acceleration, forbidden pairings and unusual points. They hold only with the file's own numbers and rounds.
_BY_NUMBER = ("240", "250", "260", "299")


def other_records(records: Records, teams: Teams, faults: Faults) -> tuple[str, ...]:
    # Teams are written with numbers from 1, in the order of the file.
    keeps_numbers = all(number == position + 1 for number, position in teams.positions.items())
    kept = []
    for code in sorted(_ABOUT_THE_EVENT + (_BY_NUMBER if keeps_numbers else ())):
        for line, written in records.get(code, ()):
            text = written.expandtabs().replace("\u00a0", " ").rstrip()
            if not text.isprintable():
                faults.remark(f"Record {code} holds an unprintable character, and is not kept.", line)
            elif text != code:
                kept.append(text)
    return tuple(kept)


def about_the_event(records: Iterable[str]) -> tuple[str, ...]:
    """Those that still hold where the players are numbered anew, or only some of the games are written."""
    return tuple(record for record in records if record.startswith(_ABOUT_THE_EVENT))
