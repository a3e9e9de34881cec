"""The program is built to run one command and end. The tests run tens of thousands in one process.

So they keep from one command to the next what is slow to make and cannot differ.
"""

import os
import shutil
from functools import lru_cache
from pathlib import Path

from sqlalchemy import create_engine
from sqlalchemy.util import LRUCache

from ledger.projections.state.records import Adoption
from ledger.store import cache, database
from web import rendering


def fast_folder():
    """A folder in memory, if there is one with room. Otherwise each commit waits for the disk."""
    memory = Path("/dev/shm")
    return memory if os.access(memory, os.W_OK) and shutil.disk_usage(memory).free > 2**31 else None


def keep_compiled_sql(monkeypatch):
    """SQLAlchemy keeps a compiled statement for one engine and one dialect object, and each command makes its own."""
    statements, first = LRUCache(2000), create_engine("sqlite://")
    first.connect().close()

    def sharing(*arguments, **options):
        engine = create_engine(*arguments, **options)
        if engine.name == "sqlite":
            engine.dialect = first.dialect
            engine.update_execution_options(compiled_cache=statements)
        return engine

    monkeypatch.setattr(database, "create_engine", sharing)


def keep_templates(monkeypatch):
    """Each site would compile them again."""
    monkeypatch.setattr(rendering, "environment", lru_cache(rendering.environment))


def keep_rule_books(monkeypatch):
    """A rule book is frozen, so the same stored text need be validated only once."""
    real = cache.decoded
    remembered = lru_cache(32)(real)

    def decoded(value_type, texts):
        return remembered(value_type, tuple(texts)) if value_type is Adoption else real(value_type, texts)

    monkeypatch.setattr(cache, "decoded", decoded)
