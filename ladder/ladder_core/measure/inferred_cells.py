"""A scoped test check and its whole twin run the same tests, so one's cell can give the other's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from ladder_core.adapters.registry import ADAPTERS
from ladder_core.judge.requests import Runs
from ladder_core.judge.twins import scoped_reading, stands_for_whole
from ladder_core.measure.cells import PatchedSeed
from ladder_core.model.checks import Check
from ladder_core.model.measurements import CellRuns
from ladder_core.model.outcomes import Baseline
from ladder_core.model.twins import wholes
from ladder_core.toolchain.environment import Environment
from ladder_core.trial.coverage import nearest_coverage
from ladder_core.trial.trial import select_tests

INFERRED = "inferred from its twin"


def partners(checks: Sequence[Check]) -> dict[str, str]:
    """For each check of such a pair, the other."""
    by_name, found = {check.name: check for check in checks}, dict[str, str]()
    for part, whole in wholes(checks).items():
        pair = by_name[part], by_name[whole]
        random = any(c.repeats > 1 or "{seed}" in " ".join(c.command) for c in pair)
        alike = len({(c.kind, c.timeout, c.memory_mb) for c in pair}) == 1
        if ADAPTERS[pair[0].parser].test_selector and alike and not random and whole not in found:
            found |= {part: whole, whole: part}
    return found


def is_inferred(cell_runs: CellRuns) -> bool:
    return any(run.shortcut == INFERRED for run in cell_runs.runs)


class Inference:
    """It reads the trace of a base once."""

    def __init__(self, environment: Environment) -> None:
        self._repository = environment.project.repository
        self._traced = cache(lambda check, tree: nearest_coverage(environment, check, tree, ""))

    def runs(
        self, check: Check, other: CellRuns, baseline: Baseline, patched: PatchedSeed
    ) -> Runs | None:
        """`other` is the partner's cell. None if the check has to run."""
        runs, patch = other.runs, patched.patch
        if not runs or is_inferred(other):
            return None
        if check.scope == "whole":
            if not stands_for_whole(check, runs, baseline, patch):
                return None
        else:
            traced = self._traced(check, baseline.runs[0].tree)
            tests = select_tests(
                self._repository, check, baseline.base, patched.tree, patch.touched, traced
            )
            if (reading := scoped_reading(check, runs, baseline, patch, tests)) is None:
                return None
            runs = (replace(runs[0], reading=reading, selection=()),)
        return tuple(replace(run, check=check.name, shortcut=INFERRED) for run in runs)
