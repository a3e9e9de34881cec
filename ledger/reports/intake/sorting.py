"""Tells what the files of one event are: its sections, its rounds, match cards, or copies. It needs no ledger."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import combinations

from ledger.common.text import listed, some
from ledger.messages import Message
from ledger.reports.arrival import Submission
from ledger.reports.intake import comparing, match_cards, titles
from ledger.reports.intake.answers import ANSWERS, ROUND, SECTION, SKIP, Answers, answer_for
from ledger.reports.intake.comparing import Outline
from ledger.reports.intake.joining import join_rounds, joint_sha256
from ledger.reports.intake.naming import Expected, name_sections, section_named_by, section_of_card
from ledger.reports.intake.receiving import Received


@dataclass(frozen=True)
class SortedReport:
    """One report, and the files that it comes from. While it has a `question`, it must not be filed."""

    submission: Submission
    files: tuple[Received, ...]  # several if they are its rounds, or if the question is about them
    copies: tuple[Received, ...] = ()  # these add nothing
    section: str | None = None
    question: Message | None = None
    on_record: str | None = None  # the SHA-256 under which it was recorded earlier


@dataclass(eq=False)
class _Version:
    """A file, with those that add nothing to it."""

    received: Received
    outline: Outline
    answer: str | None
    section: str  # the key of the section that the answer or the file's names give, if any
    on_record: str | None
    copies: list[Received] = field(default_factory=list)


def sort_files(files: Sequence[Received], event: Expected, answers: Answers | None = None) -> list[SortedReport]:
    """The reports, in the order in which to file them. The order of the files makes no difference."""
    said = {file: answer_for(file, answers or {}) for file in files}
    kept = sorted((file for file in files if said[file] != SKIP), key=_by_name)
    outlines = comparing.outlines([file.submission.file for file in kept], event.members)
    versions = [
        _Version(file, outline, said[file], _section_key(file, said[file], event), _on_record(file.sha256, event))
        for file, outline in zip(kept, outlines, strict=True)
    ]
    cards = [one for one in versions if event.is_card(one.outline.file)]
    groups = _same_players(_without_copies(_without_collections([one for one in versions if one not in cards]), event))
    named = name_sections([{one.received: one.answer for one in group} for group in groups], event)
    reports = [
        replace(report, section=section, question=None if report.on_record else report.question or question)
        for group, (section, question) in zip(groups, named, strict=True)
        for report in _reports(group, event)
    ]
    reports += _match_cards(cards, event)
    return sorted(reports, key=_as_played) if event.is_long or cards else reports


def _match_cards(cards: Sequence[_Version], event: Expected) -> Iterator[SortedReport]:
    """Each is filed alone. It corrects one on record, but of two new cards for a match nobody knows the later."""
    matches = {one: match_cards.matches_in(one.outline) for one in cards}

    def rank(one: _Version) -> tuple[object, ...]:
        return not one.outline.file.errors, bool(one.on_record), comparing.richness(one.outline.file)

    kept: list[_Version] = []
    for one in sorted(cards, key=rank, reverse=True):
        is_faulty, sound = bool(one.outline.file.errors), (other for other in kept if not other.outline.file.errors)
        if richer := next((v for v in sound if match_cards.repeats(matches[one], matches[v], is_faulty)), None):
            richer.copies.append(one.received)
        else:
            kept.append(one)
    new = [one for one in kept if not one.on_record and not one.outline.file.errors]
    for one in sorted(kept, key=lambda one: _by_name(one.received)):
        section, question = section_of_card(one.received, one.answer, event)
        rivals = (other for other in new if other is not one and match_cards.contradict(matches[one], matches[other]))
        if one in new and (rival := next(rivals, None)):
            names = [one.received.name, rival.received.name]
            question = Message(f"{listed(names)} are cards of one match, and differ.", cause="rival-cards", files=names)
        yield replace(_alone(one), section=section, question=None if one.on_record else question)


def _without_collections(versions: Sequence[_Version]) -> list[_Version]:
    """A file with the games of several sections is a copy of theirs, and does not take their place."""
    kept = list(versions)
    for one in (one for one in versions if not (one.answer or one.on_record)):
        games = one.outline.games
        sources = [v for v in kept if v.section and v is not one and not games.keys().isdisjoint(v.outline.games)]
        sections = [[v.outline for v in sources if v.section == key] for key in {v.section for v in sources}]
        if comparing.is_drawn_from(one.outline, sections):
            sources[0].copies += [one.received, *one.copies]
            kept.remove(one)
    return kept


def _without_copies(versions: Sequence[_Version], event: Expected) -> list[_Version]:
    kept: list[_Version] = []
    for one in sorted(versions, key=lambda one: comparing.richness(one.outline.file), reverse=True):
        richer = next((other for other in kept if _adds_nothing(one, other, event)), None)
        if richer is None:
            # A faulty file may count more lines than the one that mends it.
            mended = [other for other in kept if other.outline.file.errors and _adds_nothing(other, one, event)]
            one.copies += [file for other in mended for file in (other.received, *other.copies)]
            kept = [*(other for other in kept if other not in mended), one]
            continue
        richer.copies += [one.received, *one.copies]
        if one.outline.results.total() == richer.outline.results.total():
            richer.on_record = richer.on_record or one.on_record
            richer.answer, richer.section = richer.answer or one.answer, richer.section or one.section
    return sorted(kept, key=lambda one: _by_name(one.received))


def _adds_nothing(one: _Version, richer: _Version, event: Expected) -> bool:
    is_earlier_part = event.takes_parts and one.outline.rounds < richer.outline.rounds and not one.outline.file.errors
    is_earlier_part &= one.outline.file.format == richer.outline.file.format
    return not (is_earlier_part or _are_apart(one, richer)) and comparing.covers(richer.outline, one.outline)


def _are_apart(one: _Version, other: _Version) -> bool:
    return bool(one.section and other.section and one.section != other.section)


def _same_players(versions: Sequence[_Version]) -> list[list[_Version]]:
    """The files of each section. One that shares players with two others brings them together."""
    groups: list[list[_Version]] = []
    for one in versions:
        linked = [group for group in groups if any(_belong_together(one, other) for other in group)]
        groups = [*(group for group in groups if group not in linked), [*(v for g in linked for v in g), one]]
    return sorted(groups, key=lambda group: min(_by_name(one.received) for one in group))


def _belong_together(one: _Version, other: _Version) -> bool:
    if _are_apart(one, other) or SECTION in (one.answer, other.answer):
        return False
    if one.answer and other.answer:
        return one.section == other.section
    return comparing.share_players(one.outline, other.outline) or comparing.may_be_the_same(one.outline, other.outline)


def _reports(group: Sequence[_Version], event: Expected) -> Iterator[SortedReport]:
    """Of one section. What is on record, and a faulty file beside a sound one, is no rival to the others."""
    are_rounds = all(one.answer == ROUND for one in group)
    alone = [one for one in group if not are_rounds and _stands_alone(one, group, event)]
    rest = sorted((one for one in group if one not in alone), key=lambda one: _by_name(one.received))
    overlap = [pair for pair in combinations(rest, 2) if _overlap(*pair)]
    last_days = {one.outline.file.end for one in rest} - {None}
    if len(group) == 1 and not are_rounds and _may_lack_rounds(group[0], event):
        yield replace(_alone(group[0]), question=_missing_rounds(group, event))
        return
    if len(rest) < 2 or (event.takes_parts and not are_rounds and len(last_days) == len(rest)):
        yield from map(_alone, group)
        return
    yield from map(_alone, alone)
    if not overlap:
        rest.sort(key=lambda one: min(one.outline.rounds, default=0))
    files, copies = tuple(one.received for one in rest), tuple(copy for one in rest for copy in one.copies)
    parts = [file.submission for file in files]
    on_record = _on_record(joint_sha256(parts), event)
    if overlap and (not are_rounds or any(part.file.solutions for part in parts)):
        yield SortedReport(parts[0], files, copies, question=_rivals(*overlap[0]), on_record=on_record)
    else:
        question = None if are_rounds else _missing_rounds(rest, event)
        yield SortedReport(join_rounds(parts, bool(overlap)), files, copies, question=question, on_record=on_record)


def _may_lack_rounds(one: _Version, event: Expected) -> bool:
    """The file of one late round is not the report of its event."""
    is_first_report = bool(event.code) and not (event.is_long or event.has_own_report)
    return is_first_report and min(one.outline.rounds, default=1) > 1 and not one.outline.file.errors


def _stands_alone(one: _Version, group: Sequence[_Version], event: Expected) -> bool:
    rivals = [other for other in group if other is not one and _overlap(one, other)]
    if one.on_record:
        return event.is_long or bool(rivals)
    return bool(one.outline.file.errors) and any(not other.outline.file.errors for other in rivals)


def _overlap(one: _Version, other: _Version) -> bool:
    are_numbered = one.outline.file.rounds_known and other.outline.file.rounds_known
    return not (are_numbered and one.outline.rounds.isdisjoint(other.outline.rounds))


def _alone(one: _Version) -> SortedReport:
    return SortedReport(one.received.submission, (one.received,), tuple(one.copies), on_record=one.on_record)


def _rivals(one: _Version, other: _Version) -> Message:
    names = [one.received.name, other.received.name]
    return Message(
        f"{listed(names)} seem to be of the same players, but they differ. They may be two versions of one report, "
        "two rounds or two sections.",
        cause="rival-files",
        files=names,
    )


def _missing_rounds(versions: Sequence[_Version], event: Expected) -> Message | None:
    rounds = {round for one in versions for round in one.outline.rounds}
    first = min(rounds, default=1) if event.is_long else 1
    missing = [round for round in range(first, max(rounds, default=0)) if round not in rounds]
    if not missing:
        return None
    names = [one.received.name for one in versions]
    are = "are rounds of one report" if len(names) > 1 else "has later rounds of a report"
    text = f"{some(names, 5, ', ')} {are}, but no file has round {some(missing, 10, ', ')}."
    return Message(text, cause="rounds-missing", files=names, rounds=missing)


def _section_key(file: Received, answer: str | None, event: Expected) -> str:
    if answer and answer not in ANSWERS:
        return titles.key(answer)
    # The number in `open 2` may be a round's.
    return titles.key(re.sub(r"\b[0-9]{1,2}\b", "", section_named_by(file, event)))


def _on_record(sha256: str, event: Expected) -> str | None:
    return sha256 if sha256 in event.on_record else None


def _by_name(file: Received) -> tuple[list[str], str]:
    """Round 10 comes after round 9, and a copy named `open (1)` after `open`."""
    return [
        re.sub("[0-9]+", lambda n: n[0].zfill(9), title.lower()) for title in file.enclosure.titles[::-1]
    ], file.sha256


def _as_played(report: SortedReport) -> tuple[date, int]:
    return report.submission.file.end or date.max, len(report.submission.file.games)
