"""Texts that have the name of a player who is to be erased, and yet may be someone else's."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence

from ledger.common.text import some
from ledger.players.identity import fit_of_birth_years
from ledger.players.mentions import Mention, Mentions
from ledger.players.naming import Name, has_full_name, has_surname, is_namesake
from ledger.projections.state.view import View


def someone_elses(
    view: View, found: Mentions, texts: Mapping[str, str], ids: Collection[int], known_as: Sequence[Name]
) -> dict[str, str]:
    """For each of the texts that may belong to another person, who that is."""
    others = view.texts.many(found.others_names)
    same_surname = [(found.others_names[d], name) for d, name in others.items() if has_surname(name, known_as)]
    namesakes = [(id, Name.of(name)) for id, name in same_surname if is_namesake(name, known_as)]
    birth_years = [player.birth_year for player in view.state.players.many(ids).values() if player.birth_year]
    whose = {}
    for digest, text in texts.items():
        mention = found.others[digest]
        players = {id for id, _ in same_surname if id in mention.about}
        players = players or {id for id, name in namesakes if has_full_name(text, [name])}
        year = None if players else _stated(view, mention, "birth_year")
        if players:
            whose[digest] = f"player {some(sorted(players), separator=' or ')}"
        elif {fit_of_birth_years(year, own) for own in birth_years} == {"conflicts"}:
            whose[digest] = f"a guest born in {year}"
    return whose


def guests_with_fide_id(view: View, found: Mentions, ids: Collection[int]) -> Iterator[str]:
    """The names of guests whom a report gave the player's FIDE id, however it spelt them."""
    if fide_ids := {player.fide_id for player in view.state.players.many(ids).values() if player.fide_id}:
        yield from (digest for digest, mention in found.others.items() if _stated(view, mention, "id") in fide_ids)


def _stated(view: View, mention: Mention, detail: str) -> int | None:
    """What a report says of a guest. It keeps their particulars as one JSON object."""
    texts = view.texts.many(mention.particulars if mention.is_guest else ())
    return next((json.loads(text).get(detail) for text in texts.values()), None)
