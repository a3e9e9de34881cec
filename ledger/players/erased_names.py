"""Noticing an erased name in a new file. Only a short checksum of it is kept, which many other names share."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256

from ledger.common.likeness import name_key
from ledger.projections.state.view import View

# One name in a million has any given checksum: few enough for a rare false alarm, and too many to tell the name.
HEX_DIGITS = 5


def name_checksum(name: str) -> str:
    """The same for a name in any order and case, with or without accents."""
    return sha256(" ".join(name_key(name)).encode()).hexdigest()[:HEX_DIGITS]


def erased_by_checksum(view: View) -> dict[str, set[int]]:
    """The ids that had such a name, and have not been given a name since."""
    erasures = view.state.erased_names.all()
    texts = view.texts.many(digest for _, digest in erasures)
    register = view.state.players.many(id for ids, _ in erasures for id in ids)
    found: defaultdict[str, set[int]] = defaultdict(set)
    for ids, digest in erasures:
        for checksum in texts.get(digest, "").split():
            found[checksum].update(id for id in ids if register[id].erased)
    return dict(found)


def checksums_to_keep(view: View, player: int, names: Iterable[str]) -> str:
    """Those that are not on record for the player yet, as one text."""
    known = erased_by_checksum(view)
    return " ".join(sorted({one for one in map(name_checksum, names) if player not in known.get(one, ())}))
