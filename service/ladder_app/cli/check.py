"""`ladder check`."""

import contextlib
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated

import typer

from ladder_app.cli.common import EXIT_STATUS, HERE, Directory, Json, console, print_json
from ladder_app.workflows.attempt import work_tree
from ladder_app.workflows.local_attempt import gate_locally
from ladder_app.workflows.runnable import by_hand
from ladder_core.documents.attempt import AttemptDocument
from ladder_core.errors import PatchRefused, UsageError
from ladder_core.gate.base import choose_base
from ladder_core.git.repository import head
from ladder_core.git.trees import MAX_PATCH_BYTES, apply_patch
from ladder_core.project import Project, open_project
from ladder_core.reports.attempt_text import print_attempt

app = typer.Typer()


@app.command()
def check(
    base: Annotated[
        str | None,
        typer.Option(metavar="REV", help="Compare with this commit, not the branch's fork point."),
    ] = None,
    patch: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Gate this patch, not the work tree. - is stdin."),
    ] = None,
    task: Annotated[
        str | None, typer.Option(metavar="ID", help="The task that this attempt belongs to.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Run deferred checks too.")] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Run only this check, even if deferred. Repeatable."),
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Run the checks even if this tree has just had them.")
    ] = False,
    directory: Directory = HERE,
    as_json: Json = False,
) -> None:
    """Gate one attempt: pass, fail with what is new since the base, or harness error."""
    project = open_project(directory)
    if patch is None:
        with ThreadPoolExecutor(1) as thread:  # Each is several calls of git.
            choosing = thread.submit(choose_base, project.repository, base, task)
            tree, (commit, why) = work_tree(project), choosing.result()
    else:
        commit, why = choose_base(project.repository, base, task)
        tree = _patched(project, commit, _read(patch, directory), on_base=base is not None)
    attempt = gate_locally(
        project,
        commit,
        tree,
        task=task,
        deferred_too=everything,
        reuse=not fresh,
        only=only or (),
        is_work_tree=patch is None,
    )
    if as_json:
        print_json(attempt)
    else:
        print_attempt(_for_this_shell(attempt, project), console(), why)
    raise typer.Exit(EXIT_STATUS[attempt.verdict])


def _for_this_shell(attempt: AttemptDocument, project: Project) -> AttemptDocument:
    """With commands that run here, though the project's environment is not activated."""

    def typed(name: str) -> str:
        return by_hand(project, Path.cwd(), project.config.check(name), os.get_exec_path())

    checks = tuple(
        check.model_copy(update={"command": typed(check.name)})
        if check.verdict == "fail"
        else check
        for check in attempt.checks
    )
    return attempt.model_copy(update={"checks": checks})


def _patched(project: Project, base: str, patch: bytes, *, on_base: bool) -> str:
    """Without --base, a patch is most likely for HEAD, as `git diff` and `corpus show` give it."""
    if not on_base:
        with contextlib.suppress(PatchRefused):
            return apply_patch(project.repository, head(project.repository), patch)
    return apply_patch(project.repository, base, patch)


def _read(patch: Path, directory: Path) -> bytes:
    if str(patch) == "-":
        return sys.stdin.buffer.read(MAX_PATCH_BYTES + 1)
    try:
        with (patch if patch.exists() else directory / patch).open("rb") as file:
            return file.read(MAX_PATCH_BYTES + 1)
    except OSError as error:
        raise UsageError(
            f"The patch {patch} cannot be read: {error.strerror}.",
            "Give --patch a file made by `git diff`, or - for standard input.",
        ) from None
