"""A trial: one check on one tree."""

import importlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property

from ladder_core.adapters.adapter import TestSelector
from ladder_core.adapters.changed_files import on_changed_files
from ladder_core.adapters.registry import ADAPTERS
from ladder_core.git.repository import Repository
from ladder_core.git.trees import entries, tree_of
from ladder_core.judge.requests import RunRequest, TrialFacts
from ladder_core.model.checks import Check
from ladder_core.model.coverage import Coverage
from ladder_core.model.outcomes import Invocation
from ladder_core.model.patches import PatchFacts
from ladder_core.model.selection import TestSelection
from ladder_core.scratch.copies import ScratchCopy
from ladder_core.trial.coverage import nearest_coverage
from ladder_core.trial.parts import most_parts, run_in_parts
from ladder_core.trial.runner import run_check

_WHOLE = RunRequest()


@dataclass(frozen=True)
class Trial:
    copy: ScratchCopy
    check: Check
    base: str
    tree: str
    limit: float
    random_seed: int = 0
    first_stage_only: bool = False  # Its whole twin runs next, so the likeliest tests are enough.
    twin_follows: bool = False  # After the answer, when the trace is renewed too.
    is_late: bool = False  # The answer has been given.
    renews_trace: bool = False  # Its runs are traced, for later attempts to select tests by.

    @cached_property
    def base_tree(self) -> str:
        return tree_of(self._repository, self.base)

    def run(self, request: RunRequest = _WHOLE) -> Invocation:
        """With no request this is a whole run, whatever the check's scope."""
        if request.parts:
            return run_in_parts(self.copy, request, lambda c, r: replace(self, copy=c).run(r))
        # A short run on the base has a copy of its own, so that neither side's bytecode goes stale.
        apart = request.on_base and request.narrowing is not None
        return run_check(
            self.copy.for_base if apart else self.copy,
            replace(self.check, command=request.command or self.check.command),
            self.base,
            self.base_tree if request.on_base else self.tree,
            self.limit if request.limit is None else request.limit,
            selection=request.selection,
            tolerated=request.tolerated,
            random_seed=self.random_seed,
            narrowing=request.narrowing,
            trace=request.trace and "functions",
        )

    def facts(self, patch: PatchFacts, suspects: tuple[str, ...] = ()) -> TrialFacts:
        """What the judge is told. For a scoped check, its adapter says what the patch affects."""
        facts = TrialFacts(
            *(self.check, self.base, self.tree, self.limit, patch),
            started_at=datetime.now(UTC).isoformat(timespec="milliseconds"),
            unchanged=self.tree == self.base_tree,
            suspects=suspects,
            first_stage_only=self.first_stage_only,
            renews_trace=self.renews_trace,
            # The twin then runs them all in one process, which shows any that spoil each other.
            most_parts=most_parts() if self.twin_follows and self.check.background else 1,
        )
        if self.check.scope == "whole":
            return facts
        if ADAPTERS[self.check.parser].test_selector:
            # A trace is slow to load, and on an unchanged tree nothing is selected.
            traced = None if facts.unchanged else self._nearest_trace()
            trees = self.base_tree, self.tree
            tests = select_tests(self._repository, self.check, *trees, patch.touched, traced)
            return replace(facts, tests=tests)
        files = entries(self._repository, self.tree)
        command = on_changed_files(self.check, patch.touched, files)
        return replace(facts, changed_files_command=command)

    def selection_since_trace(self) -> TestSelection | None:
        """The tests that may end otherwise than in the nearest trace, if there is one."""
        traced = self._nearest_trace()
        return traced and select_tests(
            self._repository, self.check, self.base, self.tree, (), traced
        )

    @property
    def _repository(self) -> Repository:
        return self.copy.environment.project.repository

    def _nearest_trace(self) -> tuple[str, Coverage] | None:
        return nearest_coverage(self.copy.environment, self.check, self.base_tree, self.tree)


def select_tests(
    repository: Repository,
    check: Check,
    base: str,
    tree: str,
    touched: Sequence[str],
    traced: tuple[str, Coverage] | None,
) -> TestSelection:
    """By the selector of the check's adapter, which must have one."""
    module = ADAPTERS[check.parser].test_selector
    assert module
    selector: TestSelector = importlib.import_module(module)
    return selector.select_tests(repository, base, tree, touched, traced)
