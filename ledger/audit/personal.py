"""Checks personal text against the digests in the events. Text may be missing only if an event erased it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ledger.audit.problems import Damage, LostTexts, Problem
from ledger.common.text import counted
from ledger.events.accounts import AccountErased
from ledger.events.base import Entry
from ledger.events.players import PlayerErased
from ledger.messages import Message
from ledger.store.chain import StoredText, text_digest


@dataclass
class References:
    """What the events say about personal text: by digest, the first event to use it and the one that erased it."""

    used: dict[str, int] = field(default_factory=dict)
    erased: dict[str, int] = field(default_factory=dict)

    def note(self, entry: Entry) -> None:
        for digest in entry.event.sealed():
            self.used.setdefault(digest, entry.seq)
        if isinstance(entry.event, PlayerErased | AccountErased):
            self.erased.update(dict.fromkeys(entry.event.texts, entry.seq))


def intact(text: StoredText) -> bool:
    return text_digest(text.salt, text.text) == text.digest


def altered(text: StoredText, event: int) -> Problem:
    return Damage(event, f"Its personal text {text.digest!s:.12} was altered: it does not give its digest.")


def wrong_texts(texts: Sequence[StoredText], references: References) -> Iterator[Problem]:
    """No message quotes a text, so an auditor's findings can be passed on."""
    for text in texts:
        digest, seq = text.digest, text.seq
        first_use, which = references.used.get(digest), f"text {digest!s:.12}"
        if first_use is None:
            yield Damage(None, f"No entry refers to the personal {which}, which is filed under entry {seq}.")
        elif not intact(text):
            yield altered(text, first_use)
        elif digest in references.erased:
            yield Damage(references.erased[digest], f"It erased the personal {which}, which is there again.")
        elif seq != first_use:
            yield Damage(first_use, f"Its personal {which} is filed under entry {seq}.")


def missing_texts(texts: Sequence[StoredText], references: References) -> Iterator[Problem]:
    missing = references.used.keys() - references.erased.keys() - {text.digest for text in texts}
    if missing and not texts:
        first = min(references.used[digest] for digest in missing)
        text = "All personal text is missing from here on, with no erasure on record."
        yield Problem(first, Message(text, cause="all-personal-text-missing"))
        return
    for seq, digests in groupby(sorted(missing, key=lambda d: (references.used[d], d)), references.used.get):
        lost = tuple(digests)
        yield LostTexts(seq, f"It has lost {counted(len(lost), 'personal text')}, with no erasure on record.", lost)
