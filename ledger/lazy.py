"""Importing a package's names when they are first used, so that a command loads only what it needs."""

import ast
from collections.abc import Callable
from importlib import import_module
from pathlib import Path


def on_first_use(package: str, file: str) -> Callable[[str], object]:
    """The `__getattr__` of a package whose `__init__.py` imports its names for type checkers only."""
    imports = [node for node in ast.walk(ast.parse(Path(file).read_bytes())) if isinstance(node, ast.ImportFrom)]
    homes = {name.name: node.module for node in imports for name in node.names}

    def attribute(name: str) -> object:
        if home := homes.get(name):
            return getattr(import_module(home), name)
        raise AttributeError(f"{package} does not offer {name!r}.")

    return attribute
