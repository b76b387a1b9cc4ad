"""The `git` program. Objects that Ladder writes go to its own store, never the user's."""

import os
import re
import subprocess
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from ladder_core.caller import THIS_PROCESS, Caller
from ladder_core.disk import DiskFull
from ladder_core.errors import HarnessFault, UsageError
from ladder_core.git.damage import raise_for_damage
from ladder_core.git.state import choose_state, link_objects
from ladder_core.text import tail

# Git hooks and other launchers export these, and they would aim git at another repository.
_REDIRECTS = frozenset(
    f"GIT_{name}"
    for name in (
        *("DIR", "WORK_TREE", "IMPLICIT_WORK_TREE", "COMMON_DIR", "INDEX_FILE", "PREFIX"),
        *("OBJECT_DIRECTORY", "ALTERNATE_OBJECT_DIRECTORIES", "QUARANTINE_PATH", "NAMESPACE"),
        *("CONFIG", "CONFIG_PARAMETERS", "GRAFT_FILE", "SHALLOW_FILE", "REPLACE_REF_BASE"),
        *("NO_REPLACE_OBJECTS", "CEILING_DIRECTORIES", "INTERNAL_SUPER_PREFIX", "ATTR_SOURCE"),
        *("EXTERNAL_DIFF", "DIFF_OPTS", "LITERAL_PATHSPECS", "GLOB_PATHSPECS"),
        *("NOGLOB_PATHSPECS", "ICASE_PATHSPECS"),
    )
)
# The user's settings that would run their programs, write beside their index or bend a patch.
_SETTINGS = (
    *("core.hooksPath=/dev/null", "core.fsmonitor=false", "core.splitIndex=false"),
    *("core.untrackedCache=false", "core.ignoreStat=false", "core.safecrlf=false"),
    *("submodule.recurse=false", "gc.auto=0", "color.ui=false", "log.showSignature=false"),
    *("apply.whitespace=nowarn", "apply.ignoreWhitespace=no", "diff.suppressBlankEmpty=false"),
    *("core.sparseCheckout=false", "index.sparse=false"),
)
_BY_ID = re.compile(r"[0-9a-f]{40}(?:[0-9a-f]{24})?(?::|$)")
_KEPT_OUTPUTS, _KEPT_BYTES = 64, 2**20


class GitFailed(HarnessFault):
    def __init__(self, command: str, words: str) -> None:
        super().__init__(
            f"`git {command}` failed: {words}", "Fix the cause that git gives above, and try again."
        )
        self.words = words


@dataclass(frozen=True)
class Repository:
    root: Path
    git_dir: Path
    common_dir: Path
    caller: Caller = THIS_PROCESS  # Whom it was opened for.
    moved_state: Path | None = None  # In place of git's folder.
    read_only_state: Path | None = None  # If set, `state` is a temporary stand-in for this.
    # For `read_objects`: each of the last few questions has a list, empty until it is answered.
    place_for_answer: Callable[[Hashable], list[bytes]] = field(
        default_factory=lambda: lru_cache(_KEPT_OUTPUTS)(lambda _: []), compare=False, repr=False
    )

    @property
    def state(self) -> Path:
        """Linked work trees share it, and no work tree shows it."""
        return self.moved_state or self.common_dir / "ladder"

    @property
    def objects(self) -> Path:
        return self.state / "objects"


def inherited_environment(caller: Caller = THIS_PROCESS) -> dict[str, str]:
    return {name: value for name, value in caller.variables.items() if name not in _REDIRECTS}


def run_git(
    cwd: Path,
    *args: str,
    stdin: bytes = b"",
    env: Mapping[str, str] | None = None,
    ok: Sequence[int] = (0,),
    caller: Caller = THIS_PROCESS,
) -> bytes:
    """Run git with no repository in mind, as for a clone. Most callers want `git`."""
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    fixed = {"LC_ALL": "C", "GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0"}
    try:
        done = subprocess.run(
            ["git", "-C", cwd, *settings, *args],
            input=stdin,
            capture_output=True,
            env={**inherited_environment(caller), **fixed, **(env or {})},
        )
    except FileNotFoundError:
        raise HarnessFault("git is not on PATH.", "Install git, and try again.") from None
    if store := (env or {}).get("GIT_OBJECT_DIRECTORY"):
        raise_for_damage(Path(store), done.stderr)
    if done.returncode not in ok:
        if done.returncode < 0:  # After Ctrl-C, another thread must not take this for git's answer.
            caller.cancellation.raise_if_cancelled()
        if b"No space left on device" in done.stderr:
            raise DiskFull
        raise GitFailed(args[0], tail(os.fsdecode(done.stderr)))
    return done.stdout


