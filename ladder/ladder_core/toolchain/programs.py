"""Finding the project's own interpreter and tools, and what is installed beside them."""

import json
import os
import platform
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ladder_core.caller import THIS_PROCESS, Caller
from ladder_core.digests import digest
from ladder_core.errors import UsageError
from ladder_core.git.ignored import VENV_NAMES, is_venv
from ladder_core.git.repository import Repository
from ladder_core.model.checks import Check
from ladder_core.process.cores import cores
from ladder_core.toolchain.managed import expand_home, managed_environment


@dataclass(frozen=True)
class Interpreter:
    executable: str
    version: str
    path: tuple[str, ...]  # Its `sys.path`.
    found: Mapping[str, str]  # The project's packages that it can import, and from which file.


@dataclass(frozen=True)
class Toolchain:
    """How one check's command is found and started."""

    env: Mapping[str, str]
    python: Interpreter | None
    path_roots: tuple[str, ...]  # Folders of the repository that are on the interpreter's path.
    package_roots: tuple[str, ...]  # Folders that hold packages which it finds in any way.
    identity: str  # Changes whenever the program, or anything installed beside it, does.

    @property
    def import_roots(self) -> tuple[str, ...]:
        """Folders of the copy that must come before the installed code."""
        return tuple(dict.fromkeys((*self.path_roots, *self.package_roots)))


def host_class(caller: Caller = THIS_PROCESS) -> str:
    """Machines of one class are taken to run a check equally fast."""
    named = caller.variables.get("LADDER_HOST_CLASS")
    return named or f"{platform.system()}-{platform.machine()}-{cores()}cpu".lower()


def checkouts(repository: Repository) -> list[Path]:
    """This work tree, then the main one, whose environment a linked work tree often borrows."""
    linked = repository.git_dir != repository.common_dir and repository.common_dir.name == ".git"
    return [repository.root, repository.common_dir.parent] if linked else [repository.root]


def search_folders(repository: Repository, cwd: str) -> list[Path]:
    return [root / up for root in checkouts(repository) for up in (Path(cwd), *Path(cwd).parents)]


def configured_python(
    repository: Repository, prefix: str, written: str | None, base: Mapping[str, str]
) -> Path | None:
    """The interpreter that the `python` key names: by its path, its environment's, or on PATH."""
    if written is None:
        return None
    places = [root / prefix / expand_home(written, base) for root in checkouts(repository)]
    programs = [str(path) for place in places for path in (place / "bin/python", place)]
    programs += [written] * ("/" not in written)
    found = (shutil.which(program, path=base.get("PATH")) for program in programs)
    if not (python := next(filter(None, found), None)):
        raise UsageError(
            f"`python` in the configuration names {written}, which is no program here.",
            "Make that environment, correct the path, or remove `python`.",
        )
    # Checks find their programs by name, so the whole folder must belong to this interpreter.
    beside = find_python(None, {"PATH": os.path.dirname(python)})
    if not beside or not os.path.samefile(beside, python):
        raise UsageError(
            f"`python` in the configuration names {python}, which is not its folder's `python3`.",
            f"Make an environment with `{python} -m venv`, and name the interpreter in that.",
        )
    return Path(os.path.normpath(python))


def tool_environment(
    repository: Repository, cwd: str, base: Mapping[str, str], python: Path | None = None
) -> dict[str, str]:
    """`base`, with the project's own environment in front. `python` is the configured one."""
    folders = search_folders(repository, cwd)
    venv: Path | None
    if python:
        own = [python.parent]
        venv = python.parent.parent if is_venv(python.parent.parent) else None
        base = {name: value for name, value in base.items() if name != "VIRTUAL_ENV"}
    else:
        venv = next((f / name for f in folders for name in VENV_NAMES if is_venv(f / name)), None)
        venv = venv or managed_environment(folders, base)
        own = [venv / "bin"] if venv else []
    own += [bin for folder in folders if (bin := folder / "node_modules" / ".bin").is_dir()]
    env = {
        **base,
        "PATH": os.pathsep.join([*map(str, own), base.get("PATH", os.defpath)]),
        # Syncing would point the user's editable install at a scratch copy.
        "UV_NO_SYNC": "1",
        # Without it, npx downloads whatever bears a missing tool's name.
        "npm_config_yes": "false",
        # Pnpm would take the copy's links for a stale install, and install again.
        "npm_config_verify_deps_before_run": "false",
        "pnpm_config_verify_deps_before_run": "false",
        # And it would download the version of itself that `packageManager` names.
        "npm_config_manage_package_manager_versions": "false",
        "pnpm_config_pm_on_fail": "ignore",  # The same, from version 11.
    }
    if venv:
        env |= {"VIRTUAL_ENV": str(venv), "UV_PROJECT_ENVIRONMENT": str(venv)}
    return env


