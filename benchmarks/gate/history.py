"""How long does an agent wait for a pass? Merged commits, beside the raw checks and testmon.

python -m benchmarks.gate.history CLONE [--commits 10] [--budget 10m]

CLONE is worked in, and must be clean, with its tools and pytest in `.venv`. `ladder init`
and `ladder measure` run on the first commit's parent. Each commit is then an attempt on its own.
"""

import argparse
import json
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.gate.clone import LADDER, Clone, cpu_so_far, working_in
from ladder_app.resident.control import stop_gates
from ladder_core.model.checks import Check

# Without forceselect, testmon selects nothing in a project whose options have -m.
TESTMON = ("--testmon", "--testmon-forceselect")
_WRITING_SECONDS = 10  # From the agent's last edit to the end of its turn.
_TARGETS = {"gate": 0.4, "head start": 0.1}


@dataclass(frozen=True)
class Cost:
    passed: bool
    wait: float
    cpu: float  # Up to the answer, in the background too.
    late_cpu: float = 0  # Of the deferred checks, which run after it.

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.passed and other.passed, self.wait + other.wait, self.cpu + other.cpu)


def plainly(clone: Clone, checks: Sequence[Check], more: Sequence[str] = ()) -> Cost:
    before = cpu_so_far()
    runs = [clone.run_plainly(check, more) for check in checks]
    passed = all(ran.status == 0 or (more and ran.status == 5) for ran in runs)  # 5: none selected.
    return Cost(passed, sum(ran.seconds for ran in runs), cpu_so_far() - before)


def with_testmon(clone: Clone, checks: Sequence[Check]) -> Callable[[], Cost]:
    """It is installed apart, so that no other run loads it. It runs unittest's tests by pytest."""
    folder = f"{clone.env['LADDER_STATE_DIR']}-testmon"
    install = ("pip", "install", "--quiet", "--compile-bytecode", "--python", ".venv/bin/python")
    packages = ("--target", folder, "--no-deps", "pytest-testmon", "coverage")
    clone.must(sys.executable, "-m", "uv", *install, *packages)
    checks = [c if c.parser == "pytest" else replace(c, command=("pytest",)) for c in checks]
    return partial(plainly, clone.with_variables(PYTHONPATH=folder), checks, TESTMON)


def gated(clone: Clone) -> Cost:
    before = cpu_so_far()
    ran = clone.run(LADDER, "check")
    answered = cpu_so_far()
    clone.wait_until_idle()
    return Cost(ran.status == 0, ran.seconds, answered - before, cpu_so_far() - answered)


def with_head_start(clone: Clone, session: str) -> Cost:
    """As Claude Code calls its hooks. Its deferred checks are the gate's, and are not run twice."""

    def hook(name: str) -> tuple[float, dict]:
        event = {"session_id": session, "cwd": str(clone.root), "hook_event_name": name}
        ran = clone.must(LADDER, "hook", "claude", stdin=json.dumps(event).encode())
        return ran.seconds, json.loads(ran.output)

    before = cpu_so_far()
    at_edit, _ = hook("PostToolUse")
    time.sleep(_WRITING_SECONDS)
    at_stop, answer = hook("Stop")
    cpu = cpu_so_far() - before
    # A hook lets the turn end after a harness error too.
    passed = "decision" not in answer and clone.run(LADDER, "check").status == 0
    clone.run(LADDER, "check", "--fresh", "--only", clone.own_checks()[0].name)  # It ends them.
    clone.wait_until_idle()
    return Cost(passed, at_edit + at_stop, cpu)


def twin_of(clone: Clone) -> Clone:
    """It knows what `clone` does by now, and has no share in later results or caches."""
    state, scratch = clone.env["LADDER_STATE_DIR"], clone.env["LADDER_SCRATCH_DIR"]
    shutil.rmtree(f"{state}2", ignore_errors=True)
    shutil.copytree(state, f"{state}2")
    return clone.with_variables(LADDER_STATE_DIR=f"{state}2", LADDER_SCRATCH_DIR=f"{scratch}2")


