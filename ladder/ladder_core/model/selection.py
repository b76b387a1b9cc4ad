"""The tests that a patch can affect, as an adapter offers them to the judge."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from ladder_core.model.coverage import Coverage


@dataclass(frozen=True)
class Narrowing:
    """Some tests of a scoped check. Only `files` are loaded; with none, all but `without`."""

    tests: tuple[str, ...]  # Tests, functions or files.
    files: tuple[str, ...]
    left_out: tuple[str, ...] = ()
    # For a first stage, its seconds. It runs in the order of `tests`, and repeats a failure.
    first: float | None = None
    # Those that the trace has tests of. A runner that loads every file also runs any other's.
    traced_files: tuple[str, ...] = ()
    without: tuple[str, ...] = ()  # Files that another process runs.


class TestSelection(Protocol):
    """`suspects` failed the attempt before, and go ahead of the other tests."""

    @property
    def idle(self) -> bool:
        """The patch can affect no test."""

    @property
    def failed_in_trace(self) -> Collection[str]:
        """Tests that stopped short when they were traced, so that their reach is unknown."""

    def first_stage(self, suspects: Sequence[str]) -> Narrowing:
        """A short run, which most defects fail."""

    def stuck_after(self, first: Narrowing) -> float:
        """The seconds after which to give that run up."""

    def selected(self) -> set[str] | None:
        """Every test and file that the patch can affect. None stands for all. It may be slow."""

    def selects(self, test: str) -> bool:
        """Whether that has the test or its file. It is often quicker to say."""

    def second_stage(self, tests: Collection[str]) -> Narrowing:
        """Those tests and files, in the suite's own order."""

    def parts(self, tests: Collection[str] | None, most: int) -> Sequence[Narrowing]:
        """The same, or for None every test, as runs to make side by side. Empty for one run."""

    def passed_on_base(self) -> set[str] | None:
        """The selected tests that did. None unless the trace is the base's."""

    def renewed(self, fresh: Sequence[Coverage]) -> Coverage | None:
        """The trace of the patched tree, given those of runs that held every selected test."""


def file_of(test: str) -> str:
    return test.partition("::")[0]


def function_of(test: str) -> str:
    """Without the parameters of its case."""
    file, separator, name = test.partition("::")
    return file + separator + name.partition("[")[0]
