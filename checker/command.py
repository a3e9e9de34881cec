"""`python checker.pyz HISTORY [FILE...]`."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from checker.verdict import Verdict, check
from checker.wording import in_words


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if options.public_key and not options.kept:
        parser.error("--public-key checks the signatures of bulletins. Give at least one.")
    verdict = check(options.history, options.kept, options.public_key, _show_progress, options.player)
    if options.format == "json":
        print(json.dumps(_as_json(verdict), indent=2, default=str))
    else:
        print("\n".join(map(_printable, in_words(verdict, options.all))))
    if verdict.ok and options.player is not None and not verdict.player:
        advice = "Give the id that the player's page shows, which may not be their FIDE id."
        parser.exit(2, f"\nThe history has no rating and no result of player {options.player}. {advice}\n")
    return 0 if verdict.ok else 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python checker.pyz",
        description="Work out every rating list again, and compare it with the published one. "
        "Exits 1 on a fault, or if this checker is too old for the file.",
        epilog="Example: python checker.pyz history.jsonl bulletins --public-key federation.key.pub",
    )
    parser.add_argument("history", type=Path, metavar="HISTORY", help="a public history, or an export of the ledger")
    parser.add_argument("kept", type=Path, metavar="FILE", nargs="*", help="a bulletin, a list, or a folder of them")
    parser.add_argument(
        "--public-key", type=Path, action="append", default=[], metavar="FILE", help="the key that signs the bulletins"
    )
    parser.add_argument("--player", type=int, metavar="ID", help="also show this player's figures on every list")
    parser.add_argument("--all", action="store_true", help="show every problem, and not only the first few")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    return parser


def _show_progress(step: str) -> None:
    if sys.stderr.isatty():
        print(_printable(step), file=sys.stderr)


def _printable(line: str) -> str:
    """A file's own text may come into a message, and must not steer the terminal or fail in it."""
    text = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def _as_json(verdict: Verdict) -> dict[str, object]:
    found: dict[str, object] = {"ok": verdict.ok} | vars(verdict)
    for key in "problems", "acknowledged":
        found[key] = [{"event": p.event, "message": p.message, "cause": p.cause} for p in getattr(verdict, key)]
    for key in "lists", "latest", "files":
        found[key] = [item._asdict() for item in getattr(verdict, key)]
    if player := verdict.player:
        found["player"] = player._asdict() | {"lists": [line._asdict() for line in player.lists]}
    return found