def replay(
    clone: Clone, commits: Sequence[str], budget: str, kept: Path | None
) -> Iterator[dict[str, Cost]]:
    first = f"{commits[0]}^"
    clone.check_out(first, first)
    clone.ignore(".testmondata*")
    for file in clone.root.glob(".testmondata*"):
        file.unlink()
    clone.initialise()
    started = time.monotonic()
    plan = clone.measure(budget, kept)["plan"]
    rungs = [rung["check"] for rung in plan["rungs"]]
    took = f"Measured in {time.monotonic() - started:.0f} s."
    print(took, f"Rungs: {rungs}. With a resident gate: {plan.get('resident')}", flush=True)
    tests = [check for check in clone.own_checks() if check.parser in ("pytest", "unittest")]
    others = [check for check in clone.own_checks() if check not in tests]
    hooked = twin_of(clone)
    ways: dict[str, Callable[[], Cost]] = {
        "raw": partial(plainly, clone, tests),
        "testmon": with_testmon(clone, tests),
        "gate": partial(gated, clone),
    }
    try:
        # Each has seen the first base once, and has warm caches.
        plainly(clone, others), ways["testmon"](), gated(clone), gated(hooked)
        for number, commit in enumerate(commits):
            clone.check_out(f"{commit}^", commit)
            ways["head start"] = partial(with_head_start, twin_of(clone), commit)
            order = [*ways, *ways][number % len(ways) :][: len(ways)]  # Each goes first in turn.
            costs = {name: ways[name]() for name in order}
            # Many a project has old findings under today's linters. They take as long either way.
            static = replace(plainly(clone, others), passed=True)
            row = {name: costs[name] if name in _TARGETS else costs[name] + static for name in ways}
            row["head start"] = replace(row["head start"], late_cpu=row["gate"].late_cpu)
            print(commit[:8], *(_describe(*each) for each in row.items()), sep="  ", flush=True)
            yield row
    finally:
        stop_gates(hooked.env)


def _describe(name: str, cost: Cost) -> str:
    cpu = cost.cpu + cost.late_cpu
    return f"{name} {cost.wait:.2f} s ({cpu:.1f} CPU){'' if cost.passed else ' NO PASS'}"


def report(rows: Sequence[dict[str, Cost]]) -> bool:
    raw = median(row["raw"].wait for row in rows)
    print(f"\n{len(rows)} commits pass their tests. Raw takes {raw:.1f} s. Median shares of that:")
    waits = {}
    for name in ("testmon", *_TARGETS):
        waits[name] = median(row[name].wait / row["raw"].wait for row in rows)
        cpu = median((row[name].cpu + row[name].late_cpu) / row["raw"].cpu for row in rows)
        print(f"  {name:<11} wait {waits[name]:.2f}, CPU {cpu:.2f}")
    goals = {f"{name} at most {most}": waits[name] <= most for name, most in _TARGETS.items()}
    goals["gate below testmon"] = waits["gate"] < waits["testmon"]
    goals["the gate passes each"] = all(row[name].passed for row in rows for name in _TARGETS)
    for goal, is_met in goals.items():
        print(f"{goal}: {'met' if is_met else 'MISSED'}")
    return all(goals.values())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("clone", type=Path)
    parser.add_argument("--until", default="HEAD", help="The last commit to replay.")
    parser.add_argument("--commits", type=int, default=10)
    parser.add_argument("--budget", default="10m", help="For the measurement.")
    parser.add_argument("--kept", type=Path, help="A folder to keep it in, or take it from.")
    asked = parser.parse_args()
    with working_in(asked.clone) as clone:
        commits = clone.last_commits(asked.commits, asked.until)
        rows = list(replay(clone, commits, asked.budget, asked.kept))
    if not (rows := [row for row in rows if row["raw"].passed]):
        sys.exit("No commit passes the project's own tests here.")
    sys.exit(0 if report(rows) else 1)


if __name__ == "__main__":
    main()
