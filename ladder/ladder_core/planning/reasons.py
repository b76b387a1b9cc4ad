"""One plain sentence for each of the planner's decisions."""

from ladder_core.model.matrix import Matrix
from ladder_core.planning.cost import defect_chance
from ladder_core.planning.evidence import never_run
from ladder_core.planning.ladder import ALWAYS_REASON, UNMEASURED_REASON
from ladder_core.planning.orders import EXACT_UP_TO, TIE, Order
from ladder_core.planning.resampling import FOLDS
from ladder_core.planning.sample import Names
from ladder_core.planning.search import LadderSearch
from ladder_core.stats.estimates import Estimate
from ladder_core.text import count, seconds

_CHEAP_SECONDS = 0.5  # Nobody would measure more to be rid of a shorter wait.


def why_it_runs(
    search: LadderSearch, matrix: Matrix, name: str, rungs: Names, seeds_needed: int | None
) -> str:
    analysis, others = search.analysis, rungs - {name}
    if any(check.always for check in matrix.checks if check.name == name):
        return ALWAYS_REASON
    if never_run(matrix, name):
        return UNMEASURED_REASON
    if behind := [each for each in sorted(others) if name in analysis.needs[each]]:
        return f"Kept: {behind[0]} runs after it."
    unique = analysis.unique(frozenset([name]), others)
    if unique is None:
        return f"Kept: what it catches is not known.{_what_settles(search, name, seeds_needed)}"
    wait = _added_wait(search, others, rungs)
    if search.deferral_reason(name, others) is not None:
        if others.isdisjoint(analysis.essential):
            executes = any(check.executes_code for check in matrix.checks)
            return f"Kept: one check {'that executes the code ' * executes}always stays."
        return "Kept only because the ladder is not being changed."
    if wait <= 0 and (whole := _covering(search, name, others)):
        return f"Kept: it runs a part of {whole}, and shortens the wait by failing sooner."
    if unique.k and _worth(search, unique.rate) >= wait:
        return f"Kept: {unique.k:,} of {_tried(unique)} would get through without it."
    if wait <= 0:
        return "Kept: it shortens the wait by failing before slower checks."
    if wait < _CHEAP_SECONDS:
        return f"Kept: it adds only {seconds(max(wait, 0.01))}."
    return (
        f"Kept for now: it adds {seconds(wait)} for {_gain(unique)}, but that is too few "
        f"to be sure.{_what_settles(search, name, seeds_needed)}"
    )


def _what_settles(search: LadderSearch, name: str, needed: int | None) -> str:
    if needed is None:
        return ""
    evidence = search.analysis.evidence
    if not any(row.weight_without_rejections for row in evidence.defects):
        other = ", other than rejections" * bool(evidence.defects)
        return f" Deferring it would take about {count(needed, 'defect')}{other}."
    where = " in its sample" * (name in evidence.sampled)
    return f" About {needed:,} more like these{where} would settle it."


def why_deferred(search: LadderSearch, name: str, rungs: Names) -> str:
    analysis = search.analysis
    longer = rungs | analysis.needs[name]
    deferral_reason = search.deferral_reason(name, rungs)
    if deferral_reason == "budget":
        p95 = analysis.costs.passing_p95(longer)
        return (
            f"Deferred: with it, a slow pass takes {seconds(p95)}, "
            f"over the budget of {search.assumptions.budget_seconds:g} s."
        )
    if behind := sorted(longer - rungs - {name}):
        return f"Deferred: it needs {' and '.join(behind)}, and together they take too long."
    controls = [row for row in analysis.evidence.controls if name not in row.imputed]
    if deferral_reason == "false_alarms":
        alarms = sum(name in row.stops for row in controls)
        return (
            f"Deferred: it fails {alarms} of {count(len(controls), 'harmless change')}, "
            "which costs more than its catches save."
        )
    unique = analysis.unique(frozenset([name]), rungs)
    if deferral_reason is None or unique is None:
        return "Deferred only because the ladder is not being changed. It might earn a place."
    if whole := _covering(search, name, rungs):
        return f"Not needed: it runs a part of {whole}, and would not shorten the wait."
    wait = seconds(_added_wait(search, rungs, longer))
    return f"Deferred: it would add {wait} to an attempt, for {_gain(unique)}."


