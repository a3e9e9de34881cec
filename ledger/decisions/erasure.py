"""Forgetting a player: every personal text that is their name, or that names them."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from ledger.common import names
from ledger.common.text import MAX_REASON, clean, counted, some, words
from ledger.decisions.desk import Caution, Decision, Desk, Note
from ledger.decisions.lookalikes import lookalikes
from ledger.events.base import Event
from ledger.events.lists import RatingsAssigned
from ledger.events.office import OfficerAppointed
from ledger.events.players import PlayerErased, PlayerMerged, PlayersDescribed, PlayerUnmerged
from ledger.events.results import ResultsReported
from ledger.events.tournaments import TournamentDescribed
from ledger.projections.state.as_of import ids_of, survivors
from ledger.projections.state.register import IdKind, survivor

STAND_IN = "[erased]"
# Initials and particles such as "de" belong to too many other people and sentences.
SHORTEST_TELLING_WORD = 3


@dataclass(frozen=True)
class Name:
    """The words of a name, each with its other spellings."""

    text: str
    parts: list[set[str]]
    surname: set[str]

    @classmethod
    def of(cls, text: str) -> "Name":
        surname, comma, _ = text.partition(",")
        # Without a comma the surname may stand first or last.
        outer = surname if comma else f"{text.split()[0]} {text.split()[-1]}"
        parts = [_spellings(word) for word in re.split(r"[\s,]+", text)]
        return cls(text, [part for part in parts if part], _telling(_spellings(outer)) or _spellings(outer))

    @property
    def words(self) -> set[str]:
        return set().union(*self.parts)

    def stands_in(self, found: set[str]) -> bool:
        """The surname, with another word of the name if it has one."""
        return bool(self.surname & found) and sum(bool(part & found) for part in self.parts) >= min(2, len(self.parts))


@dataclass
class Mentions:
    """Where the log could hold a name. The sets hold digests."""

    own: set[str] = field(default_factory=set)  # every name that the player's ids have had
    guests: set[str] = field(default_factory=set)
    about_them: set[str] = field(default_factory=set)  # the reasons for entries about the player
    remarks: set[str] = field(default_factory=set)  # all other reasons, and organisers
    first_used: dict[str, int] = field(default_factory=dict)  # the event of each reason and organiser
    hashed: list[tuple[int, str]] = field(default_factory=list)  # text that can never be erased, with its event


def erase(desk: Desk, number: int, reason: str, kind: IdKind | None = None) -> Decision:
    """Afterwards `ledger.store.maintenance.compact` removes what the database's files still hold of the texts."""
    reason = clean(reason, "reason", MAX_REASON)
    player = survivor(desk.state, number, kind).id
    ids = sorted(ids_of(player, survivors(desk.state)))
    mentions = _mentions(desk, ids)
    own = desk.texts.many(mentions.own)
    if not own and all(known.erased for known in desk.state.players.many(ids).values()):
        yield Note(f"Player {player} is already erased. Nothing changed.")
        return
    known_as = [Name.of(text) for text in sorted(set(own.values()))]
    guests = {d for d, text in desk.texts.many(mentions.guests).items() if _is_one_of(text, known_as)}
    remarks, spared = _naming(desk, mentions, known_as, ids)
    yield from _what_stays(desk, mentions, known_as, ids, spared)
    if (discreet := _without(reason, known_as)) != reason:
        yield Caution(f"The reason named the player, so it goes on record as: {discreet}")
    yield PlayerErased(ids=tuple(ids), texts=tuple(sorted({*own, *guests, *remarks})), reason=desk.reason(discreet))
    yield Note(
        f"Erased player {some(ids, separator=' and ')}: {counted(len(own), 'name')} in the register, "
        f"{len(guests):,} as a guest, and {counted(len(remarks), 'other text')} that named them."
    )
    if remarks:
        events = sorted({mentions.first_used[digest] for digest in remarks})
        yield Note(f"Those are reasons or organisers of these events in `audit log`: {some(events, 50, ', ')}.")
    yield Note(
        "This does not reach backups, exports or files already published. "
        "The ids, federation, birth year, sex, title and figures stay."
    )


