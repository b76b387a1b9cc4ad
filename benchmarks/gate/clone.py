"""A clone that is ready to test: its history, its own checks run plainly, and Ladder in it."""

import ctypes
import json
import math
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import psutil

from ladder_app.resident.control import describe_gates, stop_gates
from ladder_core.model.checks import Check
from ladder_core.project import open_project

LADDER = str(Path(sys.executable).with_name("ladder"))
_PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Ran:
    status: int | None  # None if it was stopped.
    seconds: float
    output: bytes

    @property
    def until_failure(self) -> float:
        return self.seconds if self.status == 1 else math.inf


@dataclass(frozen=True)
class Clone:
    root: Path
    env: Mapping[str, str]

    def with_variables(self, **variables: object) -> "Clone":
        return replace(self, env={**self.env, **{k: str(v) for k, v in variables.items()}})

    def run(self, *command: str, limit: float | None = None, stdin: bytes = b"") -> Ran:
        started = time.perf_counter()
        with subprocess.Popen(
            command,
            cwd=self.root,
            env=self.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        ) as process:
            try:
                output = process.communicate(stdin, timeout=limit)[0]
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                return Ran(None, time.perf_counter() - started, b"")
        return Ran(process.returncode, time.perf_counter() - started, output)

    def must(self, *command: str, stdin: bytes = b"") -> Ran:
        ran = self.run(*command, stdin=stdin)
        if ran.status != 0:
            sys.exit(f"{shlex.join(command)} exited with {ran.status}:\n{ran.output[-2000:]!r}")
        return ran

    def git(self, *arguments: str) -> str:
        return self.must("git", *arguments).output.decode().strip()

    def ladder(self, *arguments: str) -> Any:
        return json.loads(self.must(LADDER, *arguments, "--json").output)

    def check_out(self, base: str, files_of: str) -> None:
        """`base` is the last commit, and the work tree has the files of the other."""
        self.git("checkout", "--quiet", "--force", "--detach", files_of)
        self.git("clean", "--quiet", "--force", "-d")
        self.git("reset", "--quiet", base)

    def last_commits(self, count: int, until: str) -> list[str]:
        return self.git("rev-list", "--first-parent", "--reverse", f"-{count}", until).split()

    def ignore(self, pattern: str) -> None:
        with (self.root / ".git/info/exclude").open("a") as ignored:
            ignored.write(f"\n{pattern}\n")

    def initialise(self) -> None:
        """What `init` writes stays, whichever commit is checked out."""
        self.ignore("/ladder.toml")
        self.ladder("init", "--force")

    def measure(self, budget: str, kept: Path | None) -> Any:
        """With a folder, it is made once and kept there, for other benchmarks to start from."""
        state = self.env["LADDER_STATE_DIR"]
        if kept and kept.exists():
            shutil.copytree(kept, state, dirs_exist_ok=True)
            return self.ladder("report")
        measured = self.ladder("measure", "--budget", budget)
        if kept:
            shutil.copytree(state, kept)
        return measured

    def own_checks(self) -> list[Check]:
        """The project's, without the scoped twins that `init` adds."""
        return [check for check in open_project(self.root).config.checks if check.scope == "whole"]

    def run_plainly(
        self, check: Check, more: Sequence[str] = (), limit: float | None = None
    ) -> Ran:
        path = os.pathsep.join([str(self.root / ".venv/bin"), self.env["PATH"]])
        there = Clone(self.root / check.cwd, {**self.env, **dict(check.env), "PATH": path})
        return there.run(*check.command, *more, limit=limit)

    def wait_until_idle(self) -> None:
        while any(gate.requests for gate in describe_gates(self.env)):
            time.sleep(0.5)


@contextmanager
def working_in(root: Path) -> Iterator[Clone]:
    """With new state, scratch copies and resident gate. The checkout is put back afterwards."""
    # The resident gate then stays a descendant, and its CPU time can be counted.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        env = {name: value for name, value in os.environ.items() if "DONTWRITEBYTECODE" not in name}
        clone = Clone(root.resolve(), env).with_variables(
            LADDER_STATE_DIR=Path(folder, "state"), LADDER_SCRATCH_DIR=Path(folder, "scratch")
        )
        if clone.git("status", "--porcelain"):
            sys.exit(f"{clone.root} has changes, which would be lost. Commit or remove them.")
        start = clone.git("branch", "--show-current") or clone.git("rev-parse", "HEAD")
        try:
            yield clone
        finally:
            stop_gates(clone.env)
            clone.git("checkout", "--quiet", "--force", start)
            clone.git("clean", "--quiet", "--force", "-d")


def cpu_so_far() -> float:
    """The seconds that all of this process's descendants have used, ended or not."""
    total = os.times().children_user + os.times().children_system
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total
