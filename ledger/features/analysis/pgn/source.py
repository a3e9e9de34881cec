"""Cuts a PGN file into games, and finds the faults that python-chess passes over in silence.

python-chess ends a game at any blank line, lets an unclosed comment swallow the games after it, and skips what it
does not recognise, so that the German `Sf3` becomes the pawn move `f3`. Each would give a wrong figure unnoticed.

`formats.reports` cuts a file by other rules, on purpose. A report is rated whole or refused, so there damage stops
the file; here the next line with a tag starts afresh, so that one broken game costs no other.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_TAG = re.compile(r'\s*\[\s*(\w+)\s*["“](.*?)["”]\s*\]')
_TAG_LINE = re.compile(r'\s*\[\s*(\w+)\s*["“]')
_FIRST_MOVE = re.compile(r"\s*1\s*\.\s*[a-hN♘♞][a-h1-8]")
_COMMENT = re.compile(r"\{[^{}]*\}|;.*|^%.*", re.MULTILINE)
_RESULT = re.compile(r"(?<![\w/-])(?:1-0|0-1|1/2-1/2|\*)(?![\w/-])")
_DRAW = re.compile(r"(?<![\w/.])(?:(?:½|1/2|0[.,]5) ?[-:] ?(?:½|1/2|0[.,]5)|½|1/2)(?![\w/-])")
_WIN = re.compile(r"(?<![\w/.-])(?:1 ?[-:] ?0|0 ?[-:] ?1)(?![\w/.-])")
_NOT_MOVES = re.compile(r"\$\d+|\b\d+\s*\.+|e\.p\.|[()]")
_MOVE = r"[NBRQK]?[a-h]?[1-8]?[-x]?[a-h][1-8](?:=?[NBRQnbrq])?|O-O(?:-O)?|0-0(?:-0)?|Z0"
_KNOWN_WORD = re.compile(rf"\W*(?:{_MOVE}|\d+|T?N)?\W*")  # Also a bare move number, a novelty or a symbol.
_TYPESET = str.maketrans(
    dict(zip("♔♕♖♗♘♚♛♜♝♞–—‑−×", "KQRBNKQRBN----x", strict=True)) | {"♙": "", "♟": "", "…": "...", "\xa0": " "}
)


@dataclass(frozen=True)
class Source:
    """One game's part of a file."""

    number: int
    line: int
    text: str  # As written.
    tags: dict[str, str]
    movetext: str  # In the standard's spelling, up to the result.
    problem: str | None

    def tag(self, name: str) -> str | None:
        """A tag in any letter case, or None if it is absent or marked as unknown."""
        value = next((value for key, value in self.tags.items() if key.lower() == name.lower()), "")
        text = " ".join("".join(letter if letter.isprintable() else " " for letter in value).split())
        return text if text.strip("?.-* ") else None


def split_games(text: str) -> list[Source]:
    lines = text.split("\n")
    starts = list(_starts(lines))
    ends = [*starts[1:], len(lines)]
    return [_source(number, start + 1, lines[start : ends[number - 1]]) for number, start in enumerate(starts, 1)]


def standard_spelling(text: str) -> str:
    """Moves and results without figurines, long dashes and ½."""
    text = _DRAW.sub("1/2-1/2", text.translate(_TYPESET))
    return _WIN.sub(lambda found: f"{found[0][0]}-{found[0][-1]}", text)


def _starts(lines: list[str]) -> Iterator[int]:
    """A game starts at a tag that follows moves or repeats a tag, or at a first move that follows a result."""
    seen: set[str] = set()
    start, in_tags = None, False
    for index, line in enumerate(lines):
        if tag := _TAG_LINE.match(line):
            if not in_tags or (tag[1] in seen and (tag[1] == "Event" or not lines[index - 1].strip())):
                start, seen = index, set()
                yield index
            seen.add(tag[1])
            in_tags = True
        elif line.strip() and not line.startswith(("%", ";")):
            if _FIRST_MOVE.match(line) and not in_tags and (start is None or _is_over(lines[start:index])):
                start = index
                yield index
            in_tags = False


def _is_over(lines: list[str]) -> bool:
    bare = _without_comments(_movetext(lines))
    return "{" not in bare and bool(_RESULT.search(bare))


def _source(number: int, line: int, lines: list[str]) -> Source:
    tags = {name: re.sub(r'\\(["\\])', r"\1", value) for row in lines for name, value in _tags_in(row)}
    movetext = _movetext(lines)
    bare = _without_comments(movetext)
    result = _RESULT.search(bare)
    end = result.end() if result else len(bare)
    problem = _tag_problem(lines) or _move_problem(bare[:end]) or _ending_problem(bare, result)
    return Source(number, line, "\n".join(lines).strip(), tags, movetext[:end], problem)


def _tags_in(line: str) -> list[tuple[str, str]]:
    return _TAG.findall(line) if _TAG_LINE.match(line) else []


def _movetext(lines: list[str]) -> str:
    """The text after the tags on one line, so that no blank line can end it, with every comment in braces."""
    text = "\n".join(_TAG.sub("", line) if _TAG_LINE.match(line) else line for line in lines)
    pieces = re.split(f"({_COMMENT.pattern})", text, flags=re.MULTILINE)
    tidy = (_braced(piece) if index % 2 else standard_spelling(piece) for index, piece in enumerate(pieces))
    return " ".join(" ".join(tidy).split())


def _braced(comment: str) -> str:
    return "" if comment.startswith("%") else "{ " + re.sub("[{}]", "", comment.removeprefix(";")) + " }"


def _without_comments(movetext: str) -> str:
    """Comments become spaces, so that everything else keeps its place."""
    return re.sub(r"\{[^{}]*\}", lambda comment: " " * len(comment[0]), movetext)


def _tag_problem(lines: list[str]) -> str | None:
    broken = next((line for line in lines if _TAG_LINE.match(line) and not _TAG.match(line)), None)
    return broken and f"the tag {broken.strip()[:40]!r} is not closed"


def _move_problem(bare: str) -> str | None:
    if "{" in bare or "}" in bare:
        return "a comment lacks its { or }"
    if bare.count("(") != bare.count(")"):
        return "a variation lacks its ( or ), or holds a result"
    for word in _NOT_MOVES.sub(" ", _RESULT.sub(" ", bare)).split():
        if not _KNOWN_WORD.fullmatch(word):
            return f"{word[:20]!r} is not a move in English algebraic notation (K, Q, R, B, N)"
    return None


def _ending_problem(bare: str, result: re.Match[str] | None) -> str | None:
    if result is None:
        has_moves = re.search("[a-h][1-8]", bare)  # A forfeit has none, and may end in +- or in nothing.
        return "the moves end without a result or *, so the game may be cut short" if has_moves else None
    if re.search(rf"\d\s*\.+\s*(?:{_MOVE})", bare[result.end() :]):
        return f"more moves follow the result {result[0]}"
    return None
