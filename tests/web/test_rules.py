import re

import pytest

from ledger.formats.rulebooks import shipped
from ledger.lists.rule_books import rules_of
from ledger.rules.editions import PLAYING_METHODS, POOLS, SolvingEdition
from tests.web.visitor import data, text_of
from web.public.rules_in_words import TOPICS, keys_in, sentences

MODELS = *PLAYING_METHODS.values(), SolvingEdition
KEYS = {key for model in MODELS for key in model.model_fields} - {"effective", "source", "unconfirmed", "tables"}


def test_the_rules_on_any_date(site, played):
    for day in ("2009-06-30", "2009-07-01"):
        assert data(site, f"/rules?on={day}")["rules"] == played.read("rules", "show", "--on", day)["rules"]
    pair = "counts as 350. For the higher-rated player, a gap of more than 400 counts as 400."
    assert pair in text_of(site, "/rules").partition("All the standard rules")[0]
    assert data(site, "/rules?on=2009-06-30")["changes"] == []


@pytest.mark.parametrize(
    "words",
    [
        "The list’s date picks the calendar and closing date, the rounding, the lowest rating published",
        "A list appears on the 1st of January, March, May, July, September and November.",
        "Each half point above 50% adds 12.5 to a newcomer’s figure.",
        "0–3 0.50 0.50 4–10 0.51 0.49",
        "Over 735 1.00 0.00",
        "100% +800 99% +677",
        "51% +7 50% 0 49% −7",
    ],
)
def test_the_page_has_the_rules_in_words_and_both_tables(site, words):
    assert words in text_of(site, "/rules")


def test_every_rule_has_words():
    worded = {key for topic in TOPICS.values() for text, when in topic.items() for key in (*keys_in(text), *when)}
    assert worded == KEYS, "Give the rule a sentence in web/public/templates/rules.toml."


def test_no_edition_shows_a_key_or_an_unused_zero():
    book = shipped("fide")
    for edition in (edition for pool in POOLS for edition in book.editions(pool)):
        said = [sentence.text for sentence in sentences([vars(rule) for rule in rules_of(edition)])]
        assert len(said) > 8
        assert [text for text in said if re.search(r"_|\b0\b(?!\.[0-9])", text)] == []
