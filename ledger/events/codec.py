"""Events to their stored text and back."""

from collections.abc import Iterator

from pydantic import ValidationError

from ledger.errors import StoreError
from ledger.events import (
    accounts,
    arrivals,
    evaluations,
    lists,
    members,
    office,
    petitions,
    players,
    results,
    titles,
    tournaments,
)
from ledger.events.base import Event


def _defined_in(*modules: object) -> Iterator[type[Event]]:
    for module in modules:
        for value in vars(module).values():
            if isinstance(value, type) and issubclass(value, Event) and "TYPE" in vars(value):
                yield value


# Stored rows never change. So far each new version only adds fields, whose defaults upgrade the older ones as read.
MODELS = {
    (model.TYPE, version): model
    for model in _defined_in(
        office, players, members, tournaments, results, lists, evaluations, titles, petitions, accounts, arrivals
    )
    for version in range(1, model.VERSION + 1)
}


def encode(event: Event) -> str:
    if MODELS.get((event.TYPE, event.VERSION)) is not type(event):
        raise TypeError(f"{type(event).__name__} is not among the codec's models, so it could never be read again")
    return event.model_dump_json()


def decode(seq: int, type: str, version: int, body: str | bytes) -> Event:
    model = MODELS.get((type, version))
    if model is None:
        raise StoreError(
            f"Entry {seq} is a {type!r} of version {version}, which this release does not know. Upgrade rating-ledger."
        )
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "its body"
        raise StoreError(f"Entry {seq} is not a valid {type} ({where}: {fault['msg']}).") from error
