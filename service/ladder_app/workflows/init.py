"""Finding a project's checks, trying each once, and writing its first configuration."""

import contextlib
import os
import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from ladder_app.workflows.ci_account import listed_steps, project_files, read_in_work_tree
from ladder_core.config.loader import build_config, find_table
from ladder_core.config.package_imports import packages_of
from ladder_core.config.schema import Config
from ladder_core.discovery.account import AccountedStep, account_for, ci_notes
from ladder_core.discovery.ci import read_ci
from ladder_core.discovery.config_text import check_table, config_text, twin_name
from ladder_core.discovery.monorepo import propose_for_project
from ladder_core.discovery.package_notes import describe_packages, package_warnings
from ladder_core.discovery.proposal import Proposal
from ladder_core.documents.init import FoundCheck, InitDocument
from ladder_core.errors import UsageError
from ladder_core.files import write_atomically
from ladder_core.git.ignored import never_source
from ladder_core.git.repository import Repository, head, inherited_environment, open_repository
from ladder_core.git.trees import snapshot
from ladder_core.judge.health import USABLE, health_of
from ladder_core.model.outcomes import Invocation
from ladder_core.progress import Progress
from ladder_core.project import Project, work_tree_files
from ladder_core.scratch.copies import scratch_copy
from ladder_core.text import shorten
from ladder_core.toolchain.environment import find_environment
from ladder_core.toolchain.programs import configured_python, tool_environment
from ladder_core.trial.runner import run_check
from ladder_core.trial.selection_gain import selection_gains
from ladder_core.trial.shared_things import NOT_WATCHED, run_watched

_NO_CHECKS = "No check works here, so Ladder cannot gate anything yet."
_NO_TESTS = "No check runs tests, so a pass will say nothing of whether the code works."
_RUNNING_TESTS = ("tests", "coverage")
_UNREACHABLE = re.compile(r"connect|ECONNREFUSED|database|postgres|mysql|redis", re.IGNORECASE)


@dataclass(frozen=True)
class _Tried:
    proposal: Proposal
    check: FoundCheck  # With the command that is written.
    objection: str | None  # What stopped the project's own command, if anything did.
    shares: str | None  # What keeps its tests from running in the background.

    @property
    def background(self) -> bool:
        return self.proposal.role in _RUNNING_TESTS and self.check.enabled and self.shares is None


def initialise(folder: Path, progress: Progress, *, force: bool, limit: float) -> InitDocument:
    repository = open_repository(folder)
    base = head(repository)
    prefix = folder.resolve().relative_to(repository.root).as_posix()
    file = posixpath.normpath(f"{prefix}/ladder.toml")
    if not force:
        _refuse_to_overwrite(repository, prefix, file)
    files, python = work_tree_files(repository), _python_so_far(repository, prefix)
    packages = packages_of(repository, base, partial(read_in_work_tree, repository), files, prefix)
    variables = inherited_environment()
    interpreter = configured_python(repository, prefix, python, variables)
    env = tool_environment(repository, prefix, variables, interpreter)
    project = project_files(repository, prefix, files, env)
    ci = read_ci(project)
    proposals = propose_for_project(project, ci)
    notes = [f"{path} could not be read, and was left out." for path in sorted(project.unreadable)]

    def configure(tables: list[dict[str, Any]]) -> Config:
        return build_config(file, {"checks": tables, "python": python}, files, packages)

    def account(tables: list[dict[str, Any]]) -> list[AccountedStep]:
        return account_for(project, ci, configure(tables).checks if tables else (), prefix)

    if not proposals:
        gaps = (f"`{step.label}` is left out: {step.reason}" for step in account([]) if step.is_gap)
        raise UsageError(
            " ".join([f"No checks were found in {folder.resolve()}.", *notes, *gaps]),
            "Install a linter, type checker or test runner in the project's environment, or write "
            'ladder.toml by hand: a [[checks]] table with name = "tests" and command = "…".',
        )
    # One environment serves every command that may be tried: opening it asks the interpreter.
    candidates = [
        check_table(proposal, command) | {"name": f"{proposal.name} {number}"}
        for proposal in proposals
        for number, command in enumerate(proposal.commands)
    ]
    tried = _try_each(Project(repository, configure(candidates)), base, proposals, progress, limit)
    usable = [each for each in tried if each.check.enabled]
    steps = _explained(
        account([check_table(each.proposal, each.check.command) for each in usable]),
        account([check_table(proposal, proposal.commands[0]) for proposal in proposals]),
        tried,
    )
    left_out = {step.label: step.reason or "" for step in steps if step.is_gap}
    text = config_text((table for each in tried for table in _tables(each)), left_out, python)
    write_atomically(repository.root / file, text.encode(errors="replace"))
    tested = {
        _folder(prefix, each.proposal.package or each.proposal.cwd)
        for each in usable
        if each.proposal.role == "tests"
    }
    notes += [*describe_packages(packages), *package_warnings(packages, tested)]
    return InitDocument(
        path=file,
        checks=[each.check for each in tried],
        notes=[
            *notes,
            *ci_notes(project, ci),
            *_background_notes(usable),
            *_advice([each.check for each in tried]),
        ],
        warnings=[] if tested else [_NO_TESTS if usable else _NO_CHECKS],
        ci_steps=listed_steps(steps, gating=True),
        ci_other_steps=listed_steps(steps, gating=False),
    )


