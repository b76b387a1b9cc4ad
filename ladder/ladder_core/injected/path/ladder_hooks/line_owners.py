"""Telling which test executed each line, and which lines many tests may rest on."""

from __future__ import annotations

import functools
import importlib
import os
import socket
import subprocess
import threading
from time import perf_counter
from types import FrameType
from typing import Any

from .file_uses import ANYONE, FileUses, Use
from .places import Places
from .tracer import Routine, Tracer
from .variables import watch_variables


class Coverer:
    """`served`: the check has services, which may run the project's code for a test."""

    def __init__(self, places: Places, by_line: bool, served: bool) -> None:
        self._tests: list[dict[str, Any]] = []
        self._test: dict[str, Any] | None = None
        self._began = 0.0
        self._blocks: dict[tuple[Routine, frozenset[int]], list[int]] = {}
        self._shared: dict[tuple[str, str], set[int]] = {}
        self._collecting: dict[str, float] = {}
        self._sharers: list[tuple[str, list[Use]]] = []  # The innermost is last.
        self._started_for_all: set[str] = set()
        self._files = FileUses(places, self._credit)
        self._variables = watch_variables(places)
        self._tracer = Tracer(places, self, by_line)
        self._watch_starts()
        if served:
            self._watch(socket.socket, "connect", "spawns")

    def keep_tracing(self) -> None:
        self._tracer.start()

    def make_room(self) -> None:
        self._tracer.make_room()

    def collected(self, file: str, seconds: float) -> None:
        self._collecting[file] = round(self._collecting.get(file, 0) + seconds, 5)

    def cannot_see_all(self) -> None:
        """Any change may then affect any test, as when a process is started for them all."""
        self._started_for_all.add("spawns")

    def begin(self, test: str) -> None:
        self._settle()
        self._test = {"id": test, "reach": 0, "spawns": False, "threads": False}
        self._began = perf_counter()
        self._tracer.see_other_threads()

    def uses_a_wide_fixture(self) -> None:
        if self._test is not None:
            self._test["shares"] = True

    def end(self) -> None:
        self._settle()
        if self._test is not None:
            self._test["spawns"] |= not self._tracer.is_on
            self._tests.append({**self._test, "seconds": round(perf_counter() - self._began, 5)})
        self._test = None

    def share(self, sharer: str) -> None:
        """A module begins work that may serve many tests: an import, a cache, a wide fixture."""
        self._book()
        self._sharers.append((sharer, []))

    def end_sharing(self, kept: bool = True) -> None:
        """Unless something was `kept`, the work was only for whoever asked for it."""
        self._book()
        sharer, uses = self._sharers.pop() if self._sharers else (ANYONE, [])
        for use in uses:
            if kept:
                use(sharer)
            else:
                self._credit(use)

    def loaded(self, file: str, frame: FrameType | None) -> None:
        self._files.loaded(file, frame)

    def stop(self) -> dict[str, Any]:
        self.end()
        self._tracer.stop()
        self._files.stop()
        self._book()
        return {
            "tests": self._tests,
            "blocks": [
                (routine.path, routine.code.co_name, routine.span, sorted(lines), tests)
                for (routine, lines), tests in self._blocks.items()
            ],
            "shared": [(*key, sorted(lines)) for key, lines in self._shared.items()],
            "writers": [(each.path, each.code.co_name) for each in self._tracer.writers()],
            "variables": sorted(self._variables),
            "collecting": self._collecting,
            "shared_spawns": "spawns" in self._started_for_all,
            "reads": {path: sorted(users) for path, users in self._files.reads.items()},
            "loads": {path: sorted(users) for path, users in self._files.loads.items()},
        }

    def _settle(self) -> None:
        self._book()
        while self._sharers:  # A test switched tracing off in the middle of such work.
            self.end_sharing()

    def _credit(self, use: Use) -> None:
        """Give it the test, or else the module, that the work is for, once that is known."""
        if self._sharers:
            self._sharers[-1][1].append(use)
        else:
            use(ANYONE if self._test is None else self._test["id"])

    def _book(self) -> None:
        for routine, lines in self._tracer.take():
            if self._test is None or self._sharers:
                self._credit(functools.partial(self._ran_for, routine.path, lines))
            if self._test is not None:
                self._test["reach"] += len(lines)
                tests = self._blocks.setdefault((routine, lines), [])
                if tests[-1:] != [len(self._tests)]:
                    tests.append(len(self._tests))

    def _ran_for(self, path: str, lines: frozenset[int], user: str) -> None:
        if "::" not in user:
            self._shared.setdefault((path, user), set()).update(lines)

    def _note(self, what: str) -> None:
        self._credit(lambda user: None if "::" in user else self._started_for_all.add(what))
        if self._test is not None:
            self._test[what] = True

    def _watch_starts(self) -> None:
        os.register_at_fork(before=functools.partial(self._note, "spawns"))
        self._watch(threading.Thread, "start", "threads")
        self._watch(subprocess.Popen, "_execute_child", "spawns")
        self._watch(importlib.import_module("_posixsubprocess"), "fork_exec", "spawns")
        for name in ("system", "posix_spawn", "posix_spawnp"):
            if hasattr(os, name):
                self._watch(os, name, "spawns")

    def _watch(self, owner: Any, name: str, what: str) -> None:
        original = getattr(owner, name)

        @functools.wraps(original)
        def watched(*args: Any, **keywords: Any) -> Any:
            self._note(what)
            return original(*args, **keywords)

        setattr(owner, name, watched)
