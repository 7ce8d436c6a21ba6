"""A throwaway PostgreSQL server on loopback, for the tests and the long runs."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

PASSWORD = "open-sesame"


def programs():
    """The folder of the server's programs, which Debian keeps off the PATH; or None."""
    on_path = shutil.which("pg_ctl")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    return found[-1].resolve().parent if found else None


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        # The server will not run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        (folder / "password").write_text(PASSWORD)
        self._run("initdb", "-N", "-U", "host", "-A", "scram-sha-256", "--pwfile=password")

    def url(self, database="postgres", password=PASSWORD):
        return f"postgresql://host:{password}@127.0.0.1:{self.port}/{database}"

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k ''"
        self._run("pg_ctl", "start", "-l", "log", "-o", options)

    def crash(self):
        """Stop with no checkpoint and no goodbye to clients."""
        self._run("pg_ctl", "stop", "-m", "immediate")

    def _run(self, program, *words):
        command = [programs() / program, "-D", "data", *words]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)


@contextmanager
def running_cluster():
    with tempfile.TemporaryDirectory(prefix="radlog-postgres-") as folder:
        cluster = Cluster(Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.crash()
