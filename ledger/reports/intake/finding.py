"""Which registration a report belongs to, by codes, names and dates. If two fit, both are returned."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache

from ledger.common.text import words
from ledger.formats.values import ReportFile
from ledger.projections.state.lifecycle import Tournament
from ledger.reports.intake.match_cards import teams_named
from ledger.reports.intake.receiving import Received
from ledger.reports.intake.titles import FILLER, QUALIFIER, SECTION, YEAR


def find_events(
    tournaments: Sequence[Tournament], files: Sequence[Received], teams: Mapping[str, Counter[str]], on: date
) -> list[list[Tournament]]:
    """For each file of one mail or ZIP, the registrations that fit it. A congress stands for its sections.

    `teams` are those that each recent league has on file.
    """
    by_code = {tournament.code: tournament for tournament in tournaments}

    def events(found: Sequence[Tournament]) -> list[Tournament]:
        return [by_code[code] for code in dict.fromkeys(t.congress or t.code for t in found)]

    fits = []
    for file in files:
        leagues = _leagues(tournaments, file, teams, on)
        named, with_its_teams = events(_fitting(tournaments, file, on)), events(_with_its_teams(leagues, file, teams))
        fits.append([t for t in named if t in with_its_teams] or named or with_its_teams)
    # A file that says nothing of its event goes with the others, if they are all of one.
    shared = events([found[0] for found in fits if len(found) == 1])
    # New teams are no surprise in a league, until all the others have played twice.
    return [
        found
        or [
            t
            for t in shared
            if len(shared) == 1 and _may_hold(t, file) and (is_league(t) or not file.submission.file.is_card)
        ]
        or events([t for t in _leagues(tournaments, file, teams, on) if min(teams[t.code].values(), default=0) < 2])
        or events(_by_dates_alone(tournaments, file))
        for file, found in zip(files, fits, strict=True)
    ]


def is_league(tournament: Tournament) -> bool:
    return tournament.now.registration.system == "team" or tournament.now.has_cards


def named_after(tournaments: Sequence[Tournament], title: str) -> Tournament | None:
    return next((t for t in tournaments if t.code.casefold() == title.casefold()), None)


def _fitting(tournaments: Sequence[Tournament], received: Received, on: date) -> list[Tournament]:
    """The registrations that the strongest evidence points to."""
    file, (stem, *containers) = received.submission.file, received.enclosure.titles
    possible = [t for t in tournaments if t.now.approval != "cancelled" and dates_agree(t, file)]
    if file.is_card:
        # Its teams may be named after a town, and so may an event of the same weekend.
        titles = (*received.enclosure.titles, *received.enclosure.subjects)
        possible = [t for t in possible if is_league(t)] or _coded(possible, titles)
    around = (_mentioned(possible, title, file, on) for title in (*containers, *received.enclosure.subjects))
    outer = next(filter(None, ([t for t in found if _may_hold(t, received)] for found in around)), [])
    # In a congress's mail, open.trf is its section, though another event may have the code OPEN.
    is_a_section = bool(containers and SECTION.fullmatch(stem.lower()))
    if outer and is_a_section:
        return [t for t in outer if t.code.casefold() == stem.casefold()] or outer
    if (named := named_after(tournaments, stem)) and (not is_a_section or _may_hold(named, received)):
        return [named]
    own = _by_its_own_names(possible, stem, file, on)
    return [t for t in own if t in outer] or own or outer


def _by_its_own_names(possible: Sequence[Tournament], stem: str, file: ReportFile, on: date) -> list[Tournament]:
    titles = [stem, file.name] if file.name else [stem]
    named = [t for t in possible if any(_same_name(t, title) for title in titles)]
    if coded := _coded(possible, titles):
        # A code counts for more than a name that several share, but not against another event's name.
        return coded if not named or any(t in named for t in coded) else [*coded, *named]
    if not file.start:
        return _awaited_first(named or _congresses(possible, titles), on)
    same_days = [t for t in possible if has_the_same_days(t, file)]
    nearly = [t for t in same_days if (_nearly_named(t, stem, file.name) if file.name else _shortened(t, stem))]
    return named or nearly or _congresses(possible, titles[-1:])


def _leagues(
    tournaments: Sequence[Tournament], received: Received, teams: Mapping[str, Counter[str]], on: date
) -> list[Tournament]:
    """Those that a file of matches may be of."""
    if not received.submission.file.cards:
        return []
    recent = (t for t in tournaments if t.code in teams and t.now.approval != "cancelled")
    return _awaited_first([t for t in recent if t.now.registration.start <= on and _may_hold(t, received)], on)


def _with_its_teams(
    leagues: Sequence[Tournament], received: Received, teams: Mapping[str, Counter[str]]
) -> list[Tournament]:
    known = [len(teams_named(received.submission.file) & teams[league.code].keys()) for league in leagues]
    return [league for league, count in zip(leagues, known, strict=True) if count == max(known) > 0]


def _by_dates_alone(tournaments: Sequence[Tournament], received: Received) -> list[Tournament]:
    file = received.submission.file
    if file.is_card:
        return []
    return [t for t in tournaments if not file.name and t.now.approval != "cancelled" and has_the_same_days(t, file)]


def _mentioned(possible: Sequence[Tournament], title: str, file: ReportFile, on: date) -> list[Tournament]:
    """By a folder's name or a mail's subject, which may have any other words too."""
    if named := named_after(possible, title):
        return [named]
    found = _coded(possible, [title]) or _longest([t for t in possible if _is_within(t, title)])
    return found if file.start else _awaited_first(found, on)


def _congresses(possible: Sequence[Tournament], titles: Sequence[str]) -> list[Tournament]:
    """A title has the event's name, and a section's after it."""

    def has_a_section(tournament: Tournament, title: str) -> bool:
        further = _key_words(title) - _key_words(tournament.now.registration.name)
        return _is_within(tournament, title) and any(map(SECTION.fullmatch, further))

    return _longest([t for t in possible if not t.congress and any(has_a_section(t, title) for title in titles)])


def _may_hold(tournament: Tournament, received: Received) -> bool:
    """Neither the file's dates nor its header speak of another event."""
    file, registered = received.submission.file, _key_words(tournament.now.registration.name)
    stated = {word for word in _key_words(file.name or "") if not _is_of_a_section(word)}
    return dates_agree(tournament, file) and (not stated or not stated.isdisjoint(registered))


