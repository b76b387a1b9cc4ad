"""Gating one attempt, from a work tree or from a patch."""

import time
from collections.abc import Sequence
from dataclasses import replace

from ladder_core.config.validation import nearest
from ladder_core.documents.attempt import AttemptDocument
from ladder_core.errors import UsageError
from ladder_core.files import keep_newest, write_atomically
from ladder_core.gate.attempt import gate
from ladder_core.gate.document import MAX_LISTED, attempt_document
from ladder_core.gate.storage import tidy_after
from ladder_core.git.ignored import never_source
from ladder_core.git.trees import apply_patch, snapshot
from ladder_core.model.notices import Notice
from ladder_core.model.outcomes import Failed
from ladder_core.model.plans import Plan
from ladder_core.planning.ladder import ladder_for
from ladder_core.project import Project
from ladder_core.toolchain.environment import find_environment
from ladder_core.toolchain.programs import host_class


def gate_patch(
    project: Project,
    plan: Plan | None,
    base: str,
    patch: bytes,
    *,
    task: str | None = None,
    deferred_too: bool = False,
    reuse: bool = True,
) -> AttemptDocument:
    tree = apply_patch(project.repository, base, patch)
    return gate_tree(project, plan, base, tree, task=task, deferred_too=deferred_too, reuse=reuse)


def work_tree(project: Project) -> str:
    return snapshot(project.repository, never_source(project.repository))


def gate_tree(
    project: Project,
    plan: Plan | None,
    base: str,
    tree: str,
    *,
    task: str | None = None,
    deferred_too: bool = False,
    reuse: bool = True,
    twins_first: bool = False,
    only: Sequence[str] = (),
    run_late: Sequence[str] = (),
) -> AttemptDocument:
    ladder = ladder_for(plan, project.config.checks, host_class(project.caller))
    if only:
        ladder, deferred_too = _narrowed(project, ladder, only), True
    started = time.monotonic()
    attempt = gate(
        find_environment(project),
        ladder,
        base,
        tree,
        deferred_too=deferred_too,
        reuse=reuse,
        twins_first=twins_first,
        run_late=run_late,
        started=started,
    )
    notices = [] if project.sandbox else list(tidy_after(project.repository, base, tree))
    if plan is None:
        cure = "A POST to the measurements route" if project.sandbox else "`ladder measure`"
        text = (
            "The plan is unmeasured: checks run in the configured order, under generous limits. "
            f"{cure} makes one."
        )
        notices.append(Notice("unmeasured_plan", text))
    for rung in attempt.rungs:
        verdict = rung.result.verdict
        if isinstance(verdict, Failed) and len(verdict.diagnostics) > MAX_LISTED:
            rest = "Run the check's command for the rest."
            if project.sandbox is None:
                file = project.state / "findings" / f"{tree[:16]}.json"
                whole = attempt_document(attempt, ladder, task, most=None)
                write_atomically(file, whole.model_dump_json(indent=2).encode())
                keep_newest(file.parent, 10)
                rest = f"All are in {file}."
            total = len(verdict.diagnostics)
            text = f"{rung.check.name} has {total:,} new findings, too many to list. {rest}"
            notices.append(Notice("too_many_findings", text))
    return attempt_document(attempt, ladder, task).with_notices(*notices)


def _narrowed(project: Project, ladder: Plan, names: Sequence[str]) -> Plan:
    known = [check.name for check in project.config.checks]
    for name in names:
        if name not in known:
            raise UsageError(
                f"{project.config.path} has no check named `{name}`.",
                f"The nearest is `{nearest(name, known)}`; there are {', '.join(known)}.",
            )
    return replace(
        ladder,
        rungs=tuple(rung for rung in ladder.rungs if rung.check in names),
        deferred=tuple(rung for rung in ladder.deferred if rung.check in names),
    )
