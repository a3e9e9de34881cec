"""Personal text beside the log, and the index that finds players by name."""

import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, delete, intersect, select

from ledger.common.text import words
from ledger.store.chain import StoredText, text_digest
from ledger.store.schema import evidence_files, name_words, personal_text
from ledger.store.sql import batches, insert_rows

MAX_SEARCH_WORDS = 12
_AFTER_EVERY_LETTER = "\U0010ffff"
_TEXTS = select(personal_text.c.digest, personal_text.c.text).where(
    personal_text.c.digest.in_(bindparam("digests", expanding=True))
)


def all_texts(connection: Connection) -> list[StoredText]:
    return list(map(StoredText._make, connection.execute(select(personal_text))))


class StoredTexts:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._known: dict[str, str] = {}  # each text that this transaction has read or sealed
        self._unsaved_salts: dict[str, str] = {}

    def seal(self, text: str) -> str:
        """The digest that stands for a text in an event. Its own salt keeps an erased name from being guessed."""
        salt = secrets.token_hex(16)
        digest = text_digest(salt, text)
        self._known[digest], self._unsaved_salts[digest] = text, salt
        return digest

    def many(self, digests: Iterable[str | None]) -> dict[str, str]:
        """The texts that have not been erased."""
        wanted = [*filter(None, digests)]
        return {digest: text for digest, text in zip(wanted, self.each(wanted), strict=True) if text is not None}

    def each(self, digests: Sequence[str | None]) -> list[str | None]:
        known: dict[Any, str] = self._known
        for batch in batches(sorted({digest for digest in digests if digest and digest not in known})):
            known.update(iter(self._connection.execute(_TEXTS, {"digests": batch}).all()))
        return [*map(known.get, digests)]

    def get(self, digest: str | None) -> str | None:
        return self.each([digest])[0]

    def like(self, pattern: str) -> list[str]:
        """The stored texts that match a pattern of SQL's LIKE."""
        return list(self._connection.scalars(select(personal_text.c.text).where(personal_text.c.text.like(pattern))))

    def players_named(self, text: str, whole_words: bool = False) -> list[int]:
        """The players who have, for each word of `text`, a word in their name that begins with it."""
        column = name_words.c.word
        matches = [
            select(name_words.c.player).where(
                column == word if whole_words else column.between(word, word + _AFTER_EVERY_LETTER)
            )
            for word in words(text)[:MAX_SEARCH_WORDS]
        ]
        return sorted(set(self._connection.scalars(intersect(*matches)))) if matches else []

    def save(self, seq: int, digests: Iterable[str]) -> None:
        """Store the newly sealed texts that an event refers to."""
        salts = self._unsaved_salts
        rows = [(digest, seq, salts.pop(digest), self._known[digest]) for digest in digests if digest in salts]
        insert_rows(self._connection, personal_text, rows)

    def unsaved(self) -> set[str]:
        """The digests of texts that were sealed, and that no event has declared."""
        return set(self._unsaved_salts)

    def erase(self, digests: Iterable[str]) -> None:
        for batch in batches(digests):
            self._connection.execute(delete(personal_text).where(personal_text.c.digest.in_(batch)))
            self._connection.execute(delete(evidence_files).where(evidence_files.c.filename.in_(batch)))
            for digest in batch:
                self._known.pop(digest, None)

    def index(self, names: Mapping[int, str | None]) -> None:
        """Make players findable by the names with these digests, and by no other."""
        for batch in batches(names):
            self._connection.execute(delete(name_words).where(name_words.c.player.in_(batch)))
        insert_rows(self._connection, name_words, self.index_rows(names))

    def index_rows(self, names: Mapping[int, str | None]) -> Iterator[tuple[str, int]]:
        texts = self.many(names.values())
        for player, digest in names.items():
            for word in dict.fromkeys(words(texts.get(digest or "", ""))):
                yield word, player
