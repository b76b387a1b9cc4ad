"""A matrix as a report may quote it: which checks have a rate, and how rates are stated."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from ladder_core.documents.figures import GroupRate, Rate, Total
from ladder_core.model.matrix import Cell, Matrix
from ladder_core.model.plans import Plan
from ladder_core.model.seeds import Seed
from ladder_core.planning.sample import Names, Question, Stratum, depends_on, sampled_checks, strata
from ladder_core.planning.weights import seed_weights
from ladder_core.stats.binomial import catch_rate, clopper_pearson
from ladder_core.stats.clusters import cluster_adjusted
from ladder_core.stats.estimates import CONFIDENCE, Estimate
from ladder_core.stats.strata import Draw, observations, stratified
from ladder_core.text import plain, shorten


def any_catch(stops: Names) -> bool:
    return bool(stops)


def caught_by(check: str) -> Question:
    return lambda stops: check in stops


@dataclass(frozen=True)
class CatchTable:
    matrix: Matrix
    order: tuple[str, ...]  # The plan's, deferred checks last.
    ladder: tuple[str, ...]
    no_rate: dict[str, str]  # A check's name, and why it has no rate.
    fixed_n: bool
    sampled: Names
    strata: dict[str, Stratum]
    stops: dict[str, Names]  # By seed id: the checks that were seen to catch it.

    @property
    def rated(self) -> tuple[str, ...]:
        return tuple(check for check in self.order if check not in self.no_rate)

    @property
    def ladder_is_rated(self) -> bool:
        return any(check not in self.no_rate for check in self.ladder)

    def cells(self, check: str, seeds: Iterable[Seed]) -> dict[Seed, Cell]:
        cells = self.matrix.cells
        return {seed: cells[seed.id, check] for seed in seeds if (seed.id, check) in cells}

    def cells_of(self, seed: Seed) -> dict[str, Cell]:
        cells = self.matrix.cells
        return {check: cells[seed.id, check] for check in self.order if (seed.id, check) in cells}

    def first_catcher(self, seed: Seed) -> str | None:
        return self.matrix.first_catcher(seed, self.order)

    def not_run(self, seed: Seed) -> tuple[str, ...]:
        cells = self.matrix.cells
        return tuple(c for c in self.order if c in self.sampled and (seed.id, c) not in cells)

    def has_escaped(self, seed: Seed) -> bool:
        return not self.stops[seed.id] and not self.not_run(seed)

    def ladder_catches(self, stops: Names) -> bool:
        return not stops.isdisjoint(self.ladder)

    def first_is(self, check: str) -> Question:
        before = self.order[: self.order.index(check)]
        return lambda stops: check in stops and stops.isdisjoint(before)

    def unmasked(self) -> "CatchTable":
        """The same, had each fix's own tests counted."""
        stops = {
            seed.id: frozenset(
                c for c, cell in self.cells_of(seed).items() if cell.unmasked == "caught"
            )
            for seed in self.matrix.defects
        }
        return replace(self, stops=stops)

    def has_error(self, seed: Seed) -> bool:
        """Whether a check that works on other seeds gave no verdict on this one."""
        return any(
            cell.result == "harness_error" and check not in self.no_rate
            for check, cell in self.cells_of(seed).items()
        )

    def quote(self, estimate: Estimate) -> Rate:
        # An interval assumes that n was fixed before the results were seen.
        bounds = ("low", "high", "method", "confidence")
        return Rate.model_validate(vars(estimate) | ({} if self.fixed_n else dict.fromkeys(bounds)))

    def rate(
        self, seeds: Sequence[Seed], question: Question, confidence: float = CONFIDENCE
    ) -> Rate | None:
        """None without seeds, without a rated check, or if the sample cannot speak for them."""
        return self._raw(self._draws(seeds, question), confidence)

    def rate_among(
        self, question: Question, check: str, belongs: Callable[[Seed], bool]
    ) -> Rate | None:
        """Over the defects that belong, which can be told only where `check` ran."""
        seeds, slow = self.matrix.defects, check in self.sampled
        if not slow:
            return self.rate([seed for seed in seeds if belongs(seed)], question)
        return self._raw(
            [
                Draw(None, seed.id, 1.0, self.strata[seed.id])
                if self.not_run(seed)
                else Draw(
                    question(self.stops[seed.id]), seed.id, 1.0, self.strata[seed.id], belongs(seed)
                )
                for seed in seeds
            ],
            CONFIDENCE,
        )

    def clustered(
        self, seeds: Sequence[Seed], question: Question, *, blended: bool = False
    ) -> Rate | None:
        weights = seed_weights(seeds) if blended else {}
        draws = [
            draw._replace(cluster=seed.cluster, weight=weights.get(seed.id, 1.0))
            for seed, draw in zip(seeds, self._draws(seeds, question), strict=True)
        ]
        if all(draw.hit is not None for draw in draws):
            return self.quote(cluster_adjusted(observations(draws), "seed"))
        estimate = stratified(draws, "seed", "stratified-cluster-adjusted")
        return self.quote(estimate) if estimate else None

    def false_alarms(self, checks: Sequence[str]) -> Rate | None:
        """Over the controls that got a verdict: the others had no chance to raise an alarm."""
        alarms = []
        for seed in self.matrix.controls:
            results = {cell.result for name, cell in self.cells_of(seed).items() if name in checks}
            if results & {"caught", "missed"} and set(checks).isdisjoint(self.not_run(seed)):
                alarms.append("caught" in results)
        return self.quote(clopper_pearson(sum(alarms), len(alarms), "control")) if alarms else None

    def by_group(
        self, seeds: Sequence[Seed], question: Question, key: Callable[[Seed], str | None]
    ) -> tuple[GroupRate, ...]:
        """Weakest first; of two equal rates, the better founded."""
        groups: dict[str, list[Seed]] = {}
        for seed in seeds:
            if name := key(seed):
                groups.setdefault(plain(name), []).append(seed)
        rates = [
            GroupRate(name=name, caught=rate)
            for name, each in groups.items()
            if (rate := self.rate(each, question))
        ]
        return tuple(sorted(rates, key=lambda each: (each.caught.rate, -each.caught.n, each.name)))

    def total(self, question: Question) -> Total | None:
        seeds = self.matrix.defects
        raw = self.rate(seeds, question)
        clustered = raw and self.clustered(seeds, question)
        blended = raw and self.clustered(seeds, question, blended=True)
        if not (raw and clustered and blended):
            return None
        return Total(
            raw=raw,
            clustered=clustered,
            blended=blended,
            weakest_source=self._weakest(question, lambda seed: seed.source),
            weakest_operator=self._weakest(question, lambda seed: seed.operator),
        )

    def _weakest(self, question: Question, key: Callable[[Seed], str | None]) -> GroupRate | None:
        """None unless there are several groups, and a sample has left none without a rate."""
        seeds = self.matrix.defects
        groups = self.by_group(seeds, question, key)
        names = {plain(name) for name in map(key, seeds) if name}
        return groups[0] if len(groups) == len(names) > 1 else None

    def _draws(self, seeds: Sequence[Seed], question: Question) -> list[Draw]:
        """Each in a cluster of its own."""
        patterns = {self.stops[seed.id] for seed in seeds}
        is_open = {stops for stops in patterns if depends_on(self.sampled, stops, question)}

        def draw(seed: Seed) -> Draw:
            if (stops := self.stops[seed.id]) not in is_open:
                return Draw(question(stops), seed.id, 1.0, None)
            hit = None if self.not_run(seed) else question(stops)
            return Draw(hit, seed.id, 1.0, self.strata[seed.id])

        return list(map(draw, seeds))

    def _raw(self, draws: Sequence[Draw], confidence: float) -> Rate | None:
        hits = [draw.hit for draw in draws if draw.counted]
        if not hits or not self.rated:
            return None
        if None not in hits:
            return self.quote(catch_rate(hits.count(True), len(hits), "seed", confidence))
        estimate = stratified(draws, "seed", "stratified", confidence)
        return self.quote(estimate) if estimate else None


