"""Git trees: every patch, seed and attempt becomes one before anything runs on it."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ladder_core.errors import PatchRefused
from ladder_core.git.damage import StoreRepaired
from ladder_core.git.patch_text import apply_options, forms
from ladder_core.git.repository import (
    GitFailed,
    Repository,
    fields,
    git,
    line,
    nul_separated,
    read_objects,
)
from ladder_core.model.patches import PatchFacts
from ladder_core.model.seeds import MaskedTest

MAX_PATCH_BYTES = 50 * 2**20
SUBMODULE = "160000"
LINK = "120000"

_DIFF_TREE = ("diff-tree", "-r", "-M", "--ignore-submodules=none")
_HUNK = re.compile(rb"^@@ -(\d+)(?:,(\d+))? ", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    mode: str
    blob: str

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("100")


@dataclass(frozen=True)
class Change:
    """A changed file. `old` is None if it was added, `new` if it was deleted."""

    old: str | None
    new: str | None

    @property
    def paths(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(path for path in (self.new, self.old) if path))


def tree_of(repository: Repository, commit: str) -> str:
    return line(read_objects(repository, [commit], "rev-parse", f"{commit}^{{tree}}"))


def entries(repository: Repository, tree: str) -> dict[str, Entry]:
    listing = {}
    for row in fields(read_objects(repository, [tree], "ls-tree", "-r", "-z", "--full-tree", tree)):
        facts, path = row.split("\t", 1)
        mode, _, blob = facts.split()
        listing[path] = Entry(mode, blob)
    return listing


def absent_files(repository: Repository) -> dict[str, str]:
    """The blob of each file that a sparse checkout leaves out."""
    if not (repository.git_dir / "info" / "sparse-checkout").exists():
        return {}
    rows = (row.split("\t", 1) for row in fields(git(repository, "ls-files", "-s", "-t", "-z")))
    return {
        path: facts.split()[2]
        for facts, path in rows
        if facts.startswith("S") and not os.path.lexists(repository.root / path)
    }


def checked_out_entries(repository: Repository, tree: str) -> dict[str, Entry]:
    """Without what a sparse checkout leaves out: no check sees that, and the clone may lack it."""
    absent, listing = absent_files(repository), entries(repository, tree)
    return {path: entry for path, entry in listing.items() if absent.get(path) != entry.blob}


def checked_out_tree(repository: Repository, tree: str) -> str:
    """The same as a tree, for `git grep`."""
    absent = absent_files(repository)
    return without_files(repository, tree, absent) if absent else tree


def read_blobs(repository: Repository, blobs: Sequence[str]) -> list[bytes]:
    request = "".join(f"{blob}\n" for blob in blobs).encode()
    output = read_objects(repository, blobs, "cat-file", "--batch", stdin=request)
    contents, at = [], 0
    for _ in blobs:
        start = output.index(b"\n", at) + 1
        size = int(output[at:start].split()[2])
        contents.append(output[start : start + size])
        at = start + size + 1
    return contents


def read_files(repository: Repository, tree: str, paths: Sequence[str]) -> dict[str, bytes]:
    """The content of each of `paths` that is a regular file in the tree."""
    if not paths:
        return {}
    listing = checked_out_entries(repository, tree)
    files = {path: listing[path] for path in paths if path in listing and listing[path].is_file}
    blobs = read_blobs(repository, [entry.blob for entry in files.values()])
    return dict(zip(files, blobs, strict=True))


def read_file(repository: Repository, tree: str, path: str) -> bytes | None:
    try:
        return git(repository, "cat-file", "blob", f"{tree}:{path}")
    except GitFailed:
        return None


def snapshot(repository: Repository, leave_out: Sequence[str] = ()) -> str:
    """The work tree as it is now, untracked files included. The user's index is not touched."""
    try:
        return _snapshot(repository, leave_out)
    except StoreRepaired:
        return _snapshot(repository, leave_out)


def _snapshot(repository: Repository, leave_out: Sequence[str]) -> str:
    with _index(repository) as env:
        if (repository.git_dir / "index").exists():
            # Its cached file times spare hashing every file; its own time guards racy entries.
            shutil.copy2(repository.git_dir / "index", env["GIT_INDEX_FILE"])
            rows = fields(git(repository, "ls-files", "-v", "-z", env=env))
            # Git is told not to look at these files. A sparse checkout's absent ones stay so.
            unwatched = (row[2:] for row in rows if row[0].islower() or row[0] == "S")
            present = [path for path in unwatched if os.path.lexists(repository.root / path)]
            names = nul_separated(present)
            for flag in ("--no-assume-unchanged", "--no-skip-worktree") if names else ():
                git(repository, "update-index", flag, "-z", "--stdin", stdin=names, env=env)
        git(repository, "add", "--update", env=env)
        excludes = [f"--exclude={pattern}" for pattern in leave_out]
        others = git(
            repository, "ls-files", "--others", "--exclude-standard", "-z", *excludes, env=env
        )
        # A name that ends in a slash is another repository, such as an agent's work tree.
        added = nul_separated(path for path in fields(others) if path[-1] != "/")
        if added:
            # With --remove, one that has gone since it was listed is passed over.
            add = ("update-index", "--add", "--remove", "-z", "--stdin")
            git(repository, *add, stdin=added, env=env)
        tree = _write_tree(repository, env)
    # Git takes an object that it has for sound, and finds any damage only when it reads it.
    git(repository, "ls-tree", "-r", "-d", tree)
    return tree


