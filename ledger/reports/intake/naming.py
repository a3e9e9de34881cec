"""Which section of its event each report is, by the names of its files, its header and its mail."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from ledger.common.text import some, words
from ledger.formats.values import ReportFile
from ledger.messages import Message
from ledger.reports.intake import titles
from ledger.reports.intake.answers import ANSWERS, SECTION, WHOLE
from ledger.reports.intake.match_cards import teams_named
from ledger.reports.intake.receiving import Received

Group = Mapping[Received, str | None]  # the files of one section, each with the answer given for it


@dataclass(frozen=True)
class Expected:
    """What is known of the event before its files are looked at."""

    code: str = ""
    name: str = ""
    pool: str = "standard"
    sections: Sequence[str] = ()
    has_own_report: bool = False  # one that names no section
    is_one_section: bool = False  # all the files are of one section, which is named already
    is_long: bool = False
    takes_parts: bool = False  # each dated file is filed as a part of its own
    is_named: bool = True  # someone has said that the files are this event's, so it is no guess
    is_card: Callable[[ReportFile], bool] = attrgetter("in_card_form")  # whether a file is taken match by match
    teams: Mapping[str, Collection[str]] = field(default_factory=dict)  # of each section
    members: Mapping[int, str] = field(default_factory=dict)  # the names of those whom a file gives by id alone
    on_record: Collection[str] = ()  # the SHA-256 of each file that was ever recorded for it


def name_sections(groups: Sequence[Group], event: Expected) -> list[tuple[str | None, Message | None]]:
    """For each group its section, or None for the event itself, and what is unclear about that."""
    if event.is_one_section:
        return [(None, None if len(groups) == 1 or event.is_long else _not_one_section(groups)) for _ in groups]
    candidates = [_candidates(list(group), event, len(groups) > 1) for group in groups]
    # A name that two groups have in the same place, such as one header for all, does not tell them apart.
    shared = Counter((place, titles.key(name)) for names in candidates for place, name in names.items())
    found = []
    for group, names in zip(groups, candidates, strict=True):
        own = {place: name for place, name in names.items() if shared[place, titles.key(name)] == 1}
        found.append(_section(group, own or _known(names, event), groups, event))
    counts = Counter(titles.key(name or "") for name, is_clear in found if is_clear)
    return [
        (name, None if is_clear and (counts[titles.key(name or "")] == 1 or event.is_long) else _unclear(group, event))
        for group, (name, is_clear) in zip(groups, found, strict=True)
    ]


def section_of_card(file: Received, answer: str | None, event: Expected) -> tuple[str | None, Message | None]:
    """Only an answer starts a new section, because a team's name may sound like a section's."""
    if answer and answer not in ANSWERS:
        return answer, None
    if answer == WHOLE or event.is_one_section or not event.sections:
        return None, None
    teams = teams_named(file.submission.file)
    named = list(_known(_candidates([file], event, False), event).values())
    found = named or [section for section, own in event.teams.items() if not teams.isdisjoint(own)]
    if len(found) == 1:
        return found[0], None
    return None, None if event.has_own_report and not found else _unclear({file: answer}, event)


def section_named_by(file: Received, event: Expected) -> str:
    """Only a name that is plainly a section's, and not one of the mail's."""
    names = (name for place, name in _candidates([file], event, False).items() if place != "subject")
    return next((name for name in names if _is_plain(name, event)), "")


def _section(
    group: Group, names: Mapping[str, str], groups: Sequence[Group], event: Expected
) -> tuple[str | None, bool]:
    answers = [answer for answer in group.values() if answer]
    if given := next((answer for answer in answers if answer not in ANSWERS), None):
        return given, True
    if WHOLE in answers:
        return None, True
    known = next(iter(_known(names, event).values()), None)
    plain = known or next((name for name in names.values() if _is_plain(name, event)), None)
    name = plain or next((name for place, name in names.items() if place != "subject"), None)
    if SECTION in answers:
        return name or next(iter(group)).enclosure.titles[0], True
    if known:
        return known, True
    if event.has_own_report:
        return None, event.is_long or not plain or _is_the_whole(group, plain, event)
    if len(groups) == 1 and not event.sections:
        return plain if plain and not _is_the_whole(group, plain, event) else None, True
    if plain or (event.is_long and not event.sections):
        return plain, True
    return name, bool(name) and len(groups) > 1 and (event.is_named or _came_with_another(group, groups))


def _candidates(files: Sequence[Received], event: Expected, is_one_of_several: bool) -> dict[str, str]:
    """By where it stands, each name that all the files give, the most telling first."""
    places = {
        "file": [file.enclosure.titles[0] for file in files],
        "header": [file.submission.file.name or "" for file in files],
        "folder": [" ".join(file.enclosure.titles[1:2]) for file in files],
        "subject": [" ".join(file.enclosure.subjects[:1]) for file in files],
    }
    names = {place: titles.section_in(own, event.code, f"{event.name} {event.pool}") for place, own in places.items()}
    if is_one_of_several or event.sections:
        # The Harbour Open may well have a section that is called Open.
        names |= {f"all of the {p}": titles.section_words(places[p][0]) for p in ("file", "header") if not names[p]}
    return {place: name for place, name in names.items() if name}


def _known(names: Mapping[str, str], event: Expected) -> dict[str, str]:
    """Those that are the event's sections, as it spells them. One in a less telling place counts only alone."""
    sections = {titles.key(titles.section_in([name], "", "")): name for name in event.sections}
    sections |= {titles.key(name): name for name in event.sections}
    for place, name in names.items():
        if titles.key(name) in sections:
            return {place: sections[titles.key(name)]}
        if titles.section_words(name):
            break
    return {}


def _is_plain(name: str, event: Expected) -> bool:
    return bool(titles.section_words(name) or _known({"": name}, event))


def _is_the_whole(group: Group, name: str, event: Expected) -> bool:
    """Of a report that comes alone, though its names suggest a section."""
    headers = {titles.section_in([file.submission.file.name or "?"], event.code, event.name) for file in group}
    has_the_events_header = headers == {""} and all(file.submission.file.name for file in group)
    is_congress = "congress" in words(event.name)
    return event.is_named or (not is_congress and (has_the_events_header or titles.key(name) == "open"))


def _came_with_another(group: Group, groups: Sequence[Group]) -> bool:
    def containers(files: Group) -> set[str]:
        return {file.enclosure.path[0] for file in files if len(file.enclosure.path) > 1}

    return any(containers(group) & containers(other) for other in groups if other is not group)


def _unclear(group: Group, event: Expected) -> Message:
    names = [file.name for file in group]
    known = f" Its sections are {some(event.sections, 10, ', ')}." if event.sections else ""
    text = f"It is not clear whether {some(names, 3, ', ')} is a section of {event.code}, or which.{known}"
    return Message(text, cause="section-unclear", files=names, sections=list(event.sections))


def _not_one_section(groups: Sequence[Group]) -> Message:
    names = [next(iter(group)).name for group in groups]
    text = f"{some(names, 5, ', ')} seem to be different sections, but one section is named for them all."
    return Message(text, cause="not-one-section", files=names)
