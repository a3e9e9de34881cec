"""`python checker.pyz FILE [BULLETIN...]`."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from checker.claims import Listed
from checker.entries import Problem
from checker.verdict import Verdict, check


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python checker.pyz",
        description="Work out every rating list again, and compare it with the published one. "
        "Exits 1 on a fault, or if this checker is too old for the file.",
        epilog="Example: python checker.pyz history.jsonl bulletins --public-key federation.key.pub",
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="a public history, or an export of the ledger")
    parser.add_argument("kept", type=Path, metavar="BULLETIN", nargs="*", help="a bulletin, or a folder of them")
    parser.add_argument(
        "--public-key", type=Path, action="append", default=[], metavar="FILE", help="the key that signs the bulletins"
    )
    parser.add_argument("--format", choices=("text", "json"), default="text")
    options = parser.parse_intermixed_args(arguments)
    kept = [file for path in options.kept for file in _bulletins_in(path)]
    if options.public_key and not kept:
        parser.error("--public-key checks the signatures of bulletins. Give at least one.")
    verdict = check(options.file, kept, options.public_key, _show_progress)
    if options.format == "json":
        print(json.dumps(_as_json(verdict), indent=2, default=str))
    else:
        # A file's own text may come into a message, and must not steer the terminal or fail in it.
        print("\n".join(ascii(line)[1:-1].replace("\\'", "'").replace("\\\\", "\\") for line in in_words(verdict)))
    return 0 if verdict.ok else 1


def _bulletins_in(path: Path) -> list[Path]:
    """A folder without any stands for itself, and is reported as unreadable."""
    return (sorted(path.glob("*bulletin*.txt")) if path.is_dir() else []) or [path]


def _show_progress(listed: Listed) -> None:
    if sys.stderr.isatty():
        print(f"Worked out the {listed.pool} list of {listed.date}", file=sys.stderr)


def _as_json(verdict: Verdict) -> dict[str, object]:
    problems, acknowledged = (
        [{"event": problem.event, "message": problem.message} for problem in some]
        for some in (verdict.problems, verdict.acknowledged)
    )
    lists = [listed._asdict() for listed in verdict.lists]
    return {"ok": verdict.ok} | vars(verdict) | {"problems": problems, "acknowledged": acknowledged, "lists": lists}


def in_words(verdict: Verdict) -> Iterator[str]:
    yield from (f"Acknowledged by a chairman. {_line(problem)}" for problem in verdict.acknowledged)
    yield from dict.fromkeys(map(_line, verdict.problems))
    if verdict.problems:
        yield f"FAILED. Problems found: {len(verdict.problems):,}."
    if verdict.too_old:
        yield f"NOT FULLY CHECKED. This checker is too old: it does not know {verdict.too_old}."
        yield "That does not mean that a list is wrong. Get a newer checker.pyz, and run it on the same files."
        yield "The federation's site has one at /verify. Its staff can write one with `audit history --checker`."
    if not verdict.ok:
        return
    computed = sum(not listed.imported for listed in verdict.lists)
    apart = ", apart from the faults acknowledged above" if verdict.acknowledged else ""
    yield f"PASSED. The games and the rules give every published list ({computed:,} in all){apart}."
    if verdict.bulletins:
        yield f"Of those lists, a bulletin confirms {verdict.bulletins:,}."
        yield f"Digests that are signed with a key that you gave: {verdict.signed:,}."
    else:
        yield "No bulletin was given, so this does not show that they are the lists that the federation announced."
    if verdict.kind == "export":
        yield f"The chain of {verdict.events:,} events is whole, and each is one that its author could make{apart}."


def _line(problem: Problem) -> str:
    return f"Event {problem.event}: {problem.message}" if problem.event else problem.message
