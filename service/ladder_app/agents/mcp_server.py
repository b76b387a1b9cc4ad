"""The gate and the plan as MCP tools. No argument lets an agent choose its base or its task."""

import asyncio
import contextlib
import signal
import uuid
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field

from ladder_app.agents import feedback, gaps
from ladder_app.agents.gate_setup import GateSetup, find_setup, gate_work_tree, ladder_of
from ladder_app.agents.sessions import begin_session
from ladder_app.workflows.attempt import work_tree
from ladder_app.workflows.escapes import find_escapes
from ladder_app.workflows.probe import probe_change, probe_escape
from ladder_core import __version__
from ladder_core.caller import THIS_PROCESS
from ladder_core.documents.attempt import AttemptDocument
from ladder_core.documents.escapes import EscapesDocument
from ladder_core.documents.plan import PlanDocument, plan_document
from ladder_core.documents.probe import ProbeDocument
from ladder_core.errors import LadderError, UsageError
from ladder_core.git.repository import Repository, open_repository, resolve
from ladder_core.project import Project
from ladder_core.store.database import local_records

T = TypeVar("T")

_HEARTBEAT_SECONDS = 5
_INSTRUCTIONS = (
    "Call `check` after changing code, and before saying that work is done. "
    "Fix what a `fail` lists. A `harness_error` says nothing about the code: report it to the user."
)
Folder = Annotated[
    str,
    Field(description="A project's folder or a linked work tree, if not where the server started."),
]


class CheckResult(AttemptDocument):
    """One attempt's verdict, and what to do about it."""

    # Claude Code and Codex show the model this result, and not the text beside it.
    advice: str


class ProbeResult(ProbeDocument):
    """The gaps in a change's tests, and what to do about them."""

    advice: str


def serve(home: Path, revision: str | None, task: str | None) -> None:
    task = task or f"mcp-{uuid.uuid4()}"
    with contextlib.suppress(LadderError, OSError):  # Each call reports it, where it is seen.
        begin_session([home], task)
        # A name such as HEAD would move with the agent's commits.
        revision = revision and resolve(open_repository(home), revision)
    # An orderly exit would wait on the SDK's read of standard input. Checks' supervisors clean up.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)
    asyncio.run(_run(_server(home, revision, task)))


async def _run(server: MCPServer) -> None:
    try:
        await server.run_stdio_async()
    finally:
        THIS_PROCESS.cancellation.cancel()


def _server(home: Path, revision: str | None, task: str) -> MCPServer:
    server = MCPServer(
        "ladder", version=__version__, instructions=_INSTRUCTIONS, log_level="WARNING"
    )

    def setup(directory: str) -> GateSetup:
        found = find_setup(_repository_at(home, directory), home / directory, task, revision)
        return replace(found, shell_folder=home.resolve())

    # Checks run in a copy. Without the hint, `codex exec` cancels the call.
    @server.tool(annotations=ToolAnnotations(read_only_hint=True))
    async def check(
        context: Context[Any, Any],
        directory: Folder = ".",
        deferred: Annotated[bool, Field(description="Run the deferred checks too.")] = False,
    ) -> Annotated[CallToolResult, CheckResult]:
        """Run the project's checks on the work tree, and list what its base commit does not have.

        The verdict is pass, fail or harness_error. Untracked files count, and no file is changed.
        """
        return await _patiently(context, lambda: _check(setup(directory), deferred))

    @server.tool(annotations=ToolAnnotations(read_only_hint=True))
    async def probe(
        context: Context[Any, Any], directory: Folder = "."
    ) -> Annotated[CallToolResult, ProbeResult]:
        """Once `check` passes, find up to three things in your change that no test would notice.

        Each gap has a line, the edit that went unnoticed and what to assert. No file is changed.
        """
        return await _patiently(context, lambda: _probe(setup(directory)))

    @server.tool(annotations=ToolAnnotations(read_only_hint=True))
    async def plan(context: Context[Any, Any], directory: Folder = ".") -> PlanDocument:
        """Which checks run on each attempt, in what order, under what limits, and why."""
        return await _patiently(context, lambda: plan_document(ladder_of(setup(directory))))

    @server.tool(annotations=ToolAnnotations(read_only_hint=True))
    async def escapes(
        context: Context[Any, Any],
        seed: Annotated[str, Field(description="An escape's id. Default: the first.")] = "",
        directory: Folder = ".",
    ) -> EscapesDocument:
        """A defect that no check catches, as a task: its diff, its place and the nearest tests.

        Add a test that catches it, then call `probe_seed`. `escapes` lists those that are open.
        """

        def work(project: Project, _: str) -> EscapesDocument:
            return find_escapes(project, local_records(project), work_tree(project), seed or None)

        return await _patiently(context, lambda: _for_a_seed(work, setup(directory)))

    @server.tool(annotations=ToolAnnotations(read_only_hint=True))
    async def probe_seed(
        context: Context[Any, Any],
        seed: Annotated[str, Field(description="The id of an escape.")],
        directory: Folder = ".",
    ) -> ProbeDocument:
        """Whether the work tree's tests catch this defect, and pass without it. See `seed`."""

        def work(project: Project, base: str) -> ProbeDocument:
            return probe_escape(project, base, work_tree(project), seed)

        return await _patiently(context, lambda: _for_a_seed(work, setup(directory)))

    return server


