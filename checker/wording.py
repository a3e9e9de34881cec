"""The verdict in words. It comes first, then what it rests on, then what it leaves open."""

from collections.abc import Iterator, Sequence

from checker.claims import Listed, name_of
from checker.coverage import PlayerFigures, PlayerLine
from checker.entries import Problem
from checker.kept import TrueFile
from checker.verdict import Verdict

MOST_NAMED = 5
_TELL = "send this text to the federation's rating officer"
# By a problem's cause: what it means, and what to do.
CAUSES = {
    "unreadable": (
        "A file could not be used, so the check is not complete.",
        "See that the file's name is right. Save the file again from where you got it, and do not edit it.",
    ),
    "damage": (
        "The history is not whole. It was damaged or edited after it was written.",
        f"Get the history again, and do not edit it. If it fails in the same way, {_TELL}.",
    ),
    "entry": (
        "The history has an entry that the rules, or the entries before it, do not allow.",
        f"Get the history again. If it fails in the same way, keep it and {_TELL}.",
    ),
    "list": (
        "A published list is not what the games and the rules give.",
        f"Get the history again. If it fails in the same way, keep it and {_TELL}.",
    ),
    "rewritten": (
        "The history is not the one that a bulletin or a checkpoint announced. One of them was changed afterwards.",
        f"Keep both files, and {_TELL} and to its chairman.",
    ),
    "not-in-history": (
        "A file is about a list that this history does not have.",
        f"The history may be older than the file, so get it again. If it fails in the same way, {_TELL}.",
    ),
    "other-ledger": (
        "A bulletin or a checkpoint belongs to another ledger than the history.",
        f"See that both come from one federation. If they do, keep both and {_TELL}.",
    ),
    "signature": (
        "A bulletin or a checkpoint does not have the signature of a key that you gave.",
        "Ask the federation which key signed it, and give that too. For an unsigned bulletin, leave out --public-key.",
    ),
    "file": (
        "A list's file differs from the list that the history gives.",
        f"Do not rely on that file. Download the list and the history again. If they still differ, {_TELL}.",
    ),
}


def in_words(verdict: Verdict, every_problem: bool = False) -> Iterator[str]:
    if verdict.problems:
        yield from _failure(verdict.problems, every_problem)
    if verdict.too_old:
        yield f"NOT FULLY CHECKED. This checker is too old: it does not know {verdict.too_old}."
        yield "That does not mean that a list is wrong. Get a newer checker.pyz, and run it on the same files."
        yield "The federation's site has one at /verify. Its staff can write one with `audit history --checker`."
    if verdict.ok:
        yield from _success(verdict)
    acknowledged = [_line(problem) for problem in verdict.acknowledged]
    yield from _section("Acknowledged by a chairman", acknowledged if every_problem else _first_few(acknowledged))
    if verdict.player:
        yield from _player(verdict.player)


def _failure(problems: list[Problem], every_problem: bool) -> Iterator[str]:
    meaning, advice = CAUSES[problems[0].cause]
    first, *others = dict.fromkeys(map(_line, problems))
    yield from (f"FAILED. {meaning}", first, "", f"What to do: {advice}")
    yield from _section(
        "Other problems, which may follow from the first", others if every_problem else _first_few(others)
    )


def _success(verdict: Verdict) -> Iterator[str]:
    computed = sum(not listed.imported for listed in verdict.lists)
    apart = ", apart from the faults acknowledged below" if verdict.acknowledged else ""
    yield f"PASSED. The games and the rules give every published list ({computed:,} in all){apart}."
    if verdict.kind == "export":
        yield f"The chain of {verdict.events:,} entries is whole, and each is one that its author could make{apart}."
    yield from _section("The latest lists", [line for listed in verdict.latest for line in _latest(listed)])
    yield from _section("Your bulletins", list(_confirmed(verdict)))
    yield from _section("Your lists", list(_true_files(verdict.files)))
    yield from _section("Not covered", list(_not_covered(verdict)))


def _latest(listed: Listed) -> Iterator[str]:
    opening = ", an opening list" if listed.imported else ""
    yield f"{_name(listed).capitalize()}{opening}, with {_counted(listed.players, 'player')}"
    yield f"  digest {listed.published_digest}"


