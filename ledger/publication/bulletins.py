"""The short notice that goes out with a list. It is public, so it never holds anyone's reasons."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ledger.audit import lists_so_far_texts, make_checkpoint, marks_text, signed_list_text
from ledger.common.text import counted, itemised
from ledger.errors import Refusal
from ledger.lists import ListedPlayer, RatingList, added_by_reissue, find_list
from ledger.projections.history.corrected import History
from ledger.projections.history.publication import lists_before, published_rows
from ledger.projections.state.as_of import as_published, until
from ledger.projections.state.records import Publication
from ledger.projections.state.state import State
from ledger.rating.listing import REMOVED, Rows
from ledger.store.database import Database

# Lines in a section. A national list has thousands of newcomers, and the files hold them all.
MOST_LINES = 50


@dataclass(frozen=True)
class Bulletin:
    publication: Publication
    replaces: Publication | None  # the revision before it
    tournaments: list[str]
    corrections: list[str]
    added: list[str]  # the codes of the tournaments that the revision before left out
    corrected: list[str]  # whom corrections moved from the list before; for a reissue, in the revision before
    reissued: list[str]  # whom a reissue moved from the revision before
    leavers: list[str]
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
    before, replaced = published_rows(state, previous), published_rows(state, replaces) if replaces else None
    return Bulletin(
        publication=publication,
        replaces=replaces,
        tournaments=_tournaments(state, publication),
        corrections=_corrections(state, publication, filter(None, (previous, replaces))),
        added=added_by_reissue(state, publication),
        corrected=_corrected(found.players, replaced),
        reissued=_reissued(found.players, replaced) if replaced is not None else [],
        leavers=_leavers(found.players, before),
        newcomers=_newcomers(found.players, before),
        top=[player for player in found.players if player.rank][:10],
    )


def bulletin_file(database: Database, notice: Bulletin, key: Path | None) -> bytes:
    (proof,) = _proofs(database, [notice.publication], key)
    return _announcement(notice) + "\n".join([*proof, marks_text(database, notice.publication.seq)]).encode()


def rewritten_bulletin(database: Database, notice: Bulletin, key: Path | None, earlier: bytes) -> bytes:
    """Signatures cover no name, so those of the `earlier` file are kept: their key may be elsewhere, or gone."""
    _, digest, rest = earlier.rpartition(f"\n{digest_line(notice.publication)}".encode())
    if digest and b"\nsignature " in rest:
        return _announcement(notice) + digest + rest
    return bulletin_file(database, notice, key)


def digests_file(database: Database, publications: Sequence[Publication], key: Path | None) -> bytes:
    """Many bulletins, each cut down to the lines that can be checked."""
    proofs = zip(publications, _proofs(database, publications, key), strict=True)
    return "\n".join(line for publication, proof in proofs for line in (*_heading(publication), *proof)).encode()


def _announcement(notice: Bulletin) -> bytes:
    lines = [
        *_heading(notice.publication),
        *([f"It replaces revision {old.revision}, published on {old.on}."] if (old := notice.replaces) else []),
        *_section("Tournaments rated", notice.tournaments),
        *_section("Corrections", notice.corrections),
        *_moves(notice),
        *_section("Newcomers", [_player(player) for player in notice.newcomers]),
        *(_section("No longer on the list", notice.leavers) if notice.leavers else []),
        *_section("Top ten", [f"{player.rank:2}  {_player(player)}" for player in notice.top]),
    ]
    return "".join(f"{line}\n" for line in lines).encode()


def _moves(notice: Bulletin) -> list[str]:
    """A reissue carries corrections to its own period too, which the list shows as a part of the change."""
    heading = "Ratings moved by corrections"
    if not notice.replaces:
        return _section(heading, notice.corrected)
    added = f" or by adding {', '.join(notice.added)}" if notice.added else ""
    earlier = f"Ratings that corrections had already moved in revision {notice.replaces.revision}"
    return _section(heading + added, notice.reissued) + (
        _section(earlier, notice.corrected) if notice.corrected else []
    )


def _heading(publication: Publication) -> list[str]:
    revision = f", revision {publication.revision}" if publication.revision > 1 else ""
    return [
        f"The {publication.pool} rating list of {publication.date}{revision}",
        f"Published on {publication.on}, with {counted(publication.players, 'player')}.",
    ]


def _proofs(database: Database, publications: Sequence[Publication], key: Path | None) -> Iterator[list[str]]:
    """Each looks no further than its list's own event, so a bulletin that is written again comes out the same."""
    pinned = lists_so_far_texts(database, {publication.seq for publication in publications}, key)
    for publication in publications:
        checkpoint = make_checkpoint(database, publication.seq, key).text
        signed = [signed_list_text(database, publication.seq, key)] if key else []
        yield ["", digest_line(publication), "", checkpoint, pinned[publication.seq], *signed]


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


def _corrected(players: Sequence[ListedPlayer], replaced: Rows | None) -> list[str]:
    points = {p.id: p.correction if replaced is None else replaced.get(p.id, REMOVED).correction for p in players}
    moved = sorted((p for p in players if points[p.id]), key=lambda p: (-abs(points[p.id]), p.id))
    return [f"{points[player.id]:+4}  {_player(player)}" for player in moved]


def _reissued(players: Sequence[ListedPlayer], replaced: Rows) -> list[str]:
    """Those who gain or lose a rating come first, then the largest moves."""
    points = {p.id: p.rating - old for p in players if (old := replaced.get(p.id, REMOVED).rating) is not None}
    moved = sorted((p for p in players if points.get(p.id)), key=lambda p: (-abs(points[p.id]), p.id))
    return [
        *(f"gone  {line}" for line in _leavers(players, replaced)),
        *(f" new  {_player(player)}" for player in players if player.id not in points),
        *(f"{points[player.id]:+4}  {_player(player)}" for player in moved),
    ]


def _leavers(players: Sequence[ListedPlayer], before: Rows) -> list[str]:
    """With the rating that they had. They are not named, because only the list's own names are known to be public."""
    return [f"{before[id].rating:4}  Player {id}" for id in sorted(before.keys() - {player.id for player in players})]


def _newcomers(players: Sequence[ListedPlayer], before: Rows) -> list[ListedPlayer]:
    """Whoever enters the list, or goes from a preliminary rating to a full one."""
    statuses = ((player, before.get(player.id, REMOVED).status) for player in players)
    return [player for player, was in statuses if was is None or was == "preliminary" != player.status]


def _player(player: ListedPlayer) -> str:
    preliminary = ", preliminary" if player.status == "preliminary" else ""
    who = f"{player.name} ({player.id})" if player.name else f"Player {player.id}"
    return f"{player.rating:4}  {who}{preliminary}"


def _section(heading: str, lines: Sequence[str]) -> list[str]:
    return ["", itemised(heading, lines or ["None."], MOST_LINES)]
