"""What someone says about a file, where its contents do not tell."""

import unicodedata
from collections.abc import Mapping
from typing import Protocol, TypeVar

# Any other answer is the name of the section to which the file belongs.
SKIP, ROUND, SECTION, WHOLE = "skip", "round", "section", "whole"
ANSWERS = (SKIP, ROUND, SECTION, WHOLE)
EVERY_FILE = "*"

T = TypeVar("T")
Answers = Mapping[str, str]  # by any of a file's `labels`


class Named(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def sha256(self) -> str: ...


def exact_label(file: Named) -> str:
    """For an answer that is kept: next month, another file may come under the same name."""
    return f"{file.name} #{file.sha256[:6]}"


def labels(file: Named) -> list[str]:
    """The most exact first. A name may be given without the containers around it."""
    names = file.name.split("/")
    return [
        plain(label) for label in (exact_label(file), *("/".join(names[at:]) for at in range(len(names))), EVERY_FILE)
    ]


def given_for(file: Named, by_label: Mapping[str, T]) -> T | None:
    given = {plain(label): said for label, said in by_label.items()}
    return next((given[label] for label in labels(file) if label in given), None)


def answer_for(file: Named, answers: Answers) -> str | None:
    answer = (given_for(file, answers) or "").strip()
    return answer.lower() if answer.lower() in ANSWERS else answer or None


def plain(label: str) -> str:
    return unicodedata.normalize("NFC", " ".join(label.split()))