def catch_table(matrix: Matrix, plan: Plan, *, fixed_n: bool) -> CatchTable:
    names = [check.name for check in matrix.checks]
    # A pinned plan may name checks that are gone, and lack new ones.
    ladder = tuple(name for name in plan.order if name in names)
    deferred = [rung.check for rung in plan.deferred if rung.check in names]
    order = tuple(dict.fromkeys([*ladder, *deferred, *names]))
    matrix = _without_untrusted_verdicts(matrix)
    no_rate = {name: why for name in order if (why := _why_no_rate(matrix, name))}
    stops = {
        seed.id: frozenset(name for name in order if matrix.caught(seed, name))
        for seed in matrix.defects
    }
    sampled = sampled_checks(matrix)
    return CatchTable(matrix, order, ladder, no_rate, fixed_n, sampled, strata(matrix), stops)


def _without_untrusted_verdicts(matrix: Matrix) -> Matrix:
    """A check that objects to the empty patch objects to everything, which catches nothing."""
    faulty = {name for name, trust in matrix.trust.items() if trust.fault}
    cells = {
        key: replace(cell, result="harness_error", unmasked="harness_error")
        if key[1] in faulty and cell.result != "skipped"
        else cell
        for key, cell in matrix.cells.items()
    }
    return replace(matrix, cells=cells)


def _why_no_rate(matrix: Matrix, check: str) -> str | None:
    if check in matrix.trust and (fault := matrix.trust[check].fault):
        return f"it did not pass on the unchanged code: {shorten(fault, 300)}"
    cells = (matrix.cells.get((seed.id, check)) for seed in matrix.defects)
    results = {cell.result for cell in cells if cell}
    if not results:
        return "it ran on no defect"
    if results == {"skipped"}:
        return "no defect is in its `paths`"
    if results - {"skipped"} == {"harness_error"}:
        return "every run on a defect was a harness error"
    return None