def why_this_order(search: LadderSearch, order: Order) -> str:
    orders, rungs = search.orders, frozenset(order)
    configured = orders.configured(rungs)
    how = "" if orders.exact else f" that a heuristic found (past {EXACT_UP_TO} checks)"
    if order != orders.chosen(rungs):
        return "The order is the one that was adopted before."
    if order == configured:
        return f"The configured order is within {TIE:.0%} of the quickest{how}, so it stays."
    return (
        f"This order is the quickest{how}: {seconds(orders.seconds(order))} an attempt, against "
        f"{seconds(orders.seconds(configured))} for the same checks as configured."
    )


def unknowns(search: LadderSearch, matrix: Matrix) -> tuple[str, ...]:
    evidence = search.analysis.evidence
    notes = []
    if not evidence.defects:
        notes.append("No defects were measured, so no check is deferred for lack of catches.")
    elif len({row.cluster for row in evidence.defects}) < FOLDS:
        notes.append(f"With under {FOLDS} clusters of defects there is no held-out cost.")
    if not evidence.controls:
        notes.append(
            "No harmless changes were tried, so false alarms are unknown and counted as none."
        )
    for name in evidence.names:
        if never_run(matrix, name):
            notes.append(f"{name} is not measured, so no figure includes it: run `ladder measure`.")
        elif evidence.defects and all(name in row.imputed for row in evidence.defects):
            notes.append(f"{name} ran on no defect, so forecasts count its wait and no catch.")
        elif evidence.defects and name not in evidence.rated:
            notes.append(f"{name} gave no verdict that can be trusted, so it has no catch rate.")
        elif unrun := sum(name in row.imputed for row in evidence.defects):
            ran = f"{len(evidence.defects) - unrun:,} of {count(len(evidence.defects), 'defect')}"
            notes.append(
                f"{name} ran on {ran}; forecasts assume that similar seeds end the same way."
            )
        if evidence.controls and all(name in row.imputed for row in evidence.controls):
            notes.append(
                f"{name} ran on no harmless change, so its false alarms are counted as none."
            )
    timed = {name: len(matrix.timings.get(name, ())) for name in evidence.names}
    if few := [f"{name} {n:,}" for name, n in timed.items() if n < _verdicts(matrix, name) / 2]:
        notes.append(f"Waits rest on few timed runs: {', '.join(few)}.")
    return tuple(notes)


def _verdicts(matrix: Matrix, name: str) -> int:
    cells = (cell for (_, check), cell in matrix.cells.items() if check == name)
    return sum(cell.result in ("caught", "missed") for cell in cells)


def _covering(search: LadderSearch, name: str, rungs: Names) -> str | None:
    """The rung that leaves this scoped check nothing of its own to catch."""
    unique = search.analysis.unique(frozenset([name]), rungs)
    return search.analysis.evidence.wholes.get(name) if unique and not unique.high else None


def _tried(unique: Estimate) -> str:
    known = " whose results are known" * (unique.method == "stratified-upper")
    return count(unique.n, "defect") + known


def _gain(unique: Estimate) -> str:
    """What one check catches and no other rung does."""
    catches = count(unique.k, "extra catch", "extra catches") if unique.k else "no extra catch"
    return f"{catches} in {_tried(unique)}"


def _worth(search: LadderSearch, share: float) -> float:
    return defect_chance(search.assumptions) * share * search.assumptions.escape_seconds


def _added_wait(search: LadderSearch, shorter: Names, longer: Names) -> float:
    return search.orders.least_seconds(longer) - search.orders.least_seconds(shorter)
