"""What to do next, most urgent first, with commands that work where the reader is."""

import math
from collections.abc import Iterator
from typing import Literal

from ladder_core.documents.measurement import MeasurementDocument
from ladder_core.reports.fates import defects_by_fate, real_defects
from ladder_core.reports.figures.caveats import FEW_DEFECTS
from ladder_core.reports.phrases import listed
from ladder_core.text import count

Door = Literal["terminal", "github", "dashboard"]

_WORTH_DEFERRING_MS = 1000
_SEEDS_IN_REACH = 1000


def next_steps(document: MeasurementDocument, door: Door) -> Iterator[str]:
    yield from _fix_checks(document, door)
    yield from _add_a_test(document, door)
    deferred = listed([rung.check for rung in document.plan.deferred if not rung.part_of])
    if deferred and door != "github":  # There, the App's check run does it.
        also = ", or with `ladder check --all`" * (door == "terminal")
        yield f"Run {deferred} before merging: in CI{also}."
    if why := _why_measure_more(document):
        yield f"{why} {_how_to_measure_more(document, door)}"


def _fix_checks(document: MeasurementDocument, door: Door) -> Iterator[str]:
    broken = [
        check.name
        for check in document.checks
        if check.no_rate
        and (check.harness_errors or (check.calibration and check.calibration.fault))
    ]
    if broken:
        help_ = {
            "terminal": "`ladder doctor` checks the set-up.",
            "github": "The dashboard's page of harness errors has the output.",
            "dashboard": "The page of harness errors has the output.",
        }[door]
        yield f"Fix {listed(broken)}, which gave no verdict. {help_}"


def _add_a_test(document: MeasurementDocument, door: Door) -> Iterator[str]:
    seeds = {seed.id: seed for seed in document.seeds}
    real = real_defects(defects_by_fate(document)["escaped"])
    for seed in (real or [seeds[escape.id] for escape in document.worth_a_test])[:1]:
        what = "the slip" if seed.source == "mutant" else "the bug"
        rest = f", then for the other{'s' * (len(real) > 2)}" * (len(real) > 1)
        where = "" if door == "terminal" else "In a clone, "
        yield (
            f"Add a test for {what} at {seed.place}{rest}. "
            f"{where}`ladder probe --seed {seed.id}` says whether your tests catch it."
        )


def _undecided(document: MeasurementDocument) -> dict[str, int]:
    """The slow rungs that a larger measurement could defer, and the seeds that each would take."""
    waits = {check.name: check.latency.p50_ms or 0 for check in document.checks}
    return {
        rung.check: rung.seeds_needed
        for rung in document.plan.rungs
        if rung.seeds_needed
        and rung.seeds_needed <= _SEEDS_IN_REACH
        and waits.get(rung.check, 0) >= _WORTH_DEFERRING_MS
    }


def _why_measure_more(document: MeasurementDocument) -> str:
    plan, defects, undecided = document.plan, len(document.seeds), list(_undecided(document))
    if not defects:
        return ""  # The caveats say why there are none, and asking for more would not help.
    if undecided:
        checks = f"the {listed(undecided)} check{'s' * (len(undecided) > 1)}"
        provisional = "This plan is provisional. " * plan.provisional
        return f"{provisional}Trying more defects may show that agents need not wait for {checks}."
    if plan.provisional or defects < FEW_DEFECTS:
        few = "a small sample" if document.sampled else f"only {count(defects, 'defect')}"
        return f"This plan is provisional: it rests on {few}."
    return ""


def _how_to_measure_more(document: MeasurementDocument, door: Door) -> str:
    if document.sampled and door == "terminal":
        return "Run `ladder measure` again, and it carries on from here."
    again = "comment `/ladder measure`" if door == "github" else "start a measurement"
    if document.sampled:
        return f"To try more of them, {again}."
    tried = sum(seed.source == "mutant" for seed in document.seeds)
    more = min(_undecided(document).values(), default=max(tried, 1))
    mutants = 100 * math.ceil((tried + more) / 100)
    if door == "terminal":
        return f"`ladder measure --seeds {mutants}` tries more."
    return f"To try more, set `corpus.mutants` to {mutants} in ladder.toml and {again}."