def _folder(prefix: str, path: str) -> str:
    return posixpath.normpath(f"{prefix}/{path}")


def _refuse_to_overwrite(repository: Repository, prefix: str, file: str) -> None:
    if os.path.lexists(repository.root / file):
        raise UsageError(
            f"{file} already exists.", "Edit it, or replace it with `ladder init --force`."
        )
    if found := find_table(partial(read_in_work_tree, repository), prefix):
        raise UsageError(
            f"{found[0]} already has a [tool.ladder] section.",
            "Edit it, or run `ladder init --force` to write a ladder.toml, which takes its place.",
        )


def _python_so_far(repository: Repository, prefix: str) -> str | None:
    """The `python` of a configuration that is being replaced: no search would find it again."""
    with contextlib.suppress(UsageError):
        found = find_table(partial(read_in_work_tree, repository), prefix)
        if found and isinstance(python := found[1].get("python"), str):
            return python or None
    return None


def _try_each(
    project: Project, base: str, proposals: list[Proposal], progress: Progress, limit: float
) -> list[_Tried]:
    tree = snapshot(project.repository, never_source(project.repository))
    tried = []
    with scratch_copy(find_environment(project)) as copy:

        def run(name: str) -> tuple[Invocation, str | None]:
            check = project.config.check(name)
            once = partial(run_check, copy, base=base, tree=tree, limit=limit)
            return (
                run_watched(copy, check, once)
                if check.executes_code
                else (once(check), NOT_WATCHED)
            )

        def gains(name: str) -> bool:
            return selection_gains(copy, project.config.check(name), base, tree)

        for done, proposal in enumerate(proposals):
            progress("Trying each check", done, len(proposals))
            tried.append(_best_command(proposal, run, gains))
    tests = [each for each in tried if each.proposal.role == "tests"]
    if not (tests and all(each.background for each in tests)):
        return tried
    # A coverage floor only runs those tests again.
    return [replace(t, shares=None) if t.proposal.role == "coverage" else t for t in tried]


def _best_command(
    proposal: Proposal,
    run: Callable[[str], tuple[Invocation, str | None]],
    gains: Callable[[str], bool],
) -> _Tried:
    """The first command that works. If none does, the project's own, with what stopped it."""
    failures: list[FoundCheck] = []
    for number, command in enumerate(proposal.commands):
        invocation, shares = run(name := f"{proposal.name} {number}")
        state, detail = health_of(invocation)
        check = FoundCheck(
            name=proposal.name,
            command=command,
            cwd=proposal.cwd,
            found_in=proposal.found_in,
            state=state,
            enabled=state in USABLE,
            twin=twin_name(proposal, command) if state in USABLE and gains(name) else None,
            detail=detail,
            duration_ms=round(invocation.seconds * 1000),
        )
        if check.enabled:
            return _Tried(proposal, check, failures[0].detail if failures else None, shares)
        failures.append(check)
    return _Tried(proposal, failures[0], failures[0].detail, NOT_WATCHED)


def _explained(
    steps: list[AccountedStep], hoped: list[AccountedStep], tried: list[_Tried]
) -> list[AccountedStep]:
    """A step whose check did not work gets that for its reason. `hoped` is as if all had."""
    reasons = {
        each.check.name: (
            f"Check `{each.check.name}` runs a plainer command, since this one did not work: "
            if each.check.enabled
            else f"Check `{each.check.name}` is commented out: "
        )
        + " ".join(shorten(each.objection, 160).split())
        for each in tried
        if each.objection
    }
    lost = {step.label: reasons[step.check] for step in hoped if step.check in reasons}
    return [
        replace(step, reason=lost[step.label]) if step.is_gap and step.label in lost else step
        for step in steps
    ]


def _tables(tried: _Tried) -> Iterator[tuple[dict[str, Any], str | None]]:
    check = tried.check
    table = check_table(tried.proposal, check.command)
    if tried.background:
        table["background"] = True
    if check.twin:
        yield table | {"name": check.twin, "scope": "changed"}, None
    yield table, None if check.enabled else check.detail


def _background_notes(usable: list[_Tried]) -> Iterator[str]:
    for each in usable:
        if each.background and each.proposal.role == "coverage":
            yield f"`{each.check.name}` runs the same tests, so it has `background = true` too."
        elif each.background:
            yield (
                f"`{each.check.name}` was seen to use no port, database or file outside its copy, "
                "so it has `background = true`: it may start while an agent is still editing, and "
                "be cancelled. Remove that line if its tests come to share anything."
            )
        elif each.proposal.role == "tests":
            yield (
                f"`{each.check.name}` {shorten(each.shares or '', 160)}, so it runs only when "
                "asked. If two runs at once, or one that is cut short, do no harm, give it "
                "`background = true` for a head start."
            )


def _advice(found: list[FoundCheck]) -> Iterator[str]:
    if any(check.state == "broken" and _UNREACHABLE.search(check.detail) for check in found):
        yield (
            "If tests need a database, define it in a [services.db] table with `start` and `ready` "
            'commands, and give their check `services = ["db"]`.'
        )
    if all(check.state == "missing" for check in found):
        yield (
            "If the tools are in a Python environment that Ladder did not find, put "
            '`python = "PATH"` at the top of ladder.toml. `ladder init --force` keeps it.'
        )
