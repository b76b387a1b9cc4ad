"""`ladder init`: find the repository's checks and write `ladder.toml`."""

from typing import Annotated

import typer
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ladder_app.cli.common import HERE, Directory, Json, console, print_json
from ladder_app.cli.progress import progress_bar
from ladder_app.workflows.init import initialise
from ladder_core.documents.ci_steps import CiStep
from ladder_core.documents.init import InitDocument
from ladder_core.errors import HarnessFault
from ladder_core.judge.health import TRIAL_SECONDS
from ladder_core.text import count, plain, shorten

app = typer.Typer()
_STYLES = {"green": "green", "red": "red", "slow": "yellow", "missing": "dim", "broken": "magenta"}


@app.command()
def init(
    directory: Directory = HERE,
    force: Annotated[
        bool, typer.Option("--force", help="Replace an existing ladder.toml.")
    ] = False,
    timeout: Annotated[
        float, typer.Option(min=1, metavar="SECONDS", help="How long to try each check for.")
    ] = TRIAL_SECONDS,
    as_json: Json = False,
) -> None:
    """Find the repository's checks, try each once, and write ladder.toml."""
    with progress_bar() as progress:
        document = initialise(directory, progress, force=force, limit=timeout)
    if as_json:
        print_json(document)
    else:
        _show(document)
    if not any(check.enabled for check in document.checks):
        raise typer.Exit(HarnessFault.exit_status)


def _show(document: InitDocument) -> None:
    out = console()
    table = Table(box=None, pad_edge=False)
    for heading in ("Check", "Command", "Found in", "Trial"):
        table.add_column(heading, overflow="fold")
    table.add_column("Time", justify="right")
    for check in document.checks:
        seconds = "" if check.state == "missing" else f"{check.duration_ms / 1000:.1f} s"
        state = Text(check.state, style=_STYLES[check.state])
        table.add_row(check.name, plain(check.command), plain(check.found_in), state, seconds)
    out.print(Padding(table, (0, 0, 1, 0), expand=False))
    remarks = [
        f"{check.name}{'' if check.enabled else ' is commented out'}: {shorten(check.detail, 600)}"
        for check in document.checks
        if check.state != "green"
    ]
    twins = [check.twin for check in document.checks if check.twin]
    if twins:
        remarks.append(f"Added quicker forms, which look only at a change: {', '.join(twins)}.")
    for remark in (*remarks, *document.notes):
        out.print(plain(remark), soft_wrap=True)
    _show_ci(document.ci_steps)
    for warning in document.warnings:
        out.print(f"Warning: {warning}", style="bold red", soft_wrap=True)
    enabled = sum(check.enabled for check in document.checks) + len(twins)
    out.print(f"Wrote {plain(document.path)} with {count(enabled, 'check')}.", style="bold")
    if enabled:
        out.print("Next: commit it, and try `ladder check` and `ladder hook install HOST`.")
    else:
        out.print("Next: fix what is named above, and run `ladder init --force`.")


def _show_ci(steps: list[CiStep]) -> None:
    out, callers = console(), {step.via for step in steps}
    own = [step for step in steps if step.command not in callers]
    by_reason: dict[str, dict[str, None]] = {}
    for step in own:
        if step.reason:
            by_reason.setdefault(step.reason, {})[shorten(step.command, 200)] = None
    if own:
        covered = count(len({(step.cwd, step.command) for step in own if step.check}), "step")
        rest = "A pass says nothing of these:" if by_reason else "None is left out."
        out.print(f"\nThe checks cover {covered} of CI. {rest}", style="bold", soft_wrap=True)
    for reason, commands in by_reason.items():
        for command in commands:
            out.print(f"  {plain(command)}", soft_wrap=True)
        out.print(f"    {plain(reason)}", style="yellow", soft_wrap=True)
