"""Which seeds run when: all at once, in rounds until the rates settle, or as a budget allows."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from ladder_core.judge.measurement import base_fault
from ladder_core.judge.verdicts import needs_confirming
from ladder_core.measure.budget import LEAST_SEEDS, Budget, Window, cheap_share, duration, too_slow
from ladder_core.measure.calibration import other_baselines, whole_twins
from ladder_core.measure.cells import patch_seed
from ladder_core.measure.derive import derive_matrix
from ladder_core.measure.grouped_static import can_share
from ladder_core.measure.inferred_cells import is_inferred, partners
from ladder_core.measure.run_cells import RUN_OVERHEAD, CellRunner
from ladder_core.model.checks import Check
from ladder_core.model.matrix import Matrix
from ladder_core.model.measurements import Measurement
from ladder_core.model.seeds import Corpus, Exclusion, Seed
from ladder_core.planning.open_twins import defects_to_settle
from ladder_core.planning.sample import sample_order
from ladder_core.text import count
from ladder_core.toolchain.missing_dependencies import missing_dependencies

ROUND = 40  # Defects between two looks at whether the rates have settled.
_OTHER_BASES_SHARE = 0.15  # Of a budget.
_SHARED_SHARE = 0.5  # Of its time alone, what a static check takes a seed in groups, at most.
_REPORTING_SHARE = 0.01
_QUICK_SHARE = 0.05  # Of a budget: a run so short may go past it.
_SHARE_OF_A_RUN = 0.35  # About what a suite takes a seed, when it is warm or has a scoped check.
_LEAST_DRAW, _MOST_GROWTH = 30, 3  # Mutants; and times the defects so far.

Draw = Callable[[int], Corpus]  # The same corpus, with at most so many mutants.


@dataclass(frozen=True)
class Schedule:
    runner: CellRunner
    blank: Measurement  # With the whole corpus, and no cells.
    usable: Sequence[Check]
    budget: Budget | None
    settle_pp: float | None
    draw: Draw | None = None


def run_schedule(schedule: Schedule, tell: Callable[[str], None]) -> Measurement:
    schedule = _without_new_dependencies(_with_other_bases(schedule))
    runner, seeds, checks = schedule.runner, schedule.blank.corpus.seeds, schedule.blank.checks
    runner.recall(checks)
    seconds = _seconds_for_all(schedule)
    sampled = _to_sample(schedule, schedule.budget, seconds) if schedule.budget else ()
    tell(_estimate(schedule, sum(seconds.values()), sampled))
    if schedule.budget:
        return _with_twins_settled(schedule, _within(schedule, schedule.budget, sampled), tell)
    if schedule.settle_pp:
        return _until_settled(schedule, schedule.settle_pp)
    runner.fill(seeds, checks)
    return _so_far(schedule, seeds)


def _with_other_bases(schedule: Schedule) -> Schedule:
    """A seed on another commit needs that commit's baselines, which a budget may not allow."""
    runner, blank = schedule.runner, schedule.blank
    # Rejections first, and controls last.
    ranked = sorted(
        blank.corpus.seeds, key=lambda seed: (seed.label != "defect", seed.source != "rejection")
    )
    bases = list(dict.fromkeys(seed.base for seed in ranked if seed.base != blank.commit))
    ceilings = {check: runner.blank.ceilings[check.name] for check in schedule.usable}
    most = len(bases)
    if schedule.budget:
        # Once on the base, and once on its seed.
        each = 2 * _one_seed(schedule, schedule.usable) + RUN_OVERHEAD
        # One base takes as long on the clock as one for each job.
        most = runner.pool.jobs * int(_OTHER_BASES_SHARE * max(0, schedule.budget.left) / each)
    others = other_baselines(runner.pool, runner.cell_cache, bases, ceilings, most)
    baselines = (*blank.baselines, *others)
    runner.blank = replace(
        runner.blank,
        baselines=tuple(baseline for baseline in baselines if not base_fault(baseline)),
    )
    known = {baseline.base for baseline in baselines}
    kept = tuple(seed for seed in blank.corpus.seeds if seed.base in known)
    left = len(blank.corpus.seeds) - len(kept)
    note = f"The budget left out {count(left, 'seed')} on older commits. A later run takes more."
    corpus = replace(blank.corpus, seeds=kept)
    blank = replace(blank, corpus=corpus, baselines=baselines, notes=(note,) if left else ())
    return replace(schedule, blank=blank)


