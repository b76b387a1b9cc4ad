"""Selecting tests by which files depend on which, for runners that Ladder cannot trace."""

import math
import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from ladder_core.adapters.changed_files import is_prose
from ladder_core.git.repository import Repository
from ladder_core.git.trees import entries, read_blobs
from ladder_core.model.coverage import Coverage
from ladder_core.model.selection import Narrowing, file_of

Sources = Mapping[str, str]  # The text of a tree's files of one language, and of their manifests.
_READS_FOLDERS = re.compile(r"go:embed|include_dir|[Rr]ead_?[Dd]ir|\b[Gg]lob|Walk")


@dataclass(frozen=True)
class AffectedFiles:
    """A `TestSelection` with no first stage, since these runners are slow to start."""

    files: frozenset[str] | None  # None stands for all.
    failed_in_trace: tuple[str, ...] = ()

    @property
    def idle(self) -> bool:
        return self.files == frozenset()

    def first_stage(self, suspects: Sequence[str]) -> Narrowing:
        return Narrowing((), ())

    def stuck_after(self, first: Narrowing) -> float:
        return math.inf

    def selected(self) -> set[str] | None:
        return None if self.files is None else set(self.files)

    def selects(self, test: str) -> bool:
        return self.files is None or not self.files.isdisjoint((test, file_of(test)))

    def second_stage(self, tests: Collection[str]) -> Narrowing:
        return Narrowing(tuple(sorted(tests)), tuple(sorted(set(map(file_of, tests)))))

    def parts(self, tests: Collection[str] | None, most: int) -> tuple[()]:
        return ()  # These runners use the cores themselves.

    def passed_on_base(self) -> None:
        return None

    def renewed(self, fresh: Sequence[Coverage]) -> None:
        return None


@dataclass(frozen=True)
class DependencyGraph:
    """How to read one language."""

    suffixes: tuple[str, ...]
    manifests: tuple[str, ...]
    # The files that these changed ones can affect, themselves included. None when in doubt.
    affected: Callable[[Sources, Sequence[str]], set[str] | None]

    def select(self, repository: Repository, tree: str, touched: Sequence[str]) -> AffectedFiles:
        blobs = {
            path: entry.blob
            for path, entry in entries(repository, tree).items()
            if path.endswith(self.suffixes) or posixpath.basename(path) in self.manifests
            if entry.is_file
        }
        changed = [path for path in touched if not is_prose(path)]
        if not all(path in blobs and path.endswith(self.suffixes) for path in changed):
            return AffectedFiles(None)
        texts = read_blobs(repository, list(blobs.values()))
        sources = {
            path: text.decode("utf-8-sig", "replace")
            for path, text in zip(blobs, texts, strict=True)
        }
        code = [text for path, text in sources.items() if path.endswith(self.suffixes)]
        if _may_be_read(set(touched).difference(changed), code):
            return AffectedFiles(None)
        files = self.affected(sources, changed) if changed else set()
        return AffectedFiles(None if files is None else frozenset(files))


def _may_be_read(prose: Collection[str], code: Sequence[str]) -> bool:
    """A README can be compiled in, or have its examples tested."""
    endings = {posixpath.splitext(path)[1] or posixpath.basename(path) for path in prose}
    quoted = re.compile(rf"(?:{'|'.join(map(re.escape, endings))})[\"'`?]")
    return bool(prose) and any(quoted.search(text) or _READS_FOLDERS.search(text) for text in code)


def reachable(edges: Mapping[str, Collection[str]], starts: Iterable[str]) -> set[str]:
    found, waiting = set(), list(starts)
    while waiting:
        if (node := waiting.pop()) not in found:
            found.add(node)
            waiting += edges.get(node, ())
    return found


def owner_of(path: str, folders: Collection[str]) -> str | None:
    """The innermost of the folders that holds a file. The root is the empty string."""
    while path:
        if (path := posixpath.dirname(path)) in folders:
            return path
    return None
