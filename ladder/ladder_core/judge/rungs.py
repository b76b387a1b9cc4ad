"""Judging a rung of an attempt. The base is run only as far as the verdict needs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ladder_core.judge.base import base_facts
from ladder_core.judge.matching import is_positional, renamed_test
from ladder_core.judge.requests import Judging, RunRequest, Runs, TrialFacts
from ladder_core.judge.scoped import first_run
from ladder_core.judge.verdicts import (
    confirm,
    needs_confirming,
    reads_text,
    selection_for,
    selects_tests,
    verdict_of,
)
from ladder_core.model.checks import Check
from ladder_core.model.outcomes import (
    Baseline,
    Diagnostic,
    Failed,
    HarnessError,
    Invocation,
    Passed,
    Skipped,
    Verdict,
)
from ladder_core.model.selection import file_of, function_of

_BASE_LIMIT_FACTOR = 3
_BASE = RunRequest(on_base=True)


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    runs: Runs  # On the patch.
    baseline: Baseline  # What they were compared with.
    fresh_baseline: Baseline | None = None  # Made on the way, and fit for later attempts.


def judge_rung(
    trial: TrialFacts,
    cached: Baseline | None,
    *,
    budget_left: float | None = None,
    count_tests: bool = False,
) -> Judging[Ruling]:
    """`budget_left` caps the first run. With `count_tests`, even a clean run gets a baseline."""
    baseline = cached or Baseline(trial.check.name, trial.base, ())
    capped = replace(trial, limit=min(trial.limit, budget_left or trial.limit))
    if cached or not trial.unchanged or trial.check.scope == "changed":
        run = yield from first_run(capped, baseline)
    else:
        run = yield RunRequest(limit=capped.limit)  # It will be the baseline.
    if run.censored and capped.limit < trial.limit:
        return Ruling(Skipped("over_budget"), (run,), baseline)
    if run.reading.scoped and not run.censored:
        return Ruling(verdict_of(trial.check, (run,), baseline, trial.patch), (run,), baseline)
    if cached:
        return (yield from _with_cached_baseline(trial, run, cached))
    counts = count_tests and budget_left is None and not _kept_every_test(trial, run)
    return (yield from _with_no_baseline(trial, run, counts))


def complete_baseline(trial: TrialFacts, first: Invocation) -> Judging[Baseline]:
    """From a whole run on the base. If tests failed, one more tells the flaky from the broken."""
    again = first.reading.diagnostics and needs_confirming(trial.check)
    return Baseline(trial.check.name, trial.base, (first, (yield _BASE)) if again else (first,))


def patient_base_run(check: Check, limit: float) -> RunRequest:
    """A limit made for passing attempts is no reason to give up on the base."""
    return replace(_BASE, limit=check.timeout or _BASE_LIMIT_FACTOR * limit)


def _kept_every_test(trial: TrialFacts, run: Invocation) -> bool:
    """The base's trace says which tests passed there, so the base need not run to count them."""
    if trial.tests is None or (expected := trial.tests.passed_on_base()) is None:
        return False
    # One that failed there may have done so only under the tracer.
    return expected.union(trial.tests.failed_in_trace).issubset(run.reading.passed_tests)


def _with_cached_baseline(trial: TrialFacts, run: Invocation, cached: Baseline) -> Judging[Ruling]:
    ruling = yield from _confirmed(trial, (run,), cached)
    if (yield from _is_excused_wrongly(trial, ruling.verdict)):
        return (yield from _with_no_baseline(trial, (yield RunRequest()), count_tests=True))
    return (yield from _with_base_rechecked(trial, ruling))


