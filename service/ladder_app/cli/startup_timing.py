"""A program that does all that `ladder check` does, with checks that take no time.

How long it runs is what the gate adds to every attempt.
"""

from dataclasses import replace
from pathlib import Path

from ladder_app.cli.dispatch import command_for
from ladder_app.workflows.attempt import gate_tree, work_tree
from ladder_core.git.repository import head
from ladder_core.model.checks import Check
from ladder_core.project import open_project


def run_idle_gate() -> None:
    command_for(("check",))
    project = open_project(Path())
    idle = tuple(Check(each.name, ("true",), cwd=each.cwd) for each in project.config.checks)
    project = replace(project, config=replace(project.config, checks=idle))
    base, tree = head(project.repository), work_tree(project)
    gate_tree(project, None, base, tree, reuse=False).model_dump_json()


if __name__ == "__main__":
    run_idle_gate()
