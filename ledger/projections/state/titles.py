"""Norms on record, and the titles that a player held on any day."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from ledger.events.titles import NormCertified, NormRecorded
from ledger.rules.titles import FIDE_TITLES


@dataclass(frozen=True)
class NormOnRecord:
    seq: int
    on: date
    by: str
    entered: NormCertified | NormRecorded
    revoked: date | None = None


class TitleStep(NamedTuple):
    seq: int
    since: date
    how: Literal["entered", "awarded", "direct", "conditional", "revoked"]  # "entered" is the register's word for it
    title: str | None


@dataclass(frozen=True)
class TitleStory:
    """Only a player whose title has changed has one stored, so a whole list reads few."""

    player: int
    steps: tuple[TitleStep, ...]  # in the order of the log


@dataclass
class Titles:
    printed: str | None = None  # on lists, which have room for one of FIDE's
    held: dict[str, TitleStep] = field(default_factory=dict)
    conditional: dict[str, TitleStep] = field(default_factory=dict)


def titles_on(steps: Sequence[TitleStep], day: date = date.max) -> Titles:
    """Of two steps that both hold by then, the one typed in later prevails. That is how a slip is mended."""
    titles = Titles()
    for step in steps:
        if step.since <= day:
            _take(titles, step)
    return titles


def _take(titles: Titles, step: TitleStep) -> None:
    title = step.title
    if title is None:
        titles.printed, titles.held = None, {t: s for t, s in titles.held.items() if t not in FIDE_TITLES}
        return
    titles.conditional.pop(title, None)
    match step.how:
        case "entered":
            titles.held = {title: step} | {t: s for t, s in titles.held.items() if not outranks(t, title)}
            titles.printed = title
        case "awarded" | "direct":
            titles.held[title] = step
            titles.printed = highest([titles.printed, title])
        case "conditional":
            titles.conditional[title] = step
        case "revoked":
            titles.held.pop(title, None)
            titles.printed = highest(titles.held) if titles.printed == title else titles.printed


def highest(titles: Collection[str | None]) -> str | None:
    return next((title for title in FIDE_TITLES if title in titles), None)


def is_womens(title: str) -> bool:
    return title in FIDE_TITLES and title.startswith("W")


def outranks(one: str, other: str) -> bool:
    """Open titles and women's are two ladders."""
    on_one_ladder = one in FIDE_TITLES and other in FIDE_TITLES and is_womens(one) == is_womens(other)
    return on_one_ladder and FIDE_TITLES.index(one) < FIDE_TITLES.index(other)


def printed_on(stories: Iterable[TitleStory], day: date) -> dict[int, str | None]:
    """Everyone else has always had the register's title."""
    return {story.player: titles_on(story.steps, day).printed for story in stories}
