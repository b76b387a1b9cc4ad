"""A project, with everything found out that running its checks needs."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ladder_core.adapters.tool_folders import download_variables
from ladder_core.cache import environment_key
from ladder_core.caller import Cancellation
from ladder_core.config.layout import installed_names
from ladder_core.digests import digest
from ladder_core.git.extras import Extras, find_extras
from ladder_core.git.nested import LIST_REFS
from ladder_core.git.repository import git, inherited_environment
from ladder_core.model.checks import Check
from ladder_core.paths import is_under
from ladder_core.process.overlay import can_overlay, with_overlays
from ladder_core.process.run import INJECTED, Ended, run_process
from ladder_core.process.sandbox import failed_to_start
from ladder_core.project import Project, work_tree_files
from ladder_core.toolchain.linked import Linked, find_linked
from ladder_core.toolchain.probes import probed
from ladder_core.toolchain.programs import (
    Interpreter,
    Toolchain,
    configured_python,
    find_program,
    find_python,
    identify,
    path_roots,
    read_probe,
    search_folders,
    tool_environment,
)

_PROBE_LIMIT = 60
_OPTION_VARIABLES = (
    *("GOFLAGS", "RUSTFLAGS", "RUSTUP_TOOLCHAIN"),
    *("PYTEST_ADDOPTS", "PYTHONPATH", "PYTHONWARNINGS", "MYPYPATH", "NODE_OPTIONS"),
)


@dataclass(frozen=True)
class Environment:
    project: Project
    extras: Extras
    refs: bytes  # Branches and tags as `packed-refs` has them, for checks that ask git.
    toolchain: Toolchain  # The project's own, for programs that are not checks.
    toolchains: Mapping[str, Toolchain]  # By check.
    linked: Linked

    def with_cancellation(self, cancellation: Cancellation) -> "Environment":
        """The same, for runs that can be cancelled apart from the caller's others."""
        caller = replace(self.project.caller, cancellation=cancellation)
        repository = replace(self.project.repository, caller=caller)
        return replace(self, project=replace(self.project, repository=repository))

    def inputs(self, check: Check) -> str:
        """A hash of all, beside the tree, that Ladder knows to bear on what a check finds."""
        toolchain = self.toolchains[check.name]
        options = [(name, toolchain.env.get(name)) for name in _OPTION_VARIABLES]
        sandboxed = self.project.sandbox is not None
        stamps = self.extras.stamp, self.linked.code
        return digest(check.behaviour, toolchain.identity, stamps, options, sandboxed)

    def key(self, check: Check) -> str:
        """As `inputs`, with the check's variables too: for results that nothing runs again."""
        return environment_key(self.inputs(check), self.toolchains[check.name].env)


def find_environment(project: Project) -> Environment:
    repository, confined = project.repository, project.sandbox is not None
    # Every attempt waits for this, and most of it is waiting for git.
    with ThreadPoolExecutor(1) as thread:
        finding = thread.submit(_find_toolchains, project)
        extras = find_extras(
            repository,
            confined=confined,
            scratch=project.scratch_folder,
            may_mount=partial(_may_mount, project),
        )
        refs, (own, toolchains) = git(repository, *LIST_REFS), finding.result()
    pythons = {t.python.executable: t.python for t in (*toolchains.values(), own) if t.python}
    # A sandbox shows a check only what was installed for it.
    linked = Linked() if confined else find_linked(repository, pythons.values(), extras)
    return Environment(project, extras, refs, own, toolchains, linked)


def _find_toolchains(project: Project) -> tuple[Toolchain, dict[str, Toolchain]]:
    """The project's own, and each check's."""
    repository, config = project.repository, project.config
    base = (
        project.sandbox.environment() if project.sandbox else inherited_environment(project.caller)
    )
    # A sandbox has only the environment that `setup` built for it.
    written = None if project.sandbox else config.python
    configured = configured_python(repository, config.prefix, written, base)
    files = work_tree_files(repository)
    names = installed_names(files, config.source)
    has_python = any(path.endswith(".py") for path in files)
    interpreters: dict[str | None, Interpreter | None] = {None: None}
    roots: dict[str | None, tuple[str, ...]] = {None: ()}

    def toolchain(command: str, cwd: str) -> Toolchain:
        env = tool_environment(repository, cwd, base, configured)
        if project.sandbox:
            env |= download_variables(repository.root / ".venv", offline=True)
        program = find_program(command, repository.root / cwd, env)
        executable = find_python(program, env, has_python=has_python)
        if executable and executable not in interpreters:
            probe = partial(_ask_interpreter, project, executable, names, env)
            interpreters[executable] = probed(project, executable, names, env, probe)
            roots[executable] = path_roots(repository, interpreters[executable])
        python = interpreters[executable]
        identity = identify(program, python, search_folders(repository, cwd))
        found = tuple(
            folder for name in names if python and name in python.found for folder in names[name]
        )
        return Toolchain(env, python, roots[executable], found, identity)

    toolchains = {check.name: toolchain(check.command[0], check.cwd) for check in config.checks}
    # The tests' interpreter is the one that can import the project.
    tests = (toolchains[check.name] for check in config.checks if check.executes_code)
    return next(tests, None) or toolchain("python3", config.prefix), toolchains


def _ask_interpreter(
    project: Project, executable: str, names: Iterable[str], env: Mapping[str, str]
) -> Interpreter | None:
    command = [executable, "-B", str(INJECTED / "probe.py"), *names]
    ended = run_confined(project, command, project.folder, env, _PROBE_LIMIT)
    return read_probe(executable, ended.stdout)


def _may_mount(project: Project, folder: str, source: Path) -> bool:
    """Only a check's own processes see a mount: neither Ladder nor a service does."""
    checks = project.config.checks
    reports = (posixpath.join(check.cwd, check.report or "") for check in checks)
    if any(is_under(posixpath.normpath(path), [folder]) for path in reports):
        return False
    alone = project.sandbox is None and not any(check.services for check in checks)
    return alone and can_overlay(source, project.scratch_folder)


def run_confined(
    project: Project,
    argv: Sequence[str],
    cwd: Path,
    env: Mapping[str, str],
    limit: float,
    *,
    readable: Sequence[Path] = (),
    writable: Sequence[Path] = (),
    memory_mb: int = 4096,
    unprivileged: bool = False,
    overlays: Mapping[Path, Path] | None = None,
) -> Ended:
    """The one way that a project's code is started: in its sandbox, if it has one."""
    run = partial(run_process, patient=project.patient, cancellation=project.caller.cancellation)
    if project.sandbox is None:
        ended = run(with_overlays(argv, overlays or {}), cwd, env, limit, memory_mb)
        return _as_without_bubblewrap(ended) if overlays else ended
    repository = project.repository
    objects = repository.common_dir / "objects", repository.objects
    readable = [repository.root, *objects, INJECTED, *readable]
    wrapped = project.sandbox.wrap(
        argv, cwd=cwd, readable=readable, writable=writable, env=env, unprivileged=unprivileged
    )
    # The check's own variables, such as LD_PRELOAD, must not reach what runs outside.
    outside = project.sandbox.environment()
    return _as_without_bubblewrap(run(wrapped, Path("/"), outside, limit, memory_mb))


def _as_without_bubblewrap(ended: Ended) -> Ended:
    if failed_to_start(ended.exit_status, ended.stderr):
        return replace(ended, exit_status=126)
    if ended.exit_status is not None and 128 < ended.exit_status <= 128 + 64:
        # Bubblewrap reports a signal the way a shell does.
        return replace(ended, exit_status=128 - ended.exit_status)
    return ended
