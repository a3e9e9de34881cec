"""Correcting one result, or one wrong player, in a form."""

from collections.abc import Callable
from typing import Any, ClassVar

from ledger import organising, overview, reports
from ledger.common.text import words
from ledger.errors import NotFound
from ledger.office import Action, Decision
from ledger.reports import FiledResult
from web.desk.choosing import described
from web.desk.fields import Form, LongText, Radios, Text, Tick
from web.desk.forms import decision_page
from web.desk.pages.rulings import which_section
from web.desk.routing import desk, page
from web.desk.visit import Answer, Visit

CORRECT = "correct a result"
MOST_RESULTS = 100
# By a game's letter: its usual mark, and what happened.
RESULTS = {
    "1": ("1–0", "{white} won"),
    "=": ("½–½", "A draw"),
    "0": ("0–1", "{black} won"),
    "+": ("+ –", "{white} won by forfeit, which is not rated"),
    "-": ("– +", "{black} won by forfeit, which is not rated"),
    "d": ("½–½, not rated", "A draw without play, which is not rated"),
    "x": ("0–0", "Both lost, which is not rated"),
}
WHY = "Say how you know. Only staff read it."


class NewResult(Form):
    causes: ClassVar = {"same-result": "result"}
    result = Radios("The right result")
    swap = Tick("The colours were the other way round")
    reason = LongText("Reason", WHY)


class NewScore(Form):
    causes: ClassVar = {"same-result": "result", "impossible-score": "result"}
    result = Text("The right score")
    reason = LongText("Reason", WHY)


class NewPlayer(Form):
    causes: ClassVar = {"same-player": "player", "player-not-free": "player"}
    player = Radios("Who really played")
    extent = Radios("In which games", choices={"game": "Only this game", "event": "All their games in this event"})
    reason = LongText("Reason", WHY)


@page("/events/{code}/result", CORRECT)
def which_result(visit: Visit, code: str) -> Answer:
    tournament = visit.view.state.tournament(code)
    if tournament.is_only_its_sections:
        return which_section(visit, code, "result", "Correct one result")
    everything = reports.results_on_file(visit.view, code)
    sought, round = words(visit.asked("q")), visit.asked("round")
    found = [one for one in everything if round in ("", str(one.round)) and _has(one, sought)]
    return visit.show(
        "officer/results.html",
        title="Correct one result",
        code=tournament.code,
        name=tournament.now.registration.name,
        has_results=bool(everything),
        rounds=sorted({one.round for one in everything if one.round}),
        results=found[:MOST_RESULTS],
        found=len(found),
        marks=RESULTS,
    )


@page("/events/{code}/result/{part:int}/{number:int}", CORRECT)
def correct_result(visit: Visit, code: str, part: int, number: int) -> Answer:
    filed = reports.result_on_file(visit.view, code, part, number)
    form: Any = visit.form(NewResult if filed.is_game else NewScore, result=filed.result)
    if filed.is_game:
        white, black = filed.players
        form.result.choices = {letter: text.format(white=white, black=black) for letter, (_, text) in RESULTS.items()}

    def decide(action: Action) -> Decision:
        swap = filed.is_game and form.swap.data
        return reports.correct_result(action, code, part, number, form.result.data, form.reason.data, swap)

    return _correction(visit, code, filed, form, decide, title="Correct this result", template="officer/result.html")


@page("/events/{code}/result/{part:int}/{number:int}/{side:int}", CORRECT)
def replace_player(visit: Visit, code: str, part: int, number: int, side: int) -> Answer:
    filed = reports.result_on_file(visit.view, code, part, number)
    if side >= len(filed.players):
        raise NotFound("There is no page at this address.")
    pool = visit.view.state.tournament(code).now.registration.pool
    found, has_more = organising.find_players(visit.view, visit.asked("q")[:200], pool, for_staff=True)
    form = visit.form(NewPlayer, extent="game", player=found[0].id if len(found) == 1 else None)
    form.player.choices = {str(member.id): described(member) for member in found}
    if not filed.is_game:
        del form.extent

    def decide(action: Action) -> Decision:
        player, throughout = int(form.player.data), filed.is_game and form.extent.data == "event"
        return reports.replace_player(action, code, part, number, side, player, form.reason.data, throughout)

    title = f"Replace {filed.players[side]}"
    return _correction(visit, code, filed, form, decide, title=title, template="officer/player.html", has_more=has_more)


def _correction(
    visit: Visit, code: str, filed: FiledResult, form: Form, decide: Callable[[Action], Decision], **values: Any
) -> Answer:
    tournament, changes = visit.view.state.tournament(code), overview.EventChanges(code)
    return decision_page(
        visit,
        form,
        lambda action: changes.of(action, decide(action)),
        then=desk("events", tournament.code),
        back=desk("events", tournament.code, "result"),
        intro=tournament.now.registration.name,
        button="Record the correction",
        preview=True,
        about=lambda view: [own.seq for own in view.state.tournament(code).now.parts if own.number == filed.part],
        code=tournament.code,
        filed=filed,
        changes=changes,
        marks=RESULTS,
        **values,
    )


def _has(result: FiledResult, sought: list[str]) -> bool:
    teams = (result.match.home, result.match.away) if result.match else ()
    own = words(" ".join([*result.players, *teams]))
    return all(any(word.startswith(beginning) for word in own) for beginning in sought)
