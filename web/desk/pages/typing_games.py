"""Typing a match card or a small event's games. Names are typed first, and members are then chosen for them."""

from dataclasses import dataclass
from itertools import product
from typing import Any

from wtforms.validators import NumberRange

from ledger import organising
from ledger.common.text import words
from ledger.organising import BYES, FoundPlayer, Pairing, Player, Teams, TypedGames
from web.desk.choosing import described, key_of
from web.desk.fields import Choice, Day, Form, Number, Radios, Text
from web.desk.forms import refusals_beside
from web.desk.pages.registering import HOME_WHITE
from web.desk.pages.reports import go_to_draft, own_draft, results_form
from web.desk.routing import desk, page
from web.desk.visit import Answer, Visit

AS_TYPED = "as typed"
ROUNDS = NumberRange(1, 1000, "Give a round from 1 to 1,000.")
YEARS = NumberRange(1900, 2200, "Give a year, such as 1990.")
RATINGS = NumberRange(1, 4000, "Give a rating, such as 1650.")
PLAYED = {"": "", "1-0": "1–0", "1/2-1/2": "½–½", "0-1": "0–1"}
DEFAULTS = {"1-0 default": "1–0 by default", "0-1 default": "0–1 by default", "0-0 default": "Both defaulted"}
BYE_RESULTS = {BYES[2]: "Bye, 1 point", BYES[1]: "Bye, ½ point", BYES[0]: "Bye, no point"}


@dataclass(frozen=True)
class Layout:
    is_card: bool
    row: str
    sides: tuple[str, str]
    rows: int  # at first, and how many are added at a time
    most_rows: int


CARD = Layout(True, "Board", ("Home player", "Away player"), 6, 42)
GAMES = Layout(False, "Game", ("White", "Black"), 6, organising.MOST_GAMES)


class Match(Form):
    home = Text("Home team")
    away = Text("Away team")
    day = Day("Played on")
    round = Number("Round", optional=True, validators=[ROUNDS])
    home_white = Choice("The home team had White", choices=HOME_WHITE | {"": "Not known"}, optional=True)


@dataclass(frozen=True)
class Name:
    """One that was typed, however often, with the members who fit it."""

    text: str
    key: str
    found: list[FoundPlayer]
    has_more: bool
    has_a_private_namesake: bool

    @property
    def plain_choice(self) -> str | None:
        """It is ticked at first. A name that only resembles the typed one may be someone else's, so it is not."""
        if len(self.found) != 1 or self.has_a_private_namesake:
            return None if self.found else AS_TYPED
        own = words(f"{self.found[0].name or ''} {self.found[0].id}")
        is_as_typed = all(any(word.startswith(typed) for word in own) for typed in words(self.text))
        return str(self.found[0].id) if is_as_typed else None


@page("/events/{code}/card", "send a report")
def card(visit: Visit, code: str) -> Answer:
    return _typing(visit, code, CARD)


@page("/events/{code}/games", "send a report")
def games(visit: Visit, code: str) -> Answer:
    return _typing(visit, code, GAMES)


def _typing(visit: Visit, code: str, layout: Layout) -> Answer:
    about = visit.view.state.tournament(code).now.registration
    first = {"home_white": about.home_white} | _first_values(visit, code, layout)
    said = dict(visit.typed) or first
    shown = max((n for n in range(1, layout.most_rows + 1) if f"first_{n}" in said), default=layout.rows)
    wants_more = visit.typed.get("step") == "more"
    rows = range(1, min(shown + layout.rows * wants_more, layout.most_rows) + 1)
    names = _names(visit, code, [said.get(f"{side}_{n}") or "" for n in rows for side in ("first", "second")])
    kind = type("Typed", (Match if layout.is_card else Form,), _fields(layout, rows, names))
    form: Any = results_form(visit, code, kind, is_correction=bool(visit.asked("correct")), **first)
    # Nobody is chosen unseen: a name's choices must have been on the page that was sent.
    is_seen = all(f"seen_{name.key}" in visit.typed for name in names)
    for name in names:
        if f"seen_{name.key}" not in visit.typed and not form[f"who_{name.key}"].data:
            form[f"who_{name.key}"].data = name.plain_choice
    if not wants_more and visit.filled(form) and _is_complete(form, layout, rows, names if is_seen else []) and is_seen:
        with refusals_beside(form):
            typed = _typed_games(form, layout, rows, names)
            return go_to_draft(visit, code, form, [organising.typed_file(typed)])
    return visit.show(
        "organiser/typing.html",
        form=form,
        title=f"{'A match card for' if layout.is_card else 'Games of'} {about.name}",
        layout=layout,
        rows=rows,
        names=names,
        has_new_names=bool(visit.typed) and not is_seen and not wants_more,
        teams=organising.teams_in(visit.view, code) if layout.is_card else [],
        back=desk("events", code),
    )


def _names(visit: Visit, code: str, texts: list[str]) -> list[Name]:
    distinct = {_key(text): text.strip() for text in texts if text.strip()}
    likely = organising.players_in(visit.view, code) if distinct else set()
    pool = visit.view.state.tournament(code).now.registration.pool

    def name(key: str, text: str) -> Name:
        found, has_more = organising.find_players(visit.view, text[: Text.limit], pool, likely)
        # Whoever is chosen in the place of a private namesake would be rated for that member's games.
        has_one = bool(found) and organising.is_a_private_name(visit.view, text)
        return Name(text, key, found, has_more, has_one)

    return [name(key, text) for key, text in distinct.items()]


def _key(text: str) -> str:
    """Capitals and commas do not make another player."""
    return key_of(" ".join(words(text)) or text.strip())


