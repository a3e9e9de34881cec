"""Which registration a report belongs to, by code, name and dates. If two fit, both are returned."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import PurePath

from ledger.common.text import words
from ledger.formats.values import ReportFile
from ledger.projections.state.lifecycle import Tournament

# Words that one person puts into an event's name and another leaves out.
_FILLER = re.compile("the|of|and|chess|tournament|championships?|congress|results?|report|[0-9]+(?:st|nd|rd|th)")
_YEAR = re.compile("(?:19|20)[0-9]{2}")
# Words that tell the sections of a congress apart.
_SECTION = re.compile(
    ".|u?[0-9]+|i+|iv|open|masters?|major|minor|intermediate|challengers?|reserves?|juniors?|seniors?|"
    "wom[ae]ns?|girls|ladies|rapid|rapidplay|blitz"
)


def fitting(tournaments: Sequence[Tournament], filename: str, file: ReportFile, on: date) -> list[Tournament]:
    """The registrations that the strongest evidence points to."""
    if own := named_after(tournaments, filename):
        return [own]
    stem = PurePath(filename).stem
    titles = [stem, file.name] if file.name else [stem]
    possible = [t for t in tournaments if t.now.approval != "cancelled" and dates_agree(t, file)]
    named = [t for t in possible if any(_same_name(t, title) for title in titles)]
    if coded := _coded(possible, titles):
        # A code counts for more than a name that several share, but not against another event's name.
        return coded if not named or any(t in named for t in coded) else [*coded, *named]
    if not file.start:
        return [t for t in named if is_awaited(t, on)] or named
    same_days = [t for t in possible if has_the_same_days(t, file)]
    if not file.name:
        return named or [t for t in same_days if _shortened(t, stem)] or same_days
    return named or [t for t in same_days if _nearly_named(t, stem, file.name)]


def named_after(tournaments: Sequence[Tournament], filename: str) -> Tournament | None:
    stem = PurePath(filename).stem.casefold()
    return next((t for t in tournaments if t.code.casefold() == stem), None)


def _nearly_named(tournament: Tournament, stem: str, header: str) -> bool:
    """By the header, unless the file's name is another section's. Or by the file's name, if the header has it too."""
    sections = [word for word in _key_words(stem) if _SECTION.fullmatch(word) and len(word) > 1 and not word.isdigit()]
    if _shortened(tournament, " ".join([header, *sections])):
        return True
    shared = _key_words(stem) & _key_words(header) & _key_words(tournament.now.registration.name)
    return _shortened(tournament, stem) and not all(map(_SECTION.fullmatch, shared))


def dates_agree(tournament: Tournament, file: ReportFile) -> bool:
    about = tournament.now.registration
    return not file.start or (file.start <= about.end and about.start <= (file.end or file.start))


def has_the_same_days(tournament: Tournament, file: ReportFile) -> bool:
    about = tournament.now.registration
    return (about.start, about.end) == (file.start, file.end)


def is_awaited(tournament: Tournament, on: date) -> bool:
    stage = tournament.now
    return stage.approval != "cancelled" and not stage.fully_reported and stage.registration.start <= on


def _coded(tournaments: Sequence[Tournament], titles: Sequence[str]) -> list[Tournament]:
    """A code that is a plain word, such as OPEN, may stand in a title by chance, so it must be in capitals."""

    def stands_in(code: str, title: str) -> bool:
        if code.isalpha() and title.isupper():
            return False
        whole = rf"(?<![^\W_]){re.escape(code.upper())}(?![^\W_])"
        return bool(re.search(whole, title if code.isalpha() else title.upper()))

    found = [t for t in tournaments if not t.code.isdigit() and any(stands_in(t.code, title) for title in titles)]
    return [t for t in found if not any(t is not other and t.code.upper() in other.code.upper() for other in found)]


def _same_name(tournament: Tournament, title: str) -> bool:
    about = tournament.now.registration
    years = {int(word) for word in words(title) if _YEAR.fullmatch(word)}
    same_year = not years or not years.isdisjoint(range(about.start.year, about.end.year + 1))
    return same_year and bool(_key_words(title)) and _key_words(title) == _key_words(about.name)


def _shortened(tournament: Tournament, title: str) -> bool:
    """The report leaves words out, or adds some that name no section, such as a sponsor's."""
    reported, registered = _key_words(title), _key_words(tournament.now.registration.name)
    if reported and reported <= registered:
        return True
    return bool(registered) and registered <= reported and not any(map(_SECTION.fullmatch, reported - registered))


def _key_words(title: str) -> set[str]:
    bare = re.sub(f"({_YEAR.pattern})[-/–][0-9]{{2}}(?![-/0-9])", r"\1", title)  # a season, such as 2010-11
    return {word for word in words(bare) if not _FILLER.fullmatch(word) and not _YEAR.fullmatch(word)}