def _for_a_seed(work: Callable[[Project, str], T], setup: GateSetup) -> T:
    """A wrong id, or no measurement yet, is no harness error."""
    try:
        return work(setup.project, setup.base)
    except UsageError as error:
        raise ToolError(str(error)) from None


def _repository_at(home: Path, directory: str) -> Repository:
    """A wrong argument is the agent's to fix, and no harness error."""
    own = open_repository(home)
    if not (home / directory).is_dir():
        cause = "is not a folder"
    else:
        try:
            asked = open_repository(home / directory)
        except UsageError:
            cause = "is not in a git work tree"
        else:
            if asked.common_dir == own.common_dir:
                return asked
            cause = "is in another repository, which needs its own `ladder mcp`"
    raise ToolError(
        f"Nothing was checked: {directory!r} {cause}. "
        f"Leave `directory` out, or name a folder or a linked work tree of {own.root}."
    )


def _check(setup: GateSetup, deferred_too: bool) -> CallToolResult:
    attempt = gate_work_tree(setup, deferred_too=deferred_too)
    if attempt.verdict == "pass":
        text = feedback.passed(attempt, setup)
    elif attempt.verdict == "fail":
        text = feedback.failure(attempt, setup)
    else:
        text = feedback.no_verdict_for_agent(feedback.errors(attempt))
    return CallToolResult(
        content=[TextContent(type="text", text=text)],
        structured_content={"advice": text, **attempt.model_dump(mode="json")},
        is_error=attempt.verdict == "harness_error",
    )


def _probe(setup: GateSetup) -> CallToolResult:
    probe = probe_change(setup.project, setup.base, work_tree(setup.project))
    text = gaps.advice(probe)
    return CallToolResult(
        content=[TextContent(type="text", text=text)],
        structured_content={**probe.model_dump(mode="json"), "advice": text},
    )


async def _patiently(context: Context[Any, Any], work: Callable[[], T]) -> T:
    """Progress keeps a client from giving up on a long attempt."""
    running = asyncio.ensure_future(asyncio.to_thread(work))
    waited = 0
    while not (await asyncio.wait([running], timeout=_HEARTBEAT_SECONDS))[0]:
        waited += _HEARTBEAT_SECONDS
        await context.report_progress(waited, message=f"Checking, for {waited} s so far")
    try:
        return running.result()
    except (LadderError, OSError) as error:  # The SDK withholds the words of any other kind.
        raise ToolError(feedback.no_verdict_for_agent(str(error))) from None
