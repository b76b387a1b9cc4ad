"""One check's tests in a probe: how they do on the change, and on each edit of it."""

import math
import time
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from ladder_core.adapters.registry import ADAPTERS
from ladder_core.git.trees import tree_of
from ladder_core.judge.probe import Failures, Outcome, is_clean, judge_edit, sort_failures
from ladder_core.judge.requests import RunRequest
from ladder_core.model.checks import Check
from ladder_core.model.coverage import Coverage, Tracing
from ladder_core.model.outcomes import Diagnostic, Failed, Invocation, Passed, Reading
from ladder_core.model.patches import PatchFacts, claims
from ladder_core.model.selection import Narrowing, TestSelection, file_of, function_of
from ladder_core.project import Project
from ladder_core.scratch.copies import ScratchCopy
from ladder_core.text import shorten, some
from ladder_core.trial.coverage import nearest_coverage, valid_coverage
from ladder_core.trial.loop import run_until_verdict
from ladder_core.trial.reuse import reused
from ladder_core.trial.runner import run_check
from ladder_core.trial.trial import Trial, select_tests
from ladder_corpus.probe.edits import Edit
from ladder_corpus.probe.new_tests import TouchedTests

# An edit hangs if its run takes this many times the whole suite's.
_HANG_FACTOR, _LEAST_LIMIT = 4, 10
_FEW_TRAPS = 2


class OutOfTime(Exception):
    """The budget is spent."""


class NotProbed(Exception):
    """The argument is a sentence that says why."""


def checks_that_test(project: Project, paths: Sequence[str]) -> list[Check]:
    """Those for these files. A scoped check counts as its whole twin."""
    whole: dict[object, Check] = {}
    for check in sorted(project.config.checks, key=lambda check: check.scope != "whole"):
        if check.executes_code and claims(check, PatchFacts(tuple(paths))):
            check = replace(check, scope="whole")
            whole.setdefault(check.behaviour, check)
    return list(whole.values())


