"""The program is built to run one command and end. The tests run tens of thousands in one process.

So they keep from one command to the next what is slow to make and cannot differ.
"""

import os
import shutil
from functools import lru_cache
from pathlib import Path

from sqlalchemy import Engine, NullPool, create_engine
from sqlalchemy.util import LRUCache

from ledger.projections.state.records import Adoption
from ledger.store import cache, database, migrate, schema
from web.public import app, templating


def fast_folder():
    """A folder in memory, if there is one with room. Otherwise each commit waits for the disk."""
    memory = Path("/dev/shm")
    return memory if os.access(memory, os.W_OK) and shutil.disk_usage(memory).free > 2**31 else None


def keep_compiled_sql(monkeypatch):
    """SQLAlchemy keeps a compiled statement for one engine and one dialect object, and each command makes its own."""
    statements, first = LRUCache(2000), create_engine("sqlite://")
    first.connect().close()

    def sharing(url, **options):
        if options.get("poolclass") is not NullPool or url != "sqlite://":
            return create_engine(url, **options)
        pool = NullPool(options["creator"], dialect=first.dialect)
        return Engine(
            pool, first.dialect, first.url, query_cache_size=0, execution_options={"compiled_cache": statements}
        )

    monkeypatch.setattr(database, "create_engine", sharing)


def keep_migrated_tables(monkeypatch):
    """The first empty SQLite database is migrated, and the later ones are given a copy of its tables."""
    real, dumps = migrate.migrate, {}

    def copying(connection):
        if connection.dialect.name != "sqlite" or migrate.table_names(connection):
            real(connection)
        elif schema.REVISION in dumps:
            for statement in dumps[schema.REVISION]:
                connection.exec_driver_sql(statement)
        else:
            real(connection)
            _begin, *dumps[schema.REVISION], _commit = connection.connection.driver_connection.iterdump()

    monkeypatch.setattr(migrate, "migrate", copying)


def keep_templates(monkeypatch):
    """Each site would compile them again."""
    monkeypatch.setattr(templating, "environment", lru_cache(templating.environment))


def keep_routes(monkeypatch):
    """FastAPI builds a validator for every parameter. A route finds its ledger through the request's own site."""
    real, made = app.add_routes, {}

    def sharing(site, templates, federation):
        if templates in made:
            site.router.routes.extend(made[templates])
        else:
            first = len(site.routes)
            real(site, templates, federation)
            made[templates] = site.routes[first:]

    monkeypatch.setattr(app, "add_routes", sharing)


def keep_rule_books(monkeypatch):
    """A rule book is frozen, so the same stored text need be validated only once."""
    real = cache.decoded
    remembered = lru_cache(32)(real)

    def decoded(value_type, texts):
        return remembered(value_type, tuple(texts)) if value_type is Adoption else real(value_type, texts)

    monkeypatch.setattr(cache, "decoded", decoded)
