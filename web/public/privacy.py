"""What the public may see. Every answer passes through `public` on its way to HTML, JSON or iCalendar.

A field of the library's answers is shown only if it is named here, so one that is added later stays private.
Left out on purpose: reasons and appeals' grounds, the organiser, which officer acted, and what staff may do next.
"""

from dataclasses import fields
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import cache
from inspect import get_annotations
from typing import Any

from ledger import explanations, lists, overview, reports
from ledger.analysis import AnalysedEvent, PlayerStats, TournamentStats
from ledger.events import GUEST
from ledger.players import children, withheld
from ledger.reports import Cell, PlayerStanding, Standings, TeamStanding
from ledger.titles import Condition, HeldTitle, Towards
from ledger.tournaments import SectionSummary, StoryLine, TournamentSummary
from web.public.reader import Visit

SHOWN: dict[type, str] = {
    lists.RatingList: "date pool kind revision digest size tournaments corrections_since players",
    lists.ListedPlayer: "rank id name federation sex title birth_year fide_id rating games k status change correction "
    "adjustment",
    lists.ListSummary: "date pool revision imported players published digest",
    lists.AnnulledList: "date pool revision players published digest annulled",
    lists.Moved: "id name before after difference also corrections",
    lists.Cause: "event on type what before after tournaments",
    lists.PlayerSummary: "id name federation birth_year sex title fide_id rating status",
    overview.PlayerDetails: "merged_ids ratings tournaments mp gi analysed club",
    overview.PoolRating: "pool list rating k status total_games newcomer",
    lists.HistoryLine: "date rating k games status change correction adjustment listed_as",
    AnalysedEvent: "code games mp gi",
    explanations.Appearance: "code played score counted change left_out not_counted shares rating_after",
    explanations.LeftOut: "games why",
    explanations.Share: "list change",
    reports.OwnGame: "code tournament year start end round colour opponent opponent_name score",
    reports.GameRecord: "white black all",
    reports.ScoreTally: "wins draws losses",
    lists.Reissue: "date revision published before after corrections added",
    explanations.CorrectedTournament: "event code name games",
    explanations.CorrectedGame: "round players before after",
    explanations.NewcomerProgress: "results games games_needed figure method missing next_step conditions",
    explanations.ResultLine: "code end games score average figure not_counted",
    explanations.Explanation: "id name pool date kind previous_list previous_rating rating k status games change "
    "correction adjustment steps corrections tournaments newcomer reissues",
    explanations.RatingStep: "what points correction",
    explanations.EventExplanation: "code part covers name start rating rating_list k k_reason games score "
    "expected change first_rating line notes rating_corrected rating_after working",
    explanations.GameExplanation: "round colour opponent opponent_name opponent_rating rating_source gap counted_gap "
    "expected score change left_out",
    TournamentSummary: "code name start end pool system official place time_control series registered status "
    "appeal_open to_be_rated list prospect expected_list report_by congress section_name sections ground "
    "held_list",
    SectionSummary: "code name start end pool system time_control status prospect appeal_open list",
    explanations.SectionDetails: "players games",
    StoryLine: "event on type what",
    explanations.TournamentDetails: "coefficient max_score outlook story parts notes line players guests",
    explanations.EntrantFigures: "id name rating k games score expected change first_rating not_counted "
    "start_rating parts rating_after",
    explanations.PartFigures: "part last_part rating k games score expected change",
    explanations.GuestFigures: "part name rating",
    explanations.PartSummary: "part start end rounds ratings_from list published card",
    explanations.FittedLine: "solvers ave_rat ave_sco var_rat covar fitted_slope slope intercept correction note",
    Standings: "final through rounds rounds_known notes players teams",
    PlayerStanding: "number place shared id name title federation rating team points minutes scores cells",
    reports.Round: "round matches",
    reports.Match: "teams points games",
    reports.BoardPairing: "players points kind colour",
    reports.PairingSide: "id name",
    Cell: "round kind points colour opponent opponent_id text",
    TeamStanding: "place shared team match_points points scores members",
    TournamentStats: "games analysed model engines notes players",
    PlayerStats: "id name rating games score average performance performance_kind fide_performance unrated_opponents "
    "unplayed analysed mp gi performance_rank",
    reports.Honours: "series tournaments",
    reports.Honour: "year code name start end pool status winners teams note team_event",
    reports.Winner: "id name points",
    reports.WinningTeam: "team match_points points",
    reports.Series: "series tournaments first_year last_year",
    HeldTitle: "title since awarded direct conditional national",
    Towards: "title kind complete conditions",
    Condition: "key article what met so_far short",
    lists.RulesInForce: "rulebook pool on effective effective_unconfirmed until source rules",
    lists.Rule: "key value unconfirmed meaning",
    lists.Difference: "key first second unconfirmed meaning",
}
# A record with one of these fields is about the player with that id, or about a guest if the field is empty.
PLAYER_IDS = ("id", "opponent")
NAMES = ("name", "opponent_name")
# What it loses if the player is private or erased. The id and the figures stay, or others' could not be checked.
PERSONAL = (*NAMES, "fide_id", "federation", "birth_year", "sex", "title", "club")
# What it loses if the player is a child, unless the federation has chosen otherwise.
PLACES = ("club", "region")

_PLAIN = str | bytes | int | float | Decimal | Fraction | date | None
_Mention = tuple[int, dict[str, Any]]  # a player's id or `GUEST`, and a record about them


def public(visit: Visit, answer: object) -> Any:
    """The answer as dicts and lists."""
    mentions: list[_Mention] = []
    shown = _copied(answer, mentions)
    _blank(PERSONAL, mentions, withheld(visit.view.state, {id for id, _ in mentions}))
    if not visit.childrens_clubs:
        placed = {id for id, entry in mentions if any(map(entry.get, PLACES))}
        _blank(PLACES, mentions, children(visit.view, placed))
    guests = [entry for id, entry in mentions if id == GUEST]
    hidden_names = set(filter(visit.is_hidden_name, {name for entry in guests for name in _names(entry)}))
    _blank(PERSONAL, [(GUEST, entry) for entry in guests if _names(entry) & hidden_names], {GUEST})
    return shown


@cache
def public_fields(kind: type) -> tuple[str, ...]:
    """The site's own classes are written for the public, so all that they declare is shown."""
    allowed: set[str] = set()
    for base in kind.__mro__[:-1]:
        allowed.update(get_annotations(base) if base.__module__.startswith("web.") else SHOWN[base].split())
    return tuple(field.name for field in fields(kind) if field.name in allowed)


def _names(entry: dict[str, Any]) -> set[str]:
    return {entry[key] for key in NAMES if entry.get(key)}


def _blank(keys: tuple[str, ...], mentions: list[_Mention], ids: set[int]) -> None:
    for id, entry in mentions:
        if id in ids:
            entry.update((key, None) for key in keys if key in entry)


def _copied(value: object, mentions: list[_Mention]) -> Any:
    if isinstance(value, list | tuple):
        return [_copied(item, mentions) for item in value]
    if isinstance(value, _PLAIN):
        return value
    kind: type = type(value)
    entry = {name: _copied(getattr(value, name), mentions) for name in public_fields(kind)}
    if kind is explanations.GuestFigures:
        mentions.append((GUEST, entry))
    elif not entry.keys().isdisjoint(PERSONAL):
        mentions.extend((entry[name] or GUEST, entry) for name in PLAYER_IDS if name in entry)
    return entry
