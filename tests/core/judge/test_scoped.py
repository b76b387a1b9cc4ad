"""When the judge trusts a scoped run, and when it asks for a whole one."""

from dataclasses import dataclass, replace

import pytest

from ladder_core.judge.requests import TrialFacts
from ladder_core.judge.scoped import first_run
from ladder_core.judge.verdicts import judge
from ladder_core.model.patches import PatchFacts
from ladder_core.model.selection import Narrowing
from tests.core.judge.scripts import CHECK, baseline, ids, play, summary

SCOPED = replace(CHECK, scope="changed")


@dataclass(frozen=True)
class Selection:
    """The test `e` is the likeliest to fail."""

    affected: str | None = "de"
    idle: bool = False
    failed_in_trace: tuple = ()

    def first_stage(self, suspects):
        return Narrowing(ids("e"), ("t.py",), first=1)

    def stuck_after(self, first):
        return 5

    def selected(self):
        return None if self.affected is None else set(ids(self.affected))

    def second_stage(self, tests):
        return Narrowing(tuple(sorted(tests)), ("t.py",))

    def parts(self, tests, most):
        return ()


# The selection; what fails on the base; the runs; the ruling.
RULINGS = {
    "nothing is affected": (Selection(idle=True), "", "", "nothing_impacted"),
    "both stages pass": (Selection(), "", "patch e:; patch d:", "pass"),
    "anything may be affected": (Selection(None), "", "patch e:; patch:", "pass"),
    "a proven failure": (Selection(), "", "patch e:e; patch e:e; base e:", "fail e"),
    "in the second stage": (Selection(), "", "patch e:; patch d:d; patch d:d; base d:", "fail d"),
    "it does not recur": (Selection(), "", "patch e:e; patch e:; patch:", "pass"),
    "alone it fails on the base": (
        Selection(),
        "",
        "patch e:e; patch e:e; base e:e; patch:",
        "pass",
    ),
    "an old failure is affected": (Selection(), "d", "patch e:; patch:d", "pass"),
    "a stuck first stage is run again": (Selection(), "", "patch e:!; patch de:", "pass"),
    "what failed in the trace is run": (
        Selection(failed_in_trace=ids("a")),
        "",
        "patch e:; patch ad:",
        "pass",
    ),
    "most tests fail on the base": (Selection(), "abc", "patch:abc", "unmeasurable_base"),
}


@pytest.mark.parametrize(("tests", "old", "script", "expected"), RULINGS.values(), ids=RULINGS)
def test_ruling(tests, old, script, expected):
    trial = TrialFacts(SCOPED, "base", "patch", 10, PatchFacts(("shop.py",)), tests=tests)
    run = play(first_run(trial, baseline(old)), script)
    assert summary(judge(SCOPED, [run], baseline(old), trial.patch)) == expected


def test_ahead_of_its_whole_twin_only_the_first_stage_runs():
    trial = TrialFacts(
        SCOPED, "base", "patch", 10, PatchFacts(), tests=Selection(), first_stage_only=True
    )
    assert play(first_run(trial, baseline("")), "patch e:").reading.passed_tests == ids("e")


def test_the_base_cannot_vouch_for_a_test_in_a_renamed_file():
    patch = PatchFacts(("old.py", "t.py"), renames=(("old.py", "t.py"),))
    trial = TrialFacts(SCOPED, "base", "patch", 10, patch, tests=Selection())
    assert not play(first_run(trial, baseline("")), "patch e:e; patch:e").reading.proven
