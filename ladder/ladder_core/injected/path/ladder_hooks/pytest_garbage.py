"""Sparing pytest the searches for garbage that find next to none. PYTEST_DONT_REWRITE

Each full search visits every collected test. Only the moment at which Python chooses to search is
changed: `gc.collect()` works as ever, and every finalizer still runs.
"""

from __future__ import annotations

import atexit
import gc
from collections.abc import Generator
from typing import Any

import pytest

_NEVER = 2**30


class Thrift:
    def __init__(self) -> None:
        # Python searches before it unloads the modules and again after. The second finds it all.
        atexit.register(gc.disable)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_collection(self) -> Generator[None, Any, None]:
        """What collection makes is made to last, so only young objects are searched meanwhile."""
        young, middle, full = gc.get_threshold()
        gc.set_threshold(young, middle, _NEVER)
        yield
        young, middle, now = gc.get_threshold()
        if now == _NEVER:  # Otherwise the project has made its own choice.
            gc.set_threshold(young, middle, full)