def git(
    repository: Repository,
    *args: str,
    stdin: bytes = b"",
    env: Mapping[str, str] | None = None,
    ok: Sequence[int] = (0,),
) -> bytes:
    store = {"GIT_OBJECT_DIRECTORY": str(repository.objects), **(env or {})}
    if repository.root == repository.git_dir:  # With `safe.bareRepository`, git must be told.
        store["GIT_DIR"] = "."
    return run_git(repository.root, *args, stdin=stdin, env=store, ok=ok, caller=repository.caller)


def read_objects(
    repository: Repository, names: Iterable[str], *args: str, stdin: bytes = b""
) -> bytes:
    """As `git`, for a question about those objects alone. An id always has the same answer."""
    if not all(map(_BY_ID.match, names)):
        return git(repository, *args, stdin=stdin)
    if kept := repository.place_for_answer((args, stdin)):
        return kept[0]
    output = git(repository, *args, stdin=stdin)
    if len(output) <= _KEPT_BYTES and b" missing\n" not in output:  # It may yet be fetched.
        kept.append(output)
    return output


def line(output: bytes) -> str:
    return os.fsdecode(output).removesuffix("\n")


def nul_separated(names: Iterable[str]) -> bytes:
    """The input of a `-z` command."""
    return b"".join(os.fsencode(name) + b"\0" for name in names)


def fields(output: bytes) -> list[str]:
    """Split the output of a `-z` command."""
    return [os.fsdecode(field) for field in output.split(b"\0")[:-1]]


def open_repository(
    folder: Path, caller: Caller = THIS_PROCESS, *, hosted: bool = False
) -> Repository:
    """The state of a `hosted` checkout, which is the service's, is always in its clone."""
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder.", "Give -C a folder in a git repository.")
    try:
        root, git_dir, common_dir = (
            (folder / place).resolve() for place in _places(folder, caller)
        )
    except GitFailed as error:
        if "not a git repository" not in error.words and "work tree" not in error.words:
            raise
        raise UsageError(
            f"{folder.resolve()} is not in a git repository's work tree.",
            "Run Ladder inside one, point to one with -C DIR, or make one with `git init`.",
        ) from None
    usual = common_dir / "ladder"
    state, proper = (usual, usual) if hosted else choose_state(common_dir, caller)
    link_objects(state, proper, common_dir)
    return Repository(root, git_dir, common_dir, caller, state, None if state == proper else proper)


def _places(folder: Path, caller: Caller) -> list[str]:
    flags = "--show-toplevel", "--git-dir", "--git-common-dir"
    rows = line(run_git(folder, "rev-parse", *flags, caller=caller)).split("\n")
    if len(rows) == len(flags):  # Otherwise a name holds a line break.
        return rows
    return [line(run_git(folder, "rev-parse", flag, caller=caller)) for flag in flags]


def find_commit(repository: Repository, revision: str) -> str | None:
    if "\0" in revision:
        return None
    verify = ("rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    return line(git(repository, *verify, ok=(0, 1, 128))) or None


def resolve(repository: Repository, revision: str) -> str:
    commit = find_commit(repository, revision)
    if commit is None:
        raise UsageError(
            f"{revision!r} is not a commit in this repository.",
            "Check the spelling, or fetch it first.",
        )
    return commit


def head(repository: Repository) -> str:
    commit = find_commit(repository, "HEAD")
    if commit is None:
        raise UsageError(
            "This repository has no commits, so there is no base to compare with.",
            "Commit your code first: `git add -A && git commit`.",
        )
    return commit


def is_shallow(repository: Repository) -> bool:
    return (repository.common_dir / "shallow").exists()
