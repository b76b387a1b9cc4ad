"""Choosing an attempt's base, so that committing a defect does not make it old."""

import re
from collections.abc import Iterator
from pathlib import Path

from ladder_core.digests import digest
from ladder_core.errors import UsageError
from ladder_core.files import write_atomically
from ladder_core.git.repository import Repository, find_commit, git, head, is_shallow, line, resolve

_USUAL_DEFAULTS = ("main", "master", "trunk", "develop")
_MADE_HERE = re.compile(
    r"^(\w+) HEAD@\{(\d+)\} (?:commit|cherry-pick|revert|am:|.*: Merge made by"
    r"|.*\((?:pick|squash|fixup|reword|edit|continue)\):)",
    re.MULTILINE,
)


def choose_base(repository: Repository, revision: str | None, task: str | None) -> tuple[str, str]:
    """The commit, and why it was chosen."""
    if revision is not None:
        return resolve(repository, revision), "given"
    tip = head(repository)
    shared = _shared_point(repository, tip)
    if task is None:
        return shared or (tip, "HEAD")
    note = begin_task(repository, task, tip)
    start = note.read_text()
    if shared and not _holds_own_commits(repository, shared[0], start, note.stat().st_mtime):
        return shared
    if start != tip:
        start = line(git(repository, "merge-base", tip, start, ok=(0, 1))) or start
    return start, "where the task began"


def begin_task(repository: Repository, task: str, tip: str) -> Path:
    """The note of where a task began. A task that is resumed keeps its first one."""
    note = repository.state / "tasks" / digest(str(repository.root), task)
    start = note.read_text(errors="replace") if note.exists() else None
    if start != tip and not (start and find_commit(repository, start)):
        write_atomically(note, tip.encode())
    return note


def _shared_point(repository: Repository, tip: str) -> tuple[str, str] | None:
    branch = line(git(repository, "symbolic-ref", "--quiet", "--short", "HEAD", ok=(0, 1)))
    default = _default_branch(repository)
    if default is not None and default[0] != branch:
        return _fork_point(repository, tip, default[1]), f"where HEAD left {default[0]}"
    if find_commit(repository, "@{upstream}"):
        return _fork_point(repository, tip, ["@{upstream}"]), "where HEAD left its upstream"
    return None


def _holds_own_commits(repository: Repository, base: str, start: str, since: float) -> bool:
    """Pulling other people's work may move a task's base. Pushing or merging its own may not."""
    gained = base != start and set(line(git(repository, "rev-list", base, f"^{start}")).split())
    if not gained:
        return False
    log = line(git(repository, "reflog", "show", "--date=unix", "--format=%H %gd %gs", "HEAD"))
    made = {commit for commit, at in _MADE_HERE.findall(log) if int(at) >= int(since)}
    return not log or not made.isdisjoint(gained)


def _default_branch(repository: Repository) -> tuple[str, list[str]] | None:
    """Its name, and its refs on the remotes, or else its local one."""
    listing = ("for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes")
    refs = dict(row.split(" ") for row in line(git(repository, *listing)).splitlines())
    remotes = ("refs/remotes/origin/", "refs/remotes/upstream/")
    declared = [refs.get(f"{remote}HEAD", "").removeprefix(remote) for remote in remotes]
    for name in filter(None, _default_names(repository, declared)):
        # Commits that only the local branch has may be the agent's own.
        for places in (remotes, ["refs/heads/"]):
            if found := [ref for at in places if (ref := at + name) in refs]:
                return name, found
    return None


def _default_names(repository: Repository, declared: list[str]) -> Iterator[str]:
    """Likeliest first. Git is asked only as far as is needed."""

    def setting(*words: str) -> str:
        return line(git(repository, "config", *words, ok=(0, 1)))

    # A single-branch clone declares whichever branch it took.
    if any(declared) and "*" in setting("--get-all", "remote.origin.fetch"):
        yield from declared
    yield from _USUAL_DEFAULTS
    yield setting("init.defaultBranch")
    yield from declared


def _fork_point(repository: Repository, tip: str, others: list[str]) -> str:
    # Halfway through a merge, the work tree holds the other side's commits as well.
    tips = [tip, *["MERGE_HEAD"] * (repository.git_dir / "MERGE_HEAD").exists()]
    forks = [line(git(repository, "merge-base", ref, *tips, ok=(0, 1))) for ref in others]
    if len(forks := list(filter(None, forks))) > 1:
        forks = line(git(repository, "merge-base", "--independent", *forks)).split()
    fork = forks[0] if forks else None
    if not fork:
        deepen = "Run `git fetch --unshallow`, or name" if is_shallow(repository) else "Name"
        raise UsageError(
            f"HEAD shares no commit here with {others[0].removeprefix('refs/')}.",
            f"{deepen} the base with --base REV.",
        )
    return fork
