"""Measures the screen's false alarms and its detection, for docs/screening.md.

    python -m tests.screening.measure --seeds 101 110

Each federation is entered into a ledger, which works out the ratings month by month, and is screened at the end.
"""

import argparse
import sys
from collections import Counter
from datetime import date, timedelta
from functools import partial
from hashlib import sha256

from ledger.events.base import Entry, Event
from ledger.events.office import LedgerOpened, RulesAdopted
from ledger.events.tournaments import Registration
from ledger.formats import rulebooks
from ledger.formats.values import Entrant, Game, ListFile, ListRow, ReportFile
from ledger.lists import opening, publishing
from ledger.office.decision import Action
from ledger.projections import fold
from ledger.projections.state.state import State
from ledger.projections.state.storage import Storage
from ledger.projections.state.view import View
from ledger.projections.state.which_list import next_list
from ledger.reports import submitting
from ledger.reports.arrival import Submission
from ledger.screening.checks import screen
from ledger.tournaments import registering
from tests.screening.federation import OPENING, Federation
from tests.screening.plants import plant

POOLS = ("standard", "rapid")
LATER = date(2030, 1, 1)  # the ledger's today, after both seasons


class Memory:
    """A ledger's own decisions and folds without its database, which would only slow thousands of events down."""

    def __init__(self):
        self.events, self.texts = [], {}
        self.state = State(Storage(), lambda seq: self.events[seq - 1])
        self.view = View(self.state, self, LATER)
        book = RulesAdopted(book=rulebooks.shipped("fide"))
        self.write(lambda action: [LedgerOpened(ledger_id="0" * 32, timezone="UTC"), book], on=OPENING)

    def write(self, decide, on):
        for step in decide(Action(self.state, self, LATER, on, "Officer")):
            if isinstance(step, Event):
                self.events.append(step)
                fold.apply(self.state, Entry(len(self.events), on, "", "Officer", "officer", step))

    def seal(self, text):
        digest = sha256(text.encode()).hexdigest()
        self.texts[digest] = text
        return digest

    def get(self, digest):
        return self.texts.get(digest)

    def many(self, digests):
        return {digest: self.texts[digest] for digest in digests if digest in self.texts}

    def each(self, digests):
        return [*map(self.texts.get, digests)]

    def players_named(self, text, whole_words=False):
        return []


def screened(world):
    """Each event that is to be screened, with the checks that flagged it."""
    ledger = Memory()
    events = {f"E{n}": event for n, event in enumerate(sorted(world.events, key=lambda event: event.end))}
    for pool in POOLS:
        ledger.write(partial(opening.import_list, pool=pool, day=OPENING, opening=_opening_list(world)), on=OPENING)
    for code, event in events.items():
        for pool in POOLS:
            while (day := next_list(ledger.state, pool)) <= event.end:
                ledger.write(partial(publishing.publish, pool=pool, list_date=day), on=day)
        _enter(ledger, code, event)
    found = [(e, {flag.check for flag in screen(ledger.view, code).flags}) for code, e in events.items() if e.screened]
    # An unmet condition is a fact and no suspicion: the long events here are reported whole, not monthly.
    return [(event, checks - {"condition"}) for event, checks in found]


def _opening_list(world):
    rows = [
        ListRow(p.id, p.id, f"Invented {p.id}", birth_year=p.born, rating=p.rating, total_games=p.rating and 100)
        for p in world.players.values()
    ]
    return opening.OpeningList("list", sha256(b"list").hexdigest(), ListFile(tuple(rows)))


def _enter(ledger, code, event):
    details = Registration(
        name=event.kind,
        start=event.start,
        end=event.end,
        system=event.system,
        pool=event.pool,
        place=event.place,
        match_games=len(event.games) if event.system == "match" else None,
    )
    waiver, notified = ("Forgotten", event.start) if event.waived else (None, event.start - timedelta(60))
    ledger.write(lambda action: registering.register(action, code, details, waiver), on=notified)
    seats = {id: seat for seat, id in enumerate(event.players)}
    games = tuple(Game(number, seats[w], seats[b], result, day) for number, w, b, result, day in event.games)
    file = ReportFile(tuple(Entrant(seat + 1, id) for id, seat in seats.items()), games)
    # A plain copy is stopped on arrival. It is let in, to measure the screen alone.
    submission = Submission(code, sha256(code.encode()).hexdigest(), file, accept=frozenset({"duplicate"}))
    ledger.write(lambda action: submitting.submit(action, code, submission), on=event.end)


def false_alarms(seed, weeks=104):
    return screened(Federation(seed, weeks))


def detections(seed, weeks=104, times=5):
    """An event counts as found only by the check that it was planted for."""
    return [(event, checks & {event.planted}) for event, checks in screened(plant(Federation(seed, weeks), times))]


def _print(title, found):
    total, flagged = Counter(event.kind for event, _ in found), Counter(event.kind for event, checks in found if checks)
    rows = [*((kind, total[kind], flagged[kind]) for kind in sorted(total)), ("all", total.total(), flagged.total())]
    print(f"| {title} | Events | Flagged | Share |\n|---|--:|--:|--:|")
    print(*(f"| {kind} | {n:,} | {hits} | {hits / n:.1%} |" for kind, n, hits in rows), sep="\n")
    print(f"\nBy check: {dict(Counter(check for _, checks in found for check in sorted(checks)))}\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", nargs=2, type=int, default=(101, 110), metavar=("FIRST", "LAST"))
    first, last = parser.parse_args().seeds
    honest, planted = [], []
    for seed in range(first, last + 1):
        print(f"Federation {seed}", file=sys.stderr)
        honest += false_alarms(seed)
        planted += detections(seed)
    _print("Honest", honest)
    _print("Planted", planted)


if __name__ == "__main__":
    main()
