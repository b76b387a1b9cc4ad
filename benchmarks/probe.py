"""What does a probe find in real commits, and what does it cost beside one run of the suite?

python -m benchmarks.probe CLONE COMMIT... [--out FOLDER] [--budget 20m] [--suite-every 1]

The clone is ready to test, and has an untracked ladder.toml. Each commit is checked out, gated
against its parent as a hook would, and then probed. Run it alone: the ratio is by the clock.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from ladder_core.project import open_project

_LADDER = Path(sys.executable).with_name("ladder")
_BROKE_OFF = 2


def timed(command: Sequence[str | Path], folder: Path) -> tuple[float, float, bytes]:
    """Seconds on the clock and of CPU. Exits if it broke off, since those would mean nothing."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    # A resident gate is no child of this process, so its time would be missed.
    path = f"{folder / '.venv/bin'}{os.pathsep}{os.environ['PATH']}"
    env, before = {**os.environ, "LADDER_DAEMON": "0", "PATH": path}, spent()
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True)
    if done.returncode == _BROKE_OFF:
        sys.exit(f"{command[0]} broke off:\n{(done.stdout + done.stderr).decode()[-2000:]}")
    return time.perf_counter() - started, spent() - before, done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("commits", nargs="+")
    parser.add_argument("--out", type=Path, help="keep each probe's JSON in this folder")
    parser.add_argument("--budget", default="20m")
    parser.add_argument("--suite-every", type=int, default=1, help="time the suite this often")
    parser.add_argument("--no-gate", action="store_true", help="probe without gating first")
    asked = parser.parse_args()
    clone, ratios, gaps, suite = asked.clone.resolve(), [], 0, 0.0
    for number, commit in enumerate(asked.commits):
        subprocess.run(["git", "checkout", "--quiet", "--detach", commit], cwd=clone, check=True)
        checks = [check for check in open_project(clone).config.checks if check.executes_code]
        if number % asked.suite_every == 0:
            commands = {(check.command, clone / check.cwd) for check in checks}
            suite = sum(timed(command, folder)[0] for command, folder in commands)
        against = ("--base", f"{commit}^", "--json")
        gate = 0 if asked.no_gate else timed([_LADDER, "check", *against], clone)[0]
        seconds, cpu, output = timed([_LADDER, "probe", *against, "--budget", asked.budget], clone)
        found = json.loads(output)
        if asked.out:
            times = {"suite": suite, "gate": gate, "probe": seconds, "probe_cpu": cpu}
            (asked.out / f"{commit}.json").write_text(json.dumps(found | times, indent=2))
        if why := found.get("error") or found["not_probed"]:
            print(f"{commit}  not probed: {why}", flush=True)
            continue
        ratios.append(seconds / suite)
        gaps += len(found["gaps"])
        print(
            f"{commit}  {len(found['gaps'])} gaps, {found['caught']} of {found['tried']} caught; "
            f"probe {seconds:.1f} s ({cpu:.1f} CPU), gate {gate:.1f} s, suite {suite:.1f} s",
            flush=True,
        )
    if ratios:
        median = statistics.median(ratios)
        print(f"{gaps} gaps in {len(ratios)} commits. The median probe took {median:.2f} suites.")


if __name__ == "__main__":
    main()
