"""The text of a first `ladder.toml`."""

import json
import shlex
from collections.abc import Iterable, Mapping
from typing import Any

from ladder_core.adapters.recognise import recognise
from ladder_core.adapters.registry import ADAPTERS, FALLBACK
from ladder_core.config.commands import split_command
from ladder_core.discovery.proposal import Proposal
from ladder_core.text import shorten

# Ruff is too quick to gain by one.
_LINTER_TWINS = ("eslint", "pylint", "flake8")
_HEADING = "# The checks that Ladder measures and runs. `ladder doctor` explains the set-up.\n"
_LEFT_OUT = "# CI runs these and Ladder does not, so a pass says nothing of them.\n[ci_left_out]\n"


def check_table(proposal: Proposal, command: str) -> dict[str, Any]:
    table: dict[str, Any] = {"name": proposal.name, "command": command}
    if proposal.cwd != ".":
        table["cwd"] = proposal.cwd
    if proposal.variables:
        table["env"] = dict(proposal.variables)
    if proposal.before:
        table["before"] = proposal.before
    if proposal.package:
        table["package"] = proposal.package
    parser = recognise(split_command(command)[0])
    if proposal.tool == "node" and parser == FALLBACK and not proposal.as_text:
        # Before version 21 only a shell expands its wildcards. This one passes options on.
        script = command.replace("node", 'exec node "$@"', 1)
        table |= {"command": shlex.join(["sh", "-c", script, "sh"]), "parser": "node-test"}
    if proposal.as_text and parser != FALLBACK:
        table["parser"] = parser = FALLBACK
    if proposal.only_reads and parser == FALLBACK and not proposal.before:
        table["background"] = True  # Of a tool that has an adapter, the gate knows this.
    if proposal.role == "coverage":
        table["kind"] = "other"  # It passes with failing tests, so it cannot stand for them.
    if proposal.fail_exit_codes and parser == FALLBACK:
        table["fail_exit_codes"] = list(proposal.fail_exit_codes)
    return table


def twin_name(proposal: Proposal, command: str) -> str | None:
    """The name for a quicker form of the check, which looks only at what a patch changes."""
    if proposal.as_text or (parser := recognise(split_command(command)[0])) == FALLBACK:
        return None
    if proposal.role == "tests" and ADAPTERS[parser].test_selector:
        return f"{proposal.name}-impacted"
    return f"{proposal.name}-changed" if proposal.tool in _LINTER_TWINS else None


def config_text(
    tables: Iterable[tuple[Mapping[str, Any], str | None]],
    left_out: Mapping[str, str] | None = None,
    python: str | None = None,
) -> str:
    """Each table comes with the reason to comment it out, if there is one."""
    blocks = [_HEADING, *([f"python = {_toml(python)}\n"] if python else [])]
    for table, objection in tables:
        lines = ["[[checks]]", *(f"{key} = {_toml(value)}" for key, value in table.items())]
        if objection:
            lines = [f"# {line}" for line in (" ".join(shorten(objection, 160).split()), *lines)]
        blocks.append("\n".join(lines) + "\n")
    if left_out:
        steps = (f"{_toml(command)} = {_toml(reason)}\n" for command, reason in left_out.items())
        blocks.append("".join([_LEFT_OUT, *steps]))
    return "\n".join(blocks)


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + " }"
    # JSON's strings and lists of numbers are TOML's too.
    return json.dumps(value, ensure_ascii=False)
