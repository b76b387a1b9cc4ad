"""`ladder hook`."""

import json
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from ladder_app.agents import installation
from ladder_app.agents.hook import answer_hook
from ladder_app.agents.hook_input import is_hook_call, read_hook_input
from ladder_app.agents.hosts import HOSTS
from ladder_app.agents.outcome import last_outcome
from ladder_app.cli.common import HERE, Directory, Json, print_json


class _Hooks(TyperGroup):
    """A host's call never meets this parser, whose errors exit with 2."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if is_hook_call(args):
            answer_hook(args, read_hook_input())
            raise typer.Exit
        return super().parse_args(ctx, args)


app = typer.Typer(cls=_Hooks, help="Gate every turn of a coding agent.", no_args_is_help=True)

HostName = Annotated[str, typer.Argument(metavar="HOST", help=f"One of {', '.join(HOSTS)}.")]
User = Annotated[
    bool, typer.Option("--user", help="In your own settings, for every project that you allow.")
]


@app.command()
def install(
    name: HostName,
    user: User = False,
    command: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="How the host starts Ladder, as in 'uv run ladder'."),
    ] = None,
    timeout: Annotated[
        int | None,
        typer.Option(
            metavar="SECONDS",
            min=1,
            max=installation.LONGEST_TIMEOUT,
            help="The host's limit on one attempt, in place of one that fits the plan.",
        ),
    ] = None,
    only_print: Annotated[
        bool, typer.Option("--print", help="Print the settings, and change nothing.")
    ] = False,
    directory: Directory = HERE,
    as_json: Json = False,
) -> None:
    """Add Ladder's hooks to a host's settings, or bring them up to date."""
    host = installation.find_host(name)
    if only_print:
        settings = installation.preview(host, None if user else directory, command, timeout)
        print(json.dumps(settings, indent=2))
        return
    add = installation.install_for_user if user else installation.install
    done = add(host, directory, command, timeout)
    if as_json:
        print_json(done)
        return
    state = "Wrote Ladder's hooks to" if done.changed else "Ladder's hooks are up to date in"
    limit = f"The host gives up after {done.timeout_s:,} s, a last resort that --timeout changes."
    print(f"{state} {done.path}.", limit, *done.notes, sep="\n")
    print(f"`ladder hook uninstall {host.name}{' --user' * user}` takes them out.")


@app.command()
def uninstall(
    name: HostName, user: User = False, directory: Directory = HERE, as_json: Json = False
) -> None:
    """Take Ladder's hooks out of a host's settings, and leave the rest."""
    host = installation.find_host(name)
    done = (
        installation.uninstall_for_user(host) if user else installation.uninstall(host, directory)
    )
    if as_json:
        print_json(done)
    elif done.changed:
        print(f"Took Ladder's hooks out of {done.path}.")
    else:
        print(f"{done.path} has no hooks for {'the user' if user else 'this project'}.")


@app.command()
def allow(
    revoke: Annotated[bool, typer.Option("--revoke", help="Take the permission back.")] = False,
    directory: Directory = HERE,
) -> None:
    """Let the hooks installed with --user run this project's checks, and so its code."""
    if not revoke:
        print(f"{installation.allow_project(directory)} is allowed, with its worktrees.")
    elif installation.revoke_project(directory):
        print("Your own hooks no longer act in this project.")
    else:
        print("This project was not allowed.")


@app.command()
def outcome(directory: Directory = HERE, as_json: Json = False) -> None:
    """Say how the agent's last turn ended. Exit 0: pass or unchanged; 1: fail; 3: not checked."""
    last = last_outcome(directory)
    if as_json:
        print_json(last)
    else:
        print(last.message)
    raise typer.Exit({"fail": 1, "not_checked": 3}.get(last.outcome, 0))


def _answer(context: typer.Context) -> None:
    answer_hook([context.info_name or "", *context.args], read_hook_input())


for _host in HOSTS.values():
    app.command(
        _host.name,
        help=f"Answer {_host.title}'s event on standard input. Exits with 0.",
        epilog="--project DIR names the project's folder, from the repository root. "
        "--user acts on the projects that you have allowed. "
        "--timeout SECONDS is the host's limit, before which the hook answers. "
        "--wake waits for deferred checks, and exits with 75 if one fails.",
        context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    )(_answer)
