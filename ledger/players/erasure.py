"""Erasing a player. Texts that can only be theirs are erased at once, and doubtful ones when staff confirm them."""

from collections.abc import Collection, Iterator, Sequence

from ledger.common.text import MAX_REASON, clean, counted, itemised, some
from ledger.errors import NotFound
from ledger.events.players import PlayerErased
from ledger.events.results import ResultsReported
from ledger.messages import Message
from ledger.office import Action, Caution, Decision, Note, erase_files
from ledger.players.erased_names import checksums_to_keep
from ledger.players.lookalikes import lookalikes
from ledger.players.mentions import Mentions, mentions_of
from ledger.players.namesakes import guests_with_fide_id, someone_elses
from ledger.players.naming import Name, has_full_name, has_surname, may_be_one_person, without
from ledger.players.private_names import is_among, names_ever
from ledger.projections.state.as_of import ids_of, survivors
from ledger.projections.state.register import IdKind, PlayerKey, survivor


def erase(
    action: Action,
    number: PlayerKey,
    reason: str,
    kind: IdKind | None = None,
    *,
    names: Sequence[str] = (),
    confirmed: Collection[str] = (),
    only_as_guest: bool = False,
) -> Decision:
    """`names` are looked for beside those on record, and `confirmed` are the labels of further texts to erase.

    Afterwards `ledger.store.compaction.compact` removes what the database's files still hold of the texts.
    """
    reason, player = clean(reason, "reason", MAX_REASON), survivor(action.state, number, kind).id
    ids = sorted(ids_of(player, survivors(action.state)))
    found = mentions_of(action.state, ids)
    own, others = action.texts.many(found.own), action.texts.many(found.others)
    spellings = {own[digest] for digest in found.names & own.keys()} | {clean(name, "name") for name in names}
    known_as = [Name.of(text) for text in sorted(spellings)]
    if only_as_guest:
        own, others = {}, {digest: text for digest, text in others.items() if found.others[digest].is_guest}
    others = {digest: others[digest] for digest in found.others if digest in others and digest not in own}
    chosen = _labelled(found, confirmed)
    in_full = {digest: text for digest, text in others.items() if has_full_name(text, known_as)}
    whose = someone_elses(action, found, in_full, ids, known_as)
    naming = [digest for digest in others if digest in chosen or (digest in in_full and digest not in whose)]
    doubts = dict(_hints(found, others, known_as))
    with_fide_id = set(guests_with_fide_id(action, found, ids))
    doubts |= dict.fromkeys(with_fide_id, "a guest with the player's FIDE id")
    doubts |= {digest: f"may mean {person}" for digest, person in whose.items()}
    doubtful = {d: f"{text} [{doubts[d]}]" for d, text in others.items() if d in doubts and d not in naming}
    yield from _to_confirm(found, doubtful, player, only_as_guest)
    shown = [found.others[d].label for d in doubtful if found.others[d].is_guest and d not in with_fide_id]
    if shown and not only_as_guest:
        yield Caution(f"The public site can show the guests among them: {some(shown, len(shown), ', ')}.")
    if known_as and not only_as_guest:
        yield from erase_files(action, lambda text: has_surname(text, known_as) and has_full_name(text, known_as))
    checksums = "" if only_as_guest else checksums_to_keep(action, player, spellings)
    if not (own or naming or checksums) and (
        only_as_guest or all(p.erased for p in action.state.players.many(ids).values())
    ):
        yield Note(_nothing_to_erase(player, known_as, only_as_guest))
        return
    if (without_name := without(reason, known_as)) != reason:
        yield Caution(f"The reason named the player, so it goes on record as: {without_name}")
    particulars = action.texts.many(digest for name in naming for digest in found.others[name].particulars)
    texts = tuple(sorted({*own, *naming, *particulars}))
    yield PlayerErased(
        ids=() if only_as_guest else tuple(ids),
        texts=texts,
        reason=action.reason(without_name),
        name_checksums=action.texts.seal(checksums) if checksums else None,
    )
    if only_as_guest:
        yield Note(f"Erased {counted(len(naming), 'guest')} from reports. Player {player} stays in the register.")
    else:
        yield from _what_stays(action, found, known_as, ids)
        yield Note(
            f"Erased player {some(ids, separator=' and ')}: {counted(len(own), 'text')} of their own or about them, "
            f"and {counted(len(naming), 'other text')} that named them."
        )
        yield Note("Ids, federation, birth year, sex, title, dates of membership and figures stay.")
        if checksums:
            yield Note("So does a short checksum of the name, so that a later file with that name stops.")
    if naming:
        labels = [found.others[digest].label for digest in naming]
        said = f"The name stood in these entries: {some(labels, 50, ', ')}."
        confirmed_texts = _by_label(found, {digest: others[digest] for digest in naming if digest in chosen})
        yield Note(said, cause="name-erased-from-events", texts=confirmed_texts)
    yield Note("An output folder drops the name when it is next filled.")
    yield Note("This does not reach backups, exports or files that were sent out.")


