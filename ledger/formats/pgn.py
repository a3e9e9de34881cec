"""Cuts a PGN file into games, for reports and for analysis alike.

A line that begins with a tag is never part of a comment, so that one damaged game costs no other.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter

from ledger.formats import limits
from ledger.formats.faults import quoted
from ledger.formats.values import Fault

_TAG_OPENING = r'\[[ \t]{0,20}+(?:\w{1,60}+)[ \t]{0,20}+["“]'
_TAG = r'\[[ \t]{0,20}+(?P<tag>\w{1,60}+)[ \t]{0,20}+["“](?P<value>[^\n]{0,4000}?)(?<![^\\]\\)["”][ \t]{0,20}+\]'
_FIRST_MOVE = r"[ \t]{0,20}+1 ?\. {0,20}+[a-hN♘♞][a-h1-8]"
# A group under *+ or ++ is atomic, or Debian 12's Python 3.11.2 keeps part of a repetition that failed.
_OPEN_COMMENT = rf"\{{[^}}\n]*+(?>\n(?![ \t]{{0,20}}+{_TAG_OPENING})[^}}\n]*+)*+"
_COMMENT = rf"{_OPEN_COMMENT}\}}|;.*|^%.*"
# Moves and comments, up to the next tag or to a line that may begin a game without tags.
_MOVETEXT = rf"\n?(?>{_COMMENT}|[^\[{{;\n]++|\[(?=%)|\n(?!{_FIRST_MOVE}))++"
_TOKEN = re.compile(
    rf"\s*+{_TAG}|(?P<movetext>{_MOVETEXT})|(?P<unclosed>{_OPEN_COMMENT})|(?P<broken>\[.*)", re.MULTILINE
)
_COMMENTS = re.compile(_COMMENT, re.MULTILINE)
_BEGINS_MOVES = re.compile(rf"\n?{_FIRST_MOVE}")
_RESULT = re.compile(r"(?<![\w/.-])(?:[01] ?[-–—:] ?[01]|1/2|½|0[.,]5|\*)")
_ESCAPED = re.compile(r'\\(["\\])')
_ONCE_IN_A_GAME = ("event", "white", "black", "result")


@dataclass(frozen=True)
class PgnGame:
    """One game's part of a file."""

    number: int
    line: int
    text: str  # as written
    tags: dict[str, str]
    movetext: str  # as written, without the tags
    moves: str  # on one line, without comments
    damage: Fault | None

    def tag(self, name: str) -> str:
        """A tag in any letter case. Empty if it is absent or marked as unknown."""
        value = self.lower_tags.get(name.lower(), "")
        return value if value.strip("?.- ") else ""

    @cached_property
    def lower_tags(self) -> dict[str, str]:
        return {name.lower(): value for name, value in self.tags.items()}


@dataclass(slots=True)
class _Draft:
    start: int
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    names: set[str] = field(default_factory=set)  # of the tags, in lower case
    movetext: list[str] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)
    damage: Fault | None = None

    def is_ended_by(self, token: re.Match[str]) -> bool:
        """A game ends at a tag that follows its moves or begins a second set, or at a first move after its result."""
        if token["tag"]:
            name, after_gap = token["tag"].lower(), token[0].count("\n") > 1
            first = next(iter(self.tags), "").lower()
            return bool(self.moves) or (name in self.names and (after_gap or name in (*_ONCE_IN_A_GAME, first)))
        if token["broken"]:
            return bool(self.moves and re.match(_TAG_OPENING, token[0]))
        return bool(self.moves and _BEGINS_MOVES.match(token[0]) and _RESULT.search(self.moves[-1]))

    def take(self, token: re.Match[str], line: int) -> None:
        if token["tag"]:
            self.tags[token["tag"]] = _ESCAPED.sub(itemgetter(1), token["value"]).strip()
            self.names.add(token["tag"].lower())
        elif token["movetext"]:
            self.movetext.append(token[0])
            if moves := " ".join(_COMMENTS.sub(" ", token[0]).split()):
                self.moves.append(moves)
        elif token["broken"]:
            self.damage = self.damage or Fault(f"The tag {quoted(token[0])} is not closed, or not a whole tag.", line)
        else:
            self.moves.append("{")
            self.damage = self.damage or Fault(
                "A comment lacks its }: it is not closed, or the file is cut short.", line
            )

    def finished(self, number: int, text: str) -> PgnGame:
        movetext, moves = "".join(self.movetext), " ".join(self.moves)
        return PgnGame(number, self.line, text.strip(), self.tags, movetext, moves, self.damage)


def split_games(text: str, filename: str) -> Iterator[PgnGame]:
    """Whatever stands before the first game is passed over."""
    draft, number, line, position = None, 0, 1, 0
    for count, token in enumerate(_TOKEN.finditer(text), 1):
        limits.check(filename, count, limits.MAX_TAGS, "tags and runs of moves")
        limits.check(filename, token.end() - token.start(), limits.MAX_GAME_LENGTH, "characters in one game")
        start = token.end() - len(token[0].lstrip())
        line, position = line + text.count("\n", position, start), start
        if draft.is_ended_by(token) if draft else _begins_game(token):
            if draft:
                yield draft.finished(number, text[draft.start : start])
            draft, number = _Draft(start, line), number + 1
            limits.check(filename, number, limits.MAX_REPORT_ROWS, "games")
        if draft:
            limits.check(filename, token.end() - draft.start, limits.MAX_GAME_LENGTH, "characters in one game")
            draft.take(token, line)
    if draft:
        yield draft.finished(number, text[draft.start :])


def _begins_game(token: re.Match[str]) -> bool:
    return bool(token["tag"] or re.match(_TAG_OPENING, token[0]) or _BEGINS_MOVES.match(token[0]))
