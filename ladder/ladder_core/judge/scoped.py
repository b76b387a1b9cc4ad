"""When a run on only what a patch changes is enough. Whatever leaves a doubt is run whole."""

from collections.abc import Iterable
from dataclasses import replace

from ladder_core.judge.base import BaseFacts, base_facts, mostly_failing
from ladder_core.judge.matching import split, stable_id
from ladder_core.judge.probe import is_clean
from ladder_core.judge.requests import Judging, RunRequest, TrialFacts
from ladder_core.model.coverage import Coverage
from ladder_core.model.outcomes import Baseline, Invocation, Reading, Tally
from ladder_core.model.selection import Narrowing, TestSelection, file_of


def first_run(trial: TrialFacts, baseline: Baseline) -> Judging[Invocation]:
    """A run in the check's scope, which may stop once it has more failures than the base.

    A scoped check may take several. They are given as one invocation, with the time of all.
    """
    base = base_facts(baseline)
    # Masked tests could use up that allowance and hide the failures that count.
    tolerated = None if trial.patch.masked else len(base.findings)
    whole = RunRequest(tolerated=tolerated, limit=trial.limit)
    runs: list[Invocation] = []
    # Where most tests fail on the base, a scoped run would leave those out and pass on the rest.
    if trial.check.scope == "whole" or any(mostly_failing(run.reading) for run in baseline.runs):
        yield from _run(replace(whole, trace=trial.renews_trace), runs)
        return runs[-1]
    if trial.tests is not None:
        reading = yield from _selected_tests(trial, trial.tests, base, runs)
    else:
        reading = yield from _changed_files(trial, base, runs)
    if reading is None:
        # After a doubtful failure, the run that decides is made as the user would make it.
        trace = trial.renews_trace and not any(is_amiss(run.reading) for run in runs)
        yield from _run(replace(whole, trace=trace), runs)
        reading = runs[-1].reading
    else:
        reading = replace(reading, scoped=True)
    name, started_at = trial.check.name, trial.started_at
    no_run = Invocation(name, trial.tree, started_at, 0, trial.limit, None, "warm", reading)
    last = next((run for run in reversed(runs) if run.tree == trial.tree), no_run)
    return replace(last, reading=reading, seconds=round(sum(run.seconds for run in runs), 4))


def _run(request: RunRequest, runs: list[Invocation]) -> Judging[None]:
    """Tracing slows a run, so it is never a traced one that times out."""
    runs.append((yield request))
    if request.trace and runs[-1].censored:
        runs.append((yield replace(request, trace=False)))


def _changed_files(
    trial: TrialFacts, base: BaseFacts, runs: list[Invocation]
) -> Judging[Reading | None]:
    command = trial.changed_files_command
    if not command:
        return None if command is None else Reading(idle=True)
    runs.append((yield RunRequest(command=command, limit=trial.limit)))
    reading = runs[0].reading
    # Linters check a file that is named even where their settings leave it out.
    doubtful = reading.problem or reading.warnings or split(reading.diagnostics, base.findings)[0]
    return None if doubtful and not runs[0].censored else reading


