"""Which files import which, by their text and by a trace. It errs towards more importers."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from ladder_core.model.coverage import ANYONE
from ladder_core.paths import is_test

# These two begin with plain text, which is found ten times as fast as a word's edge.
_FROM = re.compile(
    rb"from(?<!\wfrom)[ \t]+(\.*)([\w.]*)[ \t]+import\b(\s*\([^)]*\)|(?:\\\r?\n|.)*)"
)
_IMPORT = re.compile(rb"\n[ \t]*import[ \t]+((?:\\\r?\n|.)*)")
# Plugins, settings and `mock.patch` name their modules in strings.
_QUOTED = re.compile(rb"""["']([A-Za-z_]\w*(?:\.\w+)+)[:"']""")
_NAME = re.compile(rb"[\w.]+")
# No trace sees these reach a module that is loaded already.
_LOOKED_UP = re.compile(
    rb"""(?:\b__import__\(|\bmodules(?:\[|\.get\())\s*(?:["'](\w+)["']|(\w+))"""
)
_ANY_MODULE = "*"
_LOADED_BY_PYTEST = re.compile(r"(^|/)(conftest|__init__)\.py$")

Importers = Mapping[str, Collection[str]]


def importers_of(
    sources: Mapping[str, bytes], loads: Mapping[str, Collection[str]], collected: Collection[str]
) -> Importers:
    """Every module, and the files that load it. `loads` are those that a trace saw."""
    importers: dict[str, set[str]] = {path: set() for path in sources}
    for path, loaders in loads.items():
        # pytest loads these itself, for the tests in them or below them.
        folder = posixpath.dirname(path)
        above = _LOADED_BY_PYTEST.search(path) and any(f.startswith(folder) for f in collected)
        own = {ANYONE, path} if above or path in collected else {path}
        importers.setdefault(path, set()).update(set(loaders) - own)
        for link in set(loaders) - {ANYONE}:
            importers.setdefault(link, set())
    modules: dict[str, list[str]] = defaultdict(list)
    for path in importers:
        parts = path.removesuffix(".py").removesuffix("/__init__").split("/")
        for start in range(len(parts)):  # Any folder may be on the import path.
            modules[".".join(parts[start:])].append(path)
    modules[_ANY_MODULE] = [path for path in importers if not is_test(path)]
    for path, source in sources.items():
        for name in _modules_named(path, source):
            while name:  # Importing a module imports its packages.
                for imported in modules.get(name, ()):
                    importers[imported].add(path)
                name = name.rpartition(".")[0]
    return importers


def dependants(importers: Importers, path: str) -> set[str]:
    """The file, and all that load it. A conftest or package is loaded for the files below it."""
    found, waiting = set(), [path]
    while waiting:
        if (file := waiting.pop()) not in found:
            found.add(file)
            waiting += importers.get(file, ())
            folder, name = posixpath.split(file)
            if name in ("conftest.py", "__init__.py"):
                waiting += (
                    importer
                    for importer in importers
                    if not folder or importer.startswith(folder + "/")
                )
    return found


def module_name(path: str) -> str:
    """Without the packages above it."""
    return posixpath.basename(path.removesuffix("/__init__.py")).removesuffix(".py")


@lru_cache(maxsize=2000)  # From one seed or edit to the next, all files but one are the same.
def _modules_named(path: str, source: bytes) -> frozenset[str]:
    return frozenset(_named(path, source))


def _named(path: str, source: bytes) -> Iterator[str]:
    for dots, module, names in _FROM.findall(source):
        package = path.split("/")[: -len(dots)] if dots else []
        parent = [*package, *filter(None, [os.fsdecode(module)])]
        yield ".".join(parent)
        yield from (".".join([*parent, os.fsdecode(name)]) for name in _NAME.findall(names))
    may_look_up = b"__import__" in source or b"modules" in source
    for literal, variable in _LOOKED_UP.findall(source) if may_look_up else ():
        if variable != b"__name__":
            yield os.fsdecode(literal) or _ANY_MODULE
    for names in (*_IMPORT.findall(b"\n" + source), *_QUOTED.findall(source)):
        yield from map(os.fsdecode, _NAME.findall(names))