def _without_new_dependencies(schedule: Schedule) -> Schedule:
    """A seed that needs a package which is not installed would be caught for that alone."""
    pool, corpus = schedule.runner.pool, schedule.blank.corpus
    excluded = {}
    for seed in corpus.seeds:
        if seed.source == "mutant":
            continue
        patched = patch_seed(pool.environment.project.repository, seed)
        environment = pool.environment_for(seed.base)
        if unmet := missing_dependencies(
            environment, seed.base, patched.tree, patched.patch.touched
        ).unmet:
            detail = f"It needs {', '.join(unmet)}, which its base's environment lacks."
            excluded[seed.id] = Exclusion(seed.id, "dependencies_changed", detail)
    kept = tuple(seed for seed in corpus.seeds if seed.id not in excluded)
    corpus = replace(corpus, seeds=kept, excluded=(*corpus.excluded, *excluded.values()))
    return replace(schedule, blank=replace(schedule.blank, corpus=corpus))


def _seconds_for_all(schedule: Schedule) -> dict[str, float]:
    """By check, about what its missing cells take."""
    runner, seconds, twins = schedule.runner, {}, partners(schedule.usable)
    for check in schedule.usable:
        lacking = sum(
            not runner.table.has(seed, check.name) for seed in schedule.blank.corpus.seeds
        )
        each = check.repeats * (runner.calibrated[check.name].seconds + RUN_OVERHEAD)
        traced, share = runner.calibrated[check.name].traced, 1.0
        if runner.engine != "cold" and can_share(check):
            share = _SHARED_SHARE
        elif runner.engine != "cold" and (check.name in twins or (traced and traced.survey)):
            share = _SHARE_OF_A_RUN / (2 if check.name in twins else 1)
        seconds[check.name] = lacking * each * share / runner.pool.jobs
    return seconds


def _to_sample(schedule: Schedule, budget: Budget, seconds: Mapping[str, float]) -> tuple[str, ...]:
    """Twins go together, since one's cells come from the other's."""
    left, twins = budget.left - _reserve(schedule), partners(schedule.usable)
    slow = set(too_slow(seconds, left))
    quickest = min(schedule.usable, key=lambda check: _one_seed(schedule, [check]))
    is_quick = _one_seed(schedule, [quickest]) <= _QUICK_SHARE * budget.seconds
    if is_quick and left < _one_seed(schedule, schedule.usable):
        slow.discard(quickest.name)  # The sample will be empty, and one rate is better than none.
    return tuple(name for name in seconds if name in slow or twins.get(name) in slow)


def _estimate(schedule: Schedule, seconds: float, sampled: Sequence[str]) -> str:
    seeds, table = schedule.blank.corpus.seeds, schedule.runner.table
    cells = [table.has(seed, check.name) for seed in seeds for check in schedule.usable]
    reused = f" and {sum(cells):,} to reuse" if any(cells) else ""
    words = f"{count(cells.count(False), 'cell')} to run{reused}"
    if not all(cells):
        words += f": roughly {duration(seconds)}"
    if sampled and schedule.budget:
        budget = duration(schedule.budget.seconds)
        return f"{words}. To fit {budget}, a sample goes through {', '.join(sampled)}."
    return words + "."


