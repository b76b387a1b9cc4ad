"""Comparing runs on the checks that they share, and on nothing else."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from ladder_core.comparison.conditions import build_differences, differences
from ladder_core.comparison.result_sets import ResultKey, ResultSet
from ladder_core.documents.comparison import (
    ChangedResult,
    ComparisonDocument,
    Origin,
    RateComparison,
    RunCounts,
    TaskComparison,
)
from ladder_core.errors import UsageError

_VERDICTS = {"pass", "fail", "caught", "missed"}


def compare(runs: Sequence[ResultSet], origin: Origin | None = None) -> ComparisonDocument:
    """`origin` is what the user knows of the checks; without it, the names decide."""
    if len(runs) < 2:
        raise UsageError(
            "There is only one run, so there is nothing to compare.", "Name two or more."
        )
    if other := next((run for run in runs if run.kind != runs[0].kind), None):
        raise UsageError(
            f"{runs[0].name} holds {runs[0].kind} results and {other.name} {other.kind} results.",
            "Compare runs of one kind.",
        )
    whole = _aligned(runs)
    shared, different = _shared(whole), _differences(runs)
    changes = tuple(
        ChangedResult(check=_label(key), seed=key.seed, results=results)
        for key, results in shared.items()
        if len(set(results)) > 1
    )
    everywhere = set.intersection(*({_label(key) for key in run.results} for run in whole))
    tasks = sorted({task for run in runs for task in run.tasks if task is not None})
    return ComparisonDocument(
        **_discrimination(whole, origin),
        kind=runs[0].kind,
        comparable=not different,
        differences=different,
        changes=changes if shared else None,
        unjudged=tuple(sorted(everywhere - set(map(_label, shared)))),
        rates=_rates(runs, comparable=not different),
        tasks=tuple(
            TaskComparison(task=task, **_discrimination(_of_task(runs, task), origin))
            for task in tasks
        ),
    )


def _aligned(runs: Sequence[ResultSet]) -> Sequence[ResultSet]:
    """Match by name alone where each run is one task, or where one does not know its tasks."""
    bare = [_without_tasks(run) for run in runs]
    if all(len(run.tasks) <= 1 for run in runs):
        return bare
    lossless = all(len(a.results) == len(b.results) for a, b in zip(runs, bare, strict=True))
    return bare if lossless and any(run.tasks == {None} for run in runs) else runs


def _without_tasks(run: ResultSet, only: str | None = None) -> ResultSet:
    kept = (each for each in run.results.items() if only in (None, each[0].task))
    return replace(run, results={key._replace(task=None): result for key, result in kept})


def _of_task(runs: Sequence[ResultSet], task: str) -> list[ResultSet]:
    """The runs that did the task. If only one did, it shares nothing with the others."""
    parts = [_without_tasks(run, task) for run in runs]
    having = [part for part in parts if part.results]
    return having if len(having) > 1 else parts


def _shared(runs: Sequence[ResultSet]) -> dict[ResultKey, tuple[str, ...]]:
    everywhere = {
        key: tuple(run.results[key] for run in runs)
        for key in runs[0].results
        if all(key in run.results for run in runs)
    }
    # A test that starts being skipped has changed. A check that Ladder skipped, or that met a
    # harness error, has said nothing.
    enough = any if runs[0].kind == "junit" else all
    return {
        key: results
        for key, results in everywhere.items()
        if enough(result in _VERDICTS for result in results)
    }


def _discrimination(runs: Sequence[ResultSet], origin: Origin | None) -> dict[str, Any]:
    shared = _shared(runs)
    changed = sorted({_label(key) for key, results in shared.items() if len(set(results)) > 1})
    names = [set(map(_label, run.results)) for run in runs]
    return {
        "compared": [run.name for run in runs],
        "check_set_origin": origin or _origin(runs, names),
        "shared_checks": len(set(map(_label, shared))),
        "discrimination": "some" if changed else "none" if shared else "incomparable",
        "changed": changed if shared else None,
        "runs": [
            RunCounts(name=run.name, checks=len(own), results=Counter(run.results.values()))
            for run, own in zip(runs, names, strict=True)
        ],
    }


def _origin(runs: Sequence[ResultSet], names: Sequence[set[str]]) -> Origin:
    if all(own == names[0] for own in names):
        return "fixed"
    # Ladder's checks come from a configuration, never from the run.
    generated = runs[0].kind == "junit" and not set.intersection(*names)
    return "generated_by_run" if generated else "mixed"


def _differences(runs: Sequence[ResultSet]) -> tuple[str, ...]:
    found: dict[str, None] = {}
    for one, other in combinations(runs, 2):
        if one.conditions and other.conditions:
            found |= dict.fromkeys(differences(one.conditions, other.conditions))
        else:
            found |= dict.fromkeys(build_differences(one.builds, other.builds))
    return tuple(found)


def _rates(runs: Sequence[ResultSet], *, comparable: bool) -> tuple[RateComparison, ...]:
    return tuple(
        RateComparison(
            check=check,
            rates=tuple(run.rates[check] for run in runs),
            difference_pp=100 * (runs[-1].rates[check].rate - first.rate) if comparable else None,
        )
        for check, first in runs[0].rates.items()
        if all(check in run.rates for run in runs)
    )


def _label(key: ResultKey) -> str:
    return key.check if key.task is None else f"{key.task}: {key.check}"
