"""Loading the one command asked for, and turning every ending into an exit status."""

import errno
import gc
import importlib
import os
import signal
import sys
import traceback
from functools import cache
from typing import Annotated, NoReturn

import typer
from typer.core import TyperGroup

from ladder_app.cli.commands import COMMANDS
from ladder_app.cli.common import print_json
from ladder_core import __version__
from ladder_core.caller import THIS_PROCESS
from ladder_core.disk import DiskFull
from ladder_core.documents.base import ErrorDocument, Fault
from ladder_core.errors import HarnessFault, LadderError
from ladder_core.text import plain


def build_app(names: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_root)
    for name in names:
        command: typer.Typer = importlib.import_module(f"ladder_app.cli.{name}").app
        # A module with help of its own is a group, as `corpus` is; any other holds one command.
        app.add_typer(command, name=name if isinstance(command.info.help, str) else None)
    return app


@cache
def command_for(names: tuple[str, ...]) -> TyperGroup:
    """The resident gate builds it once for all its forks."""
    return typer.main.get_group(build_app(names))


def dispatch(arguments: list[str]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN or number != signal.SIGHUP:
            signal.signal(number, _interrupt)
    try:
        asked = tuple(name for name in COMMANDS if [name] == arguments[:1])
        command = command_for(asked or COMMANDS)
        gc.freeze()
        gc.enable()
        command(arguments, prog_name="ladder")
    except LadderError as error:
        _fail(error, arguments)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            _fail(DiskFull(error.filename) if error.filename else DiskFull(), arguments)
        _fail(
            HarnessFault(f"{error}.", "Check the path, its rights and the free space."), arguments
        )
    except Exception as error:  # Python's own status would be 1, which tells an agent "fail".
        if getattr(getattr(error, "orig", None), "sqlite_errorname", None) == "SQLITE_FULL":
            _fail(DiskFull("Ladder's database"), arguments)
        if os.environ.get("LADDER_DEBUG"):
            traceback.print_exc()
        cause = f"Ladder itself failed: {type(error).__name__}: {error}."
        _fail(HarnessFault(cause, "Set LADDER_DEBUG=1 for a traceback to report."), arguments)


def _version(asked: bool) -> None:
    if asked:
        print(f"ladder {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Measure which checks belong in a coding agent's loop, and gate each attempt with them.

    Exit status: 0 pass, 1 fail, 2 bad usage or configuration, 3 harness error.
    """


def _interrupt(number: int, _: object) -> NoReturn:
    THIS_PROCESS.cancellation.cancel()
    raise SystemExit(128 + number)


def _fail(error: LadderError, arguments: list[str]) -> NoReturn:
    print(plain(f"ladder: {error.cause}\n{error.cure}"), file=sys.stderr)
    if "--json" in arguments:
        print_json(ErrorDocument(error=Fault(cause=error.cause, cure=error.cure)))
    sys.exit(error.exit_status)
