"""A league has hundreds of match cards, so its page shows them in groups."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

Entry = dict[str, Any]
_SUBMITTED = re.compile("card [0-9]+ submitted")


def cards_by_list(parts: Sequence[Entry]) -> Iterator[Entry]:
    """The cards that are rated together stand as one part, with their number in `cards`."""
    together = defaultdict(list)
    for part in sorted(parts, key=lambda part: (part["card"], part["start"])):
        together[(part["ratings_from"], part["list"]) if part["card"] else part["part"]].append(part)
    for own in together.values():
        rounds = sorted({round for part in own for round in part["rounds"]})
        yield own[0] | {"cards": len(own), "rounds": rounds, "end": max(part["end"] for part in own)}


def cards_together(story: Sequence[Entry]) -> Iterator[Entry]:
    """Cards that arrived one after another stand in one line, under the date of the last."""
    for are_cards, run in groupby(story, key=lambda line: bool(_SUBMITTED.fullmatch(line["what"]))):
        lines = list(run)
        if are_cards and lines[1:]:
            yield lines[-1] | {"what": f"{len(lines)} cards submitted"}
        else:
            yield from lines
