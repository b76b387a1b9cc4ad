"""Making a measurement: calibrate, take baselines, run the seeds, then recheck the base."""

import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Literal

from ladder_core.cache import Cache
from ladder_core.errors import HarnessFault
from ladder_core.gate.baselines import cache_baseline
from ladder_core.judge.measurement import base_fault, base_has_changed
from ladder_core.judge.verdicts import needs_confirming
from ladder_core.measure.batch import Batch, Spread, run_batch
from ladder_core.measure.budget import Budget
from ladder_core.measure.calibration import calibrate, whole_twins
from ladder_core.measure.cell_cache import CellCache
from ladder_core.measure.cell_table import CellTable
from ladder_core.measure.pool import Pool
from ladder_core.measure.provenance import describe_provenance, target_of
from ladder_core.measure.run_cells import LEAST_SAMPLE, CellRunner
from ladder_core.measure.schedule import Draw, Schedule, run_schedule
from ladder_core.model.checks import Check
from ladder_core.model.measurements import Measurement
from ladder_core.model.outcomes import Baseline, Invocation
from ladder_core.model.seeds import Corpus
from ladder_core.scratch.copies import scratch_copy
from ladder_core.text import shorten
from ladder_core.trial.coverage import cache_coverage
from ladder_core.trial.trial import Trial

Engine = Literal["cold", "warm"]

_CHANGED = (
    "{} did not do the same on the base at the end as at first, so its figures are in doubt. "
    "The next measurement runs it anew."
)


@dataclass(frozen=True)
class Options:
    engine: Engine | None = None  # None: warm where that is safe and worth its start.
    settle_pp: float | None = None  # Stop once a round of seeds moves no rate by this many points.
    budget: Budget | None = None
    reuse: bool = True
    spread: Spread | None = None  # None: every batch runs here.
    tell: Callable[[str], None] = lambda _: None  # Takes the estimate, before the seeds run.
    draw: Draw | None = None  # None: the corpus is all there is, however much budget is left.


def measure(
    pool: Pool, commit: str, corpus: Corpus | Callable[[], Corpus], cache: Cache, options: Options
) -> Measurement:
    """A corpus that is still being built is waited for once the checks are calibrated."""
    started, now = time.monotonic(), datetime.now(UTC)
    project, cell_cache = pool.environment.project, CellCache(cache, pool.environment)
    checks = project.config.checks
    for check in () if options.reuse else checks:
        cell_cache.disown(check.name)
    has_many_seeds = callable(corpus) or len(corpus.seeds) > 2 * LEAST_SAMPLE
    warm = options.engine == "warm" or (not options.engine and has_many_seeds)
    calibrated = calibrate(pool, cell_cache, commit, options.budget, warm=warm)
    own = [known.baseline for known in calibrated.values()]
    usable = _usable_checks(checks, own)
    corpus = corpus() if callable(corpus) else corpus
    ceilings = {name: known.calibration.ceiling for name, known in calibrated.items()}
    traces = {check: traced for check in usable if (traced := calibrated[check.name].traced)}
    coverages = {check: traced.coverage for check, traced in traces.items() if traced.coverage}
    blank = Measurement(
        id=f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(2)}",
        created_at=now.isoformat(timespec="seconds"),
        target=target_of(project, commit),
        commit=commit,
        checks=checks,
        assumptions=project.config.planning,
        corpus=corpus,
        environment=describe_provenance(pool, commit, own),
        baselines=tuple(own),
        calibrations=tuple(known.calibration for known in calibrated.values()),
        trials=(),
        packages=project.config.packages,
        seconds=0,
        budget_seconds=options.budget.seconds if options.budget else None,
    )
    runner = CellRunner(
        pool=pool,
        cell_cache=cell_cache,
        table=CellTable(pool, cell_cache, corpus, ceilings),
        blank=Batch(
            commit=commit,
            master_seed=corpus.master_seed,
            tasks=(),
            baselines=(),
            ceilings=ceilings,
            traces={check.name: traced.trace for check, traced in traces.items()},
            coverages={
                check.name: coverages[check] for check in coverages if check.scope != "whole"
            },
        ),
        calibrated=calibrated,
        spread=options.spread or run_batch,
        engine=options.engine,
    )
    schedule = Schedule(runner, blank, usable, options.budget, options.settle_pp, options.draw)
    measured = run_schedule(schedule, options.tell)

    rechecked, changed = _recheck(runner, usable)
    if not options.budget and any(calibrated[name].recalled for name in changed):
        again = measure(pool, commit, corpus, cache, options)  # What was reused is disowned by now.
        return replace(again, seconds=round(time.monotonic() - started, 1))
    doubts = [_CHANGED.format(name) for name in changed]
    for check in usable:
        cache_baseline(
            pool.environment, check, rechecked.get(check.name, calibrated[check.name].baseline)
        )
    for check, coverage in coverages.items():
        cache_coverage(pool.environment, check, commit, coverage)
    return replace(
        measured,
        baselines=tuple(
            rechecked.get(baseline.check, baseline) if baseline.base == commit else baseline
            for baseline in measured.baselines
        ),
        seconds=round(time.monotonic() - started, 1),
        reused_trials=sum(map(runner.table.was_recalled, measured.trials)),
        notes=(*measured.notes, *doubts, *runner.notes(usable, measured.trials)),
    )


def _usable_checks(checks: Sequence[Check], baselines: Sequence[Baseline]) -> list[Check]:
    faults = {baseline.check: fault for baseline in baselines if (fault := base_fault(baseline))}
    if len(faults) == len(checks):
        causes = "".join(
            f"\n  {name}: {fault.reason}: {shorten(fault.detail, 600)}"
            for name, fault in faults.items()
        )
        raise HarnessFault(
            f"No check passes on the unchanged commit, so none can be measured.{causes}",
            "Make each command work by hand first; `ladder doctor` shows what Ladder sees.",
        )
    return [check for check in checks if check.name not in faults]


def _recheck(runner: CellRunner, usable: Sequence[Check]) -> tuple[dict[str, Baseline], list[str]]:
    """Had a service died midway, every later seed would look caught. The base shows it.

    It is also the evidence that what was reused still holds. Gives the baselines with that run,
    and the checks for which it differs.
    """
    pool, twins = replace(runner.pool, jobs=1), whole_twins(usable)

    def run(check: Check) -> Invocation:
        known = runner.calibrated[check.name]
        base, tree = known.baseline.base, known.baseline.runs[0].tree
        with scratch_copy(pool.environment) as copy:
            return Trial(copy, check, base, tree, known.calibration.ceiling).run()

    with_cells = {name for _, name in (*runner.table.cold, *runner.table.quick)}
    due = [
        check
        for check in usable
        if (needs_confirming(check) or runner.calibrated[check.name].recalled)
        and check.name in with_cells
    ]
    distinct = list(dict.fromkeys(twins[check] for check in due))
    runs = dict(zip(distinct, pool.map("Rechecking the base", run, distinct), strict=True))
    baselines, changed = {}, []
    for check in due:
        before, now = runner.calibrated[check.name].baseline, runs[twins[check]]
        if base_has_changed(now, before):
            changed.append(check.name)
            runner.cell_cache.disown(check.name)
        else:
            runner.vouch(check)
        baselines[check.name] = replace(before, runs=(*before.runs, replace(now, check=check.name)))
    return baselines, changed