def still_named(action: Action, player: int) -> Iterator[Caution]:
    """What can still be seen of a player who is private, or one of whose ids is erased."""
    family = action.state.players.many(ids_of(player, survivors(action.state)))
    known_as, erased = action.names(family), sorted(id for id, entry in family.items() if entry.erased)
    if erased and known_as:
        yield Caution(
            f"Player {some(erased, separator=' and ')} was erased, but {some(sorted(known_as), separator=' and ')} "
            "still has a name. Staff see it with the games of both, and the public site withholds it.",
            cause="partly-erased",
            player=player,
        )
    if erased or any(entry.private for entry in family.values()):
        guests = list(_guests(action))
        texts = action.texts.many(digest for _, digest in guests)
        names = names_ever(action, family)
        alike = {digest for digest, text in texts.items() if is_among(text, names)}
        if seen := [f"{texts[digest]} in {code}" for code, digest in guests if digest in alike]:
            yield Caution(
                f"A guest may be this player: {some(seen)}. The public site withholds the name.",
                cause="guest-may-be-player",
                player=player,
            )
        surnames = [Name.of(name) for name in known_as.values()]
        played = action.state.tournaments_of(list(family))
        if titled := [t.code for t in played if has_surname(t.now.registration.name, surnames)]:
            yield Caution(f"A tournament's name is public as it was typed, and these have the surname: {some(titled)}.")


def _guests(action: Action) -> Iterator[tuple[str, str]]:
    """The code and the name's digest of each guest in a report that is in force."""
    for tournament in action.state.tournaments.all():
        for part in tournament.now.parts:
            guests = action.state.event(part.seq, ResultsReported).report.guests
            yield from ((tournament.code, guest.name) for guest in guests if guest.name)


def _hints(found: Mentions, texts: dict[str, str], known_as: Sequence[Name]) -> Iterator[tuple[str, str]]:
    """The texts that could mean the player without the full name, each with the reason."""
    for digest, text in texts.items():
        if has_surname(text, known_as):
            yield digest, "only the surname"
        elif found.others[digest].is_guest and any(may_be_one_person(text, name.text) for name in known_as):
            yield digest, "a guest with a similar name"


def _labelled(found: Mentions, labels: Collection[str]) -> set[str]:
    by_label = {mention.label: digest for digest, mention in found.others.items()}
    if unknown := [label for label in labels if label not in by_label]:
        raise NotFound(f"There is no text {some(unknown, separator=', ')} to confirm.", cause="unknown-text")
    return {by_label[label] for label in labels}


def _to_confirm(found: Mentions, doubtful: dict[str, str], player: int, only_as_guest: bool) -> Iterator[Caution]:
    if doubtful:
        texts = _by_label(found, doubtful)
        kept = itemised("These may be about someone else, so they stay:", list(texts.values()), len(texts))
        yield Caution(kept, cause="doubtful-guests" if only_as_guest else "doubtful-texts", player=player, texts=texts)


def _by_label(found: Mentions, texts: dict[str, str]) -> dict[str, str]:
    mentions = {found.others[digest]: text for digest, text in texts.items()}
    return {mention.label: f"{mention.label} ({mention.type}): {text}" for mention, text in mentions.items()}


def _nothing_to_erase(player: int, known_as: Sequence[Name], only_as_guest: bool) -> str:
    if only_as_guest:
        return f"No guest is certain to be player {player}. Nothing changed."
    return Message(f"Player {player} is already erased. Nothing changed.", cause=None if known_as else "name-forgotten")


def _what_stays(action: Action, found: Mentions, known_as: Sequence[Name], ids: Collection[int]) -> Iterator[Caution]:
    if alike := {other.id for name in known_as for other in lookalikes(action, name.text, None)} - set(ids):
        yield Caution(
            f"Others in the register have a name like it, and keep it: {some(sorted(alike))}. "
            "If one is the same person, erase that id too."
        )
    if events := sorted({seq for seq, text in found.hashed if has_surname(text, known_as)}):
        yield Caution(
            "The surname is also in a tournament's details, a team's name or an officer's, which are part of the "
            f"chain and cannot be erased. It is in the entries {some(events, separator=', ')}.",
            cause="surname-in-the-chain",
        )
