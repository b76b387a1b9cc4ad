"""What an agent should know of an attempt's runs, beside their verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ladder_core.gate.weakening import lost_tests_notice
from ladder_core.judge.environment import EnvironmentGaps
from ladder_core.judge.excuses import excused
from ladder_core.judge.rungs import Ruling
from ladder_core.model.attempts import RungResult
from ladder_core.model.checks import Check
from ladder_core.model.notices import Notice
from ladder_core.model.outcomes import Failed, HarnessError, Invocation, Passed, Skipped, Verdict
from ladder_core.model.patches import PatchFacts
from ladder_core.text import count, some
from ladder_core.toolchain.programs import build_mismatch
from ladder_core.trial.old_tests import run_old_tests
from ladder_core.trial.trial import Trial

# A run of the base's tests gets twice the time that the check took, within these seconds.
_LEAST_LIMIT, _MOST_LIMIT = 10, 30
_QUICK_SECONDS = 5  # A check that can only run whole is run again if it took less.
_EXPECTATIONS_SHOWN = 3


def rung_notices(check: Check, ruling: Ruling, patch: PatchFacts) -> tuple[Notice, ...]:
    name, verdict, run = check.name, ruling.verdict, ruling.runs[0]
    notices: list[Notice | None] = []
    wholes = [on_base.reading for on_base in ruling.baseline.runs if not on_base.selection]
    if wholes and not run.reading.scoped:
        notices.append(lost_tests_notice(name, wholes[-1], run.reading, dict(patch.renames)))
    if isinstance(verdict, Passed | Failed):
        for warning in run.reading.warnings:
            notices.append(Notice("tool_warning", f"{name} warns, as on the base: {warning}"))
        if mismatch := build_mismatch(check, run.build):
            notices.append(Notice("build_mismatch", mismatch))
        if verdict.flaky:
            flaky = ", ".join(verdict.flaky[:8])
            text = f"{name}: not counted, since it passes and fails on the same code: {flaky}."
            notices.append(Notice("flaky_tests", text))
    return tuple(notice for notice in notices if notice)


def old_test_notices(
    trial: Trial, patch: PatchFacts, passed: Invocation, budget_left: float | None
) -> Iterator[Notice]:
    limit = min(max(_LEAST_LIMIT, 2 * passed.seconds), _MOST_LIMIT)
    if budget_left is not None:
        limit = min(limit, budget_left - passed.seconds)
    brief, is_quick = replace(trial, limit=round(limit, 1)), passed.seconds < _QUICK_SECONDS
    results = run_old_tests(brief, patch, passed.reading, may_run_whole=is_quick)
    if broken := results.broken:
        lines = [
            f"The patch changes or removes {count(len(broken), 'expectation')} that its code "
            "no longer meets. Check that the new behaviour is meant."
        ]
        for each in broken[:_EXPECTATIONS_SHOWN]:
            lines += [
                f"  {each.path}:{each.line}: the base's {each.test} fails: {each.message}",
                f"    before: {' '.join(each.before)}",
                f"    after:  {' '.join(each.after) or '(removed)'}",
            ]
        if rest := broken[_EXPECTATIONS_SHOWN:]:
            lines.append(f"  Also: {some([f'{each.path}:{each.line}' for each in rest])}.")
        yield Notice("weakened_assertions", "\n".join(lines))
    if results.unknown:
        what = "The patch edits tests, and Ladder cannot tell whether it weakens them"
        text = f"{what}. The base's version of {results.unknown.rstrip('.')}."
        yield Notice("weakened_assertions", text)


def excuse_notices(check: Check, verdict: Verdict) -> tuple[Notice, ...]:
    old = [finding.test for finding in excused(verdict) if finding.test]
    failing = f"{count(len(old), 'test')} failing on the base too"
    text = f"{check.name}: {failing}, not counted: {', '.join(old[:8])}."
    return (Notice("old_failures", text),) if old else ()


def attempt_notices(
    results: Sequence[RungResult],
    patch: PatchFacts,
    gaps: EnvironmentGaps,
    not_copied: Sequence[str],
) -> Iterator[Notice]:
    # A scoped check and its whole twin can have the same to say.
    yield from dict.fromkeys(notice for result in results for notice in result.notices)
    yield from _dependency_notices(gaps)
    if not patch.touched:
        yield Notice("nothing_checked", "The attempt changes nothing: its files are the base's.")
    elif not any(result.runs or result.verdict == Skipped("over_budget") for result in results):
        text = "The patch touches no file in any check's `paths`, so nothing was checked."
        yield Notice("nothing_checked", text)
    if not_copied and any(isinstance(result.verdict, HarnessError) for result in results):
        names = ", ".join(not_copied)
        text = f"Checks ran without these ignored files, too large to copy: {names}."
        yield Notice("files_not_copied", text)
    for name in gaps.submodules:
        text = f"Submodule {name} changed, and was checked as it is checked out here."
        yield Notice("submodule", text)


def _dependency_notices(gaps: EnvironmentGaps) -> list[Notice]:
    missing = gaps.dependencies
    said = (
        ("The checks ran without these, which the patch asks for", missing.unmet),
        ("The checks ran with these, which the patch no longer asks for", missing.dropped),
        # On the user's own machine, they may well have installed it all.
        (
            "The environment was not rebuilt for the change to",
            missing.unread if gaps.sandboxed else (),
        ),
    )
    return [Notice("dependencies", f"{words}: {some(names)}.") for words, names in said if names]
