"""Choosing the tests that a selection names."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence


def chosen(tests: Collection[str], selection: Collection[str]) -> set[str]:
    """The named tests, and all of a named file or folder.

    If a named case is not there, its id may change from run to run: its whole function is taken.
    """
    functions = {function_of(name) for name in set(selection).difference(tests)}
    prefixes = tuple(name + end for name in functions for end in ("::", "/"))
    return {
        test
        for test in tests
        if test in selection or function_of(test) in functions or test.startswith(prefixes)
    }


def place_in(order: Sequence[str]) -> Callable[[str], int]:
    """A key to sort tests by. `order` has tests, functions and files."""
    places = {name: at for at, name in reversed(list(enumerate(order)))}

    def place(test: str) -> int:
        names = (test, function_of(test), test.partition("::")[0])
        return min(places.get(name, len(order)) for name in names)

    return place


def function_of(test: str) -> str:
    file, separator, name = test.partition("::")
    return file + separator + re.split(r"[\[@]", name)[0]
