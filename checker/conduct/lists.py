"""Opening lists, holds, publications, assigned ratings and the rules behind them."""

from collections.abc import Iterator
from datetime import date

from checker.entries import Entry, day
from checker.record import LATEST_ZONE, Record
from checker.rulebook import HIGHEST_RATING, POOLS, Book, Edition

NOT_RULES = {"effective", "source", "unconfirmed", "expectations"}


def opening(record: Record, entry: Entry) -> Iterator[str]:
    pool, when = record.pools[entry.body["pool"]], day(entry.body["date"])
    yield from _possible_ratings(entry, 1)
    if entry.body["piece"] > 1:
        if pool.openings[when][-1][-1].seq != entry.seq - 1:
            yield "It adds to an opening list that was already complete."
    elif when in pool.openings:
        if not entry.body["reason"]:
            yield f"It replaces the opening list of {when} without a reason."
    elif pool.publications or when < (pool.latest() or when):
        yield f"The opening list of {when} comes after a later or a computed list."
    elif when > record.day_recorded(entry):
        yield f"The opening list of {when} was imported before its date."


def withdrawal(record: Record, entry: Entry) -> Iterator[str]:
    pool = record.pools[entry.body["pool"]]
    if pool.publications or day(entry.body["date"]) != pool.latest():
        yield "Only the latest opening list can be withdrawn, before any list is computed."


def hold(record: Record, entry: Entry) -> Iterator[str]:
    name, when = entry.body["pool"], day(entry.body["date"])
    last = record.pools[name].holds.get(when)
    if when != record.next_list(name):
        yield f"The {name} list of {when} was not the next one."
    if entry.type == (last.type if last else "list.released"):
        yield f"The list was {'already' if entry.type == 'list.held' else 'not'} on hold."
    if last and entry.on < last.on:
        yield "It is dated before the list's last hold or release."


def publication(record: Record, entry: Entry) -> Iterator[str]:
    """Its turn, its cutoff and its reports are checked in `claims`."""
    name, when = entry.body["pool"], day(entry.body["date"])
    pool = record.pools[name]
    if entry.body["revision"] > 1:
        return
    if (last := pool.holds.get(when)) and (last.type == "list.held" or entry.on < last.on):
        yield f"The {name} list of {when} was published during a hold."
    if record.book().reads_standard(name) and (record.next_list("standard") or date.max) <= when:
        yield f"The {name} list of {when} did not wait for the standard list."


def revision(record: Record, entry: Entry) -> Iterator[str]:
    replaced = record.pools[entry.body["pool"]].publications[-1:] if entry.body["revision"] > 1 else []
    if replaced and entry.on < min(replaced[0].on, record.day_recorded(entry, LATEST_ZONE)):
        yield "The revision is dated before the list that it replaces."


def annulment(record: Record, entry: Entry) -> Iterator[str]:
    name, first = entry.body["pool"], day(entry.body["date"])
    standing = record.pools[name].published()
    if first not in standing:
        yield f"There was no computed {name} list of {first} to annul."
    for when, published in standing.items():
        if first <= when <= record.day_recorded(entry, LATEST_ZONE) and published.body["reports"]:
            yield f"The {name} list of {when} had rated games and its date had come, so it could not be annulled."
    for reader in filter(record.book().reads_standard, POOLS if name == "standard" else ()):
        rated = [when for when, its in record.pools[reader].published().items() if its.body["reports"]]
        lifts = record.book().nearest(reader, first).lift_to_standard  # a lift reads the list of its own date
        if any(when > first or (when == first and lifts) for when in rated):
            yield f"A later {reader} list may have read the lists that it annuls."


def assignment(record: Record, entry: Entry) -> Iterator[str]:
    name, when, book = entry.body["pool"], day(entry.body["date"]), record.book()
    if not any(entry.body["rows"]["rating"]):
        return  # it only takes ratings back
    if when <= max(record.pools[name].openings, default=date.max) or not book.is_list_date(name, when):
        yield f"No computed {name} list has the date {when}."
    yield from _possible_ratings(entry, max(book.nearest(name, when).floor, 1))


def _possible_ratings(entry: Entry, lowest: int) -> Iterator[str]:
    ids, ratings = entry.body["rows"]["id"], entry.body["rows"]["rating"]
    if len(set(ids)) < len(ids):
        yield "A player is given twice."
    if any(rating is not None and not lowest <= rating <= HIGHEST_RATING for rating in ratings):
        yield f"A rating is not between {lowest} and {HIGHEST_RATING}."


def adoption(record: Record, entry: Entry) -> Iterator[str]:
    book = Book(entry.body["book"])
    for name, pool in record.pools.items():
        if not pool.openings:
            continue
        if not book.editions[name]:
            yield f"The rule book has no {name} pool, which was in use."
            continue
        published = sorted(pool.published())
        if published and _moves_dates(record.book(), book, name, max(pool.openings), published):
            yield f"It moves the dates of published {name} lists."
        as_a_correction = entry.body["retroactive"] and entry.body["reason"]
        if published and not as_a_correction and _differ(record.book(), book, name, min(pool.openings), published[-1]):
            yield f"It changes the rules of published {name} lists, and is not marked as retroactive."


def _moves_dates(old: Book, new: Book, pool: str, opening: date, published: list[date]) -> bool:
    """Months that passed before a pool had rules may gain list dates. They stay without a list."""
    when = opening
    while (when := new.list_after(pool, when)) < published[-1]:
        if old.in_force(pool, when) and not old.is_list_date(pool, when):
            return True
    return not all(new.is_list_date(pool, when) for when in published)


def _differ(old: Book, new: Book, pool: str, first: date, last: date) -> bool:
    """Between two days, in the keys that both books have."""
    days = {max(edition.effective, first) for book in (old, new) for edition in book.editions[pool]}
    for when in filter(last.__ge__, days):
        before, after = (vars(book.in_force(pool, when) or Edition()) for book in (old, new))
        if any(before[key] != after[key] for key in before.keys() & after.keys() - NOT_RULES):
            return True
    return False