def _selected_tests(
    trial: TrialFacts, tests: TestSelection, base: BaseFacts, runs: list[Invocation]
) -> Judging[Reading | None]:
    old = tuple(finding.test for finding in base.findings if finding.test)
    counts = trial.count_tests and not trial.first_stage_only
    if (expected := tests.passed_on_base() if counts else set()) is None:
        return None
    if trial.unchanged or (tests.idle and set(old).issuperset(tests.failed_in_trace)):
        return Reading(idle=True)
    passed: dict[str, None] = {}
    skipped: dict[str, None] = {}
    trace = trial.renews_trace and not trial.first_stage_only
    traces: list[Coverage | None] = []

    def stage(narrowing: Narrowing, limit: float) -> Judging[Narrowing | None]:
        """The narrowing of its run, if that found something amiss."""
        if not narrowing.tests:
            return None
        narrowing = replace(narrowing, left_out=(*old, *passed))
        # A fix's own tests fail and do not count, so there one failure is not enough.
        tolerated = None if trial.patch.masked else 0
        request = RunRequest(tolerated=tolerated, narrowing=narrowing, limit=limit, trace=trace)
        if limit < trial.limit:
            runs.append((yield request))
            if runs[-1].censored:
                return None  # The next stage has these tests in their files' order.
        else:
            yield from _run(request, runs)
        if is_amiss(runs[-1].reading):
            return narrowing
        if runs[-1].reading.passed_tests or runs[-1].reading.skipped_tests:
            traces.append(runs[-1].reading.coverage)
        passed.update(dict.fromkeys(runs[-1].reading.passed_tests))
        skipped.update(dict.fromkeys(runs[-1].reading.skipped_tests))
        return None

    def settled_in_parts(left: set[str] | None) -> Judging[bool]:
        """False leaves it to a run in one process, which alone can give a failure."""
        if trace or not (parts := tests.parts(left, trial.most_parts)):
            return False
        parts = [replace(part, left_out=(*old, *passed)) for part in parts]
        runs.append((yield RunRequest(tolerated=0, parts=tuple(parts), limit=trial.limit)))
        if is_amiss(runs[-1].reading):
            return runs[-1].censored
        passed.update(dict.fromkeys(runs[-1].reading.passed_tests))
        skipped.update(dict.fromkeys(runs[-1].reading.skipped_tests))
        return True

    first = tests.first_stage(trial.suspects)
    limit = trial.limit if trial.first_stage_only else min(trial.limit, tests.stuck_after(first))
    amiss = None if trial.patch.masked else (yield from stage(first, limit))
    is_unfinished = amiss is None and not trial.first_stage_only
    selected = tests.selected() if is_unfinished else None
    if is_unfinished and selected is None:
        passed.clear()
        # Only a whole run finds out whether a failure of the base's still excuses one.
        if old or not (yield from settled_in_parts(None)):
            return None
    elif selected is not None:
        if any({test, file_of(test)} & selected for test in old):
            return None
        # What failed in the trace may reach the change now, as after a database's outage.
        selected = selected | set(tests.failed_in_trace).difference(old)
        selected |= set(first.tests) if runs and runs[-1].censored else set()
        if any(test == file_of(test) for test in selected):
            # Whole files run in one process, where a test can spoil things for a later one.
            for earlier in (passed, skipped, traces):
                earlier.clear()
        if not (yield from settled_in_parts(left := selected.difference(passed, skipped))):
            amiss = yield from stage(tests.second_stage(left), trial.limit)
    if amiss is not None:
        return (yield from _proven(trial, amiss, runs))
    if runs and runs[-1].censored:
        return runs[-1].reading
    if not expected.issubset(passed):
        return None
    if not passed:
        return Reading(idle=True) if trial.first_stage_only else None
    tally = Tally(len(passed), 0, len(skipped))
    reading = Reading(tally=tally, passed_tests=tuple(passed), skipped_tests=tuple(skipped))
    if trace and all(traces):
        return replace(reading, coverage=tests.renewed([*filter(None, traces)]))
    return reading


def renewed_trace(tests: TestSelection) -> Judging[Coverage | None]:
    """The patched tree's, from one run of the selection. None if that is everything, or fails."""
    if (selected := tests.selected()) is None:
        return None
    if not (again := {*selected, *tests.failed_in_trace}):
        return tests.renewed([])
    reading = (yield RunRequest(narrowing=tests.second_stage(again), trace=True)).reading
    is_sound = is_clean(reading, tests.failed_in_trace)
    return tests.renewed([reading.coverage]) if is_sound and reading.coverage else None


def is_amiss(reading: Reading) -> bool:
    problem = reading.problem
    return bool(reading.diagnostics or (problem and problem.reason != "nothing_checked"))


def _proven(
    trial: TrialFacts, narrowing: Narrowing, runs: list[Invocation]
) -> Judging[Reading | None]:
    """The last run's failure, if it fails again and the same tests in that order pass on the base.

    Tests that need others to run first fail on the base as well, and so never count from here.
    """
    reading, limit = runs[-1].reading, trial.limit
    if reading.problem:
        return reading if runs[-1].censored else None
    failed = tuple(finding.test for finding in reading.diagnostics if finding.test)
    if reading.repeated is False or len(failed) < len(reading.diagnostics):
        return None
    files = tuple(dict.fromkeys(map(file_of, failed)))
    if any(new in files for _, new in trial.patch.renames):
        return None  # The base has those tests under other ids.
    ran = (*reading.passed_tests, *reading.skipped_tests, *failed)
    same = replace(narrowing, tests=ran, traced_files=())
    if narrowing.first is not None:
        same = replace(same, first=limit)
    trace = reading.coverage is not None  # A test that tracing fails must fail on the base too.
    edited = any(file in trial.patch.touched for file in files)
    if edited or not reading.repeated:
        # The base cannot vouch for the order of tests that the patch wrote; their own file can.
        again = Narrowing(files, files, left_out=narrowing.left_out) if edited else same
        tolerated = None if len(failed) > 1 else 0
        runs.append((yield RunRequest(tolerated=tolerated, narrowing=again, limit=limit)))
        if not _fails_all(runs[-1].reading, failed):
            return None
    on_base = RunRequest(on_base=True, tolerated=0, narrowing=same, limit=limit, trace=trace)
    runs.append((yield on_base))
    return None if is_amiss(runs[-1].reading) else replace(reading, proven=True)


def _fails_all(reading: Reading, tests: Iterable[str]) -> bool:
    failing = {stable_id(finding.test) for finding in reading.diagnostics if finding.test}
    return failing.issuperset(map(stable_id, tests))
