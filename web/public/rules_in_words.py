"""An edition of the rules as sentences. A rule that is switched off, by a zero or a no, has none."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Formatter
from typing import Any

from ledger.common.text import counted, listed
from web.wording import figure, months, score

Fields = dict[str, Any]

_FILE = Path(__file__).parent / "templates" / "rules.toml"
TOPICS: dict[str, dict[str, Fields]] = tomllib.loads(_FILE.read_text("utf-8"))
# Rules that take one another's place from edition to edition.
_ALTERNATIVES = (
    {"notice_months", "notice_days"},
    {"least_minutes", "minutes_over"},
    {"report_due_days", "own_list_days"},
    {"report_late_days", "report_grace_months", "report_within_lists"},
)


@dataclass(frozen=True)
class Sentence:
    topic: str
    text: str
    unconfirmed: bool
    keys: frozenset[str]  # of the rules that it tells


class _InWords(Formatter):
    def format_field(self, value: Any, spec: str) -> str:
        match spec:
            case "":
                return figure(float(value))
            case "points":
                return score(float(value))
            case "share":
                return f"{figure(float(value * 100))}%"
            case "months":
                return months(value)
            case "minutes":
                return listed([f"{least} minutes" + (f" from {rating}" if rating else "") for rating, least in value])
        return counted(value, spec)


def sentences(rules: Sequence[Fields]) -> list[Sentence]:
    values = {rule["key"]: rule["value"] for rule in rules}
    doubted = {rule["key"] for rule in rules if rule["unconfirmed"]}
    return [
        Sentence(topic, _InWords().format(text, **values), not doubted.isdisjoint(keys), keys)
        for topic, wordings in TOPICS.items()
        for text, when in wordings.items()
        for keys in [frozenset([*keys_in(text), *when])]
        if all(map(values.get, keys_in(text))) and all(key in values and values[key] == when[key] for key in when)
    ]


def changed_sentences(
    before: Sequence[Sentence], now: Sequence[Sentence]
) -> list[tuple[Sentence | None, Sentence | None]]:
    """Each old sentence beside the new one about the same rule. None stands for a rule that is new, or was dropped."""
    kept = {sentence.text for sentence in before} & {sentence.text for sentence in now}
    old, new = ([sentence for sentence in own if sentence.text not in kept] for own in (before, now))
    alike = [(one, other) for one in old for other in new if _have_one_subject(one, other)]
    replaced: dict[Sentence, Sentence] = {}
    for one, other in sorted(alike, key=lambda pair: len(pair[0].keys ^ pair[1].keys)):
        if other not in replaced and one not in replaced.values():
            replaced[other] = one
    pairs = [(replaced.get(other), other) for other in new]
    return [*pairs, *((one, None) for one in old if one not in replaced.values())]


def _have_one_subject(one: Sentence, other: Sentence) -> bool:
    takes_its_place = any(one.keys & keys and other.keys & keys for keys in _ALTERNATIVES)
    return one.topic == other.topic and (takes_its_place or not one.keys.isdisjoint(other.keys))


def keys_in(text: str) -> list[str]:
    return [key for _, key, _, _ in Formatter().parse(text) if key]
