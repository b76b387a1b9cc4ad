"""Work that nobody waits for: the base's results, a head start, and deferred checks.

Each is a plain run of the gate. An attempt gains from it only through the caches that any earlier
attempt would have filled, so it cannot change a verdict.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import cache

from ladder_app.resident.address import why_off
from ladder_app.resident.client import can_be_reached
from ladder_core.digests import digest
from ladder_core.documents.attempt import AttemptDocument
from ladder_core.gate.activity import in_background, in_foreground, wanted_run
from ladder_core.gate.attempt import gate
from ladder_core.gate.document import attempt_document
from ladder_core.gate.late_results import keep_late_result
from ladder_core.gate.overlap import may_run_unasked
from ladder_core.gate.prefetch import make_baselines, renew_trace
from ladder_core.model.checks import Check
from ladder_core.model.plans import Plan, Rung
from ladder_core.model.twins import wholes
from ladder_core.project import Project
from ladder_core.toolchain.environment import Environment, find_environment
from ladder_core.toolchain.programs import identify, search_folders

_NICENESS = 10


def resident_gate_will_run(project: Project, check: Check) -> bool:
    """Whether `check`, if it is deferred, still runs after each pass on this machine."""
    local = project.sandbox is None and why_off(project.caller.variables) is None
    return local and may_run_unasked(check)


def checks_run_late(project: Project, plan: Plan | None) -> list[str]:
    """The deferred checks that a resident gate is there to run."""
    deferred = {rung.check for rung in plan.deferred} if plan else ()
    checks = (check for check in project.config.checks if check.name in deferred)
    late = [check.name for check in checks if resident_gate_will_run(project, check)]
    return late if late and can_be_reached(project.caller.variables) else []


def prepare_base(project: Project, ladder: Plan, base: str) -> None:
    if (rungs := _unasked(project, ladder.rungs)) and not wanted_run(project):
        with _giving_way(find_environment(project), f"base {base}"):
            make_baselines(_patient(project), replace(ladder, rungs=rungs, deferred=()), base)


def start_ahead(project: Project, ladder: Plan, base: str, tree: str) -> None:
    environment = find_environment(_patient(project))
    inputs = _inputs(environment, base, tree)
    if not wanted_run(project).endswith(inputs):
        with _giving_way(environment, f"rungs {inputs}"):
            rungs = _unasked(project, ladder.rungs)
            # As under `--all`, no budget applies: nobody is waiting.
            gate(
                environment,
                replace(ladder, rungs=rungs, deferred=()),
                base,
                tree,
                deferred_too=True,
                run_late=checks_run_late(project, ladder),
            )


def left_by(project: Project, answer: AttemptDocument) -> list[str]:
    """The checks that it deferred. A scoped one has nothing to add once its twin has passed."""
    passed = {check.name for check in answer.checks if check.verdict == "pass"}
    twins = wholes(project.config.checks)
    skipped = (check for check in answer.checks if check.verdict == "skipped")
    return [c.name for c in skipped if c.reason == "deferred" and twins.get(c.name) not in passed]


def run_deferred(project: Project, ladder: Plan, answer: AttemptDocument) -> AttemptDocument | None:
    """The deferred checks' attempt on the tree that `answer` passed, unless one is under way."""
    environment = find_environment(_patient(project))
    name = f"deferred {_inputs(environment, answer.base, answer.tree)}"
    left = left_by(project, answer)
    deferred = [rung for rung in ladder.deferred if rung.check in left]
    rungs = _unasked(project, deferred, passed=ladder.order)
    if not rungs or wanted_run(project) == name:
        return None
    with _giving_way(environment, name):
        plan, twins = replace(ladder, rungs=rungs, deferred=()), wholes(project.config.checks)
        for scoped in (rung for rung in ladder.rungs if twins.get(rung.check) in plan.order):
            renew_trace(environment, scoped, answer.base, answer.tree)
        attempt = gate(environment, plan, answer.base, answer.tree, deferred_too=True, is_late=True)
        late = attempt_document(attempt, ladder, answer.task)
        project.caller.cancellation.raise_if_cancelled()
        keep_late_result(project, late)
    return late


def ahead_of_background(
    project: Project, base: str, tree: str, *, deferred_too: bool, reuse: bool
) -> AbstractContextManager[None]:
    """For an attempt that someone waits for. A run of the same work is not thrown away."""
    inputs = cache(lambda: _inputs(find_environment(project), base, tree))
    useful = ("rungs", "deferred") if deferred_too else ("rungs",)
    return in_foreground(
        project,
        awaits=lambda name: reuse and name in [f"{kind} {inputs()}" for kind in useful],
        spares=lambda name: reuse and not deferred_too and name == f"deferred {inputs()}",
    )


def _unasked(
    project: Project, rungs: Sequence[Rung], passed: Sequence[str] = ()
) -> tuple[Rung, ...]:
    kept: dict[str, Rung] = {}
    for rung in rungs:
        check = project.config.check(rung.check)
        if may_run_unasked(check) and set(check.after) <= {*kept, *passed}:
            kept[rung.check] = rung
    return tuple(kept.values())


def _inputs(environment: Environment, base: str, tree: str) -> str:
    return digest(
        base, tree, [environment.key(check) for check in environment.project.config.checks]
    )


def _patient(project: Project) -> Project:
    """Giving way to other processes must not run a check out of time."""
    return replace(project, patient=True)


@contextmanager
def _giving_way(environment: Environment, name: str) -> Iterator[None]:
    """A run during which packages were installed would be filed under the environment before."""
    project = environment.project
    pythons = [toolchain.python for toolchain in environment.toolchains.values()]
    folders = search_folders(project.repository, project.config.prefix)

    def installed() -> list[str]:
        return [identify(None, python, folders) for python in pythons]

    before = installed()
    with in_background(project, name, project.caller.cancellation, lambda: installed() != before):
        os.nice(_NICENESS)
        yield
