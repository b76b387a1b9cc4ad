"""Gating one attempt: the plan's rungs in order, up to the first failure."""

import time
from collections.abc import Collection
from concurrent.futures import wait
from contextlib import ExitStack
from dataclasses import replace

from ladder_core.digests import keyed
from ladder_core.gate.budget import is_budgeted, was_stopped
from ladder_core.gate.excuses import proven_verdict
from ladder_core.gate.gaps import find_gaps, gaps_behind
from ladder_core.gate.notices import attempt_notices, excuse_notices
from ladder_core.gate.overlap import later_suites, started_early, worth_starting_early
from ladder_core.gate.rungs import run_rung
from ladder_core.gate.weakening import weakening_notices
from ladder_core.git.edits import edited_files
from ladder_core.git.trees import changes, describe_changes
from ladder_core.judge.environment import allow_for_gaps
from ladder_core.model.attempts import Attempt, AttemptRung, RungResult
from ladder_core.model.checks import Check
from ladder_core.model.outcomes import Failed, HarnessError, Passed, Skipped
from ladder_core.model.patches import claims
from ladder_core.model.plans import Plan
from ladder_core.model.twins import wholes
from ladder_core.scratch.copies import ScratchCopy, scratch_copy
from ladder_core.toolchain.environment import Environment
from ladder_core.trial.trial import Trial


def gate(
    environment: Environment,
    plan: Plan,
    base: str,
    tree: str,
    *,
    deferred_too: bool,
    reuse: bool = True,
    twins_first: bool = False,
    run_late: Collection[str] = (),
    is_late: bool = False,
    started: float | None = None,
) -> Attempt:
    """`plan` names exactly the configured checks. Raises `Cancelled` if the caller cancels.

    With `twins_first`, a scoped check whose whole twin is due runs only if that gives no verdict.
    `run_late` names the deferred checks that the resident gate will run after the answer.
    With `is_late`, this is that run.
    The wait and the budget count from `started`, a `time.monotonic()`, or else from now.
    """
    project, started = environment.project, started or time.monotonic()
    changed = changes(project.repository, base, tree)
    patch = describe_changes(changed)
    gaps = find_gaps(environment, base, tree, patch)
    edits = edited_files(project.repository, base, tree, changed)
    patch = replace(patch, touched=(*patch.touched, *gaps.submodules), edits=edits)
    weakening = weakening_notices(project.repository, base, changed, edits, project.config)
    count_tests = any(notice.kind != "suppressions" for notice in weakening)
    rungs = {rung.check: rung for rung in (*plan.rungs, *plan.deferred)}
    wanted = [project.config.check(name) for name in (rungs if deferred_too else plan.order)]
    due = [check for check in wanted if gaps.submodules or claims(check, patch)]
    budgeted = (
        []
        if deferred_too
        else [check for check in due if is_budgeted(project, plan, rungs[check.name])]
    )
    twins = wholes([check for check in due if check.scope == "changed" or check not in budgeted])
    followed = wholes(project.config.checks)
    needed = {name for check in due for name in check.after} | {
        check.name for check in due if check.always
    }
    reserves = [name for name in twins if twins_first and name not in needed]
    # These may be slow, and must not use up the time of the others.
    last = [
        each.name for each in budgeted if each.name not in needed and was_stopped(project, each)
    ]

    def run(copy: ScratchCopy, check: Check) -> RungResult:
        limit, seed = rungs[check.name].timeout_s, keyed(0, tree, check.name)
        first_stage_only = check.name in twins and check.name not in reserves
        trial = Trial(copy, check, base, tree, limit, seed, first_stage_only=first_stage_only)
        trial = replace(trial, twin_follows=followed.get(check.name) in run_late, is_late=is_late)
        budget = project.config.planning.budget_seconds if check in budgeted else None
        left = budget and budget - (time.monotonic() - started)
        result = run_rung(trial, patch, budget_left=left, reuse=reuse, count_tests=count_tests)
        verdict = proven_verdict(trial, patch, result)
        verdict = allow_for_gaps(check, verdict, gaps_behind(verdict, gaps, environment, tree))
        notices = (*result.notices, *excuse_notices(check, verdict))
        return replace(result, verdict=verdict, notices=notices)

    results: dict[str, RungResult] = {}
    # In the service a patch is a stranger's code, and must leave no cache for the next attempt.
    private = project.sandbox is not None
    in_turn = [check for check in due if check.name not in (*reserves, *last)]
    early = [] if private else worth_starting_early(in_turn)
    with ExitStack() as stack:
        copy = stack.enter_context(scratch_copy(environment, private=private))
        ahead = stack.enter_context(started_early(environment, early, run))
        for name in sorted(rungs, key=lambda named: (named in reserves, named in last)):
            check = project.config.check(name)
            has_failed = any(isinstance(earlier.verdict, Failed) for earlier in results.values())
            if name in ahead and not (has_failed or ahead[name].done()):
                # This core would only wait.
                left = [c for c in later_suites(in_turn) if c.name not in (*results, *ahead)]
                ahead |= stack.enter_context(started_early(environment, left, run))
            if check not in wanted:
                result = RungResult(Skipped("deferred"))
            elif name in reserves and isinstance(results[twins[name]].verdict, Passed):
                result = RungResult(Skipped("covered"))
            elif has_failed:
                result = RungResult(Skipped("earlier_failure"))
            elif check not in due:
                result = RungResult(Skipped("no_claimed_files"))
            # A harness error beside other work, such as a timeout, may be down to that work.
            elif name in ahead and not isinstance(ahead[name].result().verdict, HarnessError):
                result = ahead[name].result()
            else:
                suites = (ahead[c.name] for c in in_turn if c.executes_code and c.name in ahead)
                busy = [future for future in suites if not future.done()]
                result = run(copy, check)
                if busy and check.executes_code and isinstance(result.verdict, HarnessError):
                    wait(busy)
                    result = run(copy, check)
            results[name] = result
    ran = tuple(
        AttemptRung(project.config.check(name), rungs[name], results[name]) for name in rungs
    )
    in_order = [results[name] for name in rungs]
    notices = (*weakening, *attempt_notices(in_order, patch, gaps, environment.extras.left_out))
    return Attempt(base, tree, ran, notices, time.monotonic() - started)
