"""The names of private players, for telling whether a guest in a report may be one of them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from anyascii import anyascii

from ledger.common.names import spelt_plainly
from ledger.decisions.naming import may_be_one_person
from ledger.events.players import PlayersDescribed
from ledger.projections.state.view import View

NameIndex = Mapping[str, Collection[str]]  # names, under each key that a like name would share


def names_ever(view: View, ids: Collection[int], amendments: Iterable[int] = ()) -> NameIndex:
    """Today's names, and those from registration and from these events, since old reports have former names."""
    players = view.state.players.many(ids).values()
    digests = {player.name for player in players}
    for seq in {*amendments, *(player.registered for player in players)}:
        table = view.state.event(seq, PlayersDescribed).players
        digests.update(name for id, name in zip(table.id, table.name, strict=True) if id in ids)
    index = defaultdict(set)
    for name in view.texts.many(digests).values():
        for key in _keys(name):
            index[key].add(name)
    return dict(index)


def is_among(name: str, index: NameIndex) -> bool:
    candidates = {known for key in _keys(name) for known in index.get(key, ())}
    return any(may_be_one_person(name, known) for known in candidates)


def _keys(name: str) -> set[str]:
    """Its words in Latin letters, and the whole of it without spaces."""
    words = spelt_plainly(anyascii(name))
    return {word for word in (*words, "".join(words)) if len(word) > 1}
