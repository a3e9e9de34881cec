"""A card that has arrived and a part on file, in forms that can be compared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ledger.events.results import TeamMatch
from ledger.events.tournaments import HomeWhite
from ledger.formats.values import Card, Game, ReportFile
from ledger.players import label
from ledger.projections.state.lifecycle import Part
from ledger.reports.building import seats_in_play
from ledger.reports.cards import same_match
from ledger.reports.cards.same_match import Boards, Sameness
from ledger.reports.matching import Matched, Matching, as_settled
from ledger.reports.settled import Settled

_NO_MATCH = TeamMatch(home="", away="")


@dataclass(frozen=True)
class FiledPart:
    part: Part
    roster: Sequence[int]
    boards: Boards
    settled: list[Settled]

    @property
    def match(self) -> TeamMatch:
        return self.part.match or _NO_MATCH


@dataclass(frozen=True)
class NewCard:
    match: TeamMatch
    file: ReportFile  # with only this card's players, each under their team in this match
    matched: Matched
    aliases: Mapping[int, int]
    as_sent: Sequence[Game]  # with the seats of the whole file

    @property
    def boards(self) -> Boards:
        ids = [self.matched.ids[seat] for seat in range(len(self.file.entrants))]
        return same_match.boards(self.file, [self.aliases.get(id, id) for id in ids])

    def label(self, seat: int) -> str:
        return label(self.file.entrants[seat])

    def as_in(self, old: FiledPart, matching: Matching) -> Self:
        """Who was a guest in that part stays one, though they have joined since."""
        teamless = replace(self.file, entrants=tuple(one._replace(team=None) for one in self.file.entrants))
        return replace(self, matched=as_settled(self.matched, teamless, old.settled, matching))

    def sameness(self, old: FiledPart, matching: Matching) -> Sameness:
        return same_match.sameness(self.match, self.as_in(old, matching).boards, old.match, old.boards)

    def at_home(self, team: str) -> Self:
        away = self.match.away if team == self.match.home else self.match.home
        return replace(self, match=self.match.model_copy(update={"home": team, "away": away}))

    def renamed(self, names: Mapping[str, str]) -> Self:
        entrants = tuple(one._replace(team=names[one.team or ""]) for one in self.file.entrants)
        match = self.match.model_copy(update={"home": names[self.match.home], "away": names[self.match.away]})
        return replace(self, match=match, file=replace(self.file, entrants=entrants))


def new_card(
    file: ReportFile, games: Sequence[Game], matched: Matched, aliases: Mapping[int, int], card: Card | None = None
) -> NewCard:
    """Some of a file's games, which are all of `card` if it is given."""
    byes, match = (card.byes, card.match) if card else ((), _NO_MATCH)
    own = replace(file, games=tuple(games), byes=byes, teams=(), unplayed_matches=(), cards=())
    kept = sorted(seats_in_play(own))
    own = own.with_only(kept)
    if card:
        entrants = (file.entrants[seat]._replace(team=match.home if seat in card.home else match.away) for seat in kept)
        own = replace(own, entrants=tuple(entrants), rounds_known=match.round is not None)
    ids = {new: matched.ids[old] for new, old in enumerate(kept)}
    how = {new: matched.how.get(old) for new, old in enumerate(kept)}
    return NewCard(match, own, replace(matched, ids=ids, how=how), aliases, games)


def completed(new: NewCard, old: FiledPart | None, rule: HomeWhite | None) -> NewCard:
    """A missing round, date or colour is that of the card on file. Failing that, the league's rule gives colours."""
    filed, boards = old.match if old else _NO_MATCH, new.boards
    match = new.match.model_copy(update={"round": new.match.round or filed.round, "day": new.match.day or filed.day})
    shift = 0 if new.match.round or not match.round else match.round - min((g.round for g in new.file.games), default=1)
    whites = old.boards.whites if old else set()
    listed = {(old.boards.people[g.white], old.boards.people[g.black]) for g in old.boards.file.games} if old else ()
    games: list[Game] = []
    for game in new.file.games:
        game = game._replace(round=game.round + shift, day=game.day or match.day)
        had_white = [seat for seat in (game.white, game.black) if (boards.pair(game), boards.people[seat]) in whites]
        if not game.colours_known and len(had_white) == 1:
            game = _with_white(game, had_white[0])
        elif not game.colours_known and rule and game.board:
            is_home = new.file.entrants[game.white].team == match.home
            home_has_white = rule in ("all", "odd" if game.board % 2 else "even")
            # In a second game between the same players, the colours change.
            is_second = bool(sum(boards.pair(other) == boards.pair(game) for other in games) % 2)
            game = _with_white(game, game.white if is_home == (home_has_white != is_second) else game.black)
        elif not game.colours_known and (boards.people[game.black], boards.people[game.white]) in listed:
            game = game.with_other_colours()  # as on file, so that the order of the two names is no change
        games.append(game)
    byes = tuple(replace(bye, round=bye.round + shift) for bye in new.file.byes)
    return replace(
        new, match=match, file=replace(new.file, games=tuple(games), byes=byes, rounds_known=bool(match.round))
    )


def _with_white(game: Game, seat: int) -> Game:
    return (game if game.white == seat else game.with_other_colours())._replace(colours_known=True)