def apply_patch(repository: Repository, base: str, patch: bytes) -> str:
    """The tree that `patch` makes of `base`. Git refuses paths outside it or inside `.git`."""
    if len(patch) > MAX_PATCH_BYTES:
        raise PatchRefused(
            f"The patch is over the limit of {MAX_PATCH_BYTES // 2**20} MB.",
            "Leave generated and binary files out of it.",
        )
    if not patch.strip():
        return tree_of(repository, base)

    def blobs() -> dict[str, str]:
        return {path: entry.blob for path, entry in entries(repository, base).items()}

    with _index(repository, base) as env:
        complaint = ""
        for form in forms(patch):
            options = list(apply_options(form, blobs))
            try:
                git(repository, "apply", "--cached", *options, "-", stdin=form, env=env)
                return _write_tree(repository, env)
            except GitFailed as error:
                complaint = complaint or "; ".join(error.words.replace("error: ", "").splitlines())
    raise PatchRefused(
        f"The patch does not apply to {base[:12]}: {complaint}.",
        "Make it with `git diff --binary` against that commit, or name the base that it is for.",
    )


def with_files(repository: Repository, base: str, files: Mapping[str, bytes | None]) -> str:
    """The tree of `base` with these files replaced, added or, for None, removed."""
    with _index(repository, base) as env:
        existing = entries(repository, base)
        rows = []
        for path, content in files.items():
            blob = line(git(repository, "hash-object", "-w", "--stdin", stdin=content or b""))
            mode = "0" if content is None else existing.get(path, Entry("100644", "")).mode
            rows.append(os.fsencode(f"{mode} {blob}\t{path}\0"))
        git(repository, "update-index", "-z", "--index-info", stdin=b"".join(rows), env=env)
        return _write_tree(repository, env)


def with_files_from(repository: Repository, tree: str, other: str, paths: Iterable[str]) -> str:
    """`tree`, with these files as `other` has them: removed, where it has none."""
    listing, gone = entries(repository, other), Entry("0", "0" * len(tree))
    rows = [
        f"{entry.mode} {entry.blob}\t{path}" for path in paths if (entry := listing.get(path, gone))
    ]
    with _index(repository, tree) as env:
        git(repository, "update-index", "-z", "--index-info", stdin=nul_separated(rows), env=env)
        return _write_tree(repository, env)


def without_files(repository: Repository, base: str, paths: Iterable[str]) -> str:
    with _index(repository, base) as env:
        drop = ("update-index", "--force-remove", "-z", "--stdin")
        git(repository, *drop, stdin=nul_separated(paths), env=env)
        return _write_tree(repository, env)


def diff(repository: Repository, old: str, new: str, paths: Sequence[str] = ()) -> bytes:
    """A patch that `git apply` takes."""
    return _diff_tree(repository, old, new, paths, "--patch", "--binary")


def changes(repository: Repository, old: str, new: str) -> tuple[Change, ...]:
    words = iter(fields(_diff_tree(repository, old, new, (), "--name-status", "-z")))
    found = []
    for status in words:
        path = next(words)
        if status[0] == "R":
            found.append(Change(path, next(words)))
        else:
            found.append(Change(None if status == "A" else path, None if status == "D" else path))
    return tuple(found)


def changed_lines(repository: Repository, old: str, new: str, path: str) -> set[int]:
    """Lines of the old file that were replaced or removed; for an insertion, the line after."""
    lines: set[int] = set()
    for start, size in _HUNK.findall(_diff_tree(repository, old, new, [path], "--unified=0")):
        first = int(start)
        lines.update(range(first, first + int(size or 1)) or [first + 1])
    return lines


def _diff_tree(
    repository: Repository, old: str, new: str, paths: Sequence[str], *form: str
) -> bytes:
    literal = [f":(literal){path}" for path in paths]
    return read_objects(repository, [old, new], *_DIFF_TREE, *form, old, new, "--", *literal)


def _write_tree(repository: Repository, env: Mapping[str, str]) -> str:
    # A partial clone would otherwise fetch every file that it lacks.
    return line(git(repository, "write-tree", "--missing-ok", env=env))


@contextmanager
def _index(repository: Repository, tree: str | None = None) -> Iterator[dict[str, str]]:
    with tempfile.TemporaryDirectory(prefix="ladder-index-") as folder:
        env = {"GIT_INDEX_FILE": str(Path(folder, "index"))}
        if tree is not None:
            git(repository, "read-tree", tree, env=env)
        yield env


def describe_patch(
    repository: Repository, base: str, tree: str, masked: tuple[MaskedTest, ...] = ()
) -> PatchFacts:
    return describe_changes(changes(repository, base, tree), masked)


def describe_changes(changed: Sequence[Change], masked: tuple[MaskedTest, ...] = ()) -> PatchFacts:
    moves = ((change.old, change.new) for change in changed)
    return PatchFacts(
        touched=tuple(path for change in changed for path in change.paths),
        renames=tuple((old, new) for old, new in moves if old and new and old != new),
        masked=masked,
    )
