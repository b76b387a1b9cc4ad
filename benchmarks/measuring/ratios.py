"""One project: the plain loop, Ladder and mutmut on it, and Ladder once more."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from benchmarks.measuring.costs import Cell, Cost, total
from benchmarks.measuring.observed import Observed, build_corpus, observe
from benchmarks.measuring.peer import Peer
from benchmarks.measuring.plain import PlainLoop

_RERUNS = 4


@dataclass(frozen=True)
class Comparison:
    project: str
    files: tuple[str, ...]
    corpus: Cost  # Making the seeds, which both sides then use.
    plain: tuple[Cell, ...]
    ladder: Observed
    flaky: dict[str, str]  # Seeds on which cold runs differ among themselves, and a test to blame.

    @property
    def hung(self) -> set[str]:
        return {cell.seed for cell in (*self.plain, *self.ladder.cells) if cell.hung}

    @property
    def seeds(self) -> int:
        return len(self.ladder.results) - len(self.hung)

    @property
    def plain_tests(self) -> Cost:
        hung = self.hung
        return total(it for it in self.plain if it.check == "tests" and it.seed not in hung)

    @property
    def ladder_tests(self) -> Cost:
        hung = self.hung
        cells = (it for it in self.ladder.cells if not it.sample and it.seed not in hung)
        return self.ladder.survey + total(cells)

    @property
    def plain_whole(self) -> Cost:
        return self.plain_tests + total(it for it in self.plain if it.check != "tests")

    @property
    def ladder_whole(self) -> Cost:
        hung = self.hung
        return self.ladder.whole - total(it for it in self.ladder.cells if it.seed in hung)


def compare(root: Path, count: int) -> Comparison:
    seeds, corpus = build_corpus(root, count)
    loop = PlainLoop(root)
    # Half before and half after, so that a change in the machine's load falls on both sides.
    plain = [cell for seed in seeds[::2] for cell in loop.run(seed)]
    ladder = observe(root, count)
    plain += [cell for seed in seeds[1::2] for cell in loop.run(seed)]
    by_id, flaky = {seed.id: seed for seed in seeds}, {}
    for cell in _disagreements(plain, ladder):
        if cell.check == "tests" and not cell.hung:
            again = [cell, *(loop.run(by_id[cell.seed], ["tests"])[0] for _ in range(_RERUNS))]
            if len({it.result for it in again}) > 1:
                flaky[cell.seed] = next((it.failed_test for it in again if it.failed_test), "?")
    files = tuple(sorted({str(seed.path) for seed in seeds}))
    return Comparison(root.name, files, corpus, tuple(plain), ladder, flaky)


def describe(it: Comparison) -> Iterator[str]:
    each, ladder = 1 / it.seeds, it.ladder
    yield f"{it.project}: {len(ladder.results)} seeds, controls included; {len(it.hung)} hang"
    yield f"  test cells, plain, a seed   {it.plain_tests * each:.3f}"
    yield f"  test cells, Ladder, a seed  {it.ladder_tests * each:.3f}"
    yield f"  test cells, times faster    {it.plain_tests.over(it.ladder_tests):.2f}"
    yield f"  whole, plain                {it.plain_whole:.0f}"
    yield f"  whole, Ladder               {it.ladder_whole:.0f}"
    yield f"  whole, times faster         {it.plain_whole.over(it.ladder_whole):.2f}"
    yield f"  hangs, plain                {total(c for c in it.plain if c.hung):.0f}"
    yield f"  hangs, Ladder               {total(c for c in ladder.cells if c.hung):.0f}"
    yield f"  making the seeds            {it.corpus:.0f}"
    yield f"  memory: Ladder {ladder.own_mb:.0f} MB, warm interpreter {ladder.warm_mb:.0f} MB"
    yield from (f"  {line}" for line in agreement([it]))
    yield from (f"  {note}" for note in ladder.notes)
    yield "  Ladder's stages, with hangs:"
    yield from (f"    {stage}: {cost:.1f}" for stage, cost in ladder.stages.items())
    yield f"  Its test cells by path, the warm-up in the first (survey: {ladder.survey:.1f}):"
    paths = defaultdict(list)
    for cell in (cell for cell in ladder.cells if not cell.sample and not cell.hung):
        paths[cell.shortcut or "cold", ladder.results[cell.seed][cell.check]].append(cell)
    for (path, result), cells in sorted(paths.items()):
        yield f"    {path}, {result}: {len(cells)} cells, {total(cells):.1f}"


def agreement(comparisons: Sequence[Comparison]) -> Iterator[str]:
    warm = {(it.project, c.seed) for it in comparisons for c in it.ladder.cells if c.shortcut}
    for check in ("tests", "types", "lint"):
        cells = [
            (it, cell)
            for it in comparisons
            for cell in it.plain
            if cell.check == check and not (check == "tests" and cell.seed in it.flaky)
        ]
        wrong = [(it, c) for it, c in cells if _disagreements([c], it.ladder)]
        ran_warm = sum((it.project, cell.seed) in warm for it, cell in cells)
        how = f" ({ran_warm} ran warm)" if check == "tests" else ""
        yield f"{check}: {len(cells) - len(wrong)} of {len(cells)} verdicts agree{how}"
        for it, cell in wrong:
            ours = it.ladder.results[cell.seed][check]
            yield f"  {it.project} {cell.seed}: plain {cell.result}, Ladder {ours}"
    for it in comparisons:
        yield from (f"set aside: {seed}, flaky in {test}" for seed, test in it.flaky.items())


def summarise(comparisons: Sequence[Comparison], peers: dict[str, Peer]) -> Iterator[str]:
    yield "Geometric means over " + ", ".join(it.project for it in comparisons)
    tests = _mean([it.plain_tests.over(it.ladder_tests) for it in comparisons])
    yield f"  test cells, times faster than the plain loop (target 5)  {tests:.2f}"
    whole = _mean([it.plain_whole.over(it.ladder_whole) for it in comparisons])
    yield f"  whole measurement, times faster (target 2.5)             {whole:.2f}"
    if peers:
        ours = {it.project: it.ladder_tests * (1 / it.seeds) for it in comparisons}
        share = _mean([ours[name].over(peer.per_seed) for name, peer in peers.items()])
        yield f"  a test cell's cost over mutmut's (target 1 at most)      {share:.2f}"
        yield f"    on {', '.join(peers)}"
    yield from (f"  {line}" for line in agreement(comparisons))


def _disagreements(plain: Sequence[Cell], ladder: Observed) -> list[Cell]:
    return [cell for cell in plain if ladder.results[cell.seed][cell.check] != cell.result]


def _mean(ratios: Sequence[Cost]) -> Cost:
    return Cost(geometric_mean(it.wall for it in ratios), geometric_mean(it.cpu for it in ratios))
