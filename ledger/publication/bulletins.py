"""The short notice that goes out with a list. It is public, so it never holds anyone's reasons."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ledger.audit import make_checkpoint, signed_list_text
from ledger.common.text import counted, itemised
from ledger.errors import Refusal
from ledger.lists import ListedPlayer, RatingList, find_list
from ledger.projections.history.corrected import History
from ledger.projections.history.publication import lists_before, published_rows
from ledger.projections.state.as_of import as_published, until
from ledger.projections.state.records import Publication
from ledger.projections.state.state import State
from ledger.rating.listing import REMOVED
from ledger.store.database import Database

# Lines in a section. A national list has thousands of newcomers, and the files hold them all.
MOST_LINES = 50


@dataclass(frozen=True)
class Bulletin:
    publication: Publication
    replaces: Publication | None  # the revision before it
    tournaments: list[str]
    corrections: list[str]
    corrected: list[ListedPlayer]
    newcomers: list[ListedPlayer]
    top: list[ListedPlayer]


def bulletin(state: State, found: RatingList) -> Bulletin:
    """Of a computed list as published. Later events leave it as it was, apart from the players' particulars."""
    if found.kind != "published":
        what = "a list as corrected" if found.kind == "corrected" else "an opening list"
        raise Refusal(f"A bulletin announces a list that this ledger published, so there is none for {what}.")
    publication = find_list(state, found.pool, found.date, found.revision)
    previous = lists_before(state, publication)[-1]
    replaces = find_list(state, found.pool, found.date, found.revision - 1) if found.revision > 1 else None
    return Bulletin(
        publication=publication,
        replaces=replaces,
        tournaments=_tournaments(state, publication),
        corrections=_corrections(state, publication, filter(None, (previous, replaces))),
        corrected=sorted((p for p in found.players if p.correction), key=lambda p: (-abs(p.correction), p.id)),
        newcomers=_newcomers(state, found.players, previous),
        top=[player for player in found.players if player.rank][:10],
    )


def bulletin_file(database: Database, notice: Bulletin, key: Path | None) -> bytes:
    return _announcement(notice) + "\n".join(_proof(database, notice.publication, key)).encode()


def rewritten_bulletin(database: Database, notice: Bulletin, key: Path | None, earlier: bytes) -> bytes:
    """Signatures cover no name, so those of the `earlier` file are kept: their key may be elsewhere, or gone."""
    _, digest, rest = earlier.rpartition(f"\n{digest_line(notice.publication)}".encode())
    if digest and b"\nsignature " in rest:
        return _announcement(notice) + digest + rest
    return bulletin_file(database, notice, key)


def digests_file(database: Database, publications: Iterable[Publication], key: Path | None) -> bytes:
    """Many bulletins, each cut down to the lines that can be checked."""
    return "\n".join(line for p in publications for line in (*_heading(p), *_proof(database, p, key))).encode()


def _announcement(notice: Bulletin) -> bytes:
    lines = [
        *_heading(notice.publication),
        *([f"It replaces revision {old.revision}, published on {old.on}."] if (old := notice.replaces) else []),
        *_section("Tournaments rated", notice.tournaments),
        *_section("Corrections", notice.corrections),
        *_section("Ratings moved by corrections", [f"{p.correction:+4}  {_player(p)}" for p in notice.corrected]),
        *_section("Newcomers", [_player(player) for player in notice.newcomers]),
        *_section("Top ten", [f"{player.rank:2}  {_player(player)}" for player in notice.top]),
    ]
    return "".join(f"{line}\n" for line in lines).encode()


def _heading(publication: Publication) -> list[str]:
    revision = f", revision {publication.revision}" if publication.revision > 1 else ""
    return [
        f"The {publication.pool} rating list of {publication.date}{revision}",
        f"Published on {publication.on}, with {counted(publication.players, 'player')}.",
    ]


def _proof(database: Database, publication: Publication, key: Path | None) -> list[str]:
    """The checkpoint is that of the list's own event, so a bulletin that is written again comes out the same."""
    signed = [signed_list_text(database, publication.seq, key)] if key else []
    return ["", digest_line(publication), "", make_checkpoint(database, publication.seq, key).text, *signed]


def digest_line(publication: Publication) -> str:
    return f"Digest of the list: {publication.digest}"


def _tournaments(state: State, publication: Publication) -> list[str]:
    """As they were described when the list was published."""
    counts, lines = as_published(state, publication).counts, []
    reports = state.periods.get(publication.seq) or ()
    cards: defaultdict[str, list[tuple[date, date]]] = defaultdict(list)
    state.tournaments_coded(report.code for report in reports)  # one read for all of them
    for report in reports:
        tournament = state.tournament(report.code)
        stage = tournament.as_of(counts) or tournament.now
        part = next((part for part in stage.parts if part.number == report.part), None)
        # A revision keeps the period's reports, also one that has since been withdrawn or declined.
        if part and part.match and stage.approval == "good":
            cards[f"{report.code}  {stage.registration.name}"].append(part.dates(stage.registration))
        elif part and stage.approval == "good":
            start, end = part.dates(stage.registration)
            which = f", part {part.number}" if part.is_one_of_several else ""
            lines.append(f"{report.code}  {stage.registration.name}{which}, {start} to {end}")
    for league, days in cards.items():
        lines.append(f"{league}, {counted(len(days), 'match card')}, {min(days)[0]} to {max(end for _, end in days)}")
    return lines


def _corrections(state: State, publication: Publication, earlier: Iterable[Publication]) -> list[str]:
    """Those that the list counts and the earlier publications lacked."""
    as_of = as_published(state, publication)
    carried = {c.seq: c for other in earlier for c in History(state, other.pool, until(other, as_of)).corrections}
    subjects = [carried[seq].subject for seq in sorted(carried)]
    return [f"{subject[0].upper()}{subject[1:]}." for subject in subjects]


def _newcomers(state: State, players: Sequence[ListedPlayer], previous: Publication) -> list[ListedPlayer]:
    """Whoever enters the list, or goes from a preliminary rating to a full one."""
    before = published_rows(state, previous)
    statuses = ((player, before.get(player.id, REMOVED).status) for player in players)
    return [player for player, was in statuses if was is None or was == "preliminary" != player.status]


def _player(player: ListedPlayer) -> str:
    preliminary = ", preliminary" if player.status == "preliminary" else ""
    who = f"{player.name} ({player.id})" if player.name else f"Player {player.id}"
    return f"{player.rating:4}  {who}{preliminary}"


def _section(heading: str, lines: Sequence[str]) -> list[str]:
    return ["", itemised(heading, lines or ["None."], MOST_LINES)]
