"""The names of private players, for telling whether a guest in a report may be one of them."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from anyascii import anyascii

from ledger.common.names import spelt_plainly
from ledger.players.naming import may_be_one_person
from ledger.projections.state.view import View

NameIndex = Mapping[str, Collection[str]]  # names, under each key that a like name would share
_ID = re.compile('"id": ([0-9]{1,18})')


def names_ever(view: View, ids: Collection[int]) -> NameIndex:
    """Every name that the members have had: in the register, or in a report as a guest with their FIDE id."""
    players = view.state.players.many(ids).values()
    registered = view.texts.many(digest for player in players for digest in player.names_ever)
    as_guests = _guests_names_by_id(view, {player.fide_id for player in players if player.fide_id})
    index = defaultdict(set)
    for name in {*registered.values(), *as_guests}:
        for key in _keys(name):
            index[key].add(name)
    return dict(index)


def is_among(name: str, index: NameIndex) -> bool:
    candidates = {known for key in _keys(name) for known in index.get(key, ())}
    return any(may_be_one_person(name, known) for known in candidates)


def _guests_names_by_id(view: View, ids: Collection[int]) -> Iterator[str]:
    """The names of the guests to whom any report gave one of these ids. Searching the texts saves reading the log."""
    for text in view.texts.like('{"name": "%"id": %}') if ids else ():
        # Decoding every text would take several times as long.
        if (given := _ID.search(text)) and int(given[1]) in ids:
            with suppress(ValueError, LookupError):  # a reason may look like a guest's particulars
                yield json.loads(text)["name"]


def _keys(name: str) -> set[str]:
    """Its words in Latin letters, and the whole of it without spaces."""
    words = spelt_plainly(anyascii(name))
    return {word for word in (*words, "".join(words)) if len(word) > 1}
