"""What the commands share: their options, and how they print."""

import os
import sys
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from ladder_core.documents.base import Document
from ladder_core.text import plain

if TYPE_CHECKING:
    from rich.console import Console

Directory = Annotated[
    Path, typer.Option("-C", metavar="DIR", help="Run as if started in DIR.", show_default=False)
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
HERE = Path()
EXIT_STATUS = {"pass": 0, "fail": 1, "harness_error": 3}


def console(*, stderr: bool = False) -> "Console":
    """Markup is off, since much of what Ladder prints is other people's text. Style with `Text`."""
    from rich.console import Console

    class Persistent(Console):
        def on_broken_pipe(self) -> None:
            _drop_the_rest(self.file)

    return Persistent(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_json(document: Document) -> None:
    try:
        sys.stdout.buffer.write(document.model_dump_json(indent=2).encode() + b"\n")
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        _drop_the_rest(sys.stdout)


def answer(document: Document, words: str, as_json: bool) -> None:
    if as_json:
        print_json(document)
    else:
        console().print(plain(words), soft_wrap=True)


def _drop_the_rest(stream: IO[str]) -> None:
    """Its reader has left, as `head` does. Rich and Typer would exit with 1, which means "fail"."""
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
