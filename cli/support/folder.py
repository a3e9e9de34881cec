"""A federation's folder, whose settings stand in for options."""

import os
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from scheduler.values import SETTINGS_FILE

if TYPE_CHECKING:
    from scheduler.settings import Settings


def settings() -> "Settings | None":
    """Of the folder that --db names, or that its ledger is in. Without --db, those of the working folder."""
    root = click.get_current_context().find_root()
    if "settings" not in root.meta:
        is_named = root.get_parameter_source("db") != ParameterSource.DEFAULT
        root.meta["settings"] = _settings_of(root.params.get("db", "")) if is_named else _settings_if_any(Path())
    found: Settings | None = root.meta["settings"]
    return found


def use_folder(folder: Path) -> "Settings":
    """For a command that takes the folder as its argument."""
    from scheduler.settings import load_settings

    click.get_current_context().meta["settings"] = found = load_settings(folder)
    return found


def _settings_of(named: str) -> "Settings | None":
    path = Path(named)
    if path.name != "ledger.db":
        return _settings_if_any(path) if named.strip() else None
    beside = _settings_if_any(path.parent)
    return beside if beside and Path(beside.database).resolve() == path.resolve() else None


def _settings_if_any(folder: Path) -> "Settings | None":
    """Unlike `Path.exists`, this check does not fail on a folder that is closed, or on a name that is too long."""
    return use_folder(folder) if os.path.exists(folder / SETTINGS_FILE) else None  # noqa: PTH110


class FromSettings(click.Option):
    """An option that takes its default from the folder's settings, if there are any."""

    def __init__(self, *names: Any, setting: str, **details: Any) -> None:
        super().__init__(*names, **details)
        self._setting = attrgetter(setting)

    def get_default(self, ctx: click.Context, call: bool = True) -> Any:
        value = self._setting(found) if call and (found := settings()) else None
        return super().get_default(ctx, call) if value is None else value


settings_option = partial(click.option, cls=FromSettings)


def checked_by(check: Callable[[str], object]) -> Callable[[click.Context, click.Parameter, Any], object]:
    """An option's callback, from the function that checks its setting."""

    def callback(context: click.Context, parameter: click.Parameter, value: Any) -> object:
        try:
            return None if value is None else check(str(value))
        except ValueError as error:
            raise click.BadParameter(str(error)) from None

    return callback
