"""Sharing files of tests out among processes, so that each takes about as long."""

from collections.abc import Collection

from ladder_core.adapters.python.selection.impact import Impact
from ladder_core.model.selection import file_of

_LEAST_SECONDS = 1.0  # Of work for a process of its own, and of the wait that they all save.


def file_groups(impact: Impact, tests: Collection[str] | None, most: int) -> list[set[str]]:
    """`tests` are tests and files, or None for all. Empty if one process should run them."""
    coverage = impact.coverage
    is_opaque = impact.unsure or coverage.wrapped or coverage.shared_spawns
    if most < 2 or is_opaque or impact.leaves_state or coverage.has_workers:
        return []
    files = coverage.collecting if tests is None else map(file_of, tests)
    seconds = {file: coverage.collecting.get(file, 0) for file in files}
    for test in coverage.tests:
        if tests is None or test.id in tests or file_of(test.id) in tests:
            seconds[file_of(test.id)] = seconds.get(file_of(test.id), 0) + test.seconds
    whole = sum(seconds.values())
    count = min(most, len(seconds), int(whole / _LEAST_SECONDS))
    if count < 2:
        return []
    groups, loads = [set[str]() for _ in range(count)], [0.0] * count
    for file in sorted(seconds, key=lambda file: (-seconds[file], file)):
        lightest = loads.index(min(loads))
        groups[lightest].add(file)
        loads[lightest] += seconds[file]
    return [*filter(None, groups)] if whole - max(loads) >= _LEAST_SECONDS else []
