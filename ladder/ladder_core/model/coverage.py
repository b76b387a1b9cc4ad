"""What each test of a check was seen to depend on: lines, files and modules."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

# True traces lines. By "functions", one that is entered may count as run throughout.
Tracing = bool | Literal["functions"]

ANYONE = ""  # Among the users of a file: any test may rest on it.


@dataclass(frozen=True)
class TracedTest:
    id: str
    seconds: float  # With its fixtures, and slowed by the tracing.
    reach: int  # How many lines it executed.
    spawns: bool  # It started a process or switched tracing off, so not all its lines are seen.
    threads: bool  # It started a thread, whose lines may be booked to a later test.
    shares: bool = False  # It has a fixture of its module or class, which it can spoil for others.


@dataclass(frozen=True)
class Block:
    """One way through one function, and the tests that took it."""

    name: str
    first: int  # The function's own first and last lines.
    last: int
    lines: tuple[int, ...]
    tests: tuple[int, ...]  # Places in `Coverage.tests`.

    def holds(self, lines: Collection[int]) -> bool:
        # An insertion at a function's end is known by the line after it.
        return self.name != "<module>" and any(
            self.first <= line <= self.last + 1 for line in lines
        )


@dataclass(frozen=True)
class Coverage:
    tests: tuple[TracedTest, ...]  # In the order in which they ran.
    # Each file's blocks, packed: an attempt reads those of the few files that it changes.
    packed: Mapping[str, str]
    # For each file, the modules that ran lines of it on behalf of many tests, and those lines:
    # at import, in a wide fixture, or for a result that is kept.
    shared_by: Mapping[str, Mapping[str, tuple[int, ...]]] = field(default_factory=dict)
    shared_spawns: bool = False  # A process was started there, which any test may use.
    collecting: Mapping[str, float] = field(default_factory=dict)  # Seconds, by file of tests.
    failed: tuple[str, ...] = ()  # These tests stopped short of lines that they would have run.
    skipped: tuple[str, ...] = ()
    # For each file or folder, the tests that read it, and the modules that did so for many tests.
    reads: Mapping[str, tuple[str, ...]] | None = None  # None: the trace did not watch files.
    loads: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # A module's loaders.
    # Functions that change state outside themselves, by file.
    writers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    variables: tuple[str, ...] = ()  # Of the environment, which the project's code asked for.
    conditions: str = ""  # A hash of all that it rests on, beside the tree.
    wrapped: bool = False  # The check runs other programs too, which may use any file.
    has_workers: bool = False  # Its tests ran in several processes.

    def blocks(self, path: str) -> tuple[Block, ...]:
        return _unpack(self.packed.get(path, ""))

    def tests_at(self, path: str, lines: Collection[int]) -> set[str]:
        """The tests that executed any of these lines themselves."""
        through = (
            block for block in self.blocks(path) if any(line in lines for line in block.lines)
        )
        return {self.tests[at].id for block in through for at in block.tests}

    def sharers_at(self, path: str, lines: Collection[int]) -> set[str]:
        """The modules that executed any of these lines on behalf of the tests that load them."""
        sharers = self.shared_by.get(path, {})
        return {sharer for sharer, run in sharers.items() if not set(run).isdisjoint(lines)}


def pack(blocks: Iterable[Block]) -> str:
    return "\n".join(
        f"{''.join(block.name.split())} {block.first} {block.last} "
        f"{_ranges(block.lines)} {_ranges(block.tests)}"
        for block in blocks
    )


@lru_cache(maxsize=8)  # A measurement asks about the same few files for seed after seed.
def _unpack(packed: str) -> tuple[Block, ...]:
    rows = (row.rsplit(" ", 4) for row in packed.splitlines())
    return tuple(
        Block(name, int(first), int(last), _numbers(lines), _numbers(tests))
        for name, first, last, lines, tests in rows
    )


def _ranges(numbers: Iterable[int]) -> str:
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return ",".join(str(low) if low == high else f"{low}-{high}" for low, high in runs)


def _numbers(ranges: str) -> tuple[int, ...]:
    numbers: list[int] = []
    for run in ranges.split(","):
        low, _, high = run.partition("-")
        numbers += range(int(low), int(high or low) + 1)
    return tuple(numbers)
