"""Telling that a function leaves something behind for later tests.

Those tests rest on what made it, and do not run that themselves.
"""

from __future__ import annotations

import re
import sys
from functools import cache
from inspect import getattr_static
from io import open_code
from operator import is_
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

_DOTTED = rb"\w+(?:\.\w+)*"
_MUTATORS = rb"append|extend|insert|add|update|setdefault|pop|popitem|discard|clear|chdir"
_REBINDS = re.compile(
    rb"^\s*(?:global\s+([\w, ]+)|del\s+(\w+\.%(dotted)s)$|(\w+\.%(dotted)s)\s*=(?!=))"
    % {b"dotted": _DOTTED},
    re.MULTILINE,
)
_MUTATES = re.compile(
    rb"^\s*(?:del\s+(%(dotted)s)\[|(%(dotted)s)\[.*\][\w.]*\s*[-+|]?=(?!=))"
    rb"|^\s*(\w+\.%(dotted)s)\s*[-+|]="
    rb"|(?<![\w.])(?:(%(dotted)s)(?:\[.*?\])*\.(?:%(mutators)s)\(|setattr\((%(dotted)s))"
    % {b"dotted": _DOTTED, b"mutators": _MUTATORS},
    re.MULTILINE,
)
_OWN_CLASS = re.compile(rb"\btype\(self\)|\bself\.__class__")
_CACHES = re.compile(rb"^\s*(@[\w.]*(cache|memo)|nonlocal\s|def .*= ?(\{\}|\[\])[,)])", re.M)
_STORES_IN = re.compile(rb"(?<![\w.])(\w+)(?:\[.*\] = |\.setdefault\()")
_FILLS = re.compile(rb"\bself\.(\w+)(?:\[.*\] = | = .*\(|\.setdefault\()")
_IF_EMPTY = (
    rb"\bself\.%(name)s(?: is (?:not )?None|\.get\()|\b(?:if not|if .* in) self\.%(name)s:"
    rb"|attr\(self, .%(name)s\b|except \(?(?:Key|Attribute)Error"
)
_GIVEN_TO_A_CACHE = re.compile(rb"(?:cache|memo)\w*(?:\([^()]*\))?\((\w+)[,)]")
_IS_FUNCTION = 0x2  # CO_NEWLOCALS
_MOST_ITEMS = 1000


class Effects(NamedTuple):
    caches: bool = False
    # Dotted names outside the function, and whether it changes each one's value in place.
    targets: tuple[tuple[str, bool], ...] = ()


def has_wide_fixture(test_case: type) -> bool:
    """Whether the tests of this class of unittest's share a set-up or a tear-down."""
    steps = (getattr(test_case, name, None) for name in ("setUpClass", "tearDownClass"))
    files = (getattr(getattr(step, "__code__", None), "co_filename", "") for step in steps)
    has_own = not all(file.endswith("/unittest/case.py") for file in files)
    return has_own or hasattr(sys.modules.get(test_case.__module__), "setUpModule")


def written_names(text: bytes) -> set[str]:
    """Names through which the code changes something. It takes more to know which are local."""
    return {target.partition(".")[0] for target, _ in _targets(text)}


def effects_of(code: CodeType, last_line: int) -> Effects:
    if not code.co_flags & _IS_FUNCTION or code.co_name.startswith("<"):
        return Effects()
    lines, cached = _source(code.co_filename)
    text = b"".join(lines[code.co_firstlineno - 1 : last_line])
    outside = {"cls", *set(code.co_names).difference(code.co_varnames, code.co_cellvars)}
    targets = (each for each in _targets(text) if each[0].partition(".")[0] in outside)
    in_closure = any(name.decode() in code.co_freevars for name in _STORES_IN.findall(text))
    fills = () if code.co_name == "__init__" else _FILLS.findall(text)
    lazy = any(re.search(_IF_EMPTY % {b"name": name}, text) for name in fills)
    caches = in_closure or lazy or code.co_name.encode() in cached or _CACHES.search(text)
    return Effects(bool(caches), tuple(targets))


def state_of(targets: tuple[tuple[str, bool], ...], frame: FrameType) -> list[object]:
    """The objects that they are and hold, found without running any code of the project's.

    For what cannot be looked into there is a new object, so that it always seems to have changed.
    """
    found: list[object] = []
    for target, in_place in targets:
        root, *attributes = target.split(".")
        value: Any = frame.f_locals.get(root) if root == "cls" else frame.f_globals.get(root)
        for name in attributes:
            value = _attribute(value, name, in_place)
        found.append(value)
        if root == "cls" and "cls" not in frame.f_code.co_varnames:
            found.append(object())
        elif in_place and type(value) in (list, set, dict) and len(value) <= _MOST_ITEMS:
            held = [*value, *value.values()] if type(value) is dict else [*value]
            found += (object() if type(each) in (list, set, dict) else each for each in held)
        elif in_place:
            found.append(object())
    return found


def _attribute(holder: object, name: str, in_place: bool) -> object:
    value = getattr_static(holder, name, None)
    if issubclass(type(holder), (type, ModuleType)):
        return value
    if in_place:
        return object()
    # A property, a slot or a `__setattr__` may keep it anywhere.
    is_plain = getattr_static(type(holder), "__setattr__") is object.__setattr__
    is_plain = is_plain and holder is not None and type(holder) is not object  # Or was not seen.
    return value if is_plain and getattr_static(type(value), "__set__", None) is None else object()


def is_same(before: list[object], after: list[object]) -> bool:
    return len(before) == len(after) and all(map(is_, before, after))


def _targets(text: bytes) -> set[tuple[str, bool]]:
    text = _OWN_CLASS.sub(b"cls", text)
    return {
        (name.strip(), pattern is _MUTATES)
        for pattern in (_REBINDS, _MUTATES)
        for groups in pattern.findall(text)
        for name in b"".join(groups).decode().split(",")
    }


@cache
def _source(file: str) -> tuple[list[bytes], set[bytes]]:
    try:
        with open_code(file) as stream:
            source = stream.read()
    except OSError:
        return [], set()
    return source.splitlines(keepends=True), set(_GIVEN_TO_A_CACHE.findall(source))
