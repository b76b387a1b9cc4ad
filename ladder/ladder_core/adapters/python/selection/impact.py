"""The tests that may end otherwise on a tree than they did in a trace. Doubt selects."""

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ladder_core.adapters.changed_files import is_prose
from ladder_core.adapters.python.selection.edits import (
    Edit,
    differs_only_for_linters,
    edit_between,
    word,
)
from ladder_core.adapters.python.selection.imports import (
    Importers,
    dependants,
    importers_of,
    module_name,
)
from ladder_core.adapters.python.selection.mentions import (
    Mention,
    files_of_doctests,
    is_used_unnamed,
    mentions,
    runners_of_doctests,
    templates_naming,
)
from ladder_core.adapters.python.selection.outlines import ModuleOutline, outline
from ladder_core.adapters.python.selection.ranking import rank_tests
from ladder_core.adapters.python.selection.sources import Sources
from ladder_core.model.coverage import ANYONE, Coverage
from ladder_core.model.selection import file_of
from ladder_core.paths import is_test

_TEST_MODULE = re.compile(r"(^|/)test_[^/]*\.py$|_test\.py$")
# pytest and the installers read these before any trace begins.
_SETTINGS = re.compile(r"(^|/)(\.?pytest\.\w+|pyproject\.toml|tox\.ini|setup\.cfg|\.env\b.*)$")
_FOR_OTHER_TOOLS = re.compile(r"^(\.github|docs?)/|^\.(pre-commit-config|readthedocs)\.ya?ml$")
_FOR_CHECKING_AND_PACKAGING = re.compile(
    r"\.pyi$|^(\.bumpversion\.\w+|\.editorconfig|\.flake8|\.?mypy\.ini|\.?ruff\.toml"
    r"|CITATION\.cff|mkdocs\.ya?ml|VERSION)$"
)
_HOLDS_SETTINGS = re.compile(r"settings|conf", re.IGNORECASE)
_READS_SOURCE = re.compile(rb"\bgetsource")
_RUNS_MYPY = re.compile(rb"(import|from) mypy")  # With its cache, it need not open what it checks.
_MOST_FILES = 200


