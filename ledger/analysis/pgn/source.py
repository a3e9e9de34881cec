"""A game in the standard's spelling, with the faults that python-chess passes over in silence.

python-chess ends a game at any blank line, and skips what it does not recognise, so that the German `Sf3` becomes the
pawn move `f3`. Either would give a wrong figure unnoticed.
"""

import re
from dataclasses import dataclass

from ledger.formats.pgn import PgnGame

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
    written: PgnGame
    movetext: str  # In the standard's spelling, up to the result.
    problem: str | None

    def tag(self, name: str) -> str | None:
        """A tag that is safe to print, or None if it is absent or marked as unknown."""
        text = " ".join("".join(letter if letter.isprintable() else " " for letter in self.written.tag(name)).split())
        return text if text.strip("?.-* ") else None


def source_of(game: PgnGame) -> Source:
    movetext = _on_one_line(game.movetext)
    bare = _without_comments(movetext)
    result = _RESULT.search(bare)
    end = result.end() if result else len(bare)
    damage = game.damage and game.damage.message[0].lower() + game.damage.message[1:].removesuffix(".")
    return Source(game, movetext[:end], damage or _move_problem(bare[:end]) or _ending_problem(bare, result))


def standard_spelling(text: str) -> str:
    """Moves and results without figurines, long dashes and ½."""
    text = _DRAW.sub("1/2-1/2", text.translate(_TYPESET))
    return _WIN.sub(lambda found: f"{found[0][0]}-{found[0][-1]}", text)


def _on_one_line(text: str) -> str:
    """So that no blank line can end the moves, with every comment in braces."""
    pieces = re.split(f"({_COMMENT.pattern})", text, flags=re.MULTILINE)
    tidy = (_braced(piece) if index % 2 else standard_spelling(piece) for index, piece in enumerate(pieces))
    return " ".join(" ".join(tidy).split())


def _braced(comment: str) -> str:
    return "" if comment.startswith("%") else "{ " + re.sub("[{}]", "", comment.removeprefix(";")) + " }"


def _without_comments(movetext: str) -> str:
    """Comments become spaces, so that everything else keeps its place."""
    return re.sub(r"\{[^{}]*\}", lambda comment: " " * len(comment[0]), movetext)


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
