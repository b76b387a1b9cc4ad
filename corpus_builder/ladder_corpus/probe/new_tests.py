"""The tests that a change adds or edits, and which of them are meant to fail without it."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from ladder_core.git.trees import Change, read_file, with_files
from ladder_corpus.fixes.inline_tests import may_hold_tests, with_tests_of
from ladder_corpus.languages.language import Definition
from ladder_corpus.languages.registry import language_of
from ladder_corpus.target import Target

# By such a name or comment, a test says that it guards what worked before.
_GUARD = re.compile(
    r"(?<![a-z])(still|unchanged|unaffected|untouched|existing|keeps?|kept|preserv|remain|continue"
    r"|backward|compat|legacy|as.before|already|control|baseline|sanity|guard|by.default)",
    re.IGNORECASE,
)
_REGRESSION = re.compile(r"regression.(test|for)|reproduc", re.IGNORECASE)
_COMMON = frozenset({"test", "self", "none", "true", "false", "return", "with", "from", "for"})


@dataclass(frozen=True)
class TouchedTest:
    path: str
    definition: Definition
    is_new: bool

    def cases(self, tests: Iterable[str]) -> list[str]:
        """The ids that it runs under."""
        name = re.escape(self.definition.name)
        own = re.compile(rf"{re.escape(self.path)}::(.*(::| > ))?{name}([\[/@].*)?", re.DOTALL)
        return [test for test in tests if own.fullmatch(test)]

    @property
    def is_guard(self) -> bool:
        return _GUARD.search(self._description) is not None

    @property
    def claims_a_bug(self) -> bool:
        return _REGRESSION.search(self._description) is not None

    @property
    def _description(self) -> str:
        docstring = re.search(r':\n +"""(.*?)"""', self.definition.text, re.DOTALL)
        return f"{_spaced(self.definition.name)} {docstring[1] if docstring else ''}"

    def likeness(self, words: Iterable[str]) -> int:
        """How many of the words in these names its own name has."""
        return len(_stems([self.definition.short_name]) & _stems(words))


@dataclass(frozen=True)
class TouchedTests:
    tests: tuple[TouchedTest, ...]
    files: tuple[str, ...]  # Every file of tests that the change touches.

    def functions(self, suffixes: tuple[str, ...]) -> list[str]:
        """Those in files of one language, as a runner is asked for them."""
        tests = (test for test in self.tests if test.path.endswith(suffixes))
        return [f"{test.path}::{test.definition.name}" for test in tests]

    def ids(self, tests: Collection[str]) -> list[str]:
        near = [test for test in tests if test.startswith(self.files)]
        return list(dict.fromkeys(case for test in self.tests for case in test.cases(near)))


def touched_tests(target: Target, base: str, changes: Sequence[Change]) -> TouchedTests:
    tests, files = [], []
    for change in changes:
        path = change.new or ""
        if path not in target.files or not (target.is_test(path) or may_hold_tests(path)):
            continue
        outline = language_of(path).outline
        before = outline((change.old and read_file(target.repository, base, change.old)) or b"")
        texts = {part.name: part.text for part in before}
        touched = [
            TouchedTest(path, part, part.name not in texts)
            for part in outline(target.read(path))
            if part.is_test and texts.get(part.name) != part.text
        ]
        tests += touched
        files += [path] if touched or target.is_test(path) else []
    return TouchedTests(tuple(tests), tuple(files))


def tests_on_base(target: Target, base: str, changes: Sequence[Change]) -> str:
    """The tree that has the change's tests, and all else as on the base."""
    files: dict[str, bytes | None] = {}
    for path in (path for change in changes for path in change.paths if not target.is_test(path)):
        files[path] = old = read_file(target.repository, base, path)
        if old is not None and path in target.files:
            files[path] = with_tests_of(path, target.read(path), old)
    return with_files(target.repository, target.commit, files)


def _spaced(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)


def _stems(names: Iterable[str]) -> set[str]:
    words = re.findall("[a-z]{3,}", " ".join(map(_spaced, names)).lower())
    return {word.removesuffix("s") for word in words if word not in _COMMON}
