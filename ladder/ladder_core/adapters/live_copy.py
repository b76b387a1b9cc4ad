"""Bringing the scratch copy from one seed to the next while untrusted processes live in it.

A checkout goes by paths, and such a process could turn one into a link that leads out of the
sandbox. Everything here goes by open folders, and follows no link.
"""

import os
import shutil
import stat
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ladder_core.adapters.warm import Lost
from ladder_core.git.ignored import KEPT_CACHES
from ladder_core.git.repository import Repository, git
from ladder_core.git.trees import entries, read_blobs

_INDEX = ".git/index"
_FILES_KEPT = 64


class Stamp(NamedTuple):
    mode: int
    size: int = 0
    changed_ns: int = 0
    second: int = 0


class LiveCopy:
    """It holds the base's `tree` at first."""

    def __init__(self, repository: Repository, root: Path, tree: str) -> None:
        self._repository, self._root = repository, root
        self._files = entries(repository, tree)
        self._stamps = {path: _stamp(status) for path, status, *_ in self._walk()}
        self._edits: Mapping[str, bytes] = {}
        self.on_base = lru_cache(_FILES_KEPT)(self._read_base)

    def edits(self, tree: str, paths: tuple[str, ...]) -> dict[str, bytes] | None:
        """What `paths` hold in `tree`. None unless all are files whose content alone changed."""
        if not paths:
            return {}
        listing, blobs = entries(self._repository, tree), {}
        for path in paths:
            old, new = self._files.get(path), listing.get(path)
            if not (old and new and old.is_file and old.mode == new.mode):
                return None
            blobs[path] = new.blob
        return dict(zip(blobs, read_blobs(self._repository, list(blobs.values())), strict=True))

    def place(self, edits: Mapping[str, bytes]) -> None:
        undone = {path: self.on_base(path) for path in self._edits}
        for path, content in {**undone, **edits}.items():
            self._overwrite(path, content)
        self._edits = edits

    def stage(self, tree: str) -> None:
        """For tests that ask git: the patch is staged, as in a checkout."""
        with tempfile.TemporaryDirectory(prefix="ladder-index-") as folder:
            index = Path(folder, "index")
            git(self._repository, "read-tree", tree, env={"GIT_INDEX_FILE": str(index)})
            self._overwrite(_INDEX, index.read_bytes())

    def sweep(self) -> None:
        """Remove what runs have added, and put back the tracked files that they have changed."""
        spoilt = set(self._stamps)
        for path, status, name, folder in self._walk():
            if path in self._stamps:
                if path == _INDEX or self._stamps[path] == _stamp(status):
                    spoilt.remove(path)
            elif stat.S_ISDIR(status.st_mode):
                shutil.rmtree(name, dir_fd=folder)
            else:
                os.unlink(name, dir_fd=folder)
        for path in sorted(spoilt):
            tracked = path in self._files and self._files[path].is_file
            content = self._edits.get(path, self.on_base(path)) if tracked else None
            # Another size means that a checkout converts it, as for line endings.
            if content is None or len(content) != self._stamps[path].size:
                raise Lost(f"the tests change {path}, which cannot be put back")
            self._overwrite(path, content)

    def _walk(self) -> Iterator[tuple[str, os.stat_result, str, int]]:
        for place, folders, files, folder in os.fwalk(self._root):
            folders[:] = [name for name in folders if name not in KEPT_CACHES]
            above = place[len(str(self._root)) + 1 :]
            for name in (*folders, *files):
                status = os.stat(name, dir_fd=folder, follow_symlinks=False)
                yield os.path.join(above, name), status, name, folder

    def _overwrite(self, path: str, content: bytes) -> None:
        *folders, name = path.split("/")
        with ExitStack() as opened:
            at = None
            for step in (str(self._root), *folders):
                at = os.open(step, os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=at)
                opened.callback(os.close, at)
            flags = os.O_WRONLY | os.O_CREAT | os.O_NOFOLLOW | os.O_NONBLOCK
            file, was = os.open(name, flags, 0o644, dir_fd=at), self._stamps[path]
            stream = opened.enter_context(open(file, "wb"))
            # Python trusts bytecode whose source has the same size and second.
            second = max(int(time.time()), was.second + 1, int(os.fstat(file).st_mtime) + 1)
            os.fchmod(file, stat.S_IMODE(was.mode))
            stream.truncate()
            stream.write(content)
            stream.flush()
            os.utime(file, (second, second))
            self._stamps[path] = _stamp(os.fstat(file))

    def _read_base(self, path: str) -> bytes:
        return read_blobs(self._repository, [self._files[path].blob])[0]


def _stamp(status: os.stat_result) -> Stamp:
    if stat.S_ISDIR(status.st_mode):
        return Stamp(status.st_mode)
    return Stamp(status.st_mode, status.st_size, status.st_ctime_ns, int(status.st_mtime))
