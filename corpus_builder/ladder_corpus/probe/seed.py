"""Whether the work tree's tests catch a stored seed, and pass without it."""

import time

from ladder_core.documents.probe import Gap, ProbeDocument, SeedResult
from ladder_core.git.trees import changes, describe_patch, diff
from ladder_core.judge.probe import Outcome
from ladder_core.model.seeds import Seed
from ladder_core.scratch.copies import scratch_copy
from ladder_core.text import some
from ladder_core.toolchain.environment import find_environment
from ladder_corpus.patches import first_change
from ladder_corpus.probe.new_tests import touched_tests
from ladder_corpus.probe.planting import plant
from ladder_corpus.probe.suite import NotProbed, OutOfTime, Suite, checks_that_test
from ladder_corpus.target import Target


def probe_seed(target: Target, base: str, seed: Seed, seconds: float) -> ProbeDocument:
    """`target` is the work tree. Tests that fail on `base` too are left out."""
    started, tree = time.monotonic(), plant(target, seed)
    notes: list[str] = []
    try:
        outcome, catchers = _try(target, base, tree, started + seconds, notes)
    except NotProbed as why:
        return seed_not_probed(base, target.commit, seed, str(why))
    except OutOfTime:
        return seed_not_probed(base, target.commit, seed, "The budget ran out. Give it more time.")
    messages = {
        "caught": f"is caught by {some(catchers, 3)}, and the tests pass without it.",
        "survived": "still escapes: every test passes with it in place.",
        "unknown": "makes the tests hang, crash or fail to compile, which is no catch. "
        "Add a test that fails with it.",
    }
    message = f"Seed {seed.id} {messages[outcome]}"
    return ProbeDocument(
        base=base,
        tree=target.commit,
        seed=SeedResult(id=seed.id, caught_by=catchers, message=message),
        gaps=(_gap(target, seed, tree),) if outcome == "survived" else (),
        tried=1,
        caught=int(outcome == "caught"),
        harness_errors=int(outcome == "unknown"),
        notes=tuple(notes),
        duration_ms=round(1000 * (time.monotonic() - started)),
    )


def seed_not_probed(base: str, tree: str, seed: Seed, why: str) -> ProbeDocument:
    result = SeedResult(id=seed.id, message=f"Seed {seed.id} was not tried. {why}")
    return ProbeDocument(base=base, tree=tree, seed=result, not_tried=1, not_probed=why)


def _try(
    target: Target, base: str, tree: str, deadline: float, notes: list[str]
) -> tuple[Outcome, tuple[str, ...]]:
    paths = describe_patch(target.repository, target.commit, tree).touched
    if not (checks := checks_that_test(target.project, paths)):
        raise NotProbed(f"No check of kind `tests` is for {some(paths, 3)}.")
    own = touched_tests(target, base, changes(target.repository, base, target.commit))
    with scratch_copy(find_environment(target.project)) as copy:
        suites = [Suite(copy, check, base, target.commit, deadline) for check in checks]
        for suite in suites:
            suite.observe(own)
            if suite.unsound:
                left_out = some(suite.unsound, 3)
                notes.append(f"Left out, as flaky or failing on the base too: {left_out}.")
        outcomes = set()
        # The check that holds the new test is the likeliest to settle it.
        for suite in sorted(suites, key=lambda suite: not own.ids(suite.passed)):
            outcome, catchers = suite.catchers(tree, paths, own)
            if outcome == "caught":
                return outcome, catchers
            outcomes.add(outcome)
    return "unknown" if "unknown" in outcomes else "survived", ()


def _gap(target: Target, seed: Seed, tree: str) -> Gap:
    patch = diff(target.repository, target.commit, tree)
    path, line = first_change(target, target.commit, patch)
    return Gap(
        id=seed.id,
        path=path,
        line=line or 1,
        kind="surviving_mutant",
        message="No test fails with this edit. Assert a case in which the two versions differ.",
        diff=patch.decode(errors="replace"),
    )
