"""One command on which CI's verdict depends."""

import re
from dataclasses import dataclass

from ladder_core.discovery.proposal import Proposal
from ladder_core.discovery.shell import ShellCommand
from ladder_core.discovery.tools import Role

_ROLE_WORDS: dict[Role, str] = {
    "tests": "tests?|testenv|unit|spec",
    "types": "types|typing|type-?check|check-types",
    "lint": "lint|vet|style",
    "other": "checks?|verify|validate|ci",
}


@dataclass(frozen=True)
class LeftOut:
    reason: str
    is_routine: bool = False  # CI's verdict on the code does not rest on it.
    may_hide_tools: bool = False  # It could be running any of the project's checkers.
    is_about_surroundings: bool = False  # A check with the same command would not be the same.
    without_services: Proposal | None = None  # If it needs them: the same command, on its own.


@dataclass(frozen=True)
class Step:
    command: ShellCommand
    file: str
    job: str = ""
    via: str = ""  # The command that CI itself has, if that only led here: `make lint`.
    task: str = ""  # The name of the innermost task that runs it.
    left_out: LeftOut | None = None  # Set if its place rules it out, whatever the command is.
    services: tuple[str, ...] = ()  # Those that CI starts beside it.


@dataclass(frozen=True)
class StepOutcome:
    step: Step
    result: Proposal | LeftOut


SETS_UP = LeftOut("It only sets up the job, or uploads results.", is_routine=True)
TOLERATED = LeftOut("CI goes on if it fails.", is_routine=True)
DEPLOYS = LeftOut("Its job deploys.", is_routine=True)
NOT_YAML = LeftOut("It could not be read as YAML.", may_hide_tools=True)
UNSAFE_SCRIPT = LeftOut("Its script installs something, or uses the network.", may_hide_tools=True)


def named_step(text: str, file: str, left_out: LeftOut, job: str = "") -> Step:
    """For what is no shell command, such as an action."""
    return Step(ShellCommand((text,), text, text), file, job, left_out=left_out)


def role_named(name: str) -> Role | None:
    """What a task with just this name is for."""
    return next((role for role, words in _ROLE_WORDS.items() if re.fullmatch(words, name)), None)


def role_hinted(text: str) -> Role | None:
    """The same, by any word in the text."""
    return next(filter(None, map(role_named, re.findall("[a-z]+", text.lower()))), None)
