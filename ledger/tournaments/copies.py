"""Finding the tournaments that have the same results under another code."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping

from ledger.common.text import some
from ledger.events.results import GUEST, Report, ResultsReported, Scoresheet
from ledger.events.tournaments import Registration
from ledger.office import Caution
from ledger.projections.state.as_of import ids_of, survivors
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State
from ledger.tournaments.congresses import congress_of

# A copy may have a few results mended, or rounds missing. Among so many games, such a share is no coincidence.
MANY_GAMES, NEARLY_ALL = 10, 0.9
# Events on the same days and in the same pool need fewer shared games to count as copies.
FEW_GAMES, MOST = 3, 0.75
# To look up the past events of every player in a report would be slow.
SAMPLE = 5
_FOR_BLACK = str.maketrans("10+-", "01-+")


def warn_of_copies(state: State, tournaments: Iterable[Tournament]) -> Iterator[Caution]:
    """A merge, or a return to good standing, can make a copy of a report that was none when it was filed."""
    for tournament in tournaments:
        parts = tournament.now.parts if tournament.now.approval == "good" else ()
        if codes := {
            code for part in parts for code in with_same_results(state, state.event(part.seq, ResultsReported))
        }:
            yield Caution(
                f"The results of {tournament.code} are also the report of {some(sorted(codes))}, and may now count "
                "twice.",
                cause="may-count-twice",
            )


def with_same_results(state: State, event: ResultsReported) -> list[str]:
    """The codes of the other tournaments in good standing that have these results."""
    aliases, registration = survivors(state), state.tournament(event.code).now.registration
    own = _results(event.report, aliases)
    codes = []
    for other in _with_its_players(state, event, aliases):
        about = other.now.registration
        # Two players may well have the same result again on another day.
        if own.total() == 1 and (about.end < registration.start or registration.end < about.start):
            continue
        parts = [_results(state.event(part.seq, ResultsReported).report, aliases) for part in other.now.parts]
        is_same_file = any(part.file == event.file for part in other.now.parts)
        is_copy = _is_copy(own, parts, _are_held_together(registration, about))
        if is_same_file or is_copy or _repeats_section(state, event, other, aliases):
            codes.append(other.code)
    return codes


def _with_its_players(state: State, event: ResultsReported, aliases: dict[int, int]) -> list[Tournament]:
    """Those with most of a sample of the members who played, and those held together with it that have any."""
    table, roster = event.report.table, event.report.roster
    seats = range(len(roster)) if isinstance(table, Scoresheet) else sorted({*table.games.white, *table.games.black})
    register = state.players.many(roster)
    members = [aliases.get(roster[seat], roster[seat]) for seat in seats if roster[seat] in register]
    sample = members[:: max(1, len(members) // SAMPLE)]
    hits = Counter(code for id in sample for code in state.rosters.codes(ids_of(id, aliases)))
    codes = {code for code, count in hits.items() if 2 * count > len(sample)}
    registration = state.tournament(event.code).now.registration
    ending = state.tournaments_ending_on(registration.end)
    together = {other.code for other in ending if _are_held_together(registration, other.now.registration)}
    congress = congress_of(state, event.code)
    together |= {congress.code, *(section.code for section in congress.sections)}
    if together - {event.code}:
        codes |= together & state.rosters.codes({*members, *(id for id in aliases if aliases[id] in members)})
    return [other for other in state.tournaments_coded(codes - {event.code}) if other.now.approval == "good"]


def _are_held_together(one: Registration, other: Registration) -> bool:
    """This is true of an event that was registered twice, and of the sections of one event."""
    return (one.pool, one.start, one.end) == (other.pool, other.start, other.end)


def _repeats_section(state: State, event: ResultsReported, other: Tournament, aliases: Mapping[int, int]) -> bool:
    """Sections of one congress that have most pairings in common are one, misnamed, whatever results were mended."""
    own = state.tournament(event.code)
    if own.event_code != other.event_code or own.now.registration.pool != other.now.registration.pool:
        return False
    reports = [event.report, *(state.event(part.seq, ResultsReported).report for part in other.now.parts)]
    games = [_games(report, aliases) for report in reports]
    pairings = [Counter[Hashable]((one, another) for _, one, another, _ in of_one) for of_one in games]
    if _is_copy(pairings[0], pairings[1:], is_held_together=True):
        return True
    # The top boards of several sections are a small share of each. One round may be alike by chance, but not two.
    shared = set(games[0]) & {game for of_part in games[1:] for game in of_part}
    return len(shared) >= FEW_GAMES and len({round for round, *_ in shared}) > 1


def _games(report: Report, aliases: Mapping[int, int]) -> list[tuple[int, int, int, str]]:
    """Each with its round, and from the side of the lower id. Two guests cannot be told apart, so none is in them."""
    if isinstance(report.table, Scoresheet):
        return []
    who, games = [aliases.get(id, id) for id in report.roster], report.table.games
    return [
        min((round, who[white], who[black], result), (round, who[black], who[white], result.translate(_FOR_BLACK)))
        for round, white, black, result in zip(games.round, games.white, games.black, games.result, strict=True)
        if GUEST not in (who[white], who[black])
    ]


def _is_copy(own: Counter[Hashable], parts: Collection[Counter[Hashable]], is_held_together: bool) -> bool:
    whole: Counter[Hashable] = sum(parts, Counter())
    shared, smaller = (own & whole).total(), min(own.total(), whole.total())
    games, share = (FEW_GAMES, MOST) if is_held_together else (MANY_GAMES, NEARLY_ALL)
    is_nearly = shared >= games and shared >= share * smaller
    return bool(own) and (is_nearly or own == whole or own in parts)


def _results(report: Report, aliases: Mapping[int, int]) -> Counter[Hashable]:
    """Without rounds and colours, which not every kind of file gives. A guest is known by their rating."""
    who, table = [(aliases.get(id, id), 0) for id in report.roster], report.table
    for guest in report.guests:
        who[guest.seat] = GUEST, guest.rating or 0
    if isinstance(table, Scoresheet):
        return Counter(zip(who, table.scores, strict=True))
    games = zip(table.games.white, table.games.black, table.games.result, strict=True)
    return Counter(
        min((who[white], who[black], result), (who[black], who[white], result.translate(_FOR_BLACK)))
        for white, black, result in games
    )
