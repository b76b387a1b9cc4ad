"""What a seed's runs under a scoped test check say of its whole twin, and the other way round.

Each rule takes a test to end the same whichever others ran before it. The audit holds them to that.
A miss by selection is never inferred: where these give None, the check itself must run.
"""

from dataclasses import replace

from ladder_core.judge.base import base_facts
from ladder_core.judge.requests import Runs
from ladder_core.judge.verdicts import verdict_of
from ladder_core.model.checks import Check
from ladder_core.model.outcomes import Baseline, Failed, Passed, Reading
from ladder_core.model.patches import PatchFacts
from ladder_core.model.selection import TestSelection


def scoped_reading(
    check: Check, whole: Runs, baseline: Baseline, patch: PatchFacts, tests: TestSelection
) -> Reading | None:
    """The scoped `check` passes what the suite does, and fails where it selects a failed test."""

    def is_selected(test: str | None) -> bool:
        return tests.selects(test) if test else tests.selected() is None

    if whole[0].censored:
        return whole[0].reading if is_selected(whole[0].reading.running_test) else None
    verdict = verdict_of(check, whole, baseline, replace(patch, masked=()))
    if isinstance(verdict, Passed):
        old = {finding.test for finding in base_facts(baseline).findings}
        return Reading(scoped=True, idle=tests.idle and old.issuperset(tests.failed_in_trace))
    if not isinstance(verdict, Failed):
        return None
    failures = tuple(finding for finding in verdict.diagnostics if is_selected(finding.test))
    reading = Reading(failures, scoped=True, proven=True)
    masked = verdict_of(check, (replace(whole[0], reading=reading),), baseline, patch)
    agrees = type(masked) is type(verdict_of(check, whole, baseline, patch))
    return reading if failures and agrees else None


def stands_for_whole(check: Check, scoped: Runs, baseline: Baseline, patch: PatchFacts) -> bool:
    """Whether the suite need not run: its scoped check ran all of it, or was stopped by a test."""
    if scoped[0].censored or not scoped[0].reading.scoped:
        return True
    return isinstance(verdict_of(check, scoped, baseline, patch), Failed)
