"""Does `ladder check` take the time that the plan predicts, on seeds that it was not fitted to?

python -m benchmarks.planning.prediction PROJECT [--fit N] [--defects N] [--passing N] [--jobs J]

PROJECT is a clone with its environment and a ladder.toml. Its local plan and corpus are replaced.
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean, variance
from typing import Any

from ladder_core.stats.binomial import clopper_pearson

Json = dict[str, Any]
_LADDER = Path(sys.executable).with_name("ladder")


@dataclass(frozen=True)
class Timed:
    wall: float  # From starting `ladder check` to its exit.
    in_checks: float  # Its checks' runs on the patch.
    timed_out: bool


def ladder(project: Path, *words: object, stdin: bytes = b"", ok: Sequence[int] = (0,)) -> bytes:
    command = [str(word) for word in (_LADDER, *words, "-C", project)]
    done = subprocess.run(command, input=stdin, capture_output=True)
    if done.returncode not in ok:
        sys.exit(done.stderr.decode(errors="replace"))
    return done.stdout


def attempt(project: Path, seed: Json, plan: Json) -> Timed:
    patch = ladder(project, "corpus", "show", seed["id"])
    # Controls come round again, and a reused verdict would take no time.
    words = ("check", "--fresh", "--json", "--base", seed["base"], "--patch", "-")
    started = time.monotonic()
    document = json.loads(ladder(project, *words, stdin=patch, ok=(0, 1, 3)))
    wall = time.monotonic() - started
    if document["plan"]["id"] != plan["id"]:
        sys.exit("The gate follows another plan. Move ladder.plan.json away.")
    checks = document["checks"]
    return Timed(
        wall,
        sum(check.get("duration_ms", 0) for check in checks) / 1000,
        any(check.get("reason") == "timeout" for check in checks),
    )


def mixed(q: float, defects: Sequence[float], passing: Sequence[float]) -> tuple[float, float]:
    """The mean over attempts that are defective with probability q, and its standard error."""
    parts = ((q, defects), (1 - q, passing))
    error = sum(share**2 * variance(times) / len(times) for share, times in parts) ** 0.5
    return sum(share * fmean(times) for share, times in parts), error


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--fit", type=int, default=100, help="mutants that the plan is fitted to")
    parser.add_argument("--defects", type=int, default=100, help="unseen mutants to gate")
    parser.add_argument("--passing", type=int, default=100, help="good patches to gate")
    parser.add_argument("--jobs", help="for `ladder measure`; its default is all cores")
    options = parser.parse_args()
    project = options.project.resolve()

    def corpus(*command: str, size: int, master_seed: int) -> Any:
        # Only mutants can be drawn afresh: a history has one set of fixes.
        sample = ("--source", "mutant", "--seeds", size, "--seed", master_seed, "--json")
        return json.loads(ladder(project, *command, *sample))

    jobs = ("--jobs", options.jobs) if options.jobs else ()
    fitted = corpus("measure", *jobs, size=options.fit, master_seed=1)
    plan, seen = fitted["plan"], {seed["id"] for seed in fitted["seeds"] + fitted["controls"]}
    fresh = corpus("corpus", "build", size=options.fit + options.defects, master_seed=2)
    defects, controls = (
        [seed for seed in fresh[kind] if seed["id"] not in seen] for kind in ("seeds", "controls")
    )
    if min(len(defects), len(controls), options.defects, options.passing) < 2:
        sys.exit("There are too few unseen seeds. Lower --fit, or take a larger project.")
    bad = [attempt(project, seed, plan) for seed in defects[: options.defects]]
    good = [attempt(project, seed, plan) for seed in islice(cycle(controls), options.passing)]

    q = 1 - 1 / plan["assumptions"]["attempts_per_task"]
    predicted = plan["predicted"]["attempt_seconds"]
    print(f"{project.name}: {' → '.join(rung['check'] for rung in plan['rungs'])}")
    print(f"  fitted to {len(fitted['seeds'])} mutants; predicted {predicted:.2f} s an attempt")
    mean, error = mixed(q, [each.wall for each in bad], [each.wall for each in good])
    print(
        f"  took {mean:.2f} ± {1.96 * error:.2f} s: the prediction is {predicted / mean - 1:+.0%}"
    )
    own = fmean(each.wall - each.in_checks for each in good)
    print(f"  Ladder's own time: predicted {plan['gate_seconds']:.2f} s, took {own:.2f} s")
    print(f"  {sum(each.timed_out for each in bad)} of {len(bad)} unseen mutants timed out")
    late = clopper_pearson(sum(each.timed_out for each in good), len(good), "attempt")
    print(
        f"  {late.k} of {late.n} passing attempts timed out ({late.low:.1%} to {late.high:.1%}), "
        f"on {min(len(controls), late.n)} unseen controls"
    )
    print("Targets: a prediction within 20%, and under 1% of passing attempts timing out.")


if __name__ == "__main__":
    main()
