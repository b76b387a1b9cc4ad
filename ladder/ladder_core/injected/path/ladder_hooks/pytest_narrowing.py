"""Running a few tests soon: only their files are loaded. PYTEST_DONT_REWRITE"""

from __future__ import annotations

import gc
import inspect
import os
from collections.abc import Callable, Generator
from time import monotonic
from typing import Any

import pytest
from _pytest.runner import runtestprotocol

from .recorder import Recorder
from .selection import function_of, place_in

Wrapper = Generator[None, Any, None]

_WHOLE_FILE = ""


class Narrower:
    def __init__(self, recorder: Recorder, watcher: Any, asked: dict[str, Any]) -> None:
        self._recorder, self._watcher = recorder, watcher
        self._name: Callable[[str], str] = watcher.id
        self._files: list[str] = asked["files"]
        self._left_out = frozenset(asked["left_out"])
        self._without = frozenset(asked["without"])
        self._seconds: float | None = asked["first"]
        self._order: list[str] = [] if self._seconds is None else asked["tests"]
        self._named: dict[str, set[str]] = {}  # By file, the functions and classes asked for.
        for test in asked["tests"]:
            file, *names = function_of(test).split("::")
            self._named.setdefault(file, set()).add(names[-1] if names else _WHOLE_FILE)
        self._loaded = set()
        for path in set(self._files) - self._left_out:
            while path:
                self._loaded.add(path)
                path = os.path.dirname(path)
        self._places: list[object] = []  # Where the running test has failed.

    if hasattr(pytest, "version_tuple"):  # Before pytest 7 the argument has another name.

        def pytest_ignore_collect(self, collection_path: Any) -> bool | None:
            path = self._recorder.places.inside(str(collection_path))
            is_asked = path in self._loaded if self._files else path not in self._without
            wanted = path is None or is_asked or path.endswith("__init__.py")
            return None if wanted else True

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, collector: Any, name: str, obj: object) -> list[Any] | None:
        """Making the cases of a function that is not asked for can take longer than the run."""
        file, *classes = self._name(collector.nodeid).split("::")
        wanted = not self._named.get(file, {name}).isdisjoint((name, _WHOLE_FILE, *classes))
        return None if wanted or not (name.startswith("test") and inspect.isfunction(obj)) else []

    def pytest_collection_finish(self) -> None:
        # What is loaded by now stays. Searching it for garbage is much of a short run.
        gc.freeze()

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> Wrapper:
        yield
        kept = (item for item in items if self._is_wanted(self._name(item.nodeid)))
        place = place_in(self._order)
        items[:] = sorted(kept, key=lambda item: place(self._name(item.nodeid)))

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self) -> Wrapper:
        outcome = yield
        if not outcome.excinfo and (fault := getattr(outcome.get_result(), "ladder_fault", None)):
            self._places.append((fault["file"], fault["line"]))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: Any) -> bool | None:
        """The first stage has a loop of its own: it keeps to its time, and repeats a failure."""
        if self._seconds is None or session.config.option.collectonly:
            return None
        deadline, items = monotonic() + self._seconds, session.items
        for item, following in zip(items, [*items[1:], None]):
            if session.shouldfail or session.shouldstop:
                break
            last = monotonic() > deadline
            self._places.clear()
            item.config.hook.pytest_runtest_protocol(
                item=item, nextitem=None if last else following
            )
            if session.shouldfail and self._places:
                self._repeat(item)
            elif last:
                self._watcher.expect([])
                break
        return True

    def _is_wanted(self, test: str) -> bool:
        return test not in self._left_out and test.partition("::")[0] not in self._without

    def _repeat(self, item: Any) -> None:
        first, self._places = self._places[0], []
        runtestprotocol(item, log=False, nextitem=None)
        # A failure in another place may only mean that the test cannot run twice in one process.
        if first in self._places or not self._places:
            self._recorder.emit("repeated", failed=bool(self._places))
