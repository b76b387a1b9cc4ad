"""A check that `init` proposes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ladder_core.discovery.command_lines import command_lines, variables_of
from ladder_core.discovery.project_files import ProjectFiles
from ladder_core.discovery.shell import ShellCommand
from ladder_core.discovery.tools import Checker, Role, Tool


@dataclass(frozen=True)
class Proposal:
    name: str
    role: Role
    tool: str
    commands: tuple[str, ...]  # Best first. The others are for when it turns out not to work.
    found_in: str
    fail_exit_codes: tuple[int, ...] = ()
    cwd: str = "."
    package: str | None = None  # The folder of the package that it is for, if it runs elsewhere.
    variables: Mapping[str, str] = field(default_factory=dict)
    before: str = ""
    as_text: bool = False  # No adapter reads what it prints.
    only_reads: bool = False  # It runs none of the project's code, and builds nothing.


def for_tool(
    project: ProjectFiles, tool: Tool, found_in: str, command: ShellCommand | None = None
) -> Proposal:
    command = command or ShellCommand(tool.words)
    return Proposal(
        tool.role,
        tool.role,
        tool.name,
        command_lines(project.folder(command.folder), tool, command),
        found_in,
        tool.fail_exit_codes,
        command.folder,
        variables=variables_of(command),
        only_reads=tool.role in ("format", "lint", "types"),
    )


def for_text(
    found_in: str, command: ShellCommand, name: str, role: Role, fail_exit_codes: tuple[int, ...]
) -> Proposal:
    return Proposal(
        name,
        role,
        command.words[0],
        (command.plain,),
        found_in,
        fail_exit_codes,
        command.folder,
        variables=variables_of(command),
        as_text=True,
    )


def for_checker(found_in: str, command: ShellCommand, checker: Checker) -> Proposal:
    name = checker.name or command.words[0]
    found = for_text(found_in, command, name, "other", checker.fail_exit_codes)
    return replace(found, as_text=not checker.may_have_adapter, only_reads=checker.only_reads)
