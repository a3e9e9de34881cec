"""A new kind of event cannot lose its personal text, slip past the fold, or be stored unreadably."""

from datetime import date

import pytest

from ledger.common.frozen import Frozen
from ledger.events import codec
from ledger.events.base import Event, FideId, PlayerId, Sealed, Sha256
from ledger.events.lists import ListEvent
from ledger.events.office import SchedulerEnabled
from ledger.overview.consequences import Ledger


class Witness(Frozen):
    name: Sealed | None
    player: PlayerId
    fide_id: FideId


class Heard(SchedulerEnabled):
    TYPE = "witnesses.heard"
    remark: Sealed
    witnesses: tuple[Witness, ...]
    file: Sha256


class Careless(SchedulerEnabled):
    TYPE = "careless"
    remark: str


class ListPainted(ListEvent):
    TYPE = "list.painted"


class Unheard(Event):
    TYPE = "unheard"


@pytest.fixture
def ledger(office, monkeypatch):
    for model in (Heard, Careless, ListPainted, Unheard):
        monkeypatch.setitem(codec.MODELS, (model.TYPE, 1), model)
    with Ledger(office.db, lambda: office.now) as ledger:
        yield ledger


def test_text_and_players_are_found_under_any_name_and_at_any_depth(office, ledger):
    def hear(action):
        named = Witness(name=action.texts.seal("Invented, Ida"), player=7, fide_id=70)
        witnesses = named, Witness(name=None, player=8, fide_id=80)
        yield Heard(remark=action.texts.seal("She saw it"), witnesses=witnesses, file="f" * 64)

    event = ledger.write(hear).entries[0].event
    with ledger.reading() as view:
        assert [view.texts.get(digest) for digest in event.sealed()] == ["She saw it", "Invented, Ida"]
    assert list(event.concerns()) == [7, 8]
    assert office.read("audit", "verify")["ok"]


@pytest.mark.parametrize(
    ("event", "why"),
    [
        (lambda action: Careless(remark=action.texts.seal("She saw it")), "not Sealed"),
        (lambda action: ListPainted(pool="standard", date=date(2009, 7, 1)), "nothing applies list.painted"),
        (lambda action: Unheard(), "nothing applies unheard"),
        (lambda action: type("Unlisted", (SchedulerEnabled,), {"TYPE": "unlisted"})(), "could never be read"),
        (lambda action: type("Impostor", (SchedulerEnabled,), {})(), "could never be read"),
    ],
)
def test_what_would_be_lost_is_never_stored(office, ledger, event, why):
    head = office.head()
    with pytest.raises(TypeError, match=why):
        ledger.write(lambda action: iter([event(action)]))
    assert office.head() == head
