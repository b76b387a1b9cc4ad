"""One rung's verdict, got the shortest way: from an earlier attempt, or within the budget."""

from dataclasses import replace

from ladder_core.gate.baselines import cache_baseline, cached_baseline
from ladder_core.gate.budget import fits, is_suspicious, not_started_notice, stopped_notice
from ladder_core.gate.notices import old_test_notices, rung_notices
from ladder_core.gate.recent_runs import RecentRuns, recall, remember
from ladder_core.judge.requests import Runs
from ladder_core.judge.rungs import Ruling, judge_rung
from ladder_core.model.attempts import RungResult
from ladder_core.model.outcomes import Failed, Passed, Skipped
from ladder_core.model.patches import PatchFacts
from ladder_core.trial.coverage import keep_coverage, wants_trace
from ladder_core.trial.loop import run_until_verdict
from ladder_core.trial.reuse import keep, reused
from ladder_core.trial.trial import Trial

_MOST_SUSPECTS = 5


def run_rung(
    trial: Trial, patch: PatchFacts, *, budget_left: float | None, reuse: bool, count_tests: bool
) -> RungResult:
    """`count_tests`: the patch may have lost tests, so they are counted against the base's."""
    project, check = trial.copy.environment.project, trial.check
    if reuse and (earlier := reused(trial)):
        return earlier
    recent = recall(project, check)
    if budget_left is not None and not fits(check, recent, budget_left):
        return RungResult(Skipped("over_budget"), notices=(not_started_notice(project, check),))
    if budget_left is not None and is_suspicious(check, recent, budget_left):
        trial, budget_left = replace(trial, limit=min(trial.limit, round(budget_left, 1))), None
    ruling = _ruling(trial, patch, recent.suspects, budget_left, count_tests)
    verdict, runs = ruling.verdict, ruling.runs
    if verdict == Skipped("over_budget"):
        if not recent.finished:  # One patch that hangs must not keep the check from the next.
            remember(project, check, RecentRuns(budget_left, suspects=recent.suspects))
        notice = stopped_notice(project, check, runs[0].reading.running_test)
        return RungResult(verdict, notices=(notice,))
    result = RungResult(verdict)
    if not isinstance(verdict, Skipped):
        notices = rung_notices(check, ruling, patch)
        if isinstance(verdict, Passed) and not trial.first_stage_only:
            notices += tuple(old_test_notices(trial, patch, runs[0], budget_left))
        result = RungResult(verdict, runs, notices)
    keep(trial, result)
    if isinstance(verdict, Passed):
        remember(project, check, RecentRuns(runs[0].seconds, finished=True))
    elif isinstance(verdict, Failed):
        tests = tuple(finding.test for finding in verdict.diagnostics if finding.test)
        # A scoped twin tries them first next time, whichever of the two found them.
        for twin in dict.fromkeys((check, replace(check, scope="changed"))):
            remember(project, twin, replace(recall(project, twin), suspects=tests[:_MOST_SUSPECTS]))
    return result


def _ruling(
    trial: Trial,
    patch: PatchFacts,
    suspects: tuple[str, ...],
    budget_left: float | None,
    count_tests: bool,
) -> Ruling:
    environment = trial.copy.environment
    # Under a budget there is no time for the tracer.
    may_trace = budget_left is None and not trial.twin_follows
    renews_trace = may_trace and wants_trace(
        environment, trial.check, trial.base, trial.tree, is_late=trial.is_late
    )
    trial = replace(trial, renews_trace=renews_trace)
    judging = judge_rung(
        replace(trial.facts(patch, suspects), count_tests=count_tests),
        cached_baseline(environment, trial.check, trial.base),
        budget_left=budget_left,
        count_tests=count_tests,
    )
    ruling = run_until_verdict(judging, trial.run)
    if ruling.fresh_baseline:
        baseline = replace(ruling.fresh_baseline, runs=_untraced(ruling.fresh_baseline.runs))
        cache_baseline(environment, trial.check, baseline)
    reading = ruling.runs[0].reading
    if reading.coverage and reading.complete and isinstance(ruling.verdict, Passed):
        whole_on = None if reading.scoped else trial.base
        keep_coverage(environment, trial.check, trial.tree, reading.coverage, whole_on)
    return replace(ruling, runs=_untraced(ruling.runs))


def _untraced(runs: Runs) -> Runs:
    """A trace is large, and is kept in one place."""
    return tuple(
        replace(run, reading=replace(run.reading, coverage=None, reached=())) for run in runs
    )