def _reserve(schedule: Schedule, checks: Sequence[Check] | None = None) -> float:
    """For rechecking the base, and for the report."""
    calibrated = schedule.runner.calibrated
    twins = set(whole_twins(schedule.usable if checks is None else checks).values())
    due = (check for check in twins if needs_confirming(check) or calibrated[check.name].recalled)
    reporting = _REPORTING_SHARE * schedule.budget.seconds if schedule.budget else 0
    return sum(calibrated[check.name].seconds for check in due) + reporting


def _one_seed(schedule: Schedule, checks: Sequence[Check]) -> float:
    """Twins count once."""
    calibrated = schedule.runner.calibrated
    distinct = set(whole_twins([check for check in checks if check in schedule.usable]).values())
    return sum(check.repeats * calibrated[check.name].seconds for check in distinct)


def _fill(
    schedule: Schedule, seeds: Sequence[Seed], checks: Sequence[Check], window: Window
) -> list[Seed]:
    """Those that were reached. Only an unbroken start of the order is a fair sample."""
    runner = schedule.runner
    runner.fill(seeds, checks, window)
    return list(takewhile(lambda seed: all(runner.table.has(seed, c.name) for c in checks), seeds))


def _within(schedule: Schedule, budget: Budget, sampled: tuple[str, ...]) -> Measurement:
    runner, blank, seeds = schedule.runner, schedule.blank, schedule.blank.corpus.seeds
    cheap = [check for check in blank.checks if check.name not in sampled]
    slow = [check for check in blank.checks if check.name in sampled]
    reserve, slow_seed = _reserve(schedule), _one_seed(schedule, slow)
    share = cheap_share(
        math.ceil(LEAST_SEEDS / runner.pool.jobs) * slow_seed, budget.left - reserve
    )
    if not slow or reserve + slow_seed > budget.left:  # The cheap checks may as well have it all.
        reserve, share = _reserve(schedule, [c for c in cheap if c in schedule.usable]), 1
    reached = _fill(
        schedule, seeds, cheap, budget.window(_one_seed(schedule, cheap), reserve, share)
    )
    if not any(seed.label == "defect" for seed in reached):
        # A report needs a defect, however late it is.
        reached = list(seeds[: seeds.index(blank.corpus.defects[0]) + 1])
        runner.fill(reached, cheap)
    measured = _so_far(schedule, reached, {seed.id: cheap for seed in reached})
    if len(reached) < len(seeds):
        reason = f"The budget ran out after {len(reached)} of {len(seeds)} seeds."
        measured = replace(measured, stop_reason=reason)
    if not slow:
        return measured
    order = sample_order(
        derive_matrix(replace(measured, sampled=sampled)), blank.corpus.master_seed
    )
    window = budget.window(slow_seed, _reserve(schedule))
    drawn = {seed.id for seed in _fill(schedule, order, slow, window)}
    ran = {seed.id: blank.checks if seed.id in drawn else cheap for seed in reached}
    return replace(
        _so_far(schedule, reached, ran),
        stop_reason=measured.stop_reason,
        sampled=sampled if len(drawn) < len(reached) else (),
        notes=(*measured.notes, *([] if drawn else [_no_room(schedule, slow)])),
    )


def _no_room(schedule: Schedule, slow: Sequence[Check]) -> str:
    names, each = ", ".join(check.name for check in slow), _one_seed(schedule, slow)
    return (
        f"The budget left no time for a seed to go through {names}, at {duration(each)} a run. "
        "What was done is kept, and the next measurement carries on from it."
    )


