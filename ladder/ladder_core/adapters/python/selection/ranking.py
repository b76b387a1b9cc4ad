"""Ordering tests so that a change's first failure comes soon."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from ladder_core.model.coverage import Block, Coverage

# How likely a test is to notice, by how near the change it came. Only the ratios matter.
_RAN_THE_LINE, _RAN_THE_FUNCTION, _RAN_THE_FILE = 1.0, 0.02, 0.0005
_NAMED_AFTER_IT = 3.0
_LEAST_SECONDS = 0.005  # Below this, the runner's own work for a test is what it costs.


def rank_tests(coverage: Coverage, lines: Mapping[str, Collection[int]]) -> tuple[str, ...]:
    """Every test that ran code in a changed file, by its chance of failing for the time it takes.

    `lines` are the changed ones, numbered as in the traced commit.
    """
    chances: dict[int, float] = {}
    ways: dict[int, tuple[int, ...]] = {}
    far: set[int] = set()
    for path, changed in lines.items():
        module = _words(PurePosixPath(path).stem)
        for number, block in enumerate(coverage.blocks(path)):
            nearness = _nearness(block, changed)
            near = nearness > _RAN_THE_FILE
            words = module | _words(block.name)
            if not near:
                far.update(block.tests)
                continue
            for at in block.tests:
                named = sum(word in coverage.tests[at].id.lower() for word in words)
                chances[at] = max(chances.get(at, 0), nearness * _NAMED_AFTER_IT ** min(named, 2))
                ways[at] = (*ways.get(at, ()), number)
    chances = dict.fromkeys(far, _RAN_THE_FILE) | chances

    def worth(at: int) -> float:
        return chances[at] / max(coverage.tests[at].seconds, _LEAST_SECONDS)

    # Cases of one function, and tests that take one way through the change, tend to agree.
    tried: Counter[object] = Counter()
    scores = {}
    for at in sorted(chances, key=lambda at: (-worth(at), at)):
        function, way = coverage.tests[at].id.partition("[")[0], ways.get(at)
        scores[at] = worth(at) / (1 + tried[function]) / (1 + tried[way]) ** 0.5
        tried.update((function, way))
    order = sorted(scores, key=lambda at: (-scores[at], at))
    return tuple(dict.fromkeys(coverage.tests[at].id for at in order))


def _nearness(block: Block, changed: Collection[int]) -> float:
    if any(line in changed for line in block.lines):
        return _RAN_THE_LINE
    return _RAN_THE_FUNCTION if block.holds(changed) else _RAN_THE_FILE


def _words(name: str) -> set[str]:
    return set(re.findall(r"[a-z]{4,}", name.lower()))
