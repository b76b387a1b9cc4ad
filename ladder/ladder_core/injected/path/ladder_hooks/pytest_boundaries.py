"""Telling the tracer where pytest's tests and wide fixtures begin and end. PYTEST_DONT_REWRITE"""

from __future__ import annotations

from collections.abc import Callable, Generator
from time import perf_counter
from typing import Any

import pytest

from .file_uses import ANYONE
from .lasting_state import has_wide_fixture
from .line_owners import Coverer
from .places import Places


class Boundaries:
    def __init__(self, coverer: Coverer, places: Places, name: Callable[[str], str]) -> None:
        self._coverer, self._places, self._name = coverer, places, name

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: Any) -> Generator[None, Any, None]:
        if not collector.getparent(pytest.File) or isinstance(collector, pytest.Package):
            yield
            return
        began, file = perf_counter(), self._name(collector.nodeid).partition("::")[0]
        self._coverer.share(file)
        yield
        self._coverer.end_sharing()
        self._coverer.collected(file, perf_counter() - began)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: Any) -> Generator[None, Any, None]:
        self._coverer.begin(self._name(item.nodeid))
        fixtures = getattr(getattr(item, "_fixtureinfo", None), "name2fixturedefs", {})
        used = (found[-1] for found in fixtures.values() if found)
        wide = [each.argname for each in used if each.scope in ("class", "module")]
        # pytest gives every TestCase a fixture for `setUpClass`, whether or not it has one.
        if any("unittest_setUpClass" not in name or has_wide_fixture(item.cls) for name in wide):
            self._coverer.uses_a_wide_fixture()
        yield
        self._coverer.end()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Generator[None, Any, None]:
        wide = fixturedef.scope != "function"
        if wide:
            code = getattr(fixturedef.func, "__code__", None)
            self._coverer.share((code and self._places.inside(code.co_filename)) or ANYONE)
        yield
        if wide:
            self._coverer.end_sharing()
