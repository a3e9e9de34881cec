"""The public site's templates, and what only they may call."""

from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path

from jinja2 import Environment

from ledger import lists, publication
from ledger.analysis import GAMES_TO_RANK
from web import rendering
from web.public import charts
from web.public.cards import cards_by_list, cards_together
from web.public.pages.lists import PartQuery
from web.public.pages.players import TOURNAMENTS_PER_PAGE
from web.public.results import result_rows
from web.public.rules_in_words import changed_sentences, sentences
from web.public.tournament_names import with_names

AGES = (20, 18, 16, 14, 12, 10, 8)  # the lists' shortcuts


def environment(federation: str) -> Environment:
    templates = rendering.environment(federation, Path(__file__).parent / "templates")
    templates.filters.update(list_filters=list_filters, cards_by_list=cards_by_list, cards_together=cards_together)
    templates.filters.update(with_names=with_names, selection_in_words=lists.selection_in_words)
    templates.globals.update(changed_sentences=changed_sentences, TOURNAMENTS_PER_PAGE=TOURNAMENTS_PER_PAGE)
    templates.globals.update(charts=charts, sentences=sentences, result_rows=result_rows)
    templates.globals.update(KINDS=publication.KINDS, AGES=AGES, GAMES_TO_RANK=GAMES_TO_RANK)
    return templates


def list_filters(asked: Mapping[str, str]) -> dict[str, str]:
    """Those of an address's parameters that select players from a list, to hand on to other lists and to downloads."""
    given = {field.name: asked[field.name] for field in fields(PartQuery) if field.name in asked}
    return {key: value for key, value in given.items() if value.lower() not in ("0", "false", "f", "no", "n", "off")}
