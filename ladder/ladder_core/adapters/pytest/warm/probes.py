"""Choosing the few tests that are tried first on a seed, in the hope of a quick failure."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence

from ladder_core.adapters.python.selection.ranking import rank_tests
from ladder_core.model.coverage import Coverage

Lines = Mapping[str, frozenset[int]]

_SNAPSHOTS = 16
# Of the time that the rest of the suite would take. A survivor pays for both.
_SHARE_FOR_PROBING = 0.15
_TOO_CHEAP_TO_RANK = 0.03
_NEARBY_LINES = 40


def stops(coverage: Coverage) -> list[int]:
    """Places that cut the suite into stretches of equal time, and that of its last test."""
    ends = list(itertools.accumulate(test.seconds for test in coverage.tests))
    stretch = ends[-1] / _SNAPSHOTS or 1
    cuts = {int(end / stretch): at + 1 for at, end in reversed(list(enumerate(ends)))}
    return sorted({0, len(ends) - 1, *(at for part, at in cuts.items() if part and at < len(ends))})


class Prober:
    """Tests are known by their place in `tests`, the order of one warm interpreter."""

    def __init__(
        self,
        coverage: Coverage,
        waiting: Collection[str],
        tests: Sequence[str],
        failing: set[str],
        stable_id: Callable[[str], str],
    ) -> None:
        self._coverage = coverage
        exact = {test: at for at, test in enumerate(tests)}
        # Ids that hold the time differ from those of the traced run.
        alike = {stable_id(test): at for test, at in exact.items()}
        self._places: dict[str, int] = {}
        self._seconds = [0.0] * len(tests)
        for test in coverage.tests:
            if (at := exact.get(test.id, alike.get(stable_id(test.id)))) is not None:
                self._seconds[at] = test.seconds
                if tests[at] not in failing:
                    self._places[test.id] = at
        self._waiting = set(self._find(waiting))
        self._kills: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)

    def seconds(self, places: Collection[int]) -> float:
        """Under the tracer, so more than they will take."""
        return sum(self._seconds[at] for at in places)

    def choose(self, lines: Lines, first: int) -> list[int]:
        """Covering tests, where a whole run would begin at `first`.

        Those that could hang come first, in the suite's order. So a failure is never taken from
        behind a test in which a cold run would have hung.
        """
        tests = (self._coverage.tests_at(path, changed) for path, changed in lines.items())
        covering = sorted(set(self._find(set().union(*tests))))
        order = covering
        if self.seconds(covering) > _TOO_CHEAP_TO_RANK and (rest := set(covering) - self._waiting):
            killers = sum((self._kills[spot] for spot in _spots(lines)), Counter())
            likeliest = [at for at, _ in killers.most_common(3)]
            likeliest += self._find(rank_tests(self._coverage, lines))
            order = [at for at in covering if at in self._waiting]
            order += [at for at in dict.fromkeys(likeliest) if at in rest]
        budget = _SHARE_FOR_PROBING * self.seconds(range(first, len(self._seconds)))
        spent = itertools.accumulate(self._seconds[at] for at in order)
        return [at for at, total in zip(order, spent, strict=True) if total <= budget]

    def learn(self, lines: Lines, killer: int) -> None:
        for spot in _spots(lines):
            self._kills[spot][killer] += 1

    def _find(self, tests: Collection[str]) -> list[int]:
        return [self._places[test] for test in tests if test in self._places]


def _spots(lines: Lines) -> list[tuple[str, int]]:
    return [(path, min(changed) // _NEARBY_LINES) for path, changed in lines.items() if changed]
