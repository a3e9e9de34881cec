"""Which match on file a card is of. A slip in a team's name, the round or the date must not rate a match twice."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from datetime import timedelta
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from ledger.common.likeness import name_key
from ledger.common.text import words
from ledger.events.results import GUEST, TeamMatch
from ledger.formats.reports.team_matches import team_key
from ledger.formats.values import Game, ReportFile

# A round spreads over a week, and a captain may give the day of the fixture, or the day of writing.
ONE_ROUND = timedelta(6)
MISSPELT = 0.8  # as `difflib` measures two names
_ORDINALS = {"ii", "iii", "iv", "vi", "first", "second", "third", "fourth"}

Pair = frozenset[Hashable]
Sameness = Literal["same", "doubtful", "other"]


class Boards(NamedTuple):
    """What a card or a stored part says, whatever its layout."""

    file: ReportFile
    people: Sequence[Hashable]  # by seat: a member's id, or what tells a guest from the others

    def pair(self, game: Game) -> Pair:
        return frozenset((self.people[game.white], self.people[game.black]))

    @property
    def pairs(self) -> set[Pair]:
        return set(map(self.pair, self.file.games))

    @property
    def outcomes(self) -> Counter[Hashable]:
        return Counter(game.outcome(self.people) for game in self.file.games)

    @property
    def whites(self) -> set[tuple[Pair, Hashable]]:
        return {(self.pair(game), self.people[game.white]) for game in self.file.games if game.colours_known}

    @property
    def defaults(self) -> set[Hashable]:
        return {(self.people[bye.seat], bye.half_points) for bye in self.file.byes}

    @property
    def guests_ratings(self) -> set[Hashable]:
        seats = zip(self.people, self.file.entrants, strict=True)
        return {(who, entrant.rating) for who, entrant in seats if entrant.rating and not isinstance(who, int)}

    def players_of(self, team: str) -> set[Hashable]:
        return {who for who, entrant in zip(self.people, self.file.entrants, strict=True) if entrant.team == team}


def boards(file: ReportFile, roster: Iterable[int]) -> Boards:
    """`roster` has the ids that survive any merge."""
    seats = zip(roster, file.entrants, strict=True)
    return Boards(file, [id if id != GUEST else name_key(one.name or "") or (one.id,) for id, one in seats])


def says_nothing_new(new: Boards, old: Boards) -> bool:
    """What only one of two captains has written down is no difference, unless it is a guest's rating."""
    return (
        new.outcomes == old.outcomes
        and not has_other_colours(new, old)
        and new.guests_ratings <= old.guests_ratings
        and (new.defaults <= old.defaults or not old.defaults)
    )


def has_other_colours(new: Boards, old: Boards) -> bool:
    known = {pair for pair, _ in old.whites}
    return any(pair in known for pair, _ in new.whites - old.whites)


def teams_of(match: TeamMatch) -> set[str]:
    return {team_key(match.home), team_key(match.away)}


def is_same_time(one: TeamMatch, other: TeamMatch) -> bool | None:
    """By their rounds or else their dates. None if they cannot be compared, or are near each other."""
    if one.round and other.round:
        return one.round == other.round or (None if one.day and one.day == other.day else False)
    if one.day and other.day:
        return one.day == other.day or (None if abs(one.day - other.day) <= ONE_ROUND else False)
    return None


def sameness(match: TeamMatch, new: Boards, filed: TeamMatch, old: Boards) -> Sameness:
    same_time, same_teams = is_same_time(match, filed), teams_of(match) == teams_of(filed)
    same_home = team_key(match.home) == team_key(filed.home)
    is_copy = bool(new.pairs) and new.outcomes == old.outcomes and not has_other_colours(new, old)
    shared, in_both = new.pairs & old.pairs, {*new.people} & {*old.people}
    if same_time:
        # Rounds may be numbered anew for the second half of a season, and two divisions may have teams of one name.
        far_apart = match.day and filed.day and abs(match.day - filed.day) > ONE_ROUND
        if not (shared or same_teams or (teams_of(match) & teams_of(filed) and 2 * len(in_both) > len(new.people))):
            return "other"
        if far_apart and not same_home and not is_copy:
            return "doubtful"
        return "same" if shared or (same_teams and in_both) else "doubtful"
    if same_time is None:
        if is_copy and not (match.round and filed.round):
            return "same"
        mostly_shared = 2 * len(shared) > len(new.pairs) and not has_other_colours(new, old)
        is_unnumbered = not (match.round and filed.round)
        return "doubtful" if mostly_shared or (same_teams and same_home and is_unnumbered) else "other"
    is_confirmed = match.round and filed.round and match.day and filed.day and abs(match.day - filed.day) > ONE_ROUND
    return "doubtful" if is_copy and same_home and len(shared) > 1 and not is_confirmed else "other"


def may_be_same_team(one: str, other: str) -> bool:
    """A slip or a shorter name. A number or a letter, as in Harbour 2 and Harbour B, makes another team."""
    ours, theirs = set(words(one)), set(words(other))
    if any(len(word) == 1 or word[0].isdigit() or word in _ORDINALS for word in ours ^ theirs):
        return False
    return ours <= theirs or theirs <= ours or SequenceMatcher(None, team_key(one), team_key(other)).ratio() >= MISSPELT


def is_named(match: TeamMatch, named: str) -> bool:
    """By one team, or by the home team and then the away team."""
    teams = [team_key(team) for team in re.split(r" (?:v\.?|vs\.?|against|-) ", named, flags=re.IGNORECASE)]
    own = [team_key(match.home), team_key(match.away)]
    return teams == own or (len(teams) == 1 and teams[0] in own)


def match_in_words(match: TeamMatch) -> str:
    when = ", ".join(str(what) for what in (match.round and f"round {match.round}", match.day) if what)
    return f"{match.home} against {match.away} ({when})"
