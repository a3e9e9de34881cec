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


@dataclass(frozen=True)
class Sentence:
    topic: str
    text: str
    unconfirmed: bool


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
        Sentence(topic, _InWords().format(text, **values), not doubted.isdisjoint([*keys_in(text), *when]))
        for topic, wordings in TOPICS.items()
        for text, when in wordings.items()
        if all(map(values.get, keys_in(text))) and all(key in values and values[key] == when[key] for key in when)
    ]


def keys_in(text: str) -> list[str]:
    return [key for _, key, _, _ in Formatter().parse(text) if key]
