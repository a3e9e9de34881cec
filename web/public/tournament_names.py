"""The library's sentences call a tournament by its code. A page shows its name instead."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import starmap

from markupsafe import Markup, escape

from ledger.lists import Cause
from ledger.projections import View
from web.rendering import link

# A code may end in a full stop, and so may the sentence around it.
_WORD = re.compile(r"([A-Za-z0-9][A-Za-z0-9._-]*)")


@dataclass(frozen=True)
class TournamentName:
    code: str
    name: str


def names_in(view: View, texts: Iterable[str | None]) -> list[TournamentName]:
    """Of the tournaments that the texts mention. A text may be a code alone."""
    words = {form for text in texts for word in _WORD.findall(text or "") for form in (word, word.removesuffix("."))}
    found = view.state.tournaments_coded(words)
    return [TournamentName(t.code, t.now.registration.name) for t in found if t.code in words]


def texts_of(causes: Iterable[Cause]) -> list[str]:
    return [text for cause in causes for text in (cause.what, *cause.tournaments)]


def with_names(text: str, names: Sequence[Mapping[str, str]]) -> Markup:
    """Each code becomes its tournament's name, as a link. A number within a sentence stays a number."""
    by_code = {one["code"]: one["name"] for one in names}

    def shown(index: int, piece: str) -> Markup:
        code = piece if piece in by_code else piece.removesuffix(".")
        stands_alone = index == 1 and text.partition(",")[0] == code
        if code not in by_code or (code.isdigit() and not stands_alone):
            return escape(piece)
        return Markup('<a href="{}">{}</a>{}').format(link("tournaments", code), by_code[code], piece[len(code) :])

    return Markup().join(starmap(shown, enumerate(_WORD.split(text))))
