"""Joining what the hooks traced, in each process of a run, into one coverage."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from ladder_core.model.coverage import Block, Coverage, TracedTest, pack

Trace = Mapping[str, Any]
_Item = TypeVar("_Item", int, str)


def reached(traces: Sequence[Trace]) -> tuple[tuple[str, tuple[int, ...]], ...]:
    found: dict[str, set[int]] = defaultdict(set)
    for trace in traces:
        for path, _, lines in trace["shared"]:
            found[path].update(lines)
        for path, _, _, lines, _ in trace["blocks"]:
            found[path].update(lines)
    return tuple((path, tuple(sorted(lines))) for path, lines in sorted(found.items()))


def coverage_of(
    traces: Sequence[Trace], failed: Collection[str], skipped: Collection[str]
) -> Coverage | None:
    """None unless the runner told its tests apart."""
    coverage = joined([_of_one_process(trace) for trace in traces])
    ended = replace(
        coverage,
        failed=tuple(sorted(failed)),
        skipped=tuple(sorted(skipped)),
        has_workers=len(traces) > 1,
    )
    return ended if coverage.tests else None


def joined(parts: Sequence[Coverage]) -> Coverage:
    """One coverage, from several of the same tree."""
    tests: list[TracedTest] = []
    blocks: dict[str, dict[Block, list[int]]] = defaultdict(lambda: defaultdict(list))
    for part in parts:
        for path in part.packed:
            for block in part.blocks(path):
                blocks[path][replace(block, tests=())] += (len(tests) + at for at in block.tests)
        tests += part.tests
    return Coverage(
        tests=tuple(tests),
        packed={
            path: pack(replace(way, tests=tuple(through)) for way, through in ways.items())
            for path, ways in blocks.items()
        },
        shared_by={
            path: _union(part.shared_by.get(path, {}) for part in parts)
            for path in sorted({path for part in parts for path in part.shared_by})
        },
        shared_spawns=any(part.shared_spawns for part in parts),
        has_workers=any(part.has_workers for part in parts),
        collecting={file: took for part in parts for file, took in part.collecting.items()},
        failed=tuple(sorted({test for part in parts for test in part.failed})),
        skipped=tuple(sorted({test for part in parts for test in part.skipped})),
        reads=_union(part.reads or {} for part in parts),
        loads=_union(part.loads for part in parts),
        writers=_union(part.writers for part in parts),
        variables=tuple(sorted({name for part in parts for name in part.variables})),
    )


def _of_one_process(trace: Trace) -> Coverage:
    blocks: dict[str, list[Block]] = defaultdict(list)
    for path, name, (first, last), lines, places in trace["blocks"]:
        blocks[path].append(Block(name, first, last, tuple(lines), tuple(places)))
    shared_by: dict[str, dict[str, tuple[int, ...]]] = defaultdict(dict)
    for path, sharer, lines in trace["shared"]:
        shared_by[path][sharer] = lines
    as_they_are = ("shared_spawns", "collecting", "reads", "loads", "variables")
    return Coverage(
        tests=tuple(TracedTest(**test) for test in trace["tests"]),
        packed={path: pack(found) for path, found in blocks.items()},
        shared_by=shared_by,
        writers=_union({path: [name]} for path, name in trace["writers"]),
        **{key: trace[key] for key in as_they_are},
    )


def _union(parts: Iterable[Mapping[str, Iterable[_Item]]]) -> dict[str, tuple[_Item, ...]]:
    found: dict[str, set[_Item]] = defaultdict(set)
    for part in parts:
        for path, items in part.items():
            found[path].update(items)
    return {path: tuple(sorted(items)) for path, items in found.items()}