@dataclass
class Impact:
    """Made once for a patch. `likeliest` is cheap; `selected` may read every module."""

    sources: Sources
    coverage: Coverage
    unsure: bool = False
    edits: dict[str, Edit] = field(default_factory=dict)
    data: list[str] = field(default_factory=list)  # Other changed files, which a test may read.
    edited_tests: list[str] = field(default_factory=list)
    lines: dict[str, set[int]] = field(default_factory=dict)  # Changed, numbered as traced.
    tests: set[str] = field(default_factory=set)  # They ran or read what has changed.
    modules: set[str] = field(default_factory=set)  # Whatever loads one of these is affected.
    leaves_state: bool = False  # For later tests. It is known once `selected` is.

    @property
    def idle(self) -> bool:
        affected = self.unsure or self.edits or self.tests or self.modules or self.edited_tests
        return not affected and self.selected == set()

    @cached_property
    def ranked(self) -> tuple[str, ...]:
        return rank_tests(self.coverage, self.lines)

    def likeliest(self) -> tuple[str, ...]:
        """Tests, functions or files, likeliest failure first."""
        near = dict.fromkeys((*filter(self.tests.__contains__, self.ranked), *sorted(self.tests)))
        if not self.modules:
            return (*self.edited_tests, *(near or self.ranked[:1]))
        if self.ranked:
            return (*self.edited_tests, *self.ranked, *near)
        stems = {module_name(path).strip("_") for path in self.modules}
        files = self._loading(self.modules) or self._test_files(self._importers)
        by_name = sorted(files, key=lambda file: (not any(s in file for s in stems), file))
        return (*self.edited_tests, *near, *by_name)

    @cached_property
    def selected(self) -> set[str] | None:
        """Tests and files. None stands for everything."""
        if self.unsure or self.coverage.shared_spawns:
            return None
        for path, edit in self.edits.items():
            self._follow_names(path, edit)
            self._follow_state(path, edit)
            self._see_it_load(path)
        for path in self.data:  # Compiled code opens a file unseen, but is told its name.
            name = word(posixpath.basename(path))
            self._add_mention(Mention(name, [*self.sources.now]), at_import=False)
        if any(map(_FOR_CHECKING_AND_PACKAGING.search, self.data)):
            self._add_mention(Mention(_RUNS_MYPY, [*filter(is_test, self.sources.now)]))
        if self.edits:
            self._add_mention(Mention(_READS_SOURCE, [*filter(is_test, self.sources.now)]))
        if any(edit.constants for edit in self.edits.values()) or not all(
            map(is_test, self.modules)
        ):
            # A doctest can show what a module holds, with no call and no import that is seen.
            self.tests.update(files_of_doctests(self.sources, self.coverage))
            self._add_mention(runners_of_doctests(self.sources))
        files = self._loading(self.modules)
        if files is None or (files and files >= self._test_files(self._importers)):
            return None
        ran_there = rank_tests(self.coverage, dict.fromkeys(self.modules, ()))
        tests = {*self.tests, *ran_there, *self._spawning}
        tests.update(self.edited_tests)
        files |= {test for test in tests if test == file_of(test)}
        files |= self._untraced_files() if self.edits else set()
        files |= {
            file_of(test.id) for test in self.coverage.tests if test.shares and test.id in tests
        }
        return files | {test for test in tests if file_of(test) not in files}

    def add(self, path: str) -> None:
        """Take in one file that differs from the trace's."""
        before, after = self.sources.traced.get(path), self.sources.tree.get(path)
        reads, can_be_data = (
            self.coverage.reads or {},
            before and after and not self.coverage.wrapped,
        )
        self._add_readers_of([path] if before and after else [path, *_folders(path)])
        if any(entry and not entry.is_file for entry in (before, after)):
            self.unsure = True
        elif can_be_data and self._is_only_for_linters(path):
            self.data.append(path)
        elif _SETTINGS.search(path):
            self.unsure = True
        elif path.endswith(".py"):
            if not (before and after and self._is_unused(path)):
                self._add_module(path)
        elif path in self.coverage.collecting:  # A file of doctests.
            self.edited_tests.append(path)
        elif can_be_data and (path in reads or _FOR_CHECKING_AND_PACKAGING.search(path)):
            self.data.append(path)
        elif not (is_prose(path) or _FOR_OTHER_TOOLS.search(path)):
            self.unsure = True
        elif not before and any(not file.endswith(".py") for file in self.coverage.collecting):
            self.unsure = True  # It may be a new file of doctests.
        elif not (before and after):  # A test may only ask whether it is there.
            self.data.append(path)

    def _is_only_for_linters(self, path: str) -> bool:
        is_pyproject = posixpath.basename(path) == "pyproject.toml"
        return is_pyproject and differs_only_for_linters(*self.sources.contents(path))

    def _is_unused(self, path: str) -> bool:
        coverage = self.coverage
        seen = path in coverage.loads or path in coverage.collecting
        return coverage.reads is not None and not (seen or coverage.wrapped)

    def _add_module(self, path: str) -> None:
        old, new = self.sources.outlines(path)
        holds_tests = self._holds_tests(path) and path in self.sources.tree
        if old is None or new is None or path not in self.sources.tree:
            self.lines[path], self.unsure = set(), True
            self.modules.add(path)
            self.edited_tests += [path] if holds_tests else []
            return
        edit = self.edits[path] = edit_between(old, new, of_tests=holds_tests)
        self.lines[path] = self.sources.changed_lines(path)
        loaders = self.coverage.loads.get(path, ())
        is_for_a_framework = ANYONE in loaders or _HOLDS_SETTINGS.search(path)
        if edit.acts_at_import or (edit.may_be_settings and is_for_a_framework):
            self.modules.add(path)
        self._add_functions(path, old, {*edit.functions, *edit.cases})
        if edit.constants:  # Its readers elsewhere take longer to find.
            self._add_mention(Mention(word(*edit.constants), [path], is_of_a_value=True))
        if holds_tests:
            there = {*new.functions, *(owner.removesuffix("::") for owner in new.docstrings)}
            # A method that is gone may have hidden one that its class inherits.
            names = (name for name in sorted(edit.cases) if name in there or "::" in name)
            self.edited_tests += (f"{path}::{name}" for name in names)
            if not self._has_plain_ids(path, old, new, edit):
                self.edited_tests.append(path)

    def _has_plain_ids(self, path: str, old: ModuleOutline, new: ModuleOutline, edit: Edit) -> bool:
        """Whether the edited tests can be asked for by their names. A doctest cannot."""
        texts = [new.functions[name].text for name in edit.cases & new.functions.keys()]
        documented = new.source if edit.described else b"".join([edit.lines, *texts])
        if not is_test(path) or b">>>" in documented or path not in self.coverage.collecting:
            return False
        owners = {f"{name.rpartition('::')[0]}::" for name in edit.cases} & old.docstrings.keys()
        ids = [test.id for test in self.coverage.tests]
        return all(any(test.startswith(f"{path}::{owner}") for test in ids) for owner in owners)

    def _add_functions(self, path: str, traced: ModuleOutline, names: Iterable[str]) -> None:
        functions = [traced.functions[name] for name in names if name in traced.functions]
        bodies = {line for function in functions for line in function.body_lines}
        self.tests |= self.coverage.tests_at(path, bodies)
        self.modules |= self.coverage.sharers_at(path, bodies)

    def _follow_state(self, path: str, edit: Edit) -> None:
        """What one test leaves behind reaches later ones, which need not run the edited code."""
        outlines = filter(None, self.sources.outlines(path))
        own = {step.name for side in outlines for step in side.steps if step.kind != "import"}
        holders = [path if edit.writes <= {"cls", *own} else ANYONE] if edit.writes else []
        for file, writers in self.coverage.writers.items():
            names = [name for name in writers if not name.startswith("__")]
            if names and re.search(rb"@[\w.]*%s|%s\(" % ((word(*names).pattern,) * 2), edit.lines):
                holders.append(file)
        self.modules.update(holders)
        self.leaves_state |= bool(holders)

    def _follow_names(self, path: str, edit: Edit) -> None:
        if edit.constants:
            self._add_readers_of(templates_naming(self.sources, self.coverage, edit))
        if path in self.modules or path not in self.sources.traced:
            return
        if is_used_unnamed(self.sources, edit):
            self.modules.add(path)
        for mention in mentions(self.sources, self.coverage, path, edit):
            self._add_mention(mention)

    def _add_mention(self, mention: Mention, at_import: bool = True) -> None:
        """By the code as it was traced."""
        found = mention.pattern.search
        for path in mention.paths:
            source = self.sources.then(path)
            if not found(source) or (traced := outline(source)) is None:
                continue
            names = [name for name, each in traced.functions.items() if found(each.text)]
            self._add_functions(path, traced, names)
            text = traced.uses if mention.is_of_a_value else traced.at_import
            if (at_import or self._holds_tests(path)) and found(text):
                self.modules.add(path)

    def _add_readers_of(self, paths: Iterable[str]) -> None:
        reads = self.coverage.reads or {}
        for user in (user for path in paths for user in reads.get(path, ())):
            (self.tests if "::" in user else self.modules).add(user)

    def _see_it_load(self, path: str) -> None:
        """Any edit can stop a module from loading, so some test has to load it."""
        if self.modules & self.coverage.sharers_at(path, self.lines[path]):
            return
        if loading := rank_tests(self.coverage, {path: self.lines[path]}):
            self.tests.add(loading[0])
            return
        if path not in self.modules and (test := self._test_that_loads(path, {*self.edits})):
            self.tests.add(test)
            return
        importers, folder = self._importers.get(path, ()), posixpath.dirname(path)
        if path in self.sources.traced or any(file not in self.edits for file in importers):
            self.modules.add(path)
        elif importers:
            return  # It is new, and so are the lines that import it.
        elif self.coverage.wrapped or is_test(path) or folder in self._loaded_folders:
            self.modules.add(path)
        else:
            self.tests.add(path)  # The runner's own settings say whether it holds tests.

    def _test_that_loads(self, path: str, passed_over: set[str]) -> str | None:
        """One that ran code in the module, below it, or in a module whose loading loads it."""
        coverage, package = self.coverage, path.removesuffix("__init__.py")
        files = (file for file in coverage.packed if file.startswith(package))
        ran = (block.tests for file in files for block in coverage.blocks(file) if block.tests)
        if places := next(ran, ()):
            return min((coverage.tests[at] for at in places), key=lambda test: test.seconds).id
        passed_over.add(path)
        for loader in sorted({*coverage.loads.get(path, ())} - passed_over):
            traced = outline(self.sources.then(loader))
            steps = traced.steps if traced else ()
            imports = " ".join(step.code for step in steps if step.kind == "import")
            imports_it = word(module_name(path)).search(imports.encode())
            if imports_it and (test := self._test_that_loads(loader, passed_over)):
                return test
        return None

    @cached_property
    def _loaded_folders(self) -> set[str]:
        return {posixpath.dirname(path) for path in self.coverage.loads}

    @property
    def _spawning(self) -> list[str]:
        return [test.id for test in self.coverage.tests if test.spawns]

    @cached_property
    def _importers(self) -> Importers:
        return importers_of(self.sources.now, self.coverage.loads, self.coverage.collecting)

    def _holds_tests(self, path: str) -> bool:
        if path in self.coverage.collecting:
            return True
        # One that was there and was not collected is left out by the check's own settings.
        untraced = path not in self.sources.traced or not self.coverage.tests
        return untraced and _TEST_MODULE.search(path) is not None

    def _test_files(self, paths: Iterable[str]) -> set[str]:
        return set(filter(self._holds_tests, paths))

    def _untraced_files(self) -> set[str]:
        """None of their tests ran, perhaps for want of the very code that the patch adds."""
        ran = {file_of(test.id) for test in self.coverage.tests}
        return set(filter(is_test, self.coverage.collecting)) - ran

    def _loading(self, modules: Collection[str]) -> set[str] | None:
        """None if anything may load one of them, or if no test is seen to."""
        found: set[str] = set()
        for path in modules:
            loaders = dependants(self._importers, path)
            edited = path in self.edits or path not in self.sources.tree
            if ANYONE in loaders or (edited and not self._test_files(loaders)):
                return None
            found |= self._test_files(loaders)
        return found


def impact_of(sources: Sources, coverage: Coverage, touched: Sequence[str]) -> Impact:
    """With no trace, or one that did not watch files, it only says what to try first."""
    changed = sources.changed
    # A submodule can be touched in a way that its entry does not show.
    hidden = any(path in sources.tree and not sources.tree[path].is_file for path in touched)
    blind = coverage.reads is None and bool(changed)
    impact = Impact(sources, coverage, hidden or blind or len(changed) > _MOST_FILES)
    for path in changed[:_MOST_FILES]:
        impact.add(path)
    if not coverage.tests:
        impact.modules.update(impact.edits)
    return impact


def _folders(path: str) -> Iterator[str]:
    while path:
        path = posixpath.dirname(path)
        yield path or "."
