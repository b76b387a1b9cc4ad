"""Expectations that a change broke, and then loosened or removed."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ladder_core.digests import digest
from ladder_core.documents.probe import Gap
from ladder_core.git.edits import edited_files
from ladder_core.git.trees import changes, describe_changes
from ladder_core.model.outcomes import Reading
from ladder_core.model.selection import function_of
from ladder_core.trial.old_tests import BrokenExpectation, run_old_tests
from ladder_core.trial.trial import Trial
from ladder_corpus.probe.new_tests import tests_on_base
from ladder_corpus.probe.suite import OutOfTime, Suite
from ladder_corpus.target import Target

_OLD_SIGNATURE = re.compile(r"TypeError: (?:[\w.<>]+\.)?(\w+)\(\) (?:takes|got|missing) ")


def weakened_gaps(
    target: Target, suites: Sequence[Suite], is_shown: bool, notes: list[str]
) -> list[Gap]:
    """`is_shown`: some test of the change fails on the base, and may replace a deleted one."""
    gaps: dict[tuple[str, int], Gap] = {}
    try:
        for suite in suites:
            for broken in _weakened(target, suite, is_shown, notes):
                gaps.setdefault((broken.path, broken.line), _gap(broken))
    except OutOfTime:
        notes.append("The budget ran out before the edited tests were compared with the base's.")
    return list(gaps.values())


def _weakened(
    target: Target, suite: Suite, is_shown: bool, notes: list[str]
) -> Iterator[BrokenExpectation]:
    repository, base, tree = target.repository, suite.base, suite.tree
    changed = changes(repository, base, tree)
    edits = edited_files(repository, base, tree, changed)
    patch = replace(describe_changes(changed), edits=edits)
    # Half of what is left is kept for the other steps.
    trial = Trial(suite.copy, suite.check, base, tree, (suite.deadline - time.monotonic()) // 2)
    passed = Reading(passed_tests=suite.passed, skipped_tests=suite.skipped)
    results = run_old_tests(trial, patch, passed)
    if results.unknown:
        notes.append(f"The base's version of {results.unknown.rstrip('.')}.")
    loosened = [broken for broken in results.broken if not _only_calls_it_anew(broken)]
    functions = {broken: function_of(broken.id_on_patch) for broken in loosened}
    suite.list_cases(functions.values())
    cases = {
        broken: {test for test in suite.passed if function_of(test) == function}
        for broken, function in functions.items()
    }
    still_there = set().union(*cases.values())
    on_base = Reading()
    if still_there:
        on_base = suite.run_tests(tests_on_base(target, base, changed), still_there)
    for broken, tests in cases.items():
        # A test that now fails on the base holds the code to its new behaviour, which is no gap.
        accepts_both = tests.issubset(on_base.passed_tests) if tests else not is_shown
        if accepts_both:
            yield broken


def _only_calls_it_anew(broken: BrokenExpectation) -> bool:
    """The test follows a new signature, which says nothing of what it expects."""
    called = _OLD_SIGNATURE.match(broken.message)
    sides = broken.before, broken.after
    return called is not None and all(f"{called[1]}(" in "".join(side) for side in sides)


def _gap(broken: BrokenExpectation) -> Gap:
    before, after = broken.before, broken.after
    hunk = f"@@ -{broken.line},{len(before)} +{broken.line},{len(after)} @@"
    lines = [*(f"-{line}" for line in before), *(f"+{line}" for line in after)]
    return Gap(
        id=digest("weakened", broken.test, before, after, length=12),
        path=broken.path,
        line=broken.line,
        kind="weakened_assertion",
        message=f"The base's `{broken.test}` fails on this change ({broken.message}), and that "
        "expectation was loosened or removed. Fix the code, or assert the new result exactly.",
        diff="\n".join([f"--- a/{broken.path}", f"+++ b/{broken.path}", hunk, *lines, ""]),
    )
