"""Gating on the user's own machine: what `ladder check`, hooks and MCP all call."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from ladder_app.connected.gate_side import exchange_in_background, service_plan, trouble_notice
from ladder_app.connected.link import link_of
from ladder_app.resident.client import can_be_reached, hand_over
from ladder_app.workflows.attempt import gate_tree
from ladder_app.workflows.background import (
    ahead_of_background,
    checks_run_late,
    left_by,
    resident_gate_will_run,
    run_deferred,
)
from ladder_core.documents.attempt import AttemptDocument
from ladder_core.documents.attempt_records import record_of
from ladder_core.gate.base_project import project_at_base
from ladder_core.gate.late_results import late_result, settle, with_late_failures
from ladder_core.gate.plan_files import committed_plan, committed_plan_at, local_plan
from ladder_core.gate.spool import local_spool, spool
from ladder_core.git.repository import open_repository
from ladder_core.git.trees import tree_of
from ladder_core.model.notices import Notice
from ladder_core.model.plans import Plan
from ladder_core.planning.ladder import fingerprint, ladder_for, with_late_checks_deferred
from ladder_core.project import Project, open_project
from ladder_core.scratch.pruning import prune_daily
from ladder_core.toolchain.programs import host_class


@dataclass(frozen=True)
class PlanInForce:
    plan: Plan | None
    origin: Literal["file", "service", "local", "configured"]


def plan_in_force(project: Project, committed_at: str | None = None) -> PlanInForce:
    """`committed_at` names the commit to read a committed plan from, in place of the work tree."""
    plan = committed_plan_at(project, committed_at) if committed_at else committed_plan(project)
    if plan:
        return PlanInForce(plan, "file")
    if plan := service_plan_for(project):
        return PlanInForce(plan, "service")
    if plan := local_plan(project):
        return PlanInForce(plan, "local")
    return PlanInForce(None, "configured")


def plan_for_work_tree(project: Project, committed_at: str | None = None) -> Plan | None:
    """The plan in force, with its shorter ladder if a resident gate is there to run the rest."""
    plan = plan_in_force(project, committed_at).plan
    if plan is None or plan.resident is None:
        return plan
    late = [check.name for check in project.config.checks if resident_gate_will_run(project, check)]
    is_there = bool(late) and can_be_reached(project.caller.variables)
    return with_late_checks_deferred(plan, late) if is_there else plan


def service_plan_for(project: Project) -> Plan | None:
    """None unless the service has measured at least one of the checks as they are set here."""
    link = link_of(project)
    plan = service_plan(link) if link else None
    if plan is None or plan.measurement is None:
        return None
    measured = {(rung.check, rung.fingerprint) for rung in (*plan.rungs, *plan.deferred)}
    fits = any((check.name, fingerprint(check)) in measured for check in project.config.checks)
    return plan if fits else None


def gate_locally(
    project: Project,
    base: str,
    tree: str,
    *,
    task: str | None = None,
    deferred_too: bool = False,
    reuse: bool = True,
    committed_at: str | None = None,
    only: Sequence[str] = (),
    is_work_tree: bool = True,
) -> AttemptDocument:
    """With `committed_at`, an attempt cannot edit the committed plan that judges it."""
    follows_on = is_work_tree and not only
    if follows_on:
        plan = plan_for_work_tree(project, committed_at)
    else:
        plan = plan_in_force(project, committed_at).plan
    with ahead_of_background(project, base, tree, deferred_too=deferred_too, reuse=reuse):
        late = late_result(project) if follows_on else None
        plan = with_late_failures(plan, late)
        attempt = gate_tree(
            project,
            plan,
            base,
            tree,
            task=task,
            deferred_too=deferred_too,
            reuse=reuse,
            twins_first=deferred_too and not only,
            only=only,
            run_late=checks_run_late(project, plan) if follows_on and not deferred_too else (),
        )
        if late:
            attempt = settle(project, late, attempt)
    if follows_on and _leaves_work(project, attempt):
        job = {"folder": str(project.folder), "committed_at": committed_at}
        answer = attempt.model_dump_json()
        hand_over({"after": "answer", "answer": answer, **job}, project.caller.variables)
    prune_daily(project.repository)
    if only:
        # The history would count a pass of some checks as a pass of the gate.
        text = f"Only {', '.join(dict.fromkeys(only))} ran, so this attempt is not recorded."
        return attempt.with_notices(Notice("not_recorded", text))
    if notice := _record(project, attempt):
        return attempt.with_notices(Notice("not_recorded", notice))
    return attempt


def follow_up(job: Mapping[str, Any]) -> None:
    """In the resident gate: run the checks that an attempt deferred, and record what they find."""
    answer, folder = AttemptDocument.model_validate_json(job["answer"]), Path(job["folder"])
    if committed_at := job["committed_at"]:
        project = project_at_base(open_repository(folder), committed_at, folder)
    else:
        project = open_project(folder)
    plan = plan_for_work_tree(project, committed_at)
    ladder = ladder_for(plan, project.config.checks, host_class(project.caller))
    late = run_deferred(project, ladder, answer)
    if late and any(check.verdict != "skipped" and not check.reused for check in late.checks):
        entries = {check.name: check for check in (*answer.checks, *late.checks)}
        # Marked as reused, they give no latency: the rungs' is known, and these runs gave way.
        checks = tuple(
            check if check.verdict == "skipped" else check.model_copy(update={"reused": True})
            for check in entries.values()
        )
        _record(project, late.model_copy(update={"checks": checks}))


def _leaves_work(project: Project, attempt: AttemptDocument) -> bool:
    deferred = map(project.config.check, left_by(project, attempt))
    return (
        attempt.verdict == "pass"
        and any(resident_gate_will_run(project, check) for check in deferred)
        and attempt.tree != tree_of(project.repository, attempt.base)
    )


def _record(project: Project, attempt: AttemptDocument) -> str | None:
    """Returns a notice if anything is amiss. Nothing here may cost the agent its verdict."""
    link = link_of(project)
    if attempt.task and attempt.tree == tree_of(project.repository, attempt.base):
        # A turn that only answers a question must not count as a task done at the first try.
        attempt = attempt.model_copy(update={"task": None})
    record = record_of(attempt, project.config.checks, host_class(project.caller))
    try:
        spool(record, [local_spool(project), *([link.outbox] if link else [])])
        if link is None:
            return None
        notice = trouble_notice(link)
        exchange_in_background(link)
    except OSError as error:
        return f"This attempt may not be recorded: {error.strerror}."
    return notice