@dataclass
class Suite:
    copy: ScratchCopy
    check: Check
    base: str
    tree: str  # The change.
    deadline: float  # As `time.monotonic()` has it.
    passed: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    unsound: tuple[str, ...] = ()  # Flaky, or failing on the base too. They prove nothing.
    _limit: float = math.inf
    # A tree and its trace of every test. The gate's may be of an earlier tree, and has no lines.
    _traced: tuple[str, Coverage] | None = None
    _traces: list[Coverage] = field(default_factory=list)  # Of the change, by line.
    _in_traces: set[str] = field(default_factory=set)  # Their tests, functions and files.
    _reached: set[tuple[str, int]] = field(default_factory=set)
    _is_traced_whole: bool = False

    @property
    def may_run_beside_itself(self) -> bool:
        """Where a second copy has to be built first, its edits would seem to hang."""
        return self.check.background and bool(ADAPTERS[self.check.parser].traces)

    def observe(self, own: TouchedTests) -> None:
        """Raises NotProbed unless the tests pass. After the gate, only a few of them run."""
        traces = bool(ADAPTERS[self.check.parser].traces)
        if not (traces and self._start_from_gate(own)):
            self._run_whole(trace=traces)

    def list_cases(self, functions: Collection[str]) -> bool:
        """Bring `passed` and `skipped` up to date for these tests. False if one of them fails."""
        if self._is_traced_whole or not (functions := set(functions) - self._in_traces):
            return True
        reading = self._trace(functions)

        def with_new(old: Iterable[str], new: Iterable[str]) -> tuple[str, ...]:
            kept = (test for test in old if function_of(test) not in functions)
            return tuple(dict.fromkeys((*kept, *new)))

        self.passed = with_new(self.passed, reading.passed_tests)
        self.skipped = with_new(self.skipped, reading.skipped_tests)
        return is_clean(reading, self.unsound)

    def reaches(self, trap: Edit, tree: str, traps_left: int) -> bool:
        """Whether any test may run the trap's line. `tree` has the trap. Doubt counts as yes."""
        path, tests = trap.file.path, self._selection(tree, trap.file.path)
        if not (tests and self._traced and path.endswith(ADAPTERS[self.check.parser].traces)):
            return not self._passes(tree, tests.selected() if tests else None)
        likeliest = [test for test in tests.first_stage(()).tests if test != file_of(test)]
        if self._is_seen_to_run(trap, likeliest):
            return True
        # A run with the trap ends when it is reached. A trace is slower, and answers for them all.
        if traps_left <= _FEW_TRAPS and not self._is_traced_whole:
            return not self._passes(tree, tests.selected())
        if self._is_seen_to_run(trap, tests.selected()):
            return True
        # No trace sees into another process.
        traces = self._traced[1], *self._traces
        if any(trace.shared_spawns for trace in traces):
            return not self._passes(tree, None)
        unseen = {test.id for trace in traces for test in trace.tests if test.spawns}
        return bool(unseen) and not self._passes(tree, unseen)

    def has_run(self, trap: Edit) -> bool:
        return any((trap.file.path, line) in self._reached for line in trap.lines)

    def tests_at(self, path: str, lines: Collection[int]) -> set[str]:
        """Of the tests that were traced by line."""
        return {test for trace in self._traces for test in trace.tests_at(path, lines)}

    def outcome(self, edit: Edit, tree: str, own: TouchedTests) -> Outcome:
        path = edit.file.path
        running = sorted(self.tests_at(path, edit.lines))
        suspects = (*own.ids(running), *running)
        judging = judge_edit(self.check, self._selection(tree, path), suspects, self.unsound)
        return run_until_verdict(judging, lambda request: self._run(tree, request))

    def catchers(
        self, tree: str, paths: Sequence[str], own: TouchedTests
    ) -> tuple[Outcome, tuple[str, ...]]:
        """Of a seed, which `tree` has in `paths`. With the tests that catch it."""
        made: list[tuple[RunRequest, Reading]] = []

        def run(request: RunRequest) -> Invocation:
            made.append((request, (ran := self._run(tree, request)).reading))
            return ran

        def judged(tests: TestSelection | None) -> Outcome:
            judging = judge_edit(self.check, tests, own.ids(self.passed), self.unsound)
            return run_until_verdict(judging, run)

        outcome = judged(self._selection(tree, *paths))
        # A test that needs others to run first fails among a few, with the seed or without.
        is_partial = outcome == "caught" and made[-1][0].narrowing is not None
        if is_partial and not is_clean(self._run(self.tree, made[-1][0]).reading, self.unsound):
            outcome = judged(None)
        failures = made[-1][1].diagnostics if outcome == "caught" else ()
        names = (each.test or self.check.name for each in failures if each.test not in self.unsound)
        return outcome, tuple(dict.fromkeys(names))

    def run_tests(self, tree: str, tests: Collection[str]) -> Reading:
        """Those, and perhaps others."""
        return self._run(tree, RunRequest(narrowing=self._narrowing(tests))).reading

    def _start_from_gate(self, own: TouchedTests) -> bool:
        """False if the gate's trace cannot stand in for a whole run."""
        environment = self.copy.environment
        if coverage := valid_coverage(environment, self.check, self.tree):
            self._traced = self.tree, coverage
        else:
            base_tree = tree_of(environment.project.repository, self.base)
            self._traced = nearest_coverage(environment, self.check, base_tree, self.tree)
        if self._traced is None:
            return False
        traced_tree, coverage = self._traced
        failed = tuple(Diagnostic("It failed.", test=test) for test in coverage.failed)
        failures = self._sort(Reading(failed))
        if failures.new or failures.flaky:  # They may be gone or mended since.
            return False
        self.skipped, self.unsound = coverage.skipped, failures.old
        others = {*self.skipped, *self.unsound}
        self.passed = tuple(test.id for test in coverage.tests if test.id not in others)
        if not self.list_cases(own.functions(ADAPTERS[self.check.parser].traces)):
            return False
        verdicts = self._gates_verdicts()
        if Failed in verdicts:
            return False
        if traced_tree != self.tree and Passed not in verdicts:
            tests = self._selection(self.tree)
            selected = tests.selected() if tests else None
            if selected is None or (selected and not self._passes(self.tree, selected)):
                return False
        seconds = sum(coverage.collecting.values())
        seconds += sum(test.seconds for trace in (coverage, *self._traces) for test in trace.tests)
        self._limit = max(_LEAST_LIMIT, _HANG_FACTOR * seconds)
        return True

    def _gates_verdicts(self) -> set[type]:
        checks = self.copy.environment.project.config.checks
        alike = (c for c in checks if replace(c, scope="whole").behaviour == self.check.behaviour)
        results = (reused(Trial(self.copy, check, self.base, self.tree, 0)) for check in alike)
        return {type(result.verdict) for result in results if result}

    def _sort(self, reading: Reading) -> Failures:
        judging = sort_failures(self.check, reading)
        return run_until_verdict(judging, lambda request: self._run(self.tree, request))

    def _run_whole(self, *, trace: bool) -> None:
        run = self._run(self.tree, RunRequest(), trace)
        reading, name = run.reading, self.check.name
        if problem := reading.problem:
            if problem.reason == "nothing_checked":
                raise NotProbed(f"{name} ran no test, so there is nothing to probe. Add a test.")
            if trace:
                return self._run_whole(trace=False)
            raise NotProbed(f"{name} gave no verdict on the change. {shorten(problem.detail, 300)}")
        failures = self._sort(reading)
        if failures.new:
            names = some([each.test or each.path or name for each in failures.new], 3)
            raise NotProbed(f"Tests fail on this change: {names}. Make them pass, then probe it.")
        if trace and failures.flaky:
            # It may be tracing that fails them, and they stopped short of lines that they run.
            return self._run_whole(trace=False)
        self.passed, self.skipped = reading.passed_tests, reading.skipped_tests
        self.unsound = (*failures.old, *failures.flaky)
        self._traced = (self.tree, reading.coverage) if reading.coverage else None
        self._limit = max(_LEAST_LIMIT, _HANG_FACTOR * run.seconds)
        self._is_traced_whole = True
        self._note(reading)
        return None

    def _is_seen_to_run(self, trap: Edit, tests: Collection[str] | None) -> bool:
        """Those not yet traced are run; None stands for all. If one fails, it may have run it."""
        left = None if tests is None else set(tests) - self._in_traces
        if self._is_traced_whole or left == set() or is_clean(self._trace(left), self.unsound):
            return self.has_run(trap)
        return True

    def _trace(self, tests: Collection[str] | None) -> Reading:
        narrowing = None if tests is None else self._narrowing(tests)
        reading = self._run(self.tree, RunRequest(narrowing=narrowing), True).reading
        self._note(reading)
        if is_clean(reading, self.unsound):
            self._in_traces.update(tests or (), reading.passed_tests, reading.skipped_tests)
            self._is_traced_whole = tests is None
        return reading

    def _note(self, reading: Reading) -> None:
        self._reached.update((path, line) for path, lines in reading.reached for line in lines)
        self._traces += [reading.coverage] if reading.coverage else []

    def _passes(self, tree: str, tests: Collection[str] | None) -> bool:
        narrowing = self._narrowing(tests) if tests else None
        request = RunRequest(tolerated=len(self.unsound), narrowing=narrowing)
        return is_clean(self._run(tree, request).reading, self.unsound)

    def _narrowing(self, tests: Iterable[str]) -> Narrowing | None:
        if not ADAPTERS[self.check.parser].test_selector:
            return None
        chosen = tuple(sorted(tests))
        return Narrowing(chosen, tuple(dict.fromkeys(map(file_of, chosen))), self.unsound)

    def _selection(self, tree: str, *paths: str) -> TestSelection | None:
        adapter = ADAPTERS[self.check.parser]
        if not adapter.test_selector or (adapter.traces and self._traced is None):
            return None
        repository = self.copy.environment.project.repository
        return select_tests(repository, self.check, self.tree, tree, paths, self._traced)

    def _run(self, tree: str, request: RunRequest, trace: Tracing = False) -> Invocation:
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise OutOfTime
        limit = min(left, self._limit, request.limit or math.inf, self.check.timeout or math.inf)
        run = run_check(
            *(self.copy, self.check, self.base, self.base if request.on_base else tree, limit),
            selection=request.selection,
            tolerated=request.tolerated,
            narrowing=request.narrowing,
            trace=trace,
        )
        if run.censored and limit == left:
            raise OutOfTime
        return run