def _is_within(tournament: Tournament, title: str) -> bool:
    registered = _key_words(tournament.now.registration.name)
    return bool(registered) and registered <= _key_words(title) and _same_year(tournament, title)


def _longest(found: Sequence[Tournament]) -> list[Tournament]:
    """Of two names in a title, one may be only a part of the other."""
    names = [_key_words(t.now.registration.name) for t in found]
    return [t for t, name in zip(found, names, strict=True) if not any(name < other for other in names)]


def _awaited_first(found: list[Tournament], on: date) -> list[Tournament]:
    return [t for t in found if is_awaited(t, on)] or found


def _is_of_a_section(word: str) -> bool:
    return bool(SECTION.fullmatch(word) or QUALIFIER.fullmatch(word))


def _nearly_named(tournament: Tournament, stem: str, header: str) -> bool:
    """By the header, unless the file's name is another section's. Or by the file's name, if the header has it too."""
    sections = [word for word in _key_words(stem) if _is_of_a_section(word) and len(word) > 1 and not word.isdigit()]
    if _shortened(tournament, " ".join([header, *sections])):
        return True
    shared = _key_words(stem) & _key_words(header) & _key_words(tournament.now.registration.name)
    return _shortened(tournament, stem) and not all(map(_is_of_a_section, shared))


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
        if code.upper() not in title.upper():
            return False
        whole = rf"(?<![^\W_]){re.escape(code.upper())}(?![^\W_])"
        return bool(re.search(whole, title if code.isalpha() else title.upper()))

    found = [t for t in tournaments if not t.code.isdigit() and any(stands_in(t.code, title) for title in titles)]
    return [t for t in found if not any(t is not other and t.code.upper() in other.code.upper() for other in found)]


def _same_name(tournament: Tournament, title: str) -> bool:
    return _key_words(title) == _key_words(tournament.now.registration.name) and _is_within(tournament, title)


def _same_year(tournament: Tournament, title: str) -> bool:
    about = tournament.now.registration
    years = {int(word) for word in words(title) if YEAR.fullmatch(word)}
    return not years or not years.isdisjoint(range(about.start.year, about.end.year + 1))


def _shortened(tournament: Tournament, title: str) -> bool:
    """The report leaves words out, or adds some that name no section, such as a sponsor's."""
    reported, registered = _key_words(title), _key_words(tournament.now.registration.name)
    if reported and reported <= registered:
        return True
    return bool(registered) and registered <= reported and not any(map(_is_of_a_section, reported - registered))


@lru_cache(maxsize=10_000)
def _key_words(title: str) -> frozenset[str]:
    bare = re.sub(f"({YEAR.pattern})[-/–][0-9]{{2}}(?![-/0-9])", r"\1", title)  # a season, such as 2010-11
    return frozenset(word for word in words(bare) if not FILLER.fullmatch(word) and not YEAR.fullmatch(word))