def path_in_copy(path: str, origin: Path, copy: Path) -> str:
    """PATH with the copy's `node_modules/.bin`, where a workspace's own programs are the copy's."""

    def moved(folder: Path) -> Path | None:
        if folder.match("node_modules/.bin") and folder.is_relative_to(origin):
            return own if (own := copy / folder.relative_to(origin)).is_dir() else None
        return None

    return os.pathsep.join(str(moved(Path(entry)) or entry) for entry in path.split(os.pathsep))


def with_before_command(check: Check, argv: Sequence[str]) -> Sequence[str]:
    """`argv`, led by the check's `before`. If that fails, no adapter takes it for a finding."""
    if not check.before:
        return argv
    script = (
        'said=$(sh -c "$0" 2>&1) && exec "$@"; '
        'printf "%s\\nIts \\140before\\140 command failed: %s\\n" "$said" "$0" >&2; exit 125'
    )
    return ("sh", "-c", script, check.before, *argv)


def find_program(name: str, cwd: Path, env: Mapping[str, str]) -> str | None:
    return shutil.which(str(cwd / name) if "/" in name else name, path=env["PATH"])


def find_python(
    program: str | None, env: Mapping[str, str], *, has_python: bool = True
) -> str | None:
    """The interpreter that `program` most likely runs in."""
    if program and Path(program).name.startswith(("python", "pypy")):
        return program
    if program and is_venv(Path(program).parent.parent) and "VIRTUAL_ENV" not in env:
        return shutil.which("python", path=Path(program).parent)
    if not has_python and "VIRTUAL_ENV" not in env:
        return None  # Starting one would cost every attempt up to a fifth of a second.
    return shutil.which("python3", path=env["PATH"]) or shutil.which("python", path=env["PATH"])


def read_probe(executable: str, output: str) -> Interpreter | None:
    try:
        facts = json.loads(output.splitlines()[-1])
        return Interpreter(executable, facts["version"], tuple(facts["path"]), facts["found"])
    except (ValueError, LookupError, TypeError):
        return None


def path_roots(repository: Repository, python: Interpreter | None) -> tuple[str, ...]:
    if python is None:
        return ()
    roots, places = [], list(checkouts(repository))
    for entry in map(Path, python.path):
        root = next(filter(entry.resolve().is_relative_to, places), None)
        if root and entry.is_absolute() and entry.is_dir() and not any(map(is_venv, entry.parents)):
            roots.append(entry.resolve().relative_to(root).as_posix())
    return tuple(roots)


def identify(program: str | None, python: Interpreter | None, folders: Iterable[Path]) -> str:
    packages = [
        sorted(name for name in os.listdir(entry) if name.endswith(("-info", ".pth", ".egg-link")))
        for entry in (python.path if python else ())
        if entry.endswith("-packages") and os.path.isdir(entry)
    ]
    marks = ("node_modules/.package-lock.json", "node_modules/.modules.yaml", "node_modules/.bin")
    files = [Path(program)] if program else []
    files += [folder / mark for folder in folders for mark in marks]
    stamps = [(str(file), file.stat().st_mtime_ns) for file in files if file.exists()]
    return digest(python and (python.executable, python.version), packages, stamps)


def build_mismatch(check: Check, build: str | None) -> str | None:
    """A pin of `2.5` takes `mypy 2.5.0`, and not `mypy 2.50` or `mypy 12.5`."""
    if check.build is None:
        return None
    if build and re.search(rf"(?<![\d.]){re.escape(check.build)}(?!\w)", build):
        return None
    ran = build or "a build that it does not name"
    return f"Check `{check.name}` is pinned to build {check.build}, but the tool here is {ran}."
