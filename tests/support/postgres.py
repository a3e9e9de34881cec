"""A real PostgreSQL server of the tests' own, on a socket in a temporary folder."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path

from tests.support.programs import missing
from tests.support.speed import fast_folder


class Server:
    def __init__(self, folder, start):
        self.folder, self.start = folder, start
        self._numbers = count(1)

    def url(self, database, user="postgres"):
        return f"postgresql://{user}@/{database}?host={self.folder}"

    def execute(self, statement, database="postgres"):
        import psycopg

        with psycopg.connect(self.url(database), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self):
        name = f"ledger_{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@contextmanager
def throwaway_server(durable=False):
    """A durable one is on the disk, and waits for it."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if not initdb:
        missing("PostgreSQL's server (Debian's package `postgresql`)")
    # PostgreSQL will not run as root.
    user = "nobody" if os.geteuid() == 0 else None

    with tempfile.TemporaryDirectory(prefix="pg", dir=None if durable else fast_folder()) as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [Path(initdb).with_name(program), "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        settings = f"-c listen_addresses='' -c unix_socket_directories={folder} -c fsync={durable}"
        start = partial(run, "pg_ctl", "start", "--wait", "--log", f"{folder}/log", "--options", settings)
        start()
        try:
            yield Server(folder, start)
        finally:
            run("pg_ctl", "stop", "--mode=immediate")
