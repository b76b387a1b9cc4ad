"""Of the seeds that a whole suite catches, how many does the selection of tests miss?

python -m benchmarks.gate.recall CLONE... [--mutants 500] [--fixes 100] [--data 50] [--seed 1]

Each clone is ready to test, and has what `ladder init` writes. Its corpus is rebuilt. The selected
tests run first, and the whole suite only where they pass. It exits with 1 if a seed is missed.
"""

import argparse
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ladder_core.adapters.changed_files import is_prose
from ladder_core.git.repository import head
from ladder_core.git.trees import (
    apply_patch,
    describe_patch,
    entries,
    read_file,
    tree_of,
    with_files,
)
from ladder_core.judge.requests import RunRequest
from ladder_core.judge.rungs import Ruling, complete_baseline, judge_rung
from ladder_core.model.coverage import Coverage
from ladder_core.model.outcomes import Baseline, Failed, Passed, Skipped
from ladder_core.model.patches import PatchFacts
from ladder_core.paths import is_code
from ladder_core.project import Project, open_project
from ladder_core.scratch.copies import scratch_copy
from ladder_core.store.database import local_records
from ladder_core.store.seeds import load_seeds
from ladder_core.toolchain.environment import find_environment
from ladder_core.trial.coverage import cache_coverage
from ladder_core.trial.loop import run_until_verdict
from ladder_core.trial.trial import Trial

_LADDER = Path(sys.executable).with_name("ladder")
_TRACE_LIMIT = 3600
_HANG = 2  # Times the traced run.
_CAUGHT = ("caught by the selection", "caught, with everything selected", "MISSED")


def ladder(project: Project, *arguments: str) -> bytes:
    done = subprocess.run([_LADDER, *arguments], cwd=project.folder, capture_output=True)
    if done.returncode:
        sys.exit(f"ladder {' '.join(arguments)} failed:\n{done.stderr.decode()}")
    return done.stdout


def corpus_seeds(project: Project, asked: argparse.Namespace) -> Iterator[tuple[str, str, str]]:
    """The source, name and tree of each."""
    sizes = {"mutant": asked.mutants, "fix": asked.fixes}
    sources = [source for source, size in sizes.items() if size]
    if sources:
        options = (f"--source={source}" for source in sources)
        ladder(
            project, "corpus", "build", f"--seeds={asked.mutants}", f"--seed={asked.seed}", *options
        )
    repository, stored = project.repository, load_seeds(local_records(project))
    active = sorted((each.seed for each in stored if each.state == "active"), key=lambda s: s.id)
    for source in sources:
        defects = [seed for seed in active if (seed.source, seed.label) == (source, "defect")]
        for seed in defects[: sizes[source]]:
            yield source, seed.id, apply_patch(repository, head(repository), seed.patch)


def data_seeds(project: Project, asked: argparse.Namespace) -> Iterator[tuple[str, str, str]]:
    """Files that are not code, damaged. They are chosen by their place, and not by the trace."""
    repository, base = project.repository, head(project.repository)
    files = [path for path, entry in entries(repository, base).items() if entry.is_file]
    beside_code = {path.partition("/")[0] for path in files if path.endswith(".py")} - {"docs"}
    damaged = []
    for path in files:
        near = path.partition("/")[0] in beside_code or ("/" not in path and is_prose(path))
        if near and not is_code(path) and (content := read_file(repository, base, path)):
            ways = {"halved": content[: len(content) // 2], "recased": content.swapcase()}
            damaged += [(path, *way) for way in (*ways.items(), ("deleted", None))]
    chosen = random.Random(asked.seed).sample(damaged, min(asked.data, len(damaged)))
    for path, how, content in chosen:
        yield "data", f"{path} {how}", with_files(repository, base, {path: content})


def outcome(scoped: Trial, baseline: Baseline) -> str:
    patch = describe_patch(scoped.copy.environment.project.repository, scoped.base, scoped.tree)

    def rule(trial: Trial) -> Ruling:
        # As a budget, the limit ends a hang with no run on the base.
        facts = replace(trial, limit=2 * trial.limit).facts(patch)
        return run_until_verdict(judge_rung(facts, baseline, budget_left=trial.limit), trial.run)

    ruling = rule(scoped)
    narrowed = ruling.runs[0].reading.scoped
    if isinstance(ruling.verdict, Failed):
        return _CAUGHT[0] if narrowed else _CAUGHT[1]
    if narrowed and ruling.verdict != Skipped("over_budget"):
        ruling = rule(replace(scoped, check=replace(scoped.check, scope="whole")))
        if isinstance(ruling.verdict, Failed):
            return _CAUGHT[2]
    return "passes the whole suite" if isinstance(ruling.verdict, Passed) else "no verdict"


def trace(whole: Trial) -> tuple[Coverage, Baseline]:
    """As the gate's own whole run makes it."""
    run = whole.run(RunRequest(trace=True))
    if run.reading.problem or not run.reading.coverage:
        sys.exit(f"{whole.check.name} does not run to its end:\n{run.log}")
    judging = complete_baseline(whole.facts(PatchFacts()), run)
    return run.reading.coverage, run_until_verdict(judging, whole.run)


def outcomes(clone: Path, asked: argparse.Namespace) -> Iterator[tuple[str, str]]:
    project = open_project(clone.resolve())
    scoped = (check for check in project.config.checks if check.scope == "changed")
    check = next((check for check in scoped if check.parser in ("pytest", "unittest")), None)
    if check is None:
        sys.exit(f"{clone} has no scoped check of Python tests. Run `ladder init` there.")
    base = head(project.repository)
    seeds = [*corpus_seeds(project, asked), *data_seeds(project, asked)]
    environment, tree = find_environment(project), tree_of(project.repository, base)
    with scratch_copy(environment) as copy:
        whole = Trial(copy, replace(check, scope="whole"), base, tree, _TRACE_LIMIT)
        coverage, baseline = trace(whole)
        cache_coverage(environment, check, base, coverage)
        limit = 10 + _HANG * baseline.runs[0].seconds
        for source, name, tree in seeds:
            found = outcome(Trial(copy, check, base, tree, limit), baseline)
            print(f"{clone.name} {source} {name}: {found}", flush=True)
            yield source, found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, nargs="+")
    parser.add_argument("--mutants", type=int, default=500, help="At most, for each clone.")
    parser.add_argument("--fixes", type=int, default=100, help="Reversed fixes, likewise.")
    parser.add_argument("--data", type=int, default=50, help="Damaged data files, likewise.")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    counts = Counter(row for clone in asked.clones for row in outcomes(clone, asked))
    print()
    for (source, found), number in sorted(counts.items()):
        print(f"{source:<8}{found:<36}{number:>6}")
    caught = sum(number for (_, found), number in counts.items() if found in _CAUGHT)
    missed = sum(number for (_, found), number in counts.items() if found == _CAUGHT[2])
    print(f"Of {caught:,} seeds that the whole suites catch, selection misses {missed}.")
    sys.exit(1 if missed or not caught else 0)


if __name__ == "__main__":
    main()