def _mentions(desk: Desk, ids: Collection[int]) -> Mentions:
    """The state knows only today's names, so the whole log is read."""
    found = Mentions()
    for seq in range(1, desk.state.head + 1):
        event = desk.state.event(seq, Event)
        digests = set(event.sealed())
        if isinstance(event, PlayersDescribed):
            found.own |= {d for id, d in zip(event.players.id, event.players.name, strict=True) if d and id in ids}
            digests -= set(event.players.name)
        elif isinstance(event, ResultsReported):
            guests = {guest.name for guest in event.report.guests if guest.name}
            found.guests |= guests
            digests -= guests
        (found.remarks if _subjects(event).isdisjoint(ids) else found.about_them).update(digests)
        found.first_used |= dict.fromkeys(digests - found.first_used.keys(), seq)
        found.hashed += [(seq, text) for text in _hashed_text(event) if text]
    return found


def _subjects(event: Event) -> set[int]:
    match event:
        case PlayersDescribed():
            return set(event.players.id)
        case RatingsAssigned():
            return set(event.rows.id)
        case PlayerMerged():
            return {event.duplicate, event.into}
        case PlayerUnmerged():
            return {event.duplicate}
    return set()


def _hashed_text(event: Event) -> Collection[str | None]:
    match event:
        case TournamentDescribed():
            return event.code, event.registration.name, event.registration.place, event.registration.series
        case ResultsReported():
            return set(event.report.teams)
        case OfficerAppointed():
            return (event.name,)
    return ()


def _naming(desk: Desk, mentions: Mentions, known_as: Sequence[Name], ids: Collection[int]) -> tuple[set[str], int]:
    """The reasons and organisers to erase, and how many are spared because the surname there is someone else's."""
    any_word = _telling({word for name in known_as for word in name.words})
    surnames = {word for name in known_as for word in name.surname}
    relatives = {id for word in surnames for id in desk.texts.players_named(word, whole_words=True)} - set(ids)
    others = [Name.of(text) for text in desk.names(relatives).values()]
    naming, spared = set(), 0
    for digest, text in desk.texts.many(mentions.about_them | mentions.remarks).items():
        found = _words_in(text, [*known_as, *others])
        if any(name.stands_in(found) for name in known_as) or (digest in mentions.about_them and any_word & found):
            naming.add(digest)
        elif surnames & found:
            if any(len(other.parts) > 1 and other.stands_in(found) for other in others):
                spared += 1
            else:
                naming.add(digest)
    return naming, spared


def _what_stays(
    desk: Desk, mentions: Mentions, known_as: Sequence[Name], ids: Collection[int], spared: int
) -> Iterator[Caution]:
    alike = {other.id for name in known_as for other in lookalikes(desk, name.text, None)} - set(ids)
    if alike:
        yield Caution(
            f"Others in the register have a name like it, and keep it: {some(sorted(alike))}. "
            "If one is the same person, erase that id too."
        )
    if spared:
        yield Caution(f"{counted(spared, 'text')} with the surname stayed, for naming another player in full.")
    surnames = {word for name in known_as for word in name.surname}
    if events := sorted({seq for seq, text in mentions.hashed if surnames & _words_in(text, known_as)}):
        yield Caution(
            "The surname is also in a tournament's details, a team's name or an officer's, which are part of the "
            f"chain and cannot be erased. See `audit log` for the events {some(events, separator=', ')}."
        )


def _is_one_of(guest: str, known_as: Sequence[Name]) -> bool:
    return any(names.near(guest, name.text) or name.stands_in(_spellings(guest)) for name in known_as)


def _without(reason: str, known_as: Sequence[Name]) -> str:
    own = {word for name in known_as for word in name.words}
    hidden = _telling(own) | {word for name in known_as for word in name.surname}
    if any(name.stands_in(_words_in(reason, known_as)) for name in known_as):
        hidden = own
    return re.sub(r"[^\W_]+", lambda word: STAND_IN if _words_in(word[0], known_as) & hidden else word[0], reason)


def _words_in(text: str, sought: Sequence[Name]) -> set[str]:
    """Other scripts run words together or add endings to a name, so there a name counts inside a longer word too."""
    found = _spellings(text)
    if not (other_script := " ".join(word for word in found if not word.isascii())):
        return found
    return found | {word for name in sought for word in name.words if not word.isascii() and word in other_script}


def _spellings(text: str) -> set[str]:
    """Without case or accents, with `ue` for `ü` either way round, and O'Neill also as ONeill."""
    joined = re.sub("['’-]", "", text)
    return {*names.search_words(text), *names.search_words(joined), *(w for w in words(text) if not w.isascii())}


def _telling(found: set[str]) -> set[str]:
    return {word for word in found if len(word) >= SHORTEST_TELLING_WORD or not word.isascii()}
