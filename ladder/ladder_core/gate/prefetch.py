"""Making baselines and traces ahead of time, so that no attempt has to wait for them."""

from ladder_core.adapters.registry import ADAPTERS
from ladder_core.gate.baselines import cache_baseline, cached_baseline
from ladder_core.git.trees import tree_of
from ladder_core.judge.rungs import complete_baseline
from ladder_core.judge.scoped import renewed_trace
from ladder_core.model.patches import PatchFacts
from ladder_core.model.plans import Plan, Rung
from ladder_core.project import Project
from ladder_core.scratch.copies import scratch_copy
from ladder_core.toolchain.environment import Environment, find_environment
from ladder_core.trial.coverage import keep_coverage, trace_commit, valid_coverage
from ladder_core.trial.loop import run_until_verdict
from ladder_core.trial.trial import Trial

_TRACING_ALLOWANCE = 5  # Times the rung's limit.


def make_baselines(project: Project, plan: Plan, commit: str) -> None:
    """For each rung that has none. `plan` names exactly the configured checks."""
    environment, tree = find_environment(project), tree_of(project.repository, commit)
    with scratch_copy(environment, private=project.sandbox is not None) as copy:
        for rung in plan.rungs:
            check = project.config.check(rung.check)
            if cached_baseline(environment, check, commit) is None:
                trial = Trial(copy, check, commit, tree, rung.timeout_s)
                judging = complete_baseline(trial.facts(PatchFacts()), trial.run())
                cache_baseline(environment, check, run_until_verdict(judging, trial.run))
            adapter = ADAPTERS[check.parser]
            impacted = check.scope == "changed" and adapter.test_selector and adapter.traces
            if impacted and valid_coverage(environment, check, tree) is None:
                trace_commit(copy, check, commit, _TRACING_ALLOWANCE * rung.timeout_s)


def renew_trace(environment: Environment, rung: Rung, base: str, tree: str) -> None:
    """Trace the tests that a scoped rung selects. If that is all of them, its twin will."""
    project = environment.project
    check, limit = project.config.check(rung.check), _TRACING_ALLOWANCE * rung.timeout_s
    if not ADAPTERS[check.parser].traces or valid_coverage(environment, check, tree):
        return
    with scratch_copy(environment) as copy:
        trial = Trial(copy, check, base, tree, limit)
        tests = trial.selection_since_trace()
        coverage = tests and run_until_verdict(renewed_trace(tests), trial.run)
    if coverage:
        keep_coverage(environment, check, tree, coverage, whole_on=None)
