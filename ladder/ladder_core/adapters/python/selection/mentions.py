"""Finding, by its text, the code that an edit can affect although that code has not changed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ladder_core.adapters.python.selection.edits import Edit, word
from ladder_core.adapters.python.selection.imports import module_name
from ladder_core.adapters.python.selection.sources import Sources
from ladder_core.model.coverage import Coverage
from ladder_core.model.selection import file_of, function_of
from ladder_core.paths import is_test

_INSPECTS = re.compile(
    rb"__(doc|all|annotations|dict)__|\b(dir|vars|help|signature)\("
    rb"|\bget(doc|members|source|_type_hints|_annotations)"
)
_RUNS_DOCTESTS = re.compile(rb"\bdoctest")
_LOOKS_UP_BY_NAME = re.compile(rb"""\b(get|has)attr\([\w.]+,(?! ?["']\w+["'][,)])""")
_MAY_HOLD_CODE = re.compile(r"\.(html?|xml|j2|jinja2?|mako|tm?pl|template|txt|md|rst)$")


@dataclass(frozen=True)
class Mention:
    """The code in `paths` that holds `pattern` counts as changed."""

    pattern: re.Pattern[bytes]
    paths: Sequence[str]
    is_of_a_value: bool = False  # Importing a constant does not read it.


def mentions(sources: Sources, coverage: Coverage, path: str, edit: Edit) -> Iterator[Mention]:
    if edit.names_here or edit.methods:
        yield Mention(_LOOKS_UP_BY_NAME, [path])
    if edit.names_here:
        yield Mention(word(*edit.names_here), [path])
    if edit.names_anywhere:
        yield Mention(word(*edit.names_anywhere), [*sources.now])
    if edit.constants:
        yield from _of_constants(sources, path, edit)
    if edit.described or edit.functions:
        yield from _of_descriptions(sources, coverage, path, edit)


def is_used_unnamed(sources: Sources, edit: Edit) -> bool:
    """A framework may look for a method that no code calls. An inherited test has other names."""
    for name in edit.methods:
        called = re.compile(rb"\.%s\b" % re.escape(name.encode()))
        if not any(map(called.search, sources.now.values())):
            return True
    if not (classes := {name.partition("::")[0] for name in edit.cases}):
        return False
    uses = rb"\bclass \w+\([^)]*%s|%s as |= (\w+\.)*%s$" % ((word(*classes).pattern,) * 3)
    return any(map(re.compile(uses, re.MULTILINE).search, sources.now.values()))


def templates_naming(sources: Sources, coverage: Coverage, edit: Edit) -> list[str]:
    """Those that were read, and name one of its constants. A README that is run counts as one."""
    files = sources.read(filter(_MAY_HOLD_CODE.search, coverage.reads or ()))
    return [file for file, text in files.items() if word(*edit.constants).search(text)]


def files_of_doctests(sources: Sources, coverage: Coverage) -> set[str]:
    """Those that the runner ran. Any that is not Python is taken for one."""

    def is_a_function(test: str) -> bool:
        """A doctest is named after its module, or by a dotted path from there."""
        file, name = file_of(test), function_of(test).rpartition("::")[2]
        return file in sources.now and name.isidentifier() and name != module_name(file)

    files = {file for file in coverage.collecting if b">>>" in sources.now.get(file, b">>>")}
    tests = (test.id for test in coverage.tests if file_of(test.id) in files)
    return {file_of(test) for test in tests if not is_a_function(test)}


def runners_of_doctests(sources: Sources) -> Mention:
    return Mention(_RUNS_DOCTESTS, [*filter(is_test, sources.now)])


def _of_constants(sources: Sources, path: str, edit: Edit) -> Iterator[Mention]:
    now, constants = sources.now, word(*edit.constants)
    yield Mention(constants, [*now], is_of_a_value=True)
    # Code that has a module itself can read a constant of it without naming it.
    owners = [file for file, text in now.items() if b"import *" in text or constants.search(text)]
    names = word(*map(module_name, (path, *owners))).pattern
    imports = re.compile(rb"import(?:[ \t]+[^\n(]*|[ \t]*\([^)]*|_module\(.*)%s" % names)
    holders = [file for file, text in now.items() if imports.search(text)]
    for pattern in (_LOOKS_UP_BY_NAME, _INSPECTS):
        yield Mention(pattern, holders, is_of_a_value=True)


def _of_descriptions(
    sources: Sources, coverage: Coverage, path: str, edit: Edit
) -> Iterator[Mention]:
    """Annotations, docstrings and signatures matter to code that inspects what has them."""
    old, new = sources.outlines(path)
    if old is None or new is None:
        return
    signed = {
        name
        for name in edit.functions
        if name not in old.functions.keys() & new.functions.keys()
        or old.functions[name].notes != new.functions[name].notes
    }
    tests_here = {name for name in edit.cases if name.rpartition("::")[2].startswith("test")}
    if not (described := (edit.described | signed) - tests_here):
        return
    tests = [*filter(is_test, sources.now)]
    yield Mention(_INSPECTS, tests)
    if path not in coverage.collecting:  # Otherwise its doctests are selected already.
        yield runners_of_doctests(sources)
    known = described & {*old.functions, *(name.removesuffix("::") for name in old.docstrings)}
    names = {name.removesuffix("::__init__").rpartition("::")[2] for name in known} - {""}
    if names := {name for name in names if not name.startswith("__")}:
        yield Mention(word(*names), tests)
    if functions := names & old.functions.keys():  # Handed to something, and not called.
        handed = re.compile(rb"[(,=\[] ?(\w+\.)*%s[,)\]]" % word(*functions).pattern)
        yield Mention(handed, [*sources.now])
