"""What a league has on file, as far as it bears on a card. Only the parts that may matter are read."""

from collections.abc import Generator, Iterator, Sequence
from datetime import date

from ledger.common.text import some
from ledger.events.results import ResultsReported, TeamMatch
from ledger.formats.reports.team_matches import team_key
from ledger.formats.values import Game
from ledger.office import Action, Caution
from ledger.projections.state.as_of import survivors
from ledger.projections.state.lifecycle import Part, Tournament
from ledger.reports.cards import same_match
from ledger.reports.cards.same_match import ONE_ROUND, is_same_time, match_in_words, teams_of
from ledger.reports.cards.values import FiledPart, NewCard
from ledger.reports.matching import Matching
from ledger.reports.report_details import as_received
from ledger.reports.settled import Settled


class League:
    """It follows the state as a decision records one card after another."""

    def __init__(self, action: Action, code: str) -> None:
        self.action, self.code, self.aliases = action, code, survivors(action.state)
        self._read: dict[int, FiledPart] = {}

    @property
    def tournament(self) -> Tournament:
        return self.action.state.tournament(self.code)

    def read(self, part: Part) -> FiledPart:
        if part.seq not in self._read:
            state = self.action.state
            report, details = state.event(part.seq, ResultsReported).report, state.details_of(part.seq)
            file, roster = as_received(self.action, report, details), report.roster
            hows = details.matched_by(len(roster)) if details else [None] * len(roster)
            settled = [Settled(*person, part.seq) for person in zip(file.entrants, roster, hows, strict=True)]
            boards = same_match.boards(file, [self.aliases.get(id, id) for id in roster])
            self._read[part.seq] = FiledPart(part, roster, boards, settled)
        return self._read[part.seq]

    def related(self, matches: Sequence[TeamMatch], everything: bool) -> list[FiledPart]:
        """The parts that may have the same players: those with one of the teams, or of the same round."""
        teams = {team for match in matches for team in teams_of(match)}
        return [
            self.read(part)
            for part in self.tournament.now.parts
            if everything
            or not part.match
            or teams & teams_of(part.match)
            or any(is_same_time(match, part.match) is not False for match in matches)
        ]

    def candidates(self, match: TeamMatch) -> list[FiledPart]:
        return [
            self.read(part)
            for part in self.tournament.now.parts
            if part.match and (teams_of(part.match) == teams_of(match) or is_same_time(match, part.match) is not False)
        ]

    def superseded(self, matches: Sequence[TeamMatch]) -> list[FiledPart]:
        """The cards of about the same time that have since been corrected or withdrawn."""
        in_force = {part.seq for part in self.tournament.now.parts}
        past = (step.part for step in self.tournament.story if step.part and step.part.seq not in in_force)
        return [
            self.read(part)
            for part in past
            if part.match and any(is_same_time(match, part.match) is not False for match in matches)
        ]

    def holders(self, new: NewCard, matching: Matching, of_cards: bool) -> dict[Game, tuple[FiledPart, bool]]:
        """For each game that is on file: its part, and whether the result agrees. Cards count only if `of_cards`."""
        found: dict[Game, tuple[FiledPart, bool]] = {}
        for old in (
            self.read(part) for part in self.tournament.now.parts if new.file.games and (of_cards or not part.match)
        ):
            boards, filed = new.as_in(old, matching).boards, old.boards
            pairs = filed.pairs
            for game in (game for game in new.file.games if boards.pair(game) in pairs):
                same = [
                    g for g in filed.file.games if filed.pair(g) == boards.pair(game) and _may_be(new, game, old, g)
                ]
                if same and not (game in found and found[game][1]):
                    found[game] = old, game.outcome(boards.people) in (g.outcome(filed.people) for g in same)
        return found

    def day_of_round(self, round: int | None) -> date:
        """For a card without a date: that of the round's other cards or, failing that, the day of its arrival."""
        stage = self.tournament.now
        others = [part for part in stage.parts if part.match and part.match.round == round]
        dated = [part for part in others if part.match and part.match.day] or others
        arrival = min(max(self.action.on, stage.registration.start), stage.registration.end)
        return min((part.dates(stage.registration)[0] for part in dated), default=arrival)

    def clashes(self, new: NewCard, replaced: FiledPart | None) -> Iterator[Caution]:
        """Leagues have their own rules on reserves and on rearranged matches, so these stop nothing."""
        people = new.boards.people
        for old in self.candidates(new.match):
            if old is replaced or not is_same_time(new.match, old.match):
                continue
            other = f"card {old.part.number}, {match_in_words(old.match)}"
            teams = [team for team in (new.match.home, new.match.away) if team_key(team) in teams_of(old.match)]
            players = [new.label(seat) for seat, who in enumerate(people) if who in old.boards.people]
            if teams:
                yield Caution(f"{teams[0]} has another match at the same time: {other}.", cause="team-plays-twice")
            elif players:
                yield Caution(f"Also on {other}: {some(players)}. All their games count.", cause="player-plays-twice")


def _may_be(new: NewCard, game: Game, old: FiledPart, filed: Game) -> bool:
    """Whether two games between the same players are one. Their rounds decide, or else their dates."""
    if new.file.rounds_known and old.boards.file.rounds_known:
        return game.round == filed.round
    if game.day and filed.day:
        return abs(game.day - filed.day) <= ONE_ROUND
    return not game.day or game.day <= (old.part.through or date.max)


def with_known_names(
    league: League, new: NewCard, replaced: FiledPart | None, keeps_teams: bool = False
) -> Generator[Caution, None, NewCard]:
    """A team has one name on all its cards. With `keeps_teams`, the home and away teams stay those on file."""
    others = [p for p in league.tournament.now.parts if p.match and (keeps_teams or not replaced or p != replaced.part)]
    known = {team_key(team): team for part in others if part.match for team in (part.match.home, part.match.away)}
    names = {}
    for team in (new.match.home, new.match.away):
        names[team] = known.get(team_key(team)) or _by_its_players(league, new, team, others, replaced) or team
    if len(set(names.values())) < 2:
        return new
    for team, name in names.items():
        if team_key(team) != team_key(name):
            yield Caution(f"The team {team} is taken to be {name}, whose players it has.", cause="team-spelt-otherwise")
    new = new.renamed(names)
    if keeps_teams and replaced and teams_of(new.match) == teams_of(replaced.match):
        return new.at_home(replaced.match.home)
    return new


def _by_its_players(
    league: League, new: NewCard, team: str, parts: Sequence[Part], replaced: FiledPart | None
) -> str | None:
    """A team of a like name, or of the same match, for which at least half of its players have played."""
    own = new.boards.players_of(team)
    played_for: dict[str, set[object]] = {}
    for part in parts:
        for name in (part.match.home, part.match.away) if part.match else ():
            if same_match.may_be_same_team(team, name) or (replaced and part == replaced.part):
                played_for.setdefault(name, set()).update(own & league.read(part).boards.players_of(name))
    best = max(played_for, key=lambda name: len(played_for[name]), default=None)
    return best if best and own and 2 * len(played_for[best]) >= len(own) else None