def _with_no_baseline(trial: TrialFacts, run: Invocation, count_tests: bool) -> Judging[Ruling]:
    check, failures = trial.check, run.reading.diagnostics
    runs: Runs = (run,)
    if failures and needs_confirming(check) and not trial.unchanged:
        # At once: with the base's run between, a test that fails every other time would fail twice.
        runs = (run, (yield RunRequest(selection_for(check, failures))))
        if runs[1].selection and len(runs[1].reading.diagnostics) >= len(failures):
            few = yield _same_tests_on_base(trial, failures)
            baseline = Baseline(check.name, trial.base, (few,))
            verdict = verdict_of(check, runs, baseline, trial.patch)
            # Order can fail a test alone, so it takes a whole run to show that a failure is old.
            if isinstance(verdict, Failed) and not few.reading.diagnostics:
                return Ruling(verdict, runs, baseline)
    baseline = yield from _fresh_baseline(trial, run, count_tests)
    if not run.reading.complete and base_facts(baseline).findings and selects_tests(check):
        runs = ((yield from first_run(trial, baseline)),)  # It may have stopped at old failures.
    ruling = yield from _confirmed(trial, runs, baseline)
    if isinstance(ruling.verdict, Failed):
        ruling = yield from _with_base_rechecked(trial, ruling)
    return replace(ruling, fresh_baseline=baseline)


def _fresh_baseline(trial: TrialFacts, run: Invocation, count_tests: bool) -> Judging[Baseline]:
    reading = run.reading
    if trial.unchanged:
        first = run
    elif run.censored:
        first = yield _BASE
    elif not reading.problem and (
        reading.diagnostics or reading.warnings or (count_tests and reading.tally)
    ):
        first = yield patient_base_run(trial.check, trial.limit)
    else:
        return Baseline(trial.check.name, trial.base, ())  # There is nothing to compare.
    return (yield from complete_baseline(trial, first))


def _confirmed(trial: TrialFacts, runs: Runs, baseline: Baseline) -> Judging[Ruling]:
    runs = yield from confirm(trial.check, runs, baseline, trial.patch)
    return Ruling(verdict_of(trial.check, runs, baseline, trial.patch), runs, baseline)


def _is_excused_wrongly(trial: TrialFacts, verdict: Verdict) -> Judging[bool]:
    """Whether a pass rests on tests that failed on the base once, and no longer do."""
    if not isinstance(verdict, Passed) or not needs_confirming(trial.check):
        return False
    old = [finding for finding in verdict.old if finding.test not in verdict.flaky]
    if not old:
        return False
    now = yield _same_tests_on_base(trial, old)
    return len(now.reading.diagnostics) < len(old)


def _with_base_rechecked(trial: TrialFacts, ruling: Ruling) -> Judging[Ruling]:
    now = yield from _recheck_base(trial, ruling.verdict)
    if now is None:
        return ruling
    # Not for the cache: what fails on the base only now may be well again by the next attempt.
    baseline = replace(ruling.baseline, runs=(*ruling.baseline.runs, now))
    runs = ruling.runs
    if now.reading.diagnostics and not runs[0].reading.complete:
        runs = ((yield RunRequest()),)  # It had stopped at failures that turn out to be the base's.
    return (yield from _confirmed(trial, runs, baseline))


def _recheck_base(trial: TrialFacts, verdict: Verdict) -> Judging[Invocation | None]:
    """Before the patch is blamed, see that the base still passes, here and now.

    The machine may be busier than when the baseline was taken, or a database may have gone down.
    """
    if isinstance(verdict, HarnessError) and verdict.reason == "timeout":
        return (yield _BASE) if trial.patch.touched else None
    # A known linter's answer depends only on what the baseline's key covers. A script's may not.
    steady = not needs_confirming(trial.check) and not reads_text(trial.check)
    if not isinstance(verdict, Failed) or (steady and trial.patch.touched):
        return None
    alone = _same_tests_on_base(trial, verdict.diagnostics)
    if alone.selection and not (yield alone).reading.diagnostics:
        return None
    # The order of tests can fail them alone, so only a whole run is evidence against the base.
    return (yield _BASE)


def _same_tests_on_base(trial: TrialFacts, failures: Sequence[Diagnostic]) -> RunRequest:
    back = {new: old for old, new in trial.patch.renames}
    # A case that is named by its position may stand elsewhere among its function's on the base.
    moved = {finding.test for finding in failures if is_positional(finding)}
    tests = (
        renamed_test(_without_case(test) if test in moved else test, back)
        for test in selection_for(trial.check, failures)
    )
    return RunRequest(tuple(dict.fromkeys(tests)), on_base=True)


def _without_case(test: str) -> str:
    return function_of(test) if function_of(test) != test else file_of(test)
