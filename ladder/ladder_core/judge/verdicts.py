"""The rules that turn a check's runs on a patch, and on its base, into a verdict."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from ladder_core.adapters.registry import ADAPTERS
from ladder_core.judge.base import BaseFacts, base_facts, by_id, mostly_failing, warning_key
from ladder_core.judge.matching import is_positional, split, stable_id, unmasked
from ladder_core.judge.requests import Judging, RunRequest, Runs
from ladder_core.judge.timeouts import explain_timeout
from ladder_core.model.checks import Check
from ladder_core.model.outcomes import (
    Baseline,
    Diagnostic,
    Failed,
    HarnessError,
    Invocation,
    Passed,
    Problem,
    Skipped,
    Verdict,
)
from ladder_core.model.patches import PatchFacts
from ladder_core.paths import is_test

UNCHANGED = PatchFacts()


def needs_confirming(check: Check) -> bool:
    """Linters and type checkers give one answer for one input; anything else may not."""
    return check.kind in ("tests", "other")


def selects_tests(check: Check) -> bool:
    return ADAPTERS[check.parser].selects_tests


def reads_text(check: Check) -> bool:
    return ADAPTERS[check.parser].reads_text


def selection_for(check: Check, failures: Sequence[Diagnostic]) -> tuple[str, ...]:
    """The tests that show these failures again. Empty if that takes the whole check."""
    tests = tuple(finding.test for finding in failures if finding.test)
    return tests if selects_tests(check) and len(tests) == len(failures) else ()


def verdict_of(
    check: Check, runs: Sequence[Invocation], baseline: Baseline, patch: PatchFacts = UNCHANGED
) -> Verdict:
    """The verdict where no more runs can be had."""
    ruling = judge(check, runs, baseline, patch)
    if isinstance(ruling, RunRequest):
        return HarnessError("incomplete", "A failure was seen once and never confirmed.")
    return ruling


def confirm(check: Check, runs: Runs, baseline: Baseline, patch: PatchFacts) -> Judging[Runs]:
    """`runs`, and whatever more a verdict needs."""
    while isinstance(request := judge(check, runs, baseline, patch), RunRequest):
        runs = (*runs, (yield request))
    return runs


def failing_only_on_patch(request: RunRequest) -> Judging[tuple[Diagnostic, ...] | Problem]:
    """What fails in this run twice, and passes in the same run on the base."""
    first = (yield request).reading
    if first.problem and first.problem.reason != "nothing_checked":
        return first.problem
    if not first.diagnostics:
        return ()
    on_base = (yield replace(request, on_base=True)).reading
    if on_base.problem:
        return () if on_base.problem.reason == "nothing_checked" else on_base.problem
    # A test that was expected to fail there, and now passes, can be reported as a failure.
    old = {*(each.test for each in on_base.diagnostics), *on_base.skipped_tests}
    unsound = {stable_id(test or "") for test in old}
    new = [each for each in first.diagnostics if stable_id(each.test or "") not in unsound]
    if not new:
        return ()
    again = (yield request).reading
    repeated = {stable_id(each.test or "") for each in again.diagnostics}
    return again.problem or tuple(each for each in new if stable_id(each.test or "") in repeated)


def judge(
    check: Check,
    runs: Sequence[Invocation],
    baseline: Baseline,
    patch: PatchFacts = UNCHANGED,
    flaky: tuple[str, ...] = (),
) -> Verdict | RunRequest:
    """`runs` starts with a whole run. Append a run for each `RunRequest`, and ask again."""
    run, *later = runs
    reading = run.reading
    if reading.problem:
        return _harness_error(run, reading.problem, baseline)
    if reading.idle:
        return Skipped("nothing_impacted")
    base = base_facts(baseline, dict(patch.renames))
    if complaints := [
        warning for warning in reading.warnings if warning_key(warning) not in base.warnings
    ]:
        return HarnessError("broken_configuration", f"New since the base: {complaints[0]}")
    if reading.diagnostics and base.fault and not reading.proven:
        return _without_base(check, runs, baseline, base.fault)
    new, old = _sort_out(run, base, patch, flaky)
    flaky = (*flaky, *base.flaky)
    if not new:
        return _doubt_of_pass(run, base, old) or Passed(tuple(old), flaky)
    if doubt := _doubt_of_failure(check, run, base, patch, new):
        return doubt
    if reading.proven or not needs_confirming(check):
        return Failed(new[0], tuple(new[1:]), tuple(old), flaky)

    if isinstance(answer := _confirmation(check, new, later, base, patch), RunRequest):
        return answer
    confirmed, since = answer
    if confirmed:
        return Failed(confirmed[0], tuple(confirmed[1:]), tuple(old), flaky)
    if problem := since[0].reading.problem:
        return _harness_error(since[0], problem, baseline)
    flaky = tuple(dict.fromkeys([*flaky, *(finding.test or check.name for finding in new)]))
    if reading.complete:
        return _too_few_left(since[0], old) or Passed(tuple(old), flaky)
    # The first run stopped at those failures, so this one may have found real ones.
    return judge(check, since, baseline, patch, flaky)


def _confirmation(
    check: Check,
    suspects: list[Diagnostic],
    later: Sequence[Invocation],
    base: BaseFacts,
    patch: PatchFacts,
) -> tuple[list[Diagnostic], Sequence[Invocation]] | RunRequest:
    """The suspects that fail again, and the `later` runs from the one that settled it."""
    if not later:
        return RunRequest(selection_for(check, suspects))
    needed = 1
    if later[0].selection:
        if confirmed := _seen_again(suspects, later[0], base, patch):
            return confirmed, later
        # It passes alone. If that is down to the order of tests, it fails in every whole run;
        # one more would not tell it from a test that fails every other time.
        later, needed = later[1:], 2
    for at, again in enumerate(later):
        suspects = _seen_again(suspects, again, base, patch)
        if not suspects or at + 1 == needed:
            return suspects, later[at:]
    return RunRequest()


def _sort_out(
    run: Invocation, base: BaseFacts, patch: PatchFacts, flaky: tuple[str, ...] = ()
) -> tuple[list[Diagnostic], list[Diagnostic]]:
    # Ids that differ only in a date match each other, but an exact id that passed settles it.
    def passed(finding: Diagnostic) -> bool:
        return finding.test in base.passing and not is_positional(finding)

    found = by_id(run.reading.diagnostics, base.random_cases)
    new, old = split([each for each in found if not passed(each)], base.findings, patch.edits)
    new = [*filter(passed, found), *new]
    unsteady = set(map(stable_id, flaky))
    steady = [
        finding
        for finding in new
        if finding.test is None or stable_id(finding.test) not in unsteady
    ]
    return unmasked(steady, patch.masked), old


def _seen_again(
    suspects: list[Diagnostic], again: Invocation, base: BaseFacts, patch: PatchFacts
) -> list[Diagnostic]:
    def key(diagnostic: Diagnostic) -> Hashable:
        return stable_id(diagnostic.test) if diagnostic.test else (diagnostic.path, diagnostic.rule)

    if again.reading.problem:
        return []
    seen = set(map(key, _sort_out(again, base, patch)[0]))
    return [finding for finding in suspects if key(finding) in seen]


def _doubt_of_failure(
    check: Check, run: Invocation, base: BaseFacts, patch: PatchFacts, new: list[Diagnostic]
) -> HarnessError | None:
    """Why findings that look new, in output that was read as text, are still no failure."""
    if not reads_text(check):
        return None
    all_new = len(new) == len(run.reading.diagnostics)
    if base.findings and all_new and not any(finding.path in patch.touched for finding in new):
        # `make lint` stops at its first red tool, so mending that one uncovers the next.
        return HarnessError(
            "unmeasurable_base",
            "The base fails earlier in this command, so these findings, in files that the patch "
            f"did not touch, may be old. Make each tool a check of its own.\n{run.log}",
        )
    named = any(finding.test or is_test(finding.path or "") for finding in new)
    if patch.masked and check.executes_code and not named:
        return HarnessError(
            "unreadable_output",
            "It fails without naming a test, so that may be the fix's own, which earns no catch.",
        )
    return None


def _doubt_of_pass(run: Invocation, base: BaseFacts, old: list[Diagnostic]) -> HarnessError | None:
    """Why a run with no new finding is still no pass."""
    reading = run.reading
    if not reading.complete:
        return HarnessError(
            "incomplete", f"It stopped before it had checked everything.\n{run.log}"
        )
    if old and reading.residue not in base.residues:
        return HarnessError(
            "unmeasurable_base",
            "It fails on the base too, and its output differs in lines that name no file. "
            f"Make it pass on the base, or run its tool directly.\n{run.log}",
        )
    return _too_few_left(run, old)


def _too_few_left(run: Invocation, old: list[Diagnostic]) -> HarnessError | None:
    """Where most tests fail, and did on the base too, the rest prove little."""
    reading = run.reading
    problem = mostly_failing(reading) if len(old) * 2 > len(reading.diagnostics) else None
    return HarnessError(problem.reason, problem.detail) if problem else None


def _without_base(
    check: Check, runs: Sequence[Invocation], baseline: Baseline, fault: Problem
) -> Verdict | RunRequest:
    """A failing run whose base gives nothing to compare with. Only a clean rerun settles it."""
    if needs_confirming(check) and any(_is_clean(run) for run in baseline.runs):
        if len(runs) == 1:
            return RunRequest()
        if _is_clean(runs[1]):
            return Passed(flaky=(check.name,))
    detail = fault.detail
    if fault.reason != "unmeasurable_base":
        detail = (
            f"It cannot run on the base ({fault.reason}), so old cannot be told from new. {detail}"
        )
    return HarnessError("unmeasurable_base", detail)


def _is_clean(run: Invocation) -> bool:
    reading = run.reading
    return not (reading.problem or reading.diagnostics or run.selection) and reading.complete


def _harness_error(run: Invocation, problem: Problem, baseline: Baseline) -> HarnessError:
    if problem.reason == "timeout":
        return HarnessError("timeout", explain_timeout(run, problem, baseline))
    return HarnessError(problem.reason, problem.detail)
