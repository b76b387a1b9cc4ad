"""Whether one command checks all that another does."""

import itertools
import re
from collections.abc import Mapping
from dataclasses import dataclass

from ladder_core.adapters.options import without
from ladder_core.discovery.command_lines import command_lines, variables_of
from ladder_core.discovery.follow import follow
from ladder_core.discovery.project_files import ProjectFiles
from ladder_core.discovery.proposal import Proposal
from ladder_core.discovery.shell import ShellCommand, inside, shell_commands
from ladder_core.discovery.step import Step
from ladder_core.discovery.tools import tool_of
from ladder_core.paths import is_under

# These change what is printed, or how soon, and not what is found.
_NEUTRAL = re.compile(
    r"-q+|--quiet|-x|-r\w+|-s|--capture=\S+|--tb=\w+|--diff|--pretty|--show-\S+|--noEmit"
)
_ROOM = re.compile(r"--max[-_]old[-_]space[-_]size=\d+")
_WORKERS = ("-n", "--numprocesses", "--dist")
_WHOLE_FOLDER = ("pytest", "flake8", "ruff", "black", "isort", "eslint", "prettier")


@dataclass(frozen=True)
class Reach:
    """What one command checks."""

    options: tuple[str, ...]  # With the tool's name.
    targets: frozenset[str]
    folder: str
    variables: Mapping[str, str]

    def includes(self, other: "Reach") -> bool:
        return (
            (self.options, self.folder) == (other.options, other.folder)
            and other.variables.items() <= self.variables.items()
            and bool(self.targets) == bool(other.targets)
            and all(path == "." or is_under(path, self.targets) for path in other.targets)
            and ("." in self.targets or "." not in other.targets)
        )


def telling(variables: Mapping[str, str]) -> dict[str, str]:
    """Without those that only give a tool more room."""
    return {name: value for name, value in variables.items() if not _ROOM.fullmatch(value)}


def reaches(
    project: ProjectFiles, text: str, folder: str, variables: Mapping[str, str]
) -> list[Reach]:
    """One for each command that `text` comes down to."""
    commands = shell_commands(text, folder, variables)
    leaves = (leaf for command in commands for leaf in follow(project, Step(command, "")))
    return [_reach(project.folder(leaf.command.folder), leaf.command) for leaf in leaves]


def proposal_reaches(project: ProjectFiles, proposal: Proposal, choice: int = 0) -> list[Reach]:
    return reaches(project, proposal.commands[choice], proposal.cwd, proposal.variables)


def includes(wide: list[Reach], narrow: list[Reach]) -> bool:
    if _is_floor(wide) != _is_floor(narrow):
        return False  # A floor's check runs the tests, but does not judge them.
    return bool(narrow) and all(any(mine.includes(other) for mine in wide) for other in narrow)


def _is_floor(found: list[Reach]) -> bool:
    return bool(found) and found[0].options == ("coverage", "erase")


def _reach(project: ProjectFiles, command: ShellCommand) -> Reach:
    words, targets = command.words, list[str]()
    if tool := tool_of(words):
        words = next(shell_commands(command_lines(project, tool, command)[0])).words
        words = tuple(without(words, (), _WORKERS if tool.name == "pytest" else ()))
        targets = [
            word
            for before, word in itertools.pairwise(words)
            if project.holds(word) and word not in tool.words
            if not re.fullmatch(r"-[ckmp]|--(config|ignore|deselect|exclude|cov|project).*", before)
        ]
    options = tuple(word for word in words if word not in targets and not _NEUTRAL.fullmatch(word))
    if tool and not targets and tool.name in _WHOLE_FOLDER:
        targets = (_test_paths(project) if tool.name == "pytest" else []) or ["."]
    paths = frozenset(inside(".", path) for path in targets)
    return Reach(options, paths, command.folder, telling(variables_of(command)))


def _test_paths(project: ProjectFiles) -> list[str]:
    tables = (
        *(project.table(file, "pytest") for file in ("pytest.ini", "pytest.toml", "tox.ini")),
        project.table("pyproject.toml", "tool", "pytest", "ini_options"),
        project.table("pyproject.toml", "tool", "pytest"),
        project.table("setup.cfg", "tool:pytest"),
    )
    paths: object = next(
        (table["testpaths"] for table in tables if table and "testpaths" in table), []
    )
    return list(map(str, paths)) if isinstance(paths, list) else str(paths).split()
