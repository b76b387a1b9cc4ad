"""What a release stored, and what it answered when asked about it."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from tests.support.repos import Repo

FOLDER = Path(__file__).with_name("samples")
POSTGRESQL_DUMP = "service.postgresql.sql"
HOST_CLASS = {"LADDER_HOST_CLASS": "sample"}
# A release may work these out again.
_REMADE = ("alembic_version", "harvests", "summaries", "default_branches")


@dataclass(frozen=True)
class Sample:
    folder: Path

    def read(self, name):
        return json.loads((self.folder / name).read_bytes())

    def project(self, root):
        """The default branch alone, with the commit ids that it had."""
        repo = Repo.create(root)
        history = (self.folder / "project.fast-export").read_bytes()
        subprocess.run(["git", "fast-import", "--quiet"], cwd=root, input=history, check=True)
        repo.git("reset", "-q", "--hard")
        return repo

    def clone(self, root):
        """The project, with what Ladder kept in it."""
        repo = self.project(root)
        shutil.copytree(self.folder / "clone", root / ".git/ladder")
        self.database("clone.sql", root / ".git/ladder/ladder.db")
        return repo

    def database(self, dump, file):
        file.parent.mkdir(exist_ok=True)
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript((self.folder / dump).read_bytes().decode())
        return file


SAMPLES = [Sample(folder) for folder in sorted(FOLDER.glob("[0-9]*"))]


def rows_of(file):
    """By table, each row as a dictionary."""
    with closing(sqlite3.connect(file)) as connection:
        connection.row_factory = lambda cursor, row: dict(sqlite3.Row(cursor, row))
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        names = [table["name"] for table in tables]
        return {name: connection.execute(f'SELECT * FROM "{name}"').fetchall() for name in names}


def losses(then, now, at=""):
    """Each value of `then` that `now` lacks or has changed. `now` may have more fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        gone = [f"{at}.{key} is gone" for key in then if key not in now]
        kept = (losses(then[key], now[key], f"{at}.{key}") for key in then if key in now)
        return gone + [loss for found in kept for loss in found]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        pairs = enumerate(zip(then, now, strict=True))
        return [loss for index, pair in pairs for loss in losses(*pair, f"{at}[{index}]")]
    if isinstance(then, float) and isinstance(now, float) and abs(then - now) < 1e-9:
        return []  # Sums differ in their last digits between builds of Python.
    return [] if then == now else [f"{at} was {then!r:.200}, and is {now!r:.200}"]


def _with_one_job_table(tables):
    """0.1.0 had three. Only a task's number was shown, so the others are numbered anew."""
    tables = dict(tables)
    jobs = tables["jobs"] = []
    for row in tables.pop("tasks"):
        due_at = row["due_at"] if row["state"] == "waiting" else None
        jobs.append(_renamed(row, id="number", error="cause") | {"due_at": due_at})
    for row in tables.pop("remeasure_jobs"):
        new = {"kind": "measurement", "key": row["queued_for"] and "queued measurement"}
        jobs.append(_renamed(row, number=None, queued_for=None, starts="tries") | new)
    for row in tables.pop("attempt_requests"):
        at = datetime.fromtimestamp(round(row["created_at"], 3), UTC)
        new = {"kind": "attempt", "requested_at": at.isoformat(timespec="milliseconds")}
        names = {"created_at": None, "held_until": None, "starts": "tries", "detail": "cause"}
        jobs.append(_renamed(row, **names) | new)
    return tables


def _renamed(row, **names):
    """A column that is renamed to None is left out."""
    return {new: value for old, value in row.items() if (new := names.get(old, old))}


def lost_rows(then, now, leaving=()):
    """Rows that are gone or changed. A table or a column may be new."""
    then = _with_one_job_table(then) if "tasks" in then else then
    return [
        f"{table} has lost {row!r:.200}"
        for table in then.keys() - {*_REMADE, *leaving}
        if not table.startswith("sqlite_")
        for row in then[table]
        if not any(row.items() <= kept.items() for kept in now.get(table, ()))
    ]
