"""The selector of Python tests: a short first stage, which most defects fail, and then the rest."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from ladder_core.adapters.python.selection.file_groups import file_groups
from ladder_core.adapters.python.selection.impact import Impact, impact_of
from ladder_core.adapters.python.selection.renewal import renewed
from ladder_core.adapters.python.selection.sources import Sources
from ladder_core.git.repository import Repository
from ladder_core.git.trees import tree_of
from ladder_core.model.coverage import Coverage
from ladder_core.model.selection import Narrowing, TestSelection, file_of

# Of the whole suite's time, what the first run may spend on loading files, and on tests.
_LOADING, _TESTING = 0.01, 0.03
_LEAST_SECONDS = 0.25
_UNTRACED_SECONDS = 1.0
_UNTRACED_FILES = 4
_STUCK_SECONDS, _STUCK_FACTOR = 5, 3


@dataclass(frozen=True)
class _Stages:
    impact: Impact
    base: str

    @property
    def idle(self) -> bool:
        return self.impact.idle

    @property
    def failed_in_trace(self) -> Collection[str]:
        return self.impact.coverage.failed

    @cached_property
    def _likeliest(self) -> tuple[str, ...]:
        return self.impact.likeliest()

    def first_stage(self, suspects: Sequence[str]) -> Narrowing:
        return _first_stage(self.impact.coverage, (*suspects, *self._likeliest))

    def stuck_after(self, first: Narrowing) -> float:
        """A test that hangs may follow one that would have failed."""
        coverage, chosen = self.impact.coverage, set(first.tests)
        if not coverage.tests:
            return math.inf
        loading = sum(coverage.collecting.get(file, 0) for file in first.files)
        testing = sum(test.seconds for test in coverage.tests if test.id in chosen)
        return _STUCK_SECONDS + _STUCK_FACTOR * (loading + testing)

    def selected(self) -> set[str] | None:
        return self.impact.selected

    def selects(self, test: str) -> bool:
        if test in self.impact.tests or (selected := self.selected()) is None:
            return True
        return not selected.isdisjoint((test, file_of(test)))

    def second_stage(self, tests: Collection[str]) -> Narrowing:
        files, traced = sorted(set(map(file_of, tests))), self.impact.coverage.collecting
        return Narrowing(tuple(sorted(tests)), tuple(files), traced_files=tuple(traced))

    def parts(self, tests: Collection[str] | None, most: int) -> list[Narrowing]:
        if not (groups := file_groups(self.impact, tests, most)):
            return []
        if tests is not None:
            return [
                self.second_stage([t for t in tests if file_of(t) in group]) for group in groups
            ]
        # The runner may find files that the trace does not know, so one part takes all the rest.
        rest = Narrowing((), (), without=tuple(sorted(set().union(*groups[1:]))))
        return [rest, *map(self.second_stage, groups[1:])]

    def passed_on_base(self) -> set[str] | None:
        sources, coverage = self.impact.sources, self.impact.coverage
        if not coverage.tests or sources.traced_id != tree_of(sources.repository, self.base):
            return None
        chosen = {test.id for test in coverage.tests if self.selects(test.id)}
        return chosen.difference(coverage.failed, coverage.skipped)

    def renewed(self, fresh: Sequence[Coverage]) -> Coverage:
        impact = self.impact
        return renewed(impact.sources, impact.coverage, impact.selected or (), fresh)


def select_tests(
    repository: Repository,
    base: str,
    tree: str,
    touched: Sequence[str],
    traced: tuple[str, Coverage] | None,
) -> TestSelection:
    traced_tree, coverage = traced or (base, Coverage((), {}))
    return _Stages(impact_of(Sources(repository, traced_tree, tree), coverage, touched), base)


def _first_stage(coverage: Coverage, likeliest: Sequence[str]) -> Narrowing:
    seconds = {test.id: test.seconds for test in coverage.tests}
    whole = sum(seconds.values()) + sum(coverage.collecting.values())
    loading, testing = (max(_LEAST_SECONDS, share * whole) for share in (_LOADING, _TESTING))
    limit = testing if seconds else _UNTRACED_SECONDS
    tests: list[str] = []
    files: dict[str, None] = {}
    for test in dict.fromkeys(likeliest):
        file = file_of(test)
        load = 0 if file in files else coverage.collecting.get(file, loading / _UNTRACED_FILES)
        too_many = file not in files and not seconds and len(files) == _UNTRACED_FILES
        if not tests or not (too_many or load > max(loading, 0) or seconds.get(test, 0) > testing):
            tests.append(test)
            files[file] = None
            loading, testing = loading - load, testing - seconds.get(test, 0)
    return Narrowing(tuple(tests), tuple(files), first=limit)
