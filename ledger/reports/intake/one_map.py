"""One map for the unsettled players of all reports."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ledger.common.text import some
from ledger.formats.reports.player_map import Choice
from ledger.formats.sheets.csv_writer import csv_text
from ledger.players import Unsettled, facts
from ledger.reports.matching import label_in


def one_map(unsettled: Sequence[tuple[str, Unsettled]], filled_in: Mapping[str, Choice]) -> str:
    """From pairs of a file's name and a player. The rows that are filled in already come last."""
    by_label = defaultdict(list)
    for filename, player in unsettled:
        by_label[player.label.casefold()].append((filename, player))
    notes = {}
    for seen in by_label.values():
        if _is_one_person([player for _, player in seen]):
            notes[seen[0][1].label] = _note(seen[0][1], [filename for filename, _ in seen])
        else:
            notes |= {label_in(player.label, filename): _note(player, [filename]) for filename, player in seen}
    rows = [(label, filled_in.get(label), notes.get(label)) for label in {**notes, **filled_in}]
    return csv_text([("player", "id", "note"), *rows])


def _is_one_person(players: Sequence[Unsettled]) -> bool:
    """Where a member has the same name, each report may mean another person."""
    candidates = [candidate for player in players for candidate in player.verdict.candidates]
    stated = zip(*((player.entrant.birth_year, player.entrant.federation) for player in players), strict=True)
    is_described_alike = all(len(set(filter(None, fact))) <= 1 for fact in stated)
    return is_described_alike and not any(candidate.name in ("same", None) for candidate in candidates)


def _note(player: Unsettled, filenames: Sequence[str]) -> str:
    return ", ".join([some(filenames, 3, " and "), *facts(player.entrant)]) + f": {player.note}"