def _with_twins_settled(
    schedule: Schedule, measured: Measurement, tell: Callable[[str], None]
) -> Measurement:
    """More mutants, while so many as still fit would take a whole suite out of the wait."""
    runner, budget, draw, drawn = schedule.runner, schedule.budget, schedule.draw, 0
    while budget and draw and not measured.sampled and not measured.stop_reason:
        corpus, reserve = measured.corpus, _reserve(schedule)
        room = (budget.left - reserve) / _seconds_a_seed(schedule, measured)
        undecided = defects_to_settle(derive_matrix(measured), measured.assumptions)
        if not (needs := {need: name for need, name in undecided if need <= room}):
            break
        more = min(max(*needs, _LEAST_DRAW), _MOST_GROWTH * len(corpus.defects))
        suite = needs[max(needs)]
        tell(f"Drawing {more:,} more mutants, to settle whether {suite} is worth its wait.")
        larger = draw(sum(seed.source == "mutant" for seed in corpus.defects) + more)
        known = runner.table.seeds
        if not (new := [s for s in larger.defects if s.source == "mutant" and s.id not in known]):
            break
        known.update((seed.id, seed) for seed in new)
        runner.recall(measured.checks)
        window = budget.window(_one_seed(schedule, measured.checks), reserve)
        reached = _fill(schedule, new, measured.checks, window)
        corpus = replace(corpus, excluded=tuple(dict.fromkeys(corpus.excluded + larger.excluded)))
        grown = replace(schedule, blank=replace(measured, corpus=corpus))
        measured, drawn = _so_far(grown, (*corpus.seeds, *reached)), drawn + len(reached)
        if len(reached) < len(new):
            break
    extra = count(drawn, "more mutant was", "more mutants were")
    note = f"{extra} drawn, to compare a suite with its quicker form."
    return replace(measured, notes=(*measured.notes, note)) if drawn else measured


def _seconds_a_seed(schedule: Schedule, measured: Measurement) -> float:
    """On the clock, going by the defects so far. What a shortcut took is what it will take."""
    defects = {seed.id for seed in measured.corpus.defects}
    cells = [cell for cell in measured.trials if cell.seed in defects and not is_inferred(cell)]
    seconds = sum(run.seconds for cell in cells for run in cell.runs) / len(defects)
    return (seconds + RUN_OVERHEAD) / schedule.runner.pool.jobs


def _until_settled(schedule: Schedule, settle_pp: float) -> Measurement:
    groups = _rounds(schedule.blank.corpus.seeds)
    done: list[Seed] = []
    for number, group in enumerate(groups, 1):
        schedule.runner.fill(done := [*done, *group], schedule.blank.checks)
        if 1 < number < len(groups):
            measured = _so_far(schedule, done)
            if reason := _stop_reason(derive_matrix(measured), settle_pp):
                return replace(measured, stop_reason=reason)
    return _so_far(schedule, done)


def _so_far(
    schedule: Schedule, seeds: Sequence[Seed], ran: Mapping[str, Sequence[Check]] | None = None
) -> Measurement:
    blank, table = schedule.blank, schedule.runner.table
    stored = (
        cell_runs
        for seed in seeds
        for cell_runs in table.stored([seed], ran[seed.id] if ran else blank.checks)
    )
    return replace(blank, corpus=replace(blank.corpus, seeds=tuple(seeds)), trials=tuple(stored))


def _rounds(seeds: Sequence[Seed]) -> list[tuple[Seed, ...]]:
    """The defects in order, each round with its share of the controls."""
    defects = [seed for seed in seeds if seed.label == "defect"]
    controls = [seed for seed in seeds if seed.label == "control"]
    starts = range(0, max(1, len(defects)), ROUND)
    return [
        (*defects[start : start + ROUND], *controls[number :: len(starts)])
        for number, start in enumerate(starts)
    ]


def _stop_reason(matrix: Matrix, settle_pp: float) -> str | None:
    def rate(check: str, seeds: Sequence[Seed]) -> float:
        return 100 * sum(matrix.caught(seed, check) for seed in seeds) / len(seeds)

    now, before = matrix.defects, matrix.defects[:-ROUND]
    moved = max(abs(rate(check.name, now) - rate(check.name, before)) for check in matrix.checks)
    if moved >= settle_pp:
        return None
    return (
        f"Stopped at {len(now)} defects: the last {ROUND} moved no rate by more than "
        f"{moved:.1f} pp, under the {settle_pp:g} pp asked for."
    )
