"""Attaching an engine's evaluations to a tournament's games, and taking them off again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ledger.analysis.attached import attachments
from ledger.analysis.games import AnalysedGame, GameFile
from ledger.analysis.intelligence import why_no_figures
from ledger.analysis.matching import RESULTS, MatchedGames, NamedEntrant, match_games
from ledger.common.text import MAX_NAME, clean, counted, itemised
from ledger.errors import Refusal
from ledger.events.evaluations import MAX_GAMES_PER_EVENT, EvaluatedGames, EvaluationsAttached, EvaluationsDetached
from ledger.events.results import GUEST
from ledger.formats.values import Entrant, ReportFile
from ledger.messages import Message
from ledger.office import Action, Caution, Decision, Note
from ledger.projections.state.as_of import ids_of, survivors
from ledger.reports import joined_report

MOST_SHOWN = 20
Row = tuple[object, ...]  # of `EvaluatedGames`


@dataclass(frozen=True)
class Analyser:
    """What evaluated the games whose own tags do not say."""

    engine: str | None = None
    depth: int | None = None


def attach(action: Action, code: str, read: GameFile, analyser: Analyser) -> Decision:
    code, report = action.state.tournament(code).code, joined_report(action, code).file
    if report.solutions:
        raise Refusal(f"{code} is a solving event, and has no games to attach evaluations to.")
    matched = _matched(action, read.games, report)
    left_out = [
        Message(f"{game.label}: ", why, ".") for game in read.games if (why := matched.left_out.get(game.number))
    ]
    if not matched.found:
        raise Refusal(itemised(f"No game in the file can be attached to {code}:", left_out, MOST_SHOWN))
    yield from map(Caution, read.warnings)
    if left_out:
        yield Caution(itemised(f"Left out {counted(len(left_out), 'game')}:", left_out, MOST_SHOWN))
    yield from _differences(matched)
    rows = list(_rows(matched, report.entrants, analyser))
    pieces = [EvaluatedGames.of(rows[i : i + MAX_GAMES_PER_EVENT]) for i in range(0, len(rows), MAX_GAMES_PER_EVENT)]
    earlier = [event.games for event in attachments(action.state, code)]
    if pieces == earlier:
        yield Note(f"{code} already has these evaluations. Nothing changed.")
        return
    if any(None in piece.engine for piece in pieces):
        yield Caution("Some games do not name their engine.", cause="engine-unnamed")
    for number, piece in enumerate(pieces, 1):
        yield EvaluationsAttached(code=code, file=read.sha256, piece=number, games=piece)
    yield Note(f"Attached evaluations for {len(rows):,} of the {counted(report.games_played, 'game')} of {code}.")
    if earlier:
        yield Note(f"They replace those of {counted(sum(len(piece.round) for piece in earlier), 'game')}.")
    yield Note("No rating changes.", cause="evaluations-attached")


def detach(action: Action, code: str) -> Decision:
    code = action.state.tournament(code).code
    if not attachments(action.state, code):
        raise Refusal(f"{code} has no evaluations attached.")
    yield EvaluationsDetached(code=code)
    yield Note(f"Detached the evaluations from {code}. No rating changes.")


def _matched(action: Action, games: Sequence[AnalysedGame], report: ReportFile) -> MatchedGames:
    # Games without figures are matched too, since they keep a match's other games in step with the report.
    matched = match_games(games, _people(action, report.entrants), report)
    unusable = {game.number: why for game in games if (why := _why_unusable(game))}
    for claim in matched.found.values():
        if not report.entrants[claim.white].id and not report.entrants[claim.black].id:
            unusable.setdefault(claim.game.number, "both players are guests, who have no ids to record it under")
    found = {reported: claim for reported, claim in matched.found.items() if claim.game.number not in unusable}
    return MatchedGames(found, matched.left_out | unusable)


def _why_unusable(game: AnalysedGame) -> str | None:
    if game.evaluations and game.evaluations.plies == game.evaluations.gaps > 0:
        return Message("it has no evaluations", cause="no-evaluations")
    return why_no_figures(game.evaluations) if game.evaluations else game.problem


def _people(action: Action, entrants: Sequence[Entrant]) -> list[NamedEntrant]:
    aliases = survivors(action.state)
    families = [ids_of(entrant.id, aliases) if entrant.id else [] for entrant in entrants]
    everyone = [id for ids in families for id in ids]
    register, known_as = action.state.players.many(everyone), action.names(everyone)
    return [
        NamedEntrant(
            tuple(name for name in (entrant.name, *map(known_as.get, ids[1:])) if name),
            frozenset(ids),
            frozenset(fide_id for id in ids if (fide_id := register[id].fide_id)),
        )
        for entrant, ids in zip(entrants, families, strict=True)
    ]


def _differences(matched: MatchedGames) -> Iterator[Caution]:
    differences = []
    for reported, claim in matched.found.items():
        if reported.colours_known and not claim.has_colours_of(reported):
            differences.append(f"{claim.game.label}: the report has the colours the other way round.")
        if not claim.has_result_of(reported):
            differences.append(f"{claim.game.label}: the report has {RESULTS[reported.result]}, which GI will use.")
    if differences:
        yield Caution(itemised("The file and the report differ:", differences, MOST_SHOWN), cause="pgn-differs")


def _rows(matched: MatchedGames, entrants: Sequence[Entrant], analyser: Analyser) -> Iterator[Row]:
    default_engine = None if analyser.engine is None else clean(analyser.engine, "engine's name")
    for reported, claim in sorted(matched.found.items(), key=lambda found: (found[0].round, found[0].white)):
        game, (white, black) = claim.game, (entrants[seat].id or GUEST for seat in (claim.white, claim.black))
        engine = game.engine[:MAX_NAME] if game.engine else default_engine
        if plies := game.evaluations:
            yield (
                reported.round,
                white,
                black,
                plies.white_first,
                plies.centipawns,
                engine,
                game.depth or analyser.depth,
            )
