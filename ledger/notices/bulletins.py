"""Each list's bulletin, for the chairman and the witnesses. A copy outside the office shows a rewritten history."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ledger.accounts import email_key, person
from ledger.events.base import Entry
from ledger.events.lists import ListAnnulled, ListPublished
from ledger.notices.values import Notice, with_role, written
from ledger.office import BaseLedger
from ledger.projections.state.view import View
from ledger.publication import bulletin, bulletin_file, bulletin_name, digests_file, outgoing_list


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes


def for_witnesses(view: View, entry: Entry, event: ListPublished | ListAnnulled, witnesses: Sequence[str]) -> Notice:
    """A chairman who is also among the witnesses gets one copy."""
    chairmen = with_role(view.state, "chairman")
    addresses = {person(view, account).email for account in chairmen}
    recipients = [*chairmen, *(witness for witness in witnesses if email_key(witness) not in addresses)]
    key, title = f"bulletin {entry.seq}", f"{event.pool} list of {written(event.date)}"
    if isinstance(event, ListAnnulled):
        text = f"The {title} was annulled, with all later {event.pool} lists. Please keep their bulletins all the same."
        return Notice(key, recipients, f"Annulled: the {title}", text, "/lists")
    title += f", revision {event.revision}" if event.revision > 1 else ""
    link = f"/lists/{event.date}/bulletin.txt?pool={event.pool}&revision={event.revision}"
    text = f"Published on {written(entry.on)}: the {title}.\n\nIts digest is {event.digest}."
    return Notice(key, recipients, f"Bulletin: the {title}", text, link, publication=entry.seq)


def bulletin_of(ledger: BaseLedger, seq: int, key: Path | None) -> Attachment:
    """It is written when it is sent, so it has no name that is private or erased by then."""
    with ledger.reading() as view:
        published = next(one for one in view.state.ever_published() if one.seq == seq)
        pool, day, revision = published.pool, published.date, published.revision
        name = bulletin_name(pool, day, revision=revision)
        is_annulled = view.state.annulled.get(seq)
        found = None if is_annulled else bulletin(view.state, outgoing_list(view, pool, day, revision=revision))
    # An annulled list has no rows to show any more, but its digest and checkpoint can still be checked.
    data = bulletin_file(ledger.database, found, key) if found else digests_file(ledger.database, [published], key)
    return Attachment(name, data)
