"""How soon does a defect fail, and an unchanged tree pass? And what does the resident gate hold?

python -m benchmarks.gate.first_failure CLONE [--defects 11] [--attempts 200] [--earlier LADDER]

CLONE is worked in, and must be clean, with its tools in `.venv`. The plan is fitted to one sample
of mutants, and the defects are from another.
"""

import argparse
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.gate.clone import LADDER, Clone, Ran, working_in
from ladder_app.resident.control import describe_gates

_HANG = 3  # Times a passing raw run.
_UNCHANGED_RUNS = 11
_GROWTH_MB = 10  # Memory moves by a few MB from one look to the next.


def raw(clone: Clone, limit: float | None = None) -> list[tuple[bool, Ran]]:
    """The checks up to the first failure, within pytest too, and whether each is of tests."""
    runs = []
    for check in clone.own_checks():
        ran = clone.run_plainly(check, ["-x"] if check.parser == "pytest" else [], limit)
        runs.append((check.executes_code, ran))
        if ran.status != 0:
            break
    return runs


def held_out(clone: Clone, fitted: Any, size: int) -> list[str]:
    """Defects on lines that the measurement had none on, by id, which is a random order."""
    clone.ladder("corpus", "build", "--source", "mutant", "--seeds", str(size), "--seed", "2")
    used = {(seed["path"], seed["line"]) for seed in fitted["seeds"]}
    defects = clone.ladder("corpus", "list", "--source", "mutant")["seeds"]
    return sorted(seed["id"] for seed in defects if (seed["path"], seed["line"]) not in used)


@contextmanager
def applied(clone: Clone, seed: str) -> Iterator[None]:
    clone.must("git", "apply", stdin=clone.must(LADDER, "corpus", "show", seed).output)
    try:
        yield
    finally:
        clone.git("checkout", "-q", ".")


def failures(clone: Clone, seeds: Sequence[str]) -> Iterator[tuple[str, float, float]]:
    """Raw's wait and the gate's, on defects that only tests catch. A miss waits for ever."""
    limit = _HANG * sum(ran.seconds for _, ran in raw(clone))
    for seed in seeds:
        with applied(clone, seed):
            runs = raw(clone, limit)
            is_tests, last = runs[-1]
            if not (is_tests and last.status == 1):
                continue
            waits = sum(ran.seconds for _, ran in runs), clone.run(LADDER, "check").until_failure
            clone.wait_until_idle()
        print(f"{seed}  raw {waits[0]:.2f} s  gate {waits[1]:.2f} s", flush=True)
        yield seed, *waits


def unchanged(clone: Clone, ladder: str) -> float:
    clone.must(ladder, "check")
    clone.wait_until_idle()
    return median(clone.must(ladder, "check").seconds for _ in range(_UNCHANGED_RUNS))


def memory(clone: Clone, seeds: Sequence[str], attempts: int) -> tuple[list[int], int]:
    """MB when idle after each attempt, and the most that was seen during any."""
    idle, busy, done = [], [0], threading.Event()

    def held() -> int:
        return sum(gate.memory_mb for gate in describe_gates(clone.env))

    def watch() -> None:
        while not done.wait(0.5):
            busy.append(held())

    threading.Thread(target=watch, daemon=True).start()
    for seed in islice(cycle(seeds), attempts):
        with applied(clone, seed):
            clone.run(LADDER, "check", "--fresh")
            clone.wait_until_idle()
        idle.append(held())
    done.set()
    return idle, max(busy)


def goals(clone: Clone, asked: argparse.Namespace) -> Iterator[tuple[str, float, float]]:
    clone.initialise()
    fitted = clone.measure(asked.budget, asked.kept)
    seeds = held_out(clone, fitted, 5 * asked.defects)
    now = unchanged(clone, LADDER)
    rows = list(islice(failures(clone, seeds), asked.defects))
    if not rows:
        sys.exit("No defect was of the kind wanted. Ask for more.")
    _, raws, gates = zip(*rows, strict=True)
    print(f"First failure: raw {median(raws):.2f} s, gate {median(gates):.2f} s.")
    yield "first failure / raw", median(gates) / median(raws), 0.2
    if asked.earlier:
        config = clone.root / "ladder.toml"
        ours = config.read_text()
        clone.must(asked.earlier, "init", "--force")
        then = unchanged(clone, asked.earlier)
        config.write_text(ours)
        print(f"An unchanged tree: {now:.2f} s, and {then:.2f} s in the earlier release.")
        yield "unchanged tree / earlier release", now / then, 0.25
    if asked.attempts:
        idle, most = memory(clone, [seed for seed, *_ in rows], asked.attempts)
        print(f"Idle: {idle[0]} MB after the first attempt, {idle[-1]} MB after the last.")
        yield "MB at most", most, 500
        yield "MB grown", idle[-1] - idle[0], _GROWTH_MB


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("clone", type=Path)
    parser.add_argument("--budget", default="10m", help="For the measurement.")
    parser.add_argument("--kept", type=Path, help="A folder to keep it in, or take it from.")
    parser.add_argument("--defects", type=int, default=11, help="That only tests catch.")
    parser.add_argument("--attempts", type=int, default=200, help="To watch memory over.")
    parser.add_argument("--earlier", help="The `ladder` program of an earlier release.")
    asked = parser.parse_args()
    missed = False
    with working_in(asked.clone) as clone:
        for name, figure, most in goals(clone, asked):
            print(f"{name}: {figure:.2f}, at most {most}: {'MISSED' if figure > most else 'met'}")
            missed |= figure > most
    sys.exit(missed)


if __name__ == "__main__":
    main()
