"""What the judge is told, and how it asks for a run.

A rule that may need more runs is a generator: it yields a `RunRequest`, is sent the `Invocation`,
and returns its answer. `trial.loop.run_until_verdict` makes the runs; a test can make them up.
"""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeVar

from ladder_core.model.checks import Check
from ladder_core.model.outcomes import Invocation
from ladder_core.model.patches import PatchFacts
from ladder_core.model.selection import Narrowing, TestSelection


@dataclass(frozen=True)
class RunRequest:
    """With no arguments, a whole run on the patch, whatever the check's scope."""

    selection: tuple[str, ...] = ()  # Only these tests.
    on_base: bool = False
    tolerated: int | None = None  # Failures to expect. Soon after more, the run may stop.
    narrowing: Narrowing | None = None
    command: tuple[str, ...] | None = None  # In place of the check's own.
    limit: float | None = None  # In place of the trial's own.
    parts: tuple[Narrowing, ...] = ()  # To run side by side, as if they were one run.
    trace: bool = False  # Record what each test depends on.


@dataclass(frozen=True)
class TrialFacts:
    """What the judge must know of a trial before its first run."""

    check: Check
    base: str
    tree: str
    limit: float
    patch: PatchFacts
    started_at: str = ""
    unchanged: bool = False  # The tree is the base's.
    # A scoped check has one of these two. With neither, it runs whole.
    tests: TestSelection | None = None
    changed_files_command: tuple[str, ...] | None = None  # Empty if no file of its kind changed.
    suspects: tuple[str, ...] = ()  # Tests that failed the attempt before.
    first_stage_only: bool = False  # Its whole twin runs next, so the likeliest tests are enough.
    count_tests: bool = False  # The patch may have lost tests, which only a whole run counts.
    renews_trace: bool = False  # Its runs are traced, for later attempts to select tests by.
    most_parts: int = 1  # Its tests may be shared out among so many processes.


_Answer = TypeVar("_Answer")
Judging = Generator[RunRequest, Invocation, _Answer]
Runs = tuple[Invocation, ...]
