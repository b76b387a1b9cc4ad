"""Running the base's version of the tests that a patch edits, against the patch's code."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ladder_core.adapters.recognise import recognise
from ladder_core.adapters.registry import ADAPTERS
from ladder_core.git.trees import with_files, with_files_from
from ladder_core.judge.edited_tests import EditedTests, Lines, Rewrite, edited_tests
from ladder_core.judge.requests import RunRequest
from ladder_core.judge.verdicts import failing_only_on_patch
from ladder_core.model.checks import Check
from ladder_core.model.outcomes import Diagnostic, Invocation, Problem, Reading
from ladder_core.model.patches import PatchFacts
from ladder_core.model.selection import Narrowing, file_of
from ladder_core.paths import is_code, is_test, is_under, language_name
from ladder_core.text import shorten, some
from ladder_core.trial.loop import run_until_verdict
from ladder_core.trial.trial import Trial

_MOST_LINES = 3
_SNAPSHOT = re.compile(r"(^|/)__snapshots__/")


@dataclass(frozen=True)
class BrokenExpectation:
    """A test that passes on the base, and whose version there fails on the patch."""

    test: str
    message: str
    path: str
    line: int  # On the patch.
    before: tuple[str, ...]
    after: tuple[str, ...]

    @property
    def id_on_patch(self) -> str:
        return f"{self.path}::{self.test}"


@dataclass(frozen=True)
class OldTestResults:
    broken: tuple[BrokenExpectation, ...] = ()
    unknown: str = ""  # Why some could not be run.


def run_old_tests(
    trial: Trial, patch: PatchFacts, passed: Reading, *, may_run_whole: bool = True
) -> OldTestResults:
    """`passed` is from the check's run on the patch. Each further run gets `trial.limit`."""
    check = trial.check
    edited = edited_tests(patch.edits) if check.executes_code else ()
    held = [tests for tests in edited if _holds(check, passed, tests)]
    # With nothing but tests changed, the base's tests would run on the base's code.
    if not held or all(map(_belongs_to_tests, patch.touched)):
        return OldTestResults()
    paths = some([tests.path for tests in held], 3)
    request = _aimed_at(check, held)
    if trial.limit <= 0 or not (request or may_run_whole):
        return OldTestResults(unknown=f"{paths} was not run, as there was no time")
    mixed = replace(trial, tree=_with_old_tests(trial, patch, edited))

    def run(asked: RunRequest) -> Invocation:
        # In this copy even on the base, since another would have to be built from nothing.
        side = replace(trial, tree=trial.base_tree) if asked.on_base else mixed
        return side.run(replace(asked, on_base=False))

    failures = run_until_verdict(failing_only_on_patch(request or RunRequest()), run)
    if isinstance(failures, Problem):
        return OldTestResults(unknown=f"{paths} gave no result: {_first_line(failures.detail)}")
    return _explained(failures, held)


def _belongs_to_tests(path: str) -> bool:
    return is_test(path) or _SNAPSHOT.search(path) is not None


def _holds(check: Check, reading: Reading, tests: EditedTests) -> bool:
    """Whether the file is one of this check's. None of its tests need be left to show that."""
    files = set(filter(is_code, map(file_of, (*reading.passed_tests, *reading.skipped_tests))))
    if not files:
        return is_under(tests.path, [check.cwd])
    alike = {file for file in files if language_name(file) == language_name(tests.path)}
    folders = {posixpath.dirname(path) for path in (tests.path, tests.file.path)}
    return any(reading.scoped or posixpath.dirname(file) in folders for file in alike)


def _aimed_at(check: Check, held: Sequence[EditedTests]) -> RunRequest | None:
    """None if the check can only run whole."""
    adapter = ADAPTERS[check.parser]
    names = tuple(name for tests in held for name in tests.names)
    # A runner that Ladder traces from within takes its orders through any wrapper.
    if adapter.test_selector and (adapter.traces or recognise(check.command) == check.parser):
        return RunRequest(narrowing=Narrowing(names, tuple(tests.path for tests in held)))
    return RunRequest(names) if adapter.selects_tests and adapter.traces else None


def _with_old_tests(trial: Trial, patch: PatchFacts, edited: Sequence[EditedTests]) -> str:
    """New test files go too: a test that moved into one must not be defined twice."""
    repository = trial.copy.environment.project.repository
    tests = [path for path in patch.touched if _belongs_to_tests(path)]
    tree = with_files_from(repository, trial.tree, trial.base, tests)
    inline = {each.path: each.file.before.encode() for each in edited if each.inline}
    return with_files(repository, tree, inline) if inline else tree


def _explained(failures: Sequence[Diagnostic], held: Sequence[EditedTests]) -> OldTestResults:
    files = {tests.path: tests for tests in held}
    broken: dict[tuple[str, int], BrokenExpectation] = {}
    unknown = ""
    for failure in failures:
        test = failure.test or ""
        tests = files.get(file_of(test)) or files.get(failure.path or "")
        message = _first_line(failure.message)
        if "::" not in test or tests is None:
            # A file that was deleted has its own notice, and is expected not to load.
            if any(each.file.new for each in ([tests] if tests else held)):
                unknown = unknown or f"{test or some(list(files))} fails on the patch: {message}"
            continue
        line = failure.line if failure.path == tests.path else None
        if rewrite := tests.rewrite_behind(test, line):
            found = _expectation(test, message, tests.file.path, rewrite, line)
            broken.setdefault((tests.path, line or rewrite.before[0][0]), found)
    return OldTestResults(tuple(broken.values()), unknown)


def _expectation(
    test: str, message: str, path: str, rewrite: Rewrite, line: int | None
) -> BrokenExpectation:
    before, after = rewrite.before, rewrite.after
    numbers = [number for number, _ in before]
    if line in numbers and len(before) == len(after):
        before, after = ([side[numbers.index(line)]] for side in (before, after))
    elif line in numbers and len(before) > _MOST_LINES:
        before = before[numbers.index(line) :]
    at = after[0][0] if after else rewrite.line
    name = test.partition("::")[2]
    return BrokenExpectation(name, message, path, at, _quoted(before), _quoted(after))


def _quoted(lines: Lines) -> tuple[str, ...]:
    shown = tuple(shorten(text, 120) for _, text in lines[:_MOST_LINES])
    return (*shown, "…") if len(lines) > _MOST_LINES else shown


def _first_line(text: str) -> str:
    return shorten(text.strip().partition("\n")[0], 160)
