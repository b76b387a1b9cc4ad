"""What runs prove in a probe: whether a change's tests pass, and whether they notice an edit."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ladder_core.adapters.text.counts import did_not_compile
from ladder_core.judge.matching import stable_id
from ladder_core.judge.requests import Judging, RunRequest
from ladder_core.judge.verdicts import reads_text, selection_for
from ladder_core.model.checks import Check
from ladder_core.model.outcomes import Diagnostic, Reading
from ladder_core.model.selection import TestSelection

# `unknown`: it hangs, crashes or does not compile, or other tests fail each time.
Outcome = Literal["caught", "survived", "unknown"]


@dataclass(frozen=True)
class Failures:
    """Of the tests that failed on the change itself."""

    new: tuple[Diagnostic, ...] = ()
    old: tuple[str, ...] = ()  # They fail on the base too.
    flaky: tuple[str, ...] = ()


def sort_failures(check: Check, reading: Reading) -> Judging[Failures]:
    if not (failures := _failures(reading, ())):
        return Failures()
    selection = selection_for(check, failures)
    again = (yield RunRequest(selection)).reading
    steady = failures if again.problem else _among(failures, again)
    old = _among(steady, (yield RunRequest(selection, on_base=True)).reading) if steady else []
    # With no name, an old failure would be taken for a catch of every edit.
    new = tuple(failure for failure in steady if failure not in old or not failure.test)
    flaky = (failure for failure in failures if failure not in steady)
    return Failures(new, *(tuple(each.test for each in kind if each.test) for kind in (old, flaky)))


def judge_edit(
    check: Check, tests: TestSelection | None, suspects: Sequence[str], unsound: Sequence[str]
) -> Judging[Outcome]:
    """The likeliest tests run first. An edit survives only if all that could reach it pass."""
    rest, passed = RunRequest(tolerated=len(unsound)), tuple[str, ...]()
    if tests is not None:
        first = replace(tests.first_stage(suspects), left_out=tuple(unsound))
        if first.tests:
            request = RunRequest(tolerated=0, narrowing=first, limit=tests.stuck_after(first))
            outcome, passed = yield from _confirmed(check, request, unsound)
            if outcome != "survived":
                return outcome
        if (selected := tests.selected()) is not None:
            if not (left := selected.difference(passed, unsound)):
                return "survived" if passed else "unknown"
            second = replace(tests.second_stage(left), left_out=(*unsound, *passed))
            rest = RunRequest(tolerated=0, narrowing=second)
    return (yield from _confirmed(check, rest, unsound, tests))[0]


def is_clean(reading: Reading, unsound: Collection[str]) -> bool:
    """A selection may hold only tests that are skipped."""
    if reading.problem:
        return reading.problem.reason == "nothing_checked"
    return reading.complete and not _failures(reading, unsound)


def _confirmed(
    check: Check, request: RunRequest, unsound: Collection[str], tests: TestSelection | None = None
) -> Judging[tuple[Outcome, tuple[str, ...]]]:
    """With the tests that passed. Given `tests`, those that fail are first tried again alone."""
    run = yield request
    if is_clean(reading := run.reading, unsound):
        return "survived", reading.passed_tests
    failures = _failures(reading, unsound)
    # A file that does not load, or a compiler's error, names no test.
    unnamed_count = reads_text(check) and not did_not_compile(run.log)
    failures = [each for each in failures if unnamed_count or "::" in (each.test or "")]
    if not failures:
        return "unknown", ()
    if reading.repeated:
        return "caught", ()
    if tests and (failed := selection_for(check, failures)):
        alone = RunRequest(tolerated=0, narrowing=tests.second_stage(failed))
        if _among(failures, (yield alone).reading):
            return "caught", ()
    again = (yield request).reading
    if is_clean(again, unsound):
        return "survived", again.passed_tests
    return "caught" if _among(failures, again) else "unknown", ()


def _failures(reading: Reading, unsound: Collection[str]) -> list[Diagnostic]:
    """A coverage floor says nothing of what the tests assert."""
    ignored = set(map(stable_id, unsound))
    return [
        failure
        for failure in reading.diagnostics
        if failure.rule != "coverage" and not (failure.test and stable_id(failure.test) in ignored)
    ]


def _among(failures: Sequence[Diagnostic], reading: Reading) -> list[Diagnostic]:
    seen = {stable_id(failure.test or "") for failure in _failures(reading, ())}
    return [failure for failure in failures if stable_id(failure.test or "") in seen]
