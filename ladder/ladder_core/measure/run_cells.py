"""Filling in the matrix: a timed sample the gate's way, the rest by shortcuts, then the audit."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from ladder_core.adapters.warm import Survey
from ladder_core.judge.verdicts import needs_confirming
from ladder_core.measure.audit import Baselines, audit, is_catch, last_catches, unaudited
from ladder_core.measure.batch import Batch, SeedWork, Spread, has_time_to_warm, run_batch
from ladder_core.measure.budget import Window
from ladder_core.measure.calibration import CalibratedCheck
from ladder_core.measure.cell_cache import CellCache
from ladder_core.measure.cell_table import CellTable
from ladder_core.measure.grouped_static import can_share
from ladder_core.measure.inferred_cells import is_inferred, partners
from ladder_core.measure.pool import Pool
from ladder_core.measure.waits import is_cold
from ladder_core.model.checks import Check
from ladder_core.model.measurements import CellRuns
from ladder_core.model.seeds import Seed
from ladder_core.text import count

LEAST_SAMPLE = 6
RUN_OVERHEAD = 0.08  # Seconds to check a tree out, and to read what a check found.
_SAMPLE_SHARE = 0.02  # Of the seeds that each job runs.
_FULL_SAMPLE = 75  # Enough for the passing runs that bound a p95.
_CHEAP_SAMPLE_SECONDS = 4
_SAMPLE_SHARE_OF_BUDGET, _LEAST_SAMPLE_IN_BUDGET = 0.1, 2
_CATCHES_DOUBTED = 20
# A sample is run with the machine to itself if that takes no more than either of these.
_ALONE_SECONDS, _ALONE_SHARE = 60, 0.25
_UNAUDITED = "None could be audited against a cold run."

SeedsByCheck = Mapping[str, Sequence[Seed]]  # The seeds to run, by check.


@dataclass
class CellRunner:
    pool: Pool
    cell_cache: CellCache
    table: CellTable
    blank: Batch  # With no tasks and no shortcuts.
    calibrated: Mapping[str, CalibratedCheck]
    spread: Spread
    engine: str | None
    # The checks whose shortcut was caught out, each with a seed that shows it.
    fallen_back: dict[str, str] = field(default_factory=dict)

    @property
    def baselines(self) -> Baselines:
        return {(baseline.base, baseline.check): baseline for baseline in self.blank.baselines}

    @property
    def _partners(self) -> dict[str, str]:
        return partners(self.pool.environment.project.config.checks)

    def recall(self, checks: Sequence[Check]) -> None:
        for check in checks:
            if seed := self.cell_cache.get(str, check.name, "fell back", self._tree(check)):
                self.fallen_back[check.name] = seed
        for check in checks:
            self.table.recall(check, shortcuts=self._may_take_shortcuts(check))
            self._doubt_last_catches(check)
            self._fall_back(check)

    def fill(
        self, seeds: Sequence[Seed], checks: Sequence[Check], window: Window | None = None
    ) -> None:
        pending = {check.name: self._lacking(seeds, check) for check in checks}
        eager = [check for check in checks if self._wants_shortcut(check, len(pending[check.name]))]
        surveys = {check.name: found for check in eager if (found := self._survey(check, window))}
        together = tuple(check.name for check in eager if can_share(check))
        inferred = self._followers(eager, surveys)
        quick = [check for check in eager if check.name in (*surveys, *together, *inferred)]
        samples = {
            check.name: self._sample(check, pending[check.name], window)
            for check in checks
            if check in quick or self.pool.jobs > 1
        }
        for whole in surveys.keys() & inferred.values():
            # Each cold run of its scoped check audits it too.
            samples[whole] = samples[whole][::2]
        alone = {
            name: sample
            for name, sample in samples.items()
            if self._can_wait(name, len(sample), len(pending[name]), window)
        }
        self._run_here(self._batch(seeds, alone, window, "Timing checks as the gate runs them"), 1)
        crowded = {check.name: self._lacking(samples[check.name], check) for check in quick}
        self._run_here(self._batch(seeds, crowded, window, "Running a sample cold"))

        rest = {check.name: self._lacking(seeds, check) for check in checks}
        repeated = {
            check.name: self._worth_repeating(samples[check.name], check) for check in quick
        }
        batch = self._batch(seeds, rest, window, "Running seeds", repeated)
        tasks = tuple(
            replace(work, known=self._leading_cells(work, inferred)) for work in batch.tasks
        )
        self._run(
            replace(batch, tasks=tasks, together=together, surveys=surveys, inferred=inferred)
        )
        gaps = {
            check.name: unaudited(self.table, check, self.baselines, self.agreed(check))
            for check in checks
        }
        self._run_here(self._batch(seeds, gaps, window, "Auditing"))
        caught_out = [check for check in checks if self._fall_back(check)]
        again = {check.name: self._lacking(seeds, check) for check in checks if caught_out}
        self._run(self._batch(seeds, again, window, "Running seeds again, cold"))

    def agreed(self, check: Check) -> tuple[str, ...]:
        return audit(self.table, check, self.baselines).agreed

    def vouch(self, check: Check) -> None:
        """The base has passed since the check's last catch, so that was no outage."""
        catches = last_catches(self.table, check, self.baselines)
        if needs_confirming(check) and (cell_runs := next(catches, None)):
            self.cell_cache.put(True, check.name, "vouched", cell_runs.runs[0].started_at)

    def notes(self, checks: Sequence[Check], stored: Sequence[CellRuns]) -> Iterator[str]:
        """How each check's cells were run."""
        for check in checks:
            name, traced = check.name, self.calibrated[check.name].traced
            how = self._how(check)
            quick = sum(not is_cold(cell_runs) for cell_runs in stored if cell_runs.check == name)
            if seed := self.fallen_back.get(name):
                why = f"{how} it disagreed with one, on seed {seed}"
                yield f"{name} fell back to cold runs: {why}."
            elif traced and traced.refusal and not quick:
                yield f"{name} ran cold. {traced.refusal}"
            elif (agreed := len(self.agreed(check))) or quick:
                ran = f"{name} ran {count(quick + agreed, 'cell')} {how}."
                if self._was_inferred(check):
                    ran = f"{name} had {count(quick + agreed, 'cell')} {how}."
                audited = f"It agreed with cold runs on all {agreed} audited."
                refusal = f" {traced.refusal}" if traced and traced.refusal else ""
                yield f"{ran} {audited if agreed else _UNAUDITED}{refusal}"

    def _how(self, check: Check) -> str:
        twin = self._partners.get(check.name)
        if twin and (check.scope != "whole" or not self._survey(check, None)):
            return f"inferred from {twin}"
        if twin and self._was_inferred(check):
            return f"inferred from {twin}, or run on the warm engine"
        return "in groups of seeds" if can_share(check) else "on the warm engine"

    def _was_inferred(self, check: Check) -> bool:
        own = (cell[0] for (_, name), cell in self.table.quick.items() if name == check.name)
        return any(map(is_inferred, own))

    def _doubt_last_catches(self, check: Check) -> None:
        """An interrupted measurement never rechecked its base."""
        catches = last_catches(self.table, check, self.baselines) if needs_confirming(check) else ()
        # A seed that ran in an outage may well be a true catch too, so one proves little.
        for cell_runs in islice(filter(self.table.was_recalled, catches), _CATCHES_DOUBTED):
            if self.cell_cache.get(bool, check.name, "vouched", cell_runs.runs[0].started_at):
                return
            seeds = [self.table.seeds[cell_runs.seed]]
            batch = self._batch(seeds, {check.name: seeds}, None, "Checking the last catches")
            if not is_catch(self.table, check, self.baselines, run_batch(self.pool, batch)[0]):
                self.cell_cache.disown(check.name)
                self.table.drop(check.name, cold_too=True)
                return

    def _tree(self, check: Check) -> str:
        return self.calibrated[check.name].baseline.runs[0].tree

    def _fall_back(self, check: Check) -> bool:
        disagreed = audit(self.table, check, self.baselines).disagreed
        if disagreed:
            self.fallen_back[check.name] = disagreed[0]
            # A later corpus may lack that seed, and must not take the shortcut's cells either.
            self.cell_cache.put(disagreed[0], check.name, "fell back", self._tree(check))
            self.table.drop(check.name)
            if twin := self._partners.get(check.name):
                # Its cells rest on this check's, or were what misled them.
                self.table.drop(twin)
        return bool(disagreed)

    def _lacking(self, seeds: Iterable[Seed], check: Check) -> list[Seed]:
        return [seed for seed in seeds if not self.table.has(seed, check.name)]

    def _may_take_shortcuts(self, check: Check) -> bool:
        pair = {check.name, self._partners.get(check.name)}
        return self.engine != "cold" and pair.isdisjoint(self.fallen_back)

    def _wants_shortcut(self, check: Check, pending: int) -> bool:
        worthwhile = self.engine == "warm" or pending > 2 * LEAST_SAMPLE
        usable = (self.blank.commit, check.name) in self.baselines
        return usable and worthwhile and self._may_take_shortcuts(check)

    def _survey(self, check: Check, window: Window | None) -> Survey | None:
        traced = self.calibrated[check.name].traced
        survey = traced and traced.survey
        return survey if survey and has_time_to_warm(survey, window) else None

    def _followers(self, checks: Sequence[Check], warm: Collection[str]) -> dict[str, str]:
        """A suite that is warm, or done, leads its scoped check. Otherwise it follows."""
        twins, names, found = self._partners, {check.name for check in checks}, dict[str, str]()
        for check in (check for check in checks if check.name in twins):
            twin = twins[check.name]
            if check.scope == "whole":
                follows = check.name not in warm
            else:
                follows = twin in warm or twin not in names
            found |= {check.name: twin} if follows else {}
        return found

    def _leading_cells(self, work: SeedWork, inferred: Mapping[str, str]) -> tuple[CellRuns, ...]:
        config, names = self.pool.environment.project.config, (*work.checks, *work.audited)
        leaders = [config.check(inferred[name]) for name in names if name in inferred]
        return tuple(self.table.stored([work.seed], leaders))

    def _sample(self, check: Check, pending: Sequence[Seed], window: Window | None) -> list[Seed]:
        cost = self.calibrated[check.name].seconds + RUN_OVERHEAD
        share = math.ceil(_SAMPLE_SHARE * len(pending) / self.pool.jobs)
        cheap = min(len(pending) // 4, int(_CHEAP_SAMPLE_SECONDS / cost))
        timed = sum(name == check.name for _, name in self.table.cold)
        size = max(LEAST_SAMPLE - timed, min(_FULL_SAMPLE - timed, max(share, cheap)), 0)
        if window:
            affordable = int(_SAMPLE_SHARE_OF_BUDGET * window.left / cost)
            size = min(size, max(_LEAST_SAMPLE_IN_BUDGET, affordable))
        # Limits are made from passing runs, which controls are sure to give.
        at_head = [seed for seed in pending if seed.base == self.blank.commit]
        controls = [seed for seed in at_head if seed.label == "control"][: size // 3]
        return [*controls, *(seed for seed in pending if seed not in controls)][:size]

    def _can_wait(self, check: str, sample: int, pending: int, window: Window | None) -> bool:
        cost = self.calibrated[check].seconds
        whole = min(pending * cost / self.pool.jobs, window.left if window else math.inf)
        return sample * cost <= max(0 if window else _ALONE_SECONDS, _ALONE_SHARE * whole)

    def _worth_repeating(self, sample: Sequence[Seed], check: Check) -> list[Seed]:
        """A seed that hangs runs to the ceiling only once."""
        cells = ((seed, self.table.cold.get((seed.id, check.name))) for seed in sample)
        return [seed for seed, cell in cells if cell and not any(r.censored for r in cell[0].runs)]

    def _batch(
        self,
        seeds: Sequence[Seed],
        wanted: SeedsByCheck,
        window: Window | None,
        stage: str,
        audited: SeedsByCheck | None = None,
    ) -> Batch:
        own, repeated = _by_seed(wanted), _by_seed(audited or {})
        tasks = (SeedWork(seed, own.get(seed.id, ()), repeated.get(seed.id, ())) for seed in seeds)
        busy = tuple(work for work in tasks if work.checks or work.audited)
        return replace(self.blank, tasks=busy, window=window, stage=stage)

    def _run_here(self, batch: Batch, jobs: int | None = None) -> None:
        run_batch(replace(self.pool, jobs=jobs or self.pool.jobs), batch, self.table.enter)

    def _run(self, batch: Batch) -> None:
        if batch.tasks:
            self.spread(self.pool, batch, self.table.enter)


def _by_seed(seeds_by_check: SeedsByCheck) -> dict[str, tuple[str, ...]]:
    checks: dict[str, tuple[str, ...]] = {}
    for check, seeds in seeds_by_check.items():
        for seed in seeds:
            checks[seed.id] = (*checks.get(seed.id, ()), check)
    return checks