def _fields(layout: Layout, rows: range, names: list[Name]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name in names:
        choices = {str(member.id): described(member) for member in name.found}
        choices[AS_TYPED] = f"{'None of these' if name.found else 'No member was found'}. Send it as I typed it"
        fields[f"who_{name.key}"] = Radios(name.text[: Text.limit], choices=choices, optional=True)
        fields[f"born_{name.key}"] = Number("Year of birth", optional=True, validators=[YEARS])
        fields[f"rating_{name.key}"] = Number("A guest's rating", optional=True, validators=[RATINGS])
    for n in rows:
        if not layout.is_card:
            fields[f"round_{n}"] = Number("Round", optional=True, validators=[ROUNDS])
            fields[f"day_{n}"] = Day("Date", optional=True)
        results = PLAYED | DEFAULTS | ({} if layout.is_card else BYE_RESULTS)
        fields[f"first_{n}"] = Text(layout.sides[0], optional=True)
        fields[f"result_{n}"] = Choice("Result", choices=results, optional=True)
        fields[f"second_{n}"] = Text(layout.sides[1], optional=True)
    return fields


def _filled_rows(form: Form, rows: range) -> list[int]:
    return [n for n in rows if any(form[f"{cell}_{n}"].data for cell in ("first", "result", "second"))]


def _is_complete(form: Form, layout: Layout, rows: range, names: list[Name]) -> bool:
    """Puts what is missing beside its field."""
    filled = _filled_rows(form, rows)
    faults = {f"who_{name.key}": "Choose one." for name in names if not form[f"who_{name.key}"].data}
    faults |= {} if filled else {"first_1": "Type at least one game."}
    faults |= _typed_twice(form, layout, filled)
    for n in filled:
        result, first, second = (form[f"{cell}_{n}"].data for cell in ("result", "first", "second"))
        # On a card, a team that defaults a board need not name a player for it.
        absent = {"1-0 default": ["second"], "0-1 default": ["first"]}.get(result, []) if layout.is_card else []
        absent += ["second"] if result in BYE_RESULTS else []
        absent += ["second" if first else "first"] if layout.is_card and result == "0-0 default" else []
        needed = ["first", "result", "second", *([] if layout.is_card else ["round"])]
        faults |= {f"{c}_{n}": "Fill this in." for c in needed if c not in absent and not form[f"{c}_{n}"].data}
        if second and result in BYE_RESULTS:
            faults[f"second_{n}"] = "A bye has no opponent."
    for name, fault in faults.items():
        form[name].errors = [fault]
    return not faults


def _typed_twice(form: Form, layout: Layout, filled: list[int]) -> dict[str, str]:
    """One text stands for one player, so two relatives who were both typed by their surname cannot be told apart."""
    seen, faults = set(), {}
    for n, side in product(filled, ("first", "second")):
        if text := form[f"{side}_{n}"].data:
            place = (None if layout.is_card else form[f"round_{n}"].data or -n, _key(text))
            if place in seen:
                where = "on the card" if layout.is_card else "in this round"
                faults[f"{side}_{n}"] = f"This is {where} twice. For two players, type more of each name, or an id."
            seen.add(place)
    return faults


def _typed_games(form: Any, layout: Layout, rows: range, names: list[Name]) -> TypedGames:
    said, by_key = form.data, {name.key: name for name in names}

    def player(text: str | None) -> Player | None:
        if not text:
            return None
        key = _key(text)
        if member := next((one for one in by_key[key].found if str(one.id) == said[f"who_{key}"]), None):
            return Player(member.id, member.name)
        text, details = by_key[key].text, (said[f"born_{key}"], said[f"rating_{key}"])
        is_id = text.isascii() and text.isdigit()
        return Player(int(text), None, *details) if is_id else Player(None, text, *details)

    def pairing(n: int) -> Pairing:
        first, second = player(said[f"first_{n}"]), player(said[f"second_{n}"])
        return Pairing(said.get(f"round_{n}", n), first, said[f"result_{n}"], second, said.get(f"day_{n}"))

    match = [said.get(name) for name in ("home", "away", "round", "day", "home_white")]
    return TypedGames([pairing(n) for n in _filled_rows(form, rows)], Teams(*match) if layout.is_card else None)


def _first_values(visit: Visit, code: str, layout: Layout) -> dict[str, Any]:
    """Of the draft that is to be changed, or of the report that is to be corrected."""
    typed = None
    if draft := own_draft(visit, code):
        typed = organising.as_typed(visit.view, visit.me.id, draft.id)
    elif visit.asked("correct"):
        typed = organising.as_filed(visit.view, visit.me.id, visit.asked("correct"))
    if typed is None or bool(typed.teams) != layout.is_card:
        return {}
    numbered = [(p.number if typed.teams else n, p) for n, p in enumerate(typed.pairings, 1)]
    # Saving only the rows that fit would remove the other games.
    if any(not 1 <= n <= layout.most_rows for n, _ in numbered):
        return {}
    values: dict[str, Any] = {"section": typed.section, **(vars(typed.teams) if typed.teams else {})}
    texts: dict[Player, str] = {}
    for n, pairing in numbered:
        values |= {f"round_{n}": pairing.number, f"day_{n}": pairing.day, f"result_{n}": pairing.result}
        for side, player in ("first", pairing.first), ("second", pairing.second):
            if player and player not in texts:
                has_a_namesake = any(_key(player.name or "") == _key(text) for text in texts.values())
                texts[player] = str(player.id if player.id and has_a_namesake else player.name or player.id or "")
            values[f"{side}_{n}"] = texts[player] if player else ""
    for player, text in texts.items():
        key, is_member = _key(text), player.id and player.name
        values[f"who_{key}"] = str(player.id) if is_member else AS_TYPED
        values |= {f"born_{key}": player.birth_year, f"rating_{key}": player.rating}
    return values
