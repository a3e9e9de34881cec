"""Whose database this is, and bringing it to this release's tables."""

from importlib.resources import files

from sqlalchemy import Connection

from ledger.errors import StoreError
from ledger.store.schema import REVISION, REVISION_PREFIX, SAME_LOG


def table_names(connection: Connection) -> set[str]:
    if connection.dialect.name == "sqlite":
        query = "SELECT name FROM sqlite_master WHERE type = 'table'"
    else:
        query = "SELECT tablename FROM pg_tables WHERE schemaname = ANY (current_schemas(false))"
    return set(connection.exec_driver_sql(query).scalars())


def revision(connection: Connection, name: str) -> str:
    """The migration that a ledger is at. Read with plain SQL, since importing Alembic takes half a second."""
    tables = table_names(connection)
    if not tables:
        raise StoreError(f"There is no ledger in {name}: it is empty.", cause="empty-database")
    found = (
        connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if "alembic_version" in tables
        else None
    )
    if not str(found).startswith(REVISION_PREFIX):
        raise StoreError(f"{name} is not a ledger: it is some other program's database. It was left untouched.")
    if str(found) > REVISION:
        raise StoreError(f"{name} comes from a newer release, and was left untouched. Upgrade rating-ledger.")
    return str(found)


def has_readable_log(connection: Connection, name: str) -> bool:
    """A ledger can be verified, exported and backed up before its upgrade, unless a migration has changed the log."""
    found = revision(connection, name)
    return found == REVISION or {found, REVISION} <= SAME_LOG


def require_readable_log(connection: Connection, name: str) -> None:
    if not has_readable_log(connection, name):
        raise older(name)


def older(name: str) -> StoreError:
    return StoreError(f"{name} comes from an older release.", cause="older-ledger")


def migrate(connection: Connection) -> None:
    """Run the migrations that are missing, inside the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
