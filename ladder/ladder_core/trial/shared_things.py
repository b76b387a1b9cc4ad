"""Watching one run of Python tests for anything that another run could be using too."""

import json
import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ladder_core.adapters.registry import FALLBACK
from ladder_core.model.checks import Check
from ladder_core.model.outcomes import Invocation
from ladder_core.process.run import INJECTED
from ladder_core.scratch.copies import ScratchCopy

NOT_WATCHED = "cannot be watched"
_PYTHON = re.compile(r"(python|pypy)[\d.]*")
_HARMLESS_PROGRAMS = re.compile(
    rf"{_PYTHON.pattern}|pytest|git|cat|echo|true|false|less|more|sed|grep|sort|head|tail|wc|ls"
    r"|sleep|test|uname|file|which|stty|ldconfig"
)
# They connect from compiled code, which Python does not see.
_DRIVERS = frozenset(
    (
        *("psycopg", "psycopg2", "pg", "MySQLdb", "mariadb", "pyodbc", "pymssql", "oracledb"),
        *("cx_Oracle", "grpc", "zmq", "confluent_kafka", "pycurl", "pylibmc", "ldap", "uvloop"),
    )
)


def run_watched(
    copy: ScratchCopy, check: Check, run: Callable[[Check], Invocation]
) -> tuple[Invocation, str | None]:
    """The run, and a thing that it did which may be shared. None if it was seen to do none."""
    # A script or a task runner could do anything before it starts Python.
    is_direct = check.parser != FALLBACK or _PYTHON.fullmatch(os.path.basename(check.command[0]))
    if check.before or check.services or not is_direct:
        return run(check), NOT_WATCHED
    variables = {**copy.environment.toolchains[check.name].env, **dict(check.env)}
    path = filter(None, [str(INJECTED / "watch"), variables.get("PYTHONPATH")])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (log := Path(folder, "log")).touch()
        (temporary := Path(folder, "tmp")).mkdir()
        added = {
            "PYTHONPATH": os.pathsep.join(path),
            "LADDER_HOOK_WATCH_LOG": str(log),
            "TMPDIR": str(temporary),
        }
        invocation = run(replace(check, env=tuple((dict(check.env) | added).items())))
        try:
            events = [json.loads(line) for line in log.read_bytes().splitlines()]
        except ValueError:
            events = []
    if invocation.censored:
        return invocation, "was not watched to its end (`init --timeout` gives it longer)"
    if invocation.reading.problem or not any(kind == "modules" for kind, _ in events):
        return invocation, NOT_WATCHED
    return invocation, next(_shared(events, copy.home, temporary.resolve()), None)


def _shared(events: list[list[str]], home: Path, temporary: Path) -> Iterator[str]:
    for kind, what in events:
        if kind in ("port", "host"):
            yield f"uses the address {what}"
        elif kind == "write" and "__pycache__" not in what:
            if not _is_under(what, (home, temporary, Path("/dev"), Path("/proc"))):
                yield f"writes to {what}"
        elif kind == "modules":
            yield from (f"loads the driver {name}" for name in what.split() if name in _DRIVERS)
        elif kind == "program" and os.sep in what and _is_under(what, [temporary]):
            continue  # A stand-in that a test wrote.
        elif kind in ("program", "shell"):
            commands = re.split(r"[;&|\n(`]+", what) if kind == "shell" else []
            started = [words[0] for each in commands if (words := each.split())] or [what]
            for program in map(os.path.basename, started):
                if not _HARMLESS_PROGRAMS.fullmatch(program):
                    yield f"starts {program}"


def _is_under(path: str, folders: Iterable[Path]) -> bool:
    return any(Path(os.path.realpath(path)).is_relative_to(folder) for folder in folders)