def _confirmed(verdict: Verdict) -> Iterator[str]:
    pinned = [listed for listed in verdict.lists if listed.event <= verdict.pinned_through]
    alone = [one for one in verdict.lists if one.event in verdict.confirmed and one.event > verdict.pinned_through]
    if pinned:
        yield f"They confirm every list of every pool up to {_name(pinned[-1])}: {len(pinned):,} in all."
    if alone:
        yield f"Confirmed by an older bulletin: {_some([_name(listed) for listed in reversed(alone)], 3)}."
        yield "Such a bulletin confirms only its own list. It says nothing of earlier lists, or of other pools."
    if verdict.signed:
        yield f"Digests that are signed with a key that you gave: {verdict.signed:,}."


def _true_files(files: list[TrueFile]) -> Iterator[str]:
    if len(files) <= MOST_NAMED:
        yield from map(_true_file, files)
        return
    lists = _counted(len({(file.pool, file.date, file.revision) for file in files}), "list")
    paths, parts = len({file.file for file in files}), len({file.file for file in files if file.part})
    yield f"All {paths:,} files have the true figures, for {lists}."
    if parts:
        yield f"Files that hold only a selection from their list: {parts:,}."
    if old := [file.file for file in files if file.superseded]:
        yield f"Of a list since reissued or annulled: {_some(old)}."


def _true_file(file: TrueFile) -> str:
    what = name_of(file.pool, file.date, file.revision) + (" as corrected" if file.corrected else "")
    since = " That list has since been reissued or annulled." if file.superseded else ""
    return (
        f"{file.file} is {'a selection from ' if file.part else ''}{what}, with {_counted(file.rows, 'player')}.{since}"
    )


def _not_covered(verdict: Verdict) -> Iterator[str]:
    confirmed = set(verdict.confirmed)
    if not confirmed:
        yield "Whether these are the lists that the federation announced. Give a bulletin that you kept from the time."
    elif others := [_name(one) for one in reversed(verdict.lists) if one.event not in confirmed]:
        yield f"Whether the other lists are those that were announced: {_some(others, 3)}."
    if verdict.bulletins and not verdict.signed:
        yield "Who wrote the bulletins. No digest was checked against a key: see --public-key."
    if verdict.bulletins:
        yield "The names and figures in a bulletin's text, above its digest."
    if verdict.unused_checkpoints:
        yield f"What a checkpoint pins, since only an export can show that: {_some(verdict.unused_checkpoints)}."
    if verdict.files:
        yield "The names, ranks and other particulars in your lists. Their ids and rating figures were checked."
    if renumbered := [file.file for file in verdict.files if file.other_ids]:
        yield f"Who has which rating, where a row has a FIDE id or another that the list lacks: {_some(renumbered)}."
    if verdict.passed_over:
        yield f"What is neither a bulletin nor a list: {_some(verdict.passed_over)}."
    if verdict.not_rated:
        yield f"Results not yet rated, in {_counted(len(verdict.not_rated), 'tournament')}: {_some(verdict.not_rated)}."
    if verdict.corrected_since:
        yield f"Corrections that no list carries yet, to {_some(verdict.corrected_since)}."
    yield "Whether the reports, opening lists and assigned ratings are true. They are taken as given."


def _player(player: PlayerFigures) -> Iterator[str]:
    for pool in dict.fromkeys(line.pool for line in player.lists):
        lines = [_player_line(line) for line in player.lists if line.pool == pool]
        headings = "List        Rating    K  Games  Change  Correction  Adjustment  Status       Tournaments"
        yield from _section(f"Player {player.id} in {pool}, as the games and the rules give it", [headings, *lines])
    yield from _section(f"Results of player {player.id} that are not yet rated", player.not_rated)


def _player_line(line: PlayerLine) -> str:
    moves = [f"{points:+}" if points else "" for points in (line.change, line.correction, line.adjustment)]
    figures = f"{line.rating or '':>6}  {line.k or '':>3}  {line.games or '':>5}  {moves[0]:>6}  {moves[1]:>10}"
    words = f"{line.status or 'no rating':11}  {', '.join(line.tournaments)}"
    return f"{line.date}  {figures}  {moves[2]:>10}  {words}".rstrip()


def _section(heading: str, lines: Sequence[str]) -> list[str]:
    return ["", heading, *(f"  {line}" for line in lines)] if lines else []


def _first_few(lines: list[str]) -> list[str]:
    more = len(lines) - MOST_NAMED
    return lines[:MOST_NAMED] + ([f"And {more:,} more. Add --all to see them."] if more > 0 else [])


def _some(names: Sequence[str], most: int = MOST_NAMED) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _name(listed: Listed) -> str:
    return name_of(listed.pool, listed.date, listed.revision)


def _line(problem: Problem) -> str:
    return f"Entry {problem.event}: {problem.message}" if problem.event else problem.message
